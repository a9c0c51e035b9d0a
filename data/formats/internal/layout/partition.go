package layout

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
)

// readPartition reads a node and its community from each row. In a column headed mode, the word second
// marks the nodes of a two-mode network's second set.
func readPartition(s *sheet.Sheet) data.Value {
	s.Filter()
	mode, label := s.Named("mode"), s.Named("node_label")
	columns := append(s.Find(sheet.Node, sheet.Community), mode, label)
	if slices.Contains(columns[:2], nil) && (len(s.Besides(mode, label)) != 2 || !fillInOrder(s, columns, 2)) {
		s.AskForColumns(unclear(s, "the nodes and their communities"), "node", "community")
	}
	s.NoteColumns(columns, sheet.Node, sheet.Community)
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
	s.NoteCount("counted %s once", s.Summary.Merged, "repeated row")
	s.NoteCount("left out %s with no community", unplaced, "node")
	return p
}
