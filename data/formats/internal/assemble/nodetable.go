package assemble

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
)

// NodeTable is a table with a row for each node, and a column for each of their attributes.
type NodeTable struct {
	*data.Table
	Name string
	// InOrder says that the table names no nodes, but lists them in their order.
	InOrder bool
	// Complete says that the table is the data set's own list of nodes, and came in one file with the links.
	// It then adds the nodes that have no links, and its names take the place of serial numbers.
	Complete bool
}

// Attach gives the nodes of a value their attributes. It changes the value.
func (t NodeTable) Attach(r *reading.Reading, v data.Value) error {
	var sets []*data.Nodes
	switch v := v.(type) {
	case *data.Network:
		sets = append(sets, &v.Nodes)
	case *data.Scores:
		sets = append(sets, &v.Nodes)
	case *data.Cascades:
		sets = append(sets, &v.Nodes)
	case *data.Partition:
		sets = append(sets, &v.Nodes)
	case *data.TwoMode:
		sets = append(sets, &v.First, &v.Second)
	default:
		return fmt.Errorf("a %s has no nodes to give attributes to", v.Kind())
	}
	if t.InOrder {
		return t.attachInOrder(sets)
	}
	key := t.keyColumn(r, sets)
	if key == nil {
		return fmt.Errorf("no column of ids names any of the nodes, such as %s; put the ids first, or head them id",
			spell.List(sets[0].IDs, 3))
	}
	rowOf := map[string]int{}
	var listed []string
	for row, id := range cell.Texts(key) {
		earlier, repeated := rowOf[id]
		switch {
		case id == "":
		case !repeated:
			rowOf[id] = row
			listed = append(listed, id)
		case !cell.All(t.Columns, func(c data.Column) bool { return c.Text(earlier) == c.Text(row) }):
			return fmt.Errorf("two different rows describe the node %s", spell.Quote(id))
		}
	}
	if nodes := sets[0]; t.Complete && v.Kind() == data.KindNetwork {
		*nodes, _ = nodes.Union(data.Nodes{IDs: listed})
	}
	// The two sets of a two-mode network may use the same ids. Each row describes one node:
	// one of the first set, unless the table's ids are headed as the second set's were.
	if key == t.headed(r.Summary.Ends[1]) {
		slices.Reverse(sets)
	}
	t.describe(r, sets, key, rowOf)
	return nil
}

func (t NodeTable) attachInOrder(sets []*data.Nodes) error {
	end := 0
	for _, nodes := range sets {
		end += nodes.Len()
		if end <= t.Len() {
			t.copyRows(nodes, table.Range(end-nodes.Len(), end))
		}
	}
	if end != t.Len() {
		return fmt.Errorf("it has %s for %s", spell.Count(t.Len(), "value"), spell.Count(end, "node"))
	}
	return nil
}

// describe gives each node its row, which it finds by its id or else by its label.
// The column label, or else name, labels the nodes.
func (t NodeTable) describe(r *reading.Reading, sets []*data.Nodes, key *data.Column, rowOf map[string]int) {
	label := t.headed("label")
	if label == nil || label == key {
		label = t.headed("name")
	}
	t.Table = table.Without(t.Table, key.Name, cmp.Or(label, key).Name, "")
	described, lacking := 0, 0
	for _, nodes := range sets {
		rows := slices.Repeat([]int32{-1}, nodes.Len())
		unused := len(rowOf)
		for i, id := range nodes.IDs {
			if _, found := rowOf[id]; !found {
				id = nodes.Label(i)
			}
			if row, found := rowOf[id]; found {
				rows[i] = int32(row)
				delete(rowOf, id)
			}
		}
		found := unused - len(rowOf)
		if found == 0 { // so the table is about the other set
			continue
		}
		described += found
		lacking += nodes.Len() - found
		t.copyRows(nodes, rows)
		if label != nil && label != key {
			nodes.Labels = cell.Texts(new(label.Pick(rows)))
		}
		if t.Complete && cell.All(nodes.IDs, cell.IsDigits) {
			*nodes = ids.Named(*nodes)
		}
	}
	r.Notef("%s describes %s", t.Name, spell.Count(described, "node"))
	if lacking > 0 {
		r.Doubtf("%s has no row for %s", t.Name, spell.Count(lacking, "node"))
	}
	if len(rowOf) > 0 {
		r.Doubtf("left out %s of %s with no such node", spell.Count(len(rowOf), "row"), t.Name)
	}
}

// copyRows gives each node the row at its position. An attribute takes the place of one of the same name.
func (t NodeTable) copyRows(nodes *data.Nodes, rows []int32) {
	for _, c := range t.Columns {
		nodes.Attributes = table.With(table.New(nodes.Attributes...), c.Pick(rows)).Columns
	}
}

// headed returns the column with a heading, in any letter case and punctuation, or nil.
func (t NodeTable) headed(heading string) *data.Column {
	for i, c := range t.Columns {
		if heading != "" && cell.Heading(c.Name) == cell.Heading(heading) {
			return &t.Columns[i]
		}
	}
	return nil
}

// keyColumn returns the column that names the most nodes, or nil. A column of
// numbers may do so by chance, so it must be headed as ids are, or come first.
func (t NodeTable) keyColumn(r *reading.Reading, sets []*data.Nodes) (key *data.Column) {
	names := map[string]bool{}
	for _, nodes := range sets {
		for i, id := range nodes.IDs {
			names[id], names[nodes.Label(i)] = true, true
		}
	}
	most := 0
	try := func(c *data.Column) {
		if n := cell.HowMany(cell.Texts(cmp.Or(c, new(data.Column))), func(id string) bool { return names[id] }); n > most {
			key, most = c, n
		}
	}
	for _, heading := range append(strings.Fields("id node nodeid index vertex name label"), r.Summary.Ends[:]...) {
		try(t.headed(heading))
	}
	for i, c := range t.Columns {
		if c.IsText || i == 0 && key == nil {
			try(&t.Columns[i])
		}
	}
	return key
}
