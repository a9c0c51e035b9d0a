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

// A matrix has a row and a column for nodes, and a link in each cell that is neither empty nor 0:
//
//	,bee,fly
//	rose,1,0

// isMatrix tells whether there are names along both edges and numbers within, or a bare square of numbers.
// Up to three columns are a list of links, unless the corner is empty.
func isMatrix(s *sheet.Sheet) bool {
	f := frameOf(s, rowNames(s), cell.IsValue)
	width := len(f.cells)
	if width < 2 || len(s.Sample) == 0 || s.HeaderInDoubt || len(f.others) > 0 && slices.Max(f.others) > f.cells[0] {
		return false
	}
	onlyBits := cell.All(f.cells, func(i int) bool { return isBits(s, i) })
	switch {
	case f.names < 0 || s.IsIndex(f.names):
		// The first rows of any table of numbers are a square too, but seldom with one value along the diagonal.
		isSquare := s.HasRows(width) && (onlyBits || f.hasEvenDiagonal(s))
		return width > 3 && f.others == nil && (isSquare || f.names >= 0 && onlyBits)
	case s.Headings == nil:
		return false
	case s.IsCorner(f.names) && f.others == nil:
		return true
	case width < 3 || width <= len(f.others)+1 || !f.namesEachRow(s) || heads(s, sheet.Weight):
		return false
	}
	// A table of records has the same shape. A matrix has the same names along both edges, or cells with no link.
	isHeading := func(name string) bool { return slices.Contains(s.Headings, name) }
	return 2*cell.HowMany(s.Cells(f.names), isHeading) > len(s.Sample) || onlyBits ||
		s.Kind != data.KindNetwork && holdsWords(s, f.names) && slices.ContainsFunc(f.cells, func(i int) bool { return hasGap(s, i) })
}

// isBits tells whether a column holds no other numbers than 0 and 1. A stray word is a fault, which reading reports.
func isBits(s *sheet.Sheet, column int) bool {
	return !slices.ContainsFunc(s.Cells(column), func(text string) bool { return cell.IsNumber(text) && !cell.IsBit(text) })
}

func (f frame) hasEvenDiagonal(s *sheet.Sheet) bool {
	at := func(i int) float64 {
		x, _ := cell.Point.Number(sheet.At(s.Sample[i], f.cells[i]))
		return x
	}
	for i := range s.Sample {
		if math.Abs(at(i)-at(0)) > 1e-9 || len(s.Sample[i]) != len(s.Sample[0]) {
			return false
		}
	}
	return true
}

// readMatrix reads an adjacency matrix if its edges share most names, and otherwise an incidence matrix.
func readMatrix(s *sheet.Sheet) (data.Value, error) {
	// With the option keep, a word may mark a link.
	f, err := openFrame(s, sheet.Source, func(text string) bool { return s.Keep != "" || cell.IsValue(text) })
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
	if f.names < 0 && rows.Len() == columns.Len() {
		g.Nodes = columns
	}
	if s.Keep != "" {
		if err := m.filter(); err != nil {
			return nil, err
		}
	}
	s.Tally("took %s as no link", m.missing, "missing cell")
	m.dropTotals(&g.Nodes, g.Links)
	m.dropTotals(g.Second, g.Links.Reversed())
	if err := m.fold(f.names >= 0 && s.Headings != nil); err != nil {
		return nil, err
	}
	if g.Second == nil {
		s.Summary.Format += ", adjacency matrix"
	} else {
		s.Summary.Format += ", incidence matrix"
	}
	v, err := g.Value(s.Reading)
	if err == nil && hasNegativeWeights(v) && s.Keep == "" && !s.Strict {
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
	if last < 1 || m.Strict || !cell.IsTotal(nodes.IDs[last]) {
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

// fold makes one set of the rows and the columns if they share most names, unless two sets were asked for.
// It asks if the matrix is not square, or if the names that differ stand in the same places, as misspelt ones do.
// The option source answers both: the names in that column are then taken at their word.
func (m *matrix) fold(hasNames bool) error {
	g := &m.graph
	rows, columns := g.Nodes, *g.Second
	if m.Kind == data.KindTwoMode {
		return nil
	}
	if slices.EqualFunc(rows.IDs, columns.IDs, headsRow) {
		g.Second, g.Matrix = nil, true
		return m.checkHalf()
	}
	rowOf := rows.Find(columns)
	var unshared []string
	differs, inPlace := -1, true
	for j, i := range rowOf {
		inPlace = inPlace && (i < 0 || int(i) == j)
		if i < 0 {
			differs = j
			rowOf[j] = int32(rows.Len() + len(unshared))
			unshared = append(unshared, columns.IDs[j])
		}
	}
	asWritten := reading.Options{Format: "matrix", Source: m.Option(max(0, rowNames(m.Sheet)))}
	switch {
	case !hasNames || 2*(columns.Len()-len(unshared)) <= min(rows.Len(), columns.Len()):
		return nil
	case m.Source != "" || m.Strict && m.Kind != "":
	case rows.Len() != columns.Len():
		return m.Blame(reading.Ask("the rows and the columns share most names, but the matrix is not square",
			reading.If("they are one set of nodes", asWritten),
			reading.Answer{Meaning: "they are two sets", Kind: data.KindTwoMode}))
	case inPlace && differs >= 0:
		return m.Blame(reading.Ask(
			fmt.Sprintf("the row %s stands in the place of the column %s",
				spell.Quote(rows.IDs[differs]), spell.Quote(columns.IDs[differs])),
			reading.If("they are one node, so that each row has its column's name",
				reading.Options{Format: "matrix", Source: reading.None}),
			reading.If("they are two nodes", asWritten)))
	}
	for e, column := range g.Links.To {
		g.Links.To[e] = rowOf[column]
	}
	g.Nodes = rows.With(unshared...)
	g.Second, g.Matrix = nil, true
	return nil
}

// headsRow tells whether a heading is a row's name, perhaps as R respells one: Ann.Lee, X1 or V1.
func headsRow(name, heading string) bool {
	return name == heading || cell.Heading(name) != "" && cell.Heading(name) == cell.Heading(heading) ||
		cell.IsDigits(name) && (heading == "X"+name || heading == "V"+name)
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
	case m.Directed != nil || m.Strict || min(above, below) > 0:
	case isBlank || links >= leastLinks && links == data.PairIndex(g.Nodes.Len(), 0):
		m.Notef("took one half for a symmetric matrix")
		g.Matrix = false
	case links >= leastLinks:
		return reading.Ask("all the links are on one side of the diagonal",
			reading.If("it is half of a symmetric matrix", reading.Options{Directed: new(false)}),
			reading.If("links lead from rows to columns", reading.Options{Directed: new(true)}))
	}
	return nil
}
