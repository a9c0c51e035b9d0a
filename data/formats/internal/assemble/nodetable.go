package assemble

import (
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
)

// NodeTable is a table with a row for each node, and a column for each of their attributes.
type NodeTable struct {
	Name string
	// Cells has each column as it was written, and Typed has it with its type.
	Cells, Typed *data.Table
	// Lists says that the table is the data set's own list of nodes, and came in
	// one file with the links. It then adds the nodes that have no links, and its
	// names take the place of serial numbers.
	Lists bool
}

// idHeadings head a column of ids, the likeliest first.
var idHeadings = []string{"id", "node", "nodeid", "index", "vertex", "name", "label"}

// Attach gives the nodes of a value their attributes. It changes the value.
func (t NodeTable) Attach(r *reading.Reading, v data.Value) error {
	sets, done := nodeSets(v)
	if sets == nil {
		return fmt.Errorf("a %s has no nodes to give attributes to", v.Kind())
	}
	defer done()
	key := t.keyColumn(r, sets)
	if key < 0 {
		return fmt.Errorf("no column of ids names any of the nodes, such as %s; put the ids first, or head them id",
			spell.List(sets[0].IDs, 3))
	}
	keys := &t.Cells.Columns[key]
	rowOf := map[string]int32{}
	for row := range keys.Len() {
		id := keys.Text(row)
		earlier, repeated := rowOf[id]
		switch {
		case id == "":
		case !repeated:
			rowOf[id] = int32(row)
		case !t.sameRows(int(earlier), row):
			return fmt.Errorf("two different rows describe the node %s", spell.Quote(id))
		}
	}
	// The two sets of a two-mode network may use the same ids. Each row describes one node:
	// one of the first set, unless the table's ids are headed as the second set's were.
	if len(sets) == 2 && keys.Name != "" && cell.Heading(keys.Name) == cell.Heading(r.Summary.Ends[1]) {
		slices.Reverse(sets)
	}
	if network, ok := v.(*data.Network); ok && t.Lists {
		network.Nodes = network.Nodes.With(unlinked(network.Nodes, keys)...)
	}
	t.describe(r, sets, key, rowOf)
	return nil
}

// unlinked lists the ids that a column has, and the nodes do not.
func unlinked(nodes data.Nodes, keys *data.Column) []string {
	var all ids.Set
	for _, id := range slices.Concat(nodes.IDs, textsOf(keys)) {
		if id != "" {
			all.Number(id)
		}
	}
	return all.Nodes().IDs[nodes.Len():]
}

// describe gives each node its row, which it finds by its id or else by its label.
func (t NodeTable) describe(r *reading.Reading, sets []*data.Nodes, key int, rowOf map[string]int32) {
	described, all := 0, 0
	for _, nodes := range sets {
		rows := make([]int32, nodes.Len())
		for i, id := range nodes.IDs {
			if _, found := rowOf[id]; !found {
				id = nodes.Label(i)
			}
			row, found := rowOf[id]
			if !found {
				row = -1
			}
			rows[i] = row
			delete(rowOf, id)
		}
		found := cell.HowMany(rows, func(row int32) bool { return row >= 0 })
		if found > 0 {
			t.copyRows(nodes, key, rows)
			described += found
			all += nodes.Len()
		}
	}
	r.Notef("%s describes %s", t.Name, spell.Count(described, "node"))
	if described < all {
		r.Doubtf("%s has no row for %s", t.Name, spell.Count(all-described, "node"))
	}
	if len(rowOf) > 0 {
		r.Doubtf("left out %s of %s with no such node", spell.Count(len(rowOf), "row"), t.Name)
	}
}

// copyRows gives each node the row at its position. The column label, or else name, labels the nodes.
// An attribute takes the place of one of the same name.
func (t NodeTable) copyRows(nodes *data.Nodes, key int, rows []int32) {
	label := t.headed("label")
	if label < 0 || label == key {
		label = t.headed("name")
	}
	attributes := table.New(nodes.Attributes...)
	for i := range t.Typed.Columns {
		switch {
		case i == key || t.Typed.Columns[i].Name == "":
		case i == label:
			labels := t.Cells.Columns[i].Pick(rows)
			nodes.Labels = textsOf(&labels)
		default:
			attributes = table.With(attributes, t.Typed.Columns[i].Pick(rows))
		}
	}
	nodes.Attributes = attributes.Columns
	if t.Lists && cell.All(nodes.IDs, cell.IsDigits) {
		*nodes = ids.Named(*nodes)
	}
}

func (t NodeTable) headed(heading string) int {
	return slices.IndexFunc(t.Cells.Columns, func(c data.Column) bool { return cell.Heading(c.Name) == heading })
}

func (t NodeTable) sameRows(a, b int) bool {
	return cell.All(t.Cells.Columns, func(c data.Column) bool { return c.Text(a) == c.Text(b) })
}

// keyColumn returns the column that names the most nodes, or -1. A column of
// numbers may do so by chance, so it must be headed as ids are, or come first.
func (t NodeTable) keyColumn(r *reading.Reading, sets []*data.Nodes) int {
	var candidates []int
	for _, heading := range slices.Concat(idHeadings, r.Summary.Ends[:]) {
		if i := t.headed(cell.Heading(heading)); i >= 0 && heading != "" {
			candidates = append(candidates, i)
		}
	}
	headed := len(candidates) > 0
	for i, c := range t.Typed.Columns {
		if c.IsText || i == 0 && !headed {
			candidates = append(candidates, i)
		}
	}
	best, most := -1, 0
	for _, i := range candidates {
		var keys ids.Set
		for _, id := range textsOf(&t.Cells.Columns[i]) {
			keys.Number(id)
		}
		named := 0
		for _, nodes := range sets {
			for j, id := range nodes.IDs {
				if keys.Has(id) || keys.Has(nodes.Label(j)) {
					named++
				}
			}
		}
		if named > most {
			best = i
			most = named
		}
	}
	return best
}

// nodeSets returns the one or two sets of nodes in a value. Changes to them reach the value when done is called.
func nodeSets(v data.Value) (sets []*data.Nodes, done func()) {
	switch v := v.(type) {
	case *data.Network:
		sets = []*data.Nodes{&v.Nodes}
	case *data.Scores:
		sets = []*data.Nodes{&v.Nodes}
	case *data.Cascades:
		sets = []*data.Nodes{&v.Nodes}
	case *data.TwoMode:
		sets = []*data.Nodes{&v.First, &v.Second}
	case *data.Partition:
		first, second := ids.Divide(v.Nodes, v.Nodes.Len()-v.Second)
		return []*data.Nodes{&first, &second}, func() { v.Nodes = ids.Join(first, second) }
	}
	return sets, func() {}
}

// AttachByPosition gives the nodes of a value an attribute that names no nodes, but lists them in their order.
func AttachByPosition(v data.Value, attribute data.Column) error {
	sets, done := nodeSets(v)
	defer done()
	total := 0
	for _, nodes := range sets {
		total += nodes.Len()
	}
	if total != attribute.Len() {
		return fmt.Errorf("it has %s for %s", spell.Count(attribute.Len(), "value"), spell.Count(total, "node"))
	}
	start := 0
	for _, nodes := range sets {
		rows := table.Range(start, start+nodes.Len())
		nodes.Attributes = table.With(table.New(nodes.Attributes...), attribute.Pick(rows)).Columns
		start += nodes.Len()
	}
	return nil
}
