package layout

import (
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/spell"
)

// readMatrix reads an adjacency matrix if the rows and columns have the same names, and otherwise an incidence matrix.
func readMatrix(s *sheet.Sheet) (data.Value, error) {
	f, err := openFrame(s, sheet.Source, s.Source)
	if err != nil {
		return nil, err
	}
	m := &matrix{Sheet: s}
	m.mark, err = s.Mark(f.cells...)
	if err != nil {
		return nil, err
	}
	g := &m.graph
	g.Weigh()
	rows, columns, err := f.each(s, m.add)
	if err != nil {
		return nil, err
	}
	g.Nodes = rows
	g.Second = &columns
	if s.Keep != "" {
		if err := m.filter(); err != nil {
			return nil, err
		}
	}
	s.Tally("took %s as no link", m.missing, "missing cell")
	m.dropTotals(&g.Nodes, g.Links)
	m.dropTotals(g.Second, g.Links.Reversed())
	if f.names < 0 && g.Nodes.Len() == g.Second.Len() {
		g.Nodes = *g.Second
	}
	if m.fold() {
		s.Summary.Format += ", adjacency matrix"
		if err := m.checkHalf(); err != nil {
			return nil, err
		}
	} else {
		s.Summary.Format += ", incidence matrix"
	}
	v, err := g.Value(s.Reading)
	if graph, ok := v.(data.Graph); ok && err == nil && hasNegativeWeights(graph) && s.Keep == "" && !s.Strict {
		return nil, askAboutSigns("value > 0")
	}
	return v, err
}

// matrix is the state of reading a matrix of links.
type matrix struct {
	*sheet.Sheet
	graph   assemble.Graph
	mark    cell.Mark
	missing int
	// zeroAbove and zeroBelow say on which sides of the diagonal a 0 is written out.
	zeroAbove, zeroBelow bool
	texts                []string // each link's cell, if the option keep will need it
}

func (m *matrix) add(row, column int32, text string) error {
	weight, ok := 0.0, true
	if text != "0" { // as most are
		weight, ok = m.mark.Number(cell.Unticked(text))
	}
	switch {
	case text == m.Missing || !ok && cell.IsUnknown(text):
		m.missing++
		return nil
	case ok && weight == 0:
		m.zeroAbove = m.zeroAbove || column > row
		m.zeroBelow = m.zeroBelow || column < row
		return nil
	case !ok && m.Keep == "":
		return fmt.Errorf("the cell %s is not a finite number", spell.Quote(text))
	case !ok:
		weight = 1
	}
	if m.Keep != "" {
		m.texts = append(m.texts, text)
	}
	m.graph.Add(row, column, weight, false)
	return nil
}

// filter applies the option keep to the cells, each of which has a source, a target and a value.
func (m *matrix) filter() error {
	g := &m.graph
	columns := []data.Column{
		{IsText: true, Texts: g.Nodes.IDs, Index: g.Links.From},
		{IsText: true, Texts: g.Second.IDs, Index: g.Links.To},
		cell.Typed("", m.texts, m.mark),
		data.Numbers("", g.Links.Weights...),
	}
	names := []string{"source", "target", "value", "weight"}
	kept, err := m.Reading.Filter(g.Links.Len(), names, func(i int) (data.Column, error) { return columns[i], nil })
	if err == nil {
		assemble.KeepLinks(&g.Links, func(e int) bool { return kept[e] })
	}
	return err
}

// dropTotals drops the last of the nodes that links lead from, if it is called Total and holds the sums of the others.
func (m *matrix) dropTotals(nodes *data.Nodes, links data.Links) {
	last := int32(nodes.Len() - 1)
	if last < 1 || !cell.IsTotal(nodes.IDs[last]) {
		return
	}
	excess := make([]float64, max(m.graph.Nodes.Len(), m.graph.Second.Len()))
	largest := 0.0
	for e, w := range links.Weights {
		largest = max(largest, math.Abs(w))
		if links.From[e] == last {
			w = -w
		}
		excess[links.To[e]] += w
	}
	if cell.All(excess, func(x float64) bool { return math.Abs(x) <= 1e-6*largest }) {
		m.Notef("dropped the sums under %s", spell.Quote(nodes.IDs[last]))
		assemble.KeepLinks(&m.graph.Links, func(e int) bool { return links.From[e] != last })
		nodes.IDs = nodes.IDs[:last]
	}
}

// fold makes one set of the rows and columns if they have the same names, unless two sets were asked for.
func (m *matrix) fold() bool {
	g := &m.graph
	if m.Kind == data.KindTwoMode || g.Nodes.Len() != g.Second.Len() {
		return false
	}
	if !slices.EqualFunc(g.Nodes.IDs, g.Second.IDs, headsRow) {
		rowOf := g.Nodes.Find(*g.Second)
		if slices.Contains(rowOf, -1) {
			return false
		}
		for e, column := range g.Links.To {
			g.Links.To[e] = rowOf[column]
		}
	}
	g.Second = nil
	g.Matrix = true
	return true
}

// checkHalf looks at a matrix whose links are all on one side of the diagonal.
// That is half of a symmetric matrix if it is full, or if the other side is
// blank. Otherwise it could as well be a hierarchy, or a food web in order.
func (m *matrix) checkHalf() error {
	const leastLinks = 6
	g := &m.graph
	above, below := 0, 0
	for e, from := range g.Links.From {
		if g.Links.To[e] > from {
			above++
		} else if g.Links.To[e] < from {
			below++
		}
	}
	links := above + below
	isBlank := above > 0 && !m.zeroBelow && m.zeroAbove || below > 0 && !m.zeroAbove && m.zeroBelow
	switch {
	case m.Directed != nil || min(above, below) > 0:
	case isBlank || links >= leastLinks && links == data.PairIndex(g.Nodes.Len(), 0):
		m.Notef("took one half for a symmetric matrix")
		g.Matrix = false
	case links >= leastLinks && !m.Strict:
		return reading.Ask("all the links are on one side of the diagonal",
			reading.Proposal{Meaning: "it is half of a symmetric matrix", With: reading.Options{Directed: new(false)}},
			reading.Proposal{Meaning: "links lead from rows to columns", With: reading.Options{Directed: new(true)}})
	}
	return nil
}
