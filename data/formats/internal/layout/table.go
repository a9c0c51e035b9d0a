package layout

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/spell"
)

// readTable reads every column as it is.
func readTable(s *sheet.Sheet) (data.Value, error) {
	_, t, err := ReadColumns(s)
	return t, err
}

// ReadColumns returns a sheet's columns twice: as text, and with their types.
func ReadColumns(s *sheet.Sheet) (texts, t *data.Table, err error) {
	if err := s.Filter(); err != nil {
		return nil, nil, err
	}
	cells := make([][]string, s.Width())
	err = s.Each(func(row []string) error {
		for i := range cells {
			cells[i] = append(cells[i], strings.Clone(row[i]))
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	s.NoteRoles(nil)
	var written, typed []data.Column
	for i, column := range cells {
		name := strings.Clone(s.Heading(i))
		if name == "" && !s.Strict && cell.Width(column) == 0 { // a margin
			continue
		}
		if s.Headings == nil {
			name = strconv.Itoa(i + 1)
		} else if name == "" { // as R leaves the heading of its row names
			name = "column" + strconv.Itoa(i+1)
		}
		mark, err := s.ColumnMark(i, column)
		if err != nil {
			return nil, nil, err
		}
		written = append(written, data.Texts(name, column...))
		typed = append(typed, cell.Typed(name, column, mark))
	}
	texts, t = new(data.Table), new(data.Table)
	texts.Add(written...)
	t.Add(typed...)
	s.Summary.Records = t.Len()
	return texts, t, nil
}

// readPartition reads a node and its community from each row.
func readPartition(s *sheet.Sheet) (data.Value, error) {
	mode, label := s.Named("mode"), s.Named("node_label")
	columns, err := findMembers(s, mode, label)
	if err != nil {
		return nil, err
	}
	if err := s.Filter(); err != nil {
		return nil, err
	}
	s.NoteRoles(columns, sheet.Node, sheet.Community)
	s.NoteIgnored(s.Besides(columns[0], columns[1], mode, label))
	var sets [2]ids.Set
	var classes [2][]string
	unplaced := 0
	err = s.Each(func(row []string) error {
		id, class := row[columns[0]], row[columns[1]]
		if id == "" {
			return errors.New("the row lacks its node")
		}
		if class == "" {
			unplaced++
			return nil
		}
		set := 0
		if mode >= 0 && row[mode] == "second" {
			set = 1
		}
		node := sets[set].Number(id)
		s.Summary.Records++
		switch {
		case int(node) == len(classes[set]):
			classes[set] = append(classes[set], class)
		case classes[set][node] != class:
			return fmt.Errorf("node %s is in two communities", spell.Quote(id))
		default:
			s.Summary.Merged++
		}
		if label >= 0 {
			sets[set].Label(node, row[label])
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.Tally("counted %s once", s.Summary.Merged, "repeated row")
	s.Tally("left out %s with no community", unplaced, "node")
	p := assemble.Partition(ids.Join(sets[0].Nodes(), sets[1].Nodes()), slices.Concat(classes[:]...))
	p.Second = sets[1].Len()
	return p, nil
}

// findMembers returns the columns of nodes and of communities, by their options or headings, or else the only two in order.
func findMembers(s *sheet.Sheet, others ...int) ([]int, error) {
	columns, err := s.Find(sheet.Node, sheet.Community)
	if err != nil || slices.Min(columns) >= 0 || len(s.Besides(others...)) == 2 && fillInOrder(s, columns, others...) {
		return columns, err
	}
	return nil, ask(s, unclear(s, "the nodes and their communities"), "node", "community")
}
