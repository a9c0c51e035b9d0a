package formats

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
)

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
	hasHeader := howMany(top, isNumber) < len(top) || len(top) > 2 && isSequence(top, "", 0) && len(s.sample) != len(top)
	if s.Header != nil {
		hasHeader = *s.Header
	}
	margin := 0 // 1 if rows have names
	if hasHeader && (top[0] == "" || len(top) < len(last) || !isNumber(last[0]) || s.namesRows()) {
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
			return fmt.Errorf("each row of a matrix needs a name of its own, unlike %s; if this is a list of links, say `format: csv`", quote(name))
		}
		if row = row[margin:]; len(row) < columns.len() || width(row) > columns.len() {
			return fmt.Errorf("the row has %s, but the matrix has %s", count(len(row), "cell"), count(columns.len(), "column"))
		}
		for j, cell := range row {
			if cell == "" || cell == "0" {
				continue
			}
			if cell = unmarked(cell); isUnknown(cell) {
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
	if last < 1 || !isTotal(rows.IDs[last]) {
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
	if slices.EqualFunc(g.nodes.IDs, g.second.IDs, headsRow) {
		g.second, g.matrix = nil, true
	} else if row := g.nodes.Find(*g.second); !slices.Contains(row, -1) {
		for e, column := range g.links.To {
			g.links.To[e] = row[column]
		}
		g.second, g.matrix = nil, true
	}
}

// headsRow tells whether a heading is a row's name, perhaps as R respells one: Ann.Lee, X1 or V1.
func headsRow(row, column string) bool {
	return row == column || heading(row) != "" && heading(row) == heading(column) || isDigits(row) && (column == "X"+row || column == "V"+row)
}

// unmarked turns a tick or a truth value into 1 or 0.
func unmarked(cell string) string {
	if cell == "" || cell[0] <= '9' {
		return cell
	}
	switch strings.ToLower(cell) {
	case "x", "✓", "true", "yes":
		return "1"
	case "false", "no":
		return "0"
	}
	return cell
}
