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
	parts := findMatrix(s, rowNames(s), cell.IsValue)
	width := len(parts.cells)
	isAmongCells := func(c *column) bool { return c.Index > parts.cells[0].Index }
	if width < 2 || s.Sample == nil || s.HeaderInDoubt || slices.ContainsFunc(parts.others, isAmongCells) {
		return false
	}
	onlyBits := cell.All(parts.cells, holdsBits)
	switch {
	case parts.names == nil || parts.names.IsIndex():
		// The first rows of any table of numbers are a square too. But in a matrix each column has a gap,
		// or else a 1 on the diagonal, as correlations have.
		fits := width > 3 && parts.others == nil && (parts.names != nil && onlyBits || s.HasRows(width))
		for i, row := range s.Sample {
			fits = fits && (onlyBits || parts.cells[i].HasGap() || cell.IsBit(parts.cells[i].In(row)))
		}
		return fits
	case parts.names.IsCorner() && parts.others == nil:
		return true
	case s.Headings == nil, s.Heads(sheet.Weight), !parts.names.IsDistinct(), width < 3, width <= len(parts.others)+1:
		return false
	}
	// A table of records has the same shape. A matrix has the same names along both edges, or cells with no link.
	sharesNames := parts.names.Mostly(func(name string) bool { return slices.Contains(s.Headings, name) })
	mayBeTwoMode := s.Kind != data.KindNetwork && holdsWords(parts.names)
	return sharesNames || onlyBits || mayBeTwoMode && slices.ContainsFunc(parts.cells, (*column).HasGap)
}

// matrix is the state of reading a matrix of links.
type matrix struct {
	*sheet.Sheet
	mark    cell.Mark
	missing int // how many cells are unknown
	// zeros and links count the cells that are 0 and those that are links: below, on and above the diagonal.
	zeros, links [3]int
	texts        []string // each link's cell, if the option keep will need it
}

// readMatrix reads an adjacency matrix if its edges share most names, and otherwise an incidence matrix.
func readMatrix(s *sheet.Sheet) data.Value {
	// With the option keep, a word may mark a link.
	parts := chooseMatrix(s, sheet.Source, s.Source, func(text string) bool { return s.Keep != "" || cell.IsValue(text) })
	m := &matrix{Sheet: s, mark: s.Mark(parts.cells...)}
	g := parts.read(s, m.add)
	if s.Err != nil {
		return nil
	}
	if parts.names == nil && g.Nodes.Len() == g.Second.Len() {
		g.Nodes = *g.Second
	}
	g.FilterLinks(cell.Typed("value", m.texts, m.mark))
	s.NoteCount("took %s as no link", m.missing, "missing cell")
	m.dropTotals(g, &g.Nodes, g.Links.From)
	m.dropTotals(g, g.Second, g.Links.To)
	if s.Kind != data.KindTwoMode && m.mergeSets(g, parts.names) {
		s.Summary.Format += ", adjacency matrix"
		g.Second = nil
		g.IsMatrix = !m.isHalf(g.Nodes.Len())
	} else {
		s.Summary.Format += ", incidence matrix"
	}
	v := g.Value()
	checkSigns(s, g, "value")
	return v
}

// add reads one cell, and adds its link unless it is 0 or missing.
func (m *matrix) add(g *assemble.Graph, row, column int32, text string) error {
	side := 1 + min(1, max(-1, column-row))
	weight, ok := 0.0, true
	if text != "0" { // as most are
		weight, ok = m.mark.Number(cell.TickAsNumber(text))
	}
	switch {
	case text == m.Missing || !ok && cell.IsUnknown(text):
		m.missing++
		return nil
	case ok && weight == 0:
		m.zeros[side]++
		return nil
	case !ok && m.Keep == "":
		return fmt.Errorf("the cell %s is not a finite number", spell.Quote(text))
	case !ok:
		weight = 1
	}
	if m.Keep != "" {
		m.texts = append(m.texts, text)
	}
	m.links[side]++
	g.Add(row, column, weight, false)
	return nil
}

// dropTotals drops the last row or column if it is called Total, and weighs as much as all the others together.
// It takes the rows with the sources of links, or the columns with their targets.
func (m *matrix) dropTotals(g *assemble.Graph, nodes *data.Nodes, ends []int32) {
	last := int32(nodes.Len() - 1)
	if last < 1 || m.Strict || !cell.IsTotal(nodes.IDs[last]) {
		return
	}
	var total, all float64
	for e, w := range g.Links.Weights {
		all += w
		if ends[e] == last {
			total += w
		}
	}
	if math.Abs(all-2*total) <= 1e-6*math.Abs(all) {
		m.Notef("dropped the sums under %s", spell.Quote(nodes.IDs[last]))
		g.Retain(func(e int) bool { return ends[e] != last })
		nodes.IDs = nodes.IDs[:last]
	}
}

// mergeSets makes one set of the rows and the columns if they share most names, and tells whether it did.
// It asks if the matrix is not square, or if the names that differ stand in the same places, as misspelt ones do.
// If the option source has chosen the column of row names, it does not ask, and takes them as they are written.
func (m *matrix) mergeSets(g *assemble.Graph, names *column) bool {
	rows, columns := g.Nodes, *g.Second
	if slices.EqualFunc(rows.IDs, columns.IDs, headsRow) {
		return true
	}
	all, rowOf := rows.Union(columns)
	shared := 0
	differs := 0    // a column whose name no row has
	inPlace := true // whether each shared name has the same place along both edges
	for j, i := range rowOf {
		if int(i) < rows.Len() {
			shared++
			inPlace = inPlace && int(i) == j
		} else {
			differs = j
		}
	}
	switch {
	case names == nil || m.Headings == nil || 2*shared <= min(rows.Len(), columns.Len()):
		return false
	case m.Source != "" || m.Strict && m.Kind != "":
	case rows.Len() != columns.Len():
		m.Ask("the rows and the columns share most names, but the matrix is not square").
			If("they are one set of nodes", options{Format: "matrix", Source: names.Option()}).
			IfKind(data.KindTwoMode, "they are two sets", options{})
	case inPlace:
		m.Ask("the row "+spell.Quote(rows.IDs[differs])+
			" stands in the place of the column "+spell.Quote(columns.IDs[differs])).
			If("they are one node, so that each row has its column's name", options{Format: "matrix", Source: reading.None}).
			If("they are two nodes", options{Format: "matrix", Source: names.Option()})
	}
	for e, column := range g.Links.To {
		g.Links.To[e] = rowOf[column]
	}
	g.Nodes = all
	m.zeros, m.links = [3]int{}, [3]int{} // they were counted by a diagonal that no longer pairs a node with itself
	return true
}

// headsRow tells whether a heading is a row's name, perhaps as R respells one: Ann.Lee, X1 or V1.
func headsRow(name, heading string) bool {
	return name == heading || heading == "X"+name || heading == "V"+name ||
		cell.Heading(name) != "" && cell.Heading(name) == cell.Heading(heading)
}

// isHalf tells whether only half of a symmetric matrix was written: all links are on one side of the diagonal, and
// that side is full, or it alone has zeros. If not, many links on one side could as well be a hierarchy, so it asks.
func (m *matrix) isHalf(nodes int) bool {
	const below, above, many = 0, 2, 6
	side, other := below, above
	if m.links[above] > 0 {
		side, other = above, below
	}
	switch links := m.links[side]; {
	case m.Directed != nil || m.Strict || m.links[other] > 0:
	case links >= many && links == data.PairIndex(nodes, 0), m.zeros[side] > 0 && m.zeros[other] == 0:
		m.Notef("took one half for a symmetric matrix")
		return true
	case links >= many:
		m.Ask("all the links are on one side of the diagonal").
			If("it is half of a symmetric matrix", options{Directed: new(false)}).
			If("links lead from rows to columns", options{Directed: new(true)})
	}
	return false
}
