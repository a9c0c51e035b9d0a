package layout

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
)

// readTable reads every column, and gives it the type that its cells show.
func readTable(s *sheet.Sheet) *data.Table {
	s.Filter()
	cells := make([][]string, len(s.Columns))
	s.Fail(s.Each(func(row []string) error {
		s.Summary.Records++
		if s.Text != "" && s.Summary.Records*len(cells) > len(s.Text)+reading.MaxCells/10 {
			return fmt.Errorf("too many rows are shorter than the longest, of %d fields; fill them out", len(cells))
		}
		for i := range cells {
			cells[i] = append(cells[i], strings.Clone(sheet.At(row, i)))
		}
		return nil
	}))
	s.Use(s.Columns)
	var columns []data.Column
	for i, c := range s.Columns {
		if c.Heading == "" && !s.Strict && cell.Width(cells[i]) == 0 { // a margin
			continue
		}
		name := c.Number()
		if s.Headings != nil {
			name = cmp.Or(strings.Clone(c.Heading), "column"+name)
		}
		columns = append(columns, c.Typed(name, cells[i]))
	}
	t := new(data.Table)
	t.Add(columns...)
	return t
}

// readPartition reads a node and its community from each row. In a column headed mode, the word second
// marks the nodes of a two-mode network's second set.
func readPartition(s *sheet.Sheet) data.Value {
	s.Filter()
	mode, label := s.Named("mode"), s.Named("node_label")
	columns := append(s.Find(sheet.Node, sheet.Community), mode, label)
	if slices.Contains(columns[:2], nil) && (len(s.Besides(mode, label)) != 2 || !fillInOrder(s, columns, 2)) {
		s.AskForColumns(unclear(s, "the nodes and their communities"), "node", "community")
	}
	s.Use(columns, sheet.Node, sheet.Community)
	var sets [2]ids.Set
	var communities [2][]string
	unplaced := 0
	s.Fail(s.Each(func(row []string) error {
		name, community := columns[0].In(row), columns[1].In(row)
		set := 0
		switch {
		case name == "":
			return errors.New("the row lacks its node")
		case community == "":
			unplaced++
			return nil
		case mode.In(row) == "second":
			set = 1
		}
		s.Summary.Records++
		node := sets[set].Number(name)
		sets[set].Label(node, label.In(row))
		if int(node) == len(communities[set]) {
			communities[set] = append(communities[set], community)
		}
		if communities[set][node] != community {
			return fmt.Errorf("node %s is in two communities", spell.Quote(name))
		}
		return nil
	}))
	nodes := table.ConcatNodes(sets[0].Nodes(), sets[1].Nodes())
	p := assemble.Partition(nodes, sets[1].Len(), slices.Concat(communities[:]...))
	s.Summary.Merged = s.Summary.Records - p.Nodes.Len()
	s.Tally("counted %s once", s.Summary.Merged, "repeated row")
	s.Tally("left out %s with no community", unplaced, "node")
	return p
}
