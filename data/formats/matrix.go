package formats

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/reweave/reweave/data"
)

// isMatrix tells an adjacency or incidence matrix from a list of links.
func (s *sheet) isMatrix() bool {
	top, body := s.sample[0], s.sample[1:]
	if s.kind == data.KindTable || s.kind == data.KindCascades || s.kind == data.KindPartition ||
		s.declared != "" || s.Source != "" || s.Target != "" || s.Weight != "" && s.Weight != noWeight || len(body) == 0 || isKnownHeader(top) {
		return false
	}
	if top[0] == "" && len(top) > 2 && !isDigits(body[0][0]) { // an empty corner, and no data frame's index below it
		return true
	}
	binary, hollow, diagonal := true, true, true
	var names idSet
	for i, row := range body {
		if len(row) < 3 || slices.ContainsFunc(row[1:], func(cell string) bool { return !isMissing(cell) && !isNumber(cell) }) {
			return false
		}
		names.number(row[0])
		binary = binary && !slices.ContainsFunc(row[1:], func(cell string) bool { return !isZero(cell) && !isOne(cell) })
		hollow = hollow && i+1 < len(row) && isZero(row[i+1])
		diagonal = diagonal && i+1 < len(top) && row[0] == top[i+1]
	}
	if howMany(top, isNumber) == len(top) && len(top) == len(body[0]) { // no names at all
		binary = binary && !slices.ContainsFunc(s.sample, func(row []string) bool { return !isZero(row[0]) && !isOne(row[0]) })
		return binary && len(body) > 1 || hollow && isZero(top[0]) && len(top) == len(s.sample) || len(top) > 5
	}
	hasHeadings := howMany(top, isNumber) == 0
	return names.len() == len(body) && (top[0] == "" && (len(top) > 3 || binary || diagonal) || len(top) == len(body[0])-1 && hasHeadings ||
		diagonal && len(body) > 1 && (hasHeadings || len(top) > 3) || hasHeadings && (len(top) > 3 || binary) && weightRole.in(top) < 0)
}

func isZero(cell string) bool {
	x, ok := decimalPoint.plain(cell)
	return cell == "" || ok && x == 0
}

func isOne(cell string) bool {
	x, ok := decimalPoint.plain(cell)
	return ok && x == 1
}

// matrix reads a link from each cell that is neither empty nor 0. The matrix is
// an adjacency matrix if its rows and columns have the same names.
func (s *sheet) matrix() (data.Value, error) {
	mark, err := s.decimalMark()
	if err != nil {
		return nil, err
	}
	top, last := s.sample[0], s.sample[len(s.sample)-1]
	hasHeader := howMany(top, isNumber) < len(top)
	if s.Header != nil {
		hasHeader = *s.Header
	}
	margin := 0 // 1 if rows have names
	if hasHeader && (top[0] == "" || len(top) < len(last) || !isNumber(last[0]) || len(top) == len(s.sample)) {
		margin = 1
	}
	var rows, columns idSet
	g, missing := new(graph), 0
	g.weigh()
	err = s.rows(func(row []string) error {
		if columns.len() == 0 {
			if hasHeader && len(row) >= len(last) {
				row = row[margin:]
			}
			if err := nameColumns(&columns, row[:width(row)], hasHeader); err != nil || hasHeader {
				return err
			}
		}
		name, n := row[0], rows.len()
		if margin == 0 {
			name = strconv.Itoa(n + 1)
		}
		if name == "" || int(rows.number(name)) != n {
			return fmt.Errorf("each row of a matrix needs a name of its own, unlike %s; if this is a list of links, say --format csv", quote(name))
		}
		if row = row[margin:]; len(row) < columns.len() || width(row) > columns.len() {
			return fmt.Errorf("the row has %s, but the matrix has %s", count(len(row), "cell"), count(columns.len(), "column"))
		}
		for j, cell := range row {
			if cell == "" || cell == "0" {
				continue
			}
			if isMissing(cell) {
				missing++
			} else if w, err := mark.parse(cell); err != nil {
				return fmt.Errorf("the cell %w", err)
			} else if w != 0 {
				g.add(int32(n), int32(j), w, false)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.summary.tally("took %s as no link", missing, "missing cell")
	g.nodes, g.second = rows.nodes(), new(columns.nodes())
	s.dropTotals(g, &g.nodes, g.links)
	s.dropTotals(g, g.second, g.links.Reversed())
	if hasHeader && margin == 0 && rows.len() == g.second.Len() {
		g.nodes = *g.second
	}
	if s.foldSquare(g); g.matrix {
		s.summary.Format += ", adjacency matrix"
	} else {
		s.summary.Format += ", incidence matrix"
	}
	return s.value(g)
}

func nameColumns(columns *idSet, row []string, areNames bool) error {
	for j, name := range row {
		if !areNames {
			name = strconv.Itoa(j + 1)
		}
		if name == "" || int(columns.number(name)) != j {
			return fmt.Errorf("each column of a matrix needs a name of its own, unlike %s", quote(name))
		}
	}
	return nil
}

// dropTotals drops the last of a matrix's rows, which links lead from, if it is called Total and holds the sums of the others.
func (r *reader) dropTotals(g *graph, rows *data.Nodes, links data.Links) {
	last := int32(rows.Len() - 1)
	if last < 1 || !slices.Contains([]string{"total", "totals", "sum", "grandtotal"}, heading(rows.IDs[last])) {
		return
	}
	excess, scale := make([]float64, max(g.nodes.Len(), g.second.Len())), 0.0
	for e, w := range links.Weights {
		if scale = max(scale, math.Abs(w)); links.From[e] == last {
			w = -w
		}
		excess[links.To[e]] += w
	}
	if !slices.ContainsFunc(excess, func(x float64) bool { return math.Abs(x) > 1e-6*scale }) {
		r.summary.notef("dropped the sums under %s", quote(rows.IDs[last]))
		filter(&g.links, func(e int) bool { return links.From[e] != last })
		rows.IDs = rows.IDs[:last]
	}
}

// foldSquare makes one set of a matrix's rows and columns if they have the
// same names, unless two sets were asked for.
func (r *reader) foldSquare(g *graph) {
	if r.kind == data.KindTwoMode || g.nodes.Len() != g.second.Len() {
		return
	}
	if row := g.nodes.Find(*g.second); !slices.Contains(row, -1) {
		for e, column := range g.links.To {
			g.links.To[e] = row[column]
		}
		g.second, g.matrix = nil, true
	}
}
