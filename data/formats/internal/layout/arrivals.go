package layout

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// A list of arrivals (csv) has one in each row. A row that names no cascade or no node is skipped.
//
//	cascade,node,time
//	flu,ann,3

// readArrivalList reads the columns of cascades, nodes and times.
// With no column of cascades, the file is one cascade. With no column of times, they are all unknown.
func readArrivalList(s *sheet.Sheet, columns []*column) data.Value {
	cascade, node, time := columns[0], columns[1], columns[2]
	var hours *column // the times of day, where the dates have a column of their own
	var times timeParser
	if time != nil {
		rest := s.Besides(columns...)
		if i := slices.IndexFunc(rest, holdsDates); i >= 0 && time.Holds(cell.IsClock) {
			time, hours = rest[i], time
		}
		times = newTimeParser(s, time)
	}
	add := findLists(s, cascade, node)
	label := s.Named("node_label")
	ignored := s.NoteColumns([]*column{cascade, node, time, hours, label},
		sheet.Cascade, sheet.Node, sheet.Time, "time of day")
	s.Summary.Ends[0] = node.Heading
	s.AllowsLongRows = s.Headings == nil && s.Node != "" && s.Time != ""
	l := readPairs(s, threadsFor(s), true, func(l *pairList, row []string) (err error) {
		p := pair{ends: [2]string{"1", node.In(row)}, labels: [2]string{1: label.In(row)}}
		if cascade != nil {
			p.ends[0] = cascade.In(row)
		}
		if l.isAbsent(p.ends[0]) || l.isAbsent(p.ends[1]) {
			l.lone++
			return nil
		}
		p.number, err = times.read(time.In(row), hours.In(row))
		add(l, p)
		return err
	})
	if l.lone > 0 && l.Links.Len() == l.sets[0].Len() {
		s.Failf("each cascade is named in one row alone; fill in its name on all its rows")
	}
	s.NoteCount("skipped %s with no node or no cascade", l.lone, "row")
	c := cascadesOf(&l.Graph)
	if s.Err == nil {
		checkArrivals(s, c, ignored)
	}
	return c
}
