package typeset

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/words"
)

// maxPlaces is the most places, filled or not, in a table whose values stand side by side.
const maxPlaces = 5_000_000

// Arrange chooses the rows, the columns, the decimals and the bold type of an evaluated table.
func Arrange(t *views.Table, summary *views.Summary, labels words.Labels) (*Table, error) {
	if summary.Listed {
		return listing(t, summary.Keys, labels), nil
	}
	l := &layout{Summary: summary, view: t, labels: labels, down: table.Without(summary.Keys, t.Across)}
	l.stacked = t.Across != "" && t.Published != ""
	if err := l.pivot(); err != nil {
		return nil, err
	}
	for _, m := range l.Measures {
		l.decimals = append(l.decimals, l.chooseDecimals(m))
		l.bold = append(l.bold, l.findBest(m))
	}
	shown := &Table{Columns: l.headings(), Rows: len(l.blocks), Stacked: l.stacked}
	shown.Row = func(i int) []Entry { return l.row(i, asMeasured) }
	if l.stacked {
		stack := l.stack()
		shown.Rows = len(stack)
		shown.Row = func(i int) []Entry { return stack[i] }
	}
	return shown, nil
}

// listing shows rows as they are.
func listing(t *views.Table, rows *data.Table, labels words.Labels) *Table {
	shown := &Table{Rows: rows.Len()}
	for _, c := range rows.Columns {
		shown.Columns = append(shown.Columns, Heading{Text: labels.Name(c.Name), Numeric: !c.IsText})
	}
	shown.Row = func(i int) []Entry {
		row := make([]Entry, len(rows.Columns))
		for k := range row {
			c := &rows.Columns[k]
			digits, stated := t.DigitsOf(c.Name)
			switch {
			case t.HasAxis(c.Name):
				row[k].Text = labels.Value(c.Name, c.Text(i))
			case c.IsText || c.Domain == data.Booleans:
				row[k].Text = c.Text(i)
			case stated:
				row[k].Text = words.Fixed(c.Numbers[i], digits)
			default:
				row[k].Text = words.Brief(c.Numbers[i])
			}
		}
		return row
	}
	return shown
}

// A layout arranges the rows of a summary, which it calls lines, in blocks. A
// block holds the lines that differ only in the key that runs across. Published values
// and differences get columns of their own or, in a table that is already wide, rows.
type layout struct {
	*views.Summary
	view   *views.Table
	labels words.Labels

	down    *data.Table   // the keys that stay in rows
	across  []table.Level // the levels of the key that does not, if any
	blocks  [][]int32     // each has a line, or −1, for each level of across
	stacked bool          // each aspect of a block has a row

	decimals []int    // for each measure
	bold     [][]bool // for each measure and line
}

// An aspect is one thing to say of a value.
type aspect string

const (
	asMeasured   aspect = "measured"
	asError      aspect = "std. error"
	asPublished  aspect = "published"
	asDifference aspect = "difference"
)

// pivot puts the lines into blocks. Without a key that runs across, each line is a block of its own.
func (l *layout) pivot() error {
	if l.view.Across == "" {
		l.blocks = slices.Collect(slices.Chunk(table.Range(0, l.Rows), 1))
		return nil
	}
	l.across = table.Distinct(l.Keys.Column(l.view.Across))
	blocks := l.linesBy(l.down)
	if len(blocks)*len(l.across) > maxPlaces {
		return fmt.Errorf("across makes %d rows of %d values, past the limit of %d in all; "+
			"keep fewer with where, or leave across out", len(blocks), len(l.across), maxPlaces)
	}
	placeOf := table.GroupBy(l.Keys, l.view.Across).Of
	for _, lines := range blocks {
		block := slices.Repeat([]int32{-1}, len(l.across))
		for _, line := range lines {
			block[placeOf[line]] = line
		}
		l.blocks = append(l.blocks, block)
	}
	return nil
}

// linesBy gathers the lines that agree on some of the keys.
func (l *layout) linesBy(keys *data.Table) [][]int32 {
	grouped := table.GroupBy(l.Keys, keys.Names()...)
	lines := make([][]int32, grouped.Len())
	for i := range lines {
		lines[i] = grouped.Rows(i)
	}
	return lines
}

// findBest marks the lines with the best mean along across, or else along the last key.
func (l *layout) findBest(m views.Measure) []bool {
	best := make([]bool, l.Rows)
	sign := map[string]float64{"max": 1, "min": -1}[l.view.BestOf(m.Mean.Name)]
	keys := l.Keys.Names()
	if sign == 0 || len(keys) == 0 || m.Mean.IsText {
		return best
	}
	along := cmp.Or(l.view.Across, keys[len(keys)-1])
	for _, lines := range l.linesBy(table.Without(l.Keys, along)) {
		var scores []float64
		for _, line := range lines {
			if !math.IsNaN(m.Mean.Numbers[line]) {
				scores = append(scores, sign*m.Mean.Numbers[line])
			}
		}
		if len(scores) < 2 {
			continue
		}
		highest := slices.Max(scores)
		for _, line := range lines {
			best[line] = sign*m.Mean.Numbers[line] == highest
		}
	}
	return best
}

// chooseDecimals follows the notebook, or else the published values, or else
// gives the typical value three significant digits and whole numbers none.
func (l *layout) chooseDecimals(m views.Measure) int {
	if digits, ok := l.view.DigitsOf(m.Mean.Name); ok {
		return digits
	}
	if digits := publishedDecimals(m.Published); digits >= 0 {
		return digits
	}
	whole := true
	var sizes []float64
	for line, mean := range m.Mean.Numbers {
		if size := math.Abs(mean); size > 0 && !math.IsInf(size, 0) {
			varies := m.Error.Numbers[line] > 0
			whole = whole && mean == math.Trunc(mean) && !varies
			sizes = append(sizes, size)
		}
	}
	if whole {
		return 0
	}
	slices.Sort(sizes)
	return max(words.Decimals(sizes[len(sizes)*3/4], 3), 1)
}

// publishedDecimals is the most decimals that any of the values has, or −1 if all are empty.
func publishedDecimals(values []table.Level) int {
	most := -1
	for _, value := range values {
		text := value.Text
		if strings.ContainsAny(text, "eE") {
			text = strconv.FormatFloat(value.Number, 'f', -1, 64)
		}
		if text != "" {
			_, fraction, _ := strings.Cut(text, ".")
			most = max(most, len(fraction))
		}
	}
	return most
}

// headings names the columns: the keys that stay in rows, and then one or more for each measure.
func (l *layout) headings() []Heading {
	var headings []Heading
	for _, name := range l.down.Names() {
		headings = append(headings, Heading{Text: l.labels.Name(name)})
	}
	if l.stacked {
		headings = append(headings, Heading{})
	}
	for _, m := range l.Measures {
		name := l.labels.Name(m.Mean.Name)
		switch {
		case l.view.Across != "":
			for _, level := range l.across {
				text := l.labels.Level(l.view.Across, level)
				headings = append(headings, Heading{Group: name, Text: text, Numeric: true})
			}
		case m.Published != nil:
			for _, a := range []aspect{asMeasured, asPublished, asDifference} {
				headings = append(headings, Heading{Group: name, Text: string(a), Numeric: true})
			}
		default:
			headings = append(headings, Heading{Text: name, Numeric: !m.Mean.IsText})
		}
	}
	return headings
}

// stack gives each block a row for each aspect that it has.
func (l *layout) stack() [][]Entry {
	var rows [][]Entry
	for block := range l.blocks {
		for _, a := range []aspect{asMeasured, asError, asPublished, asDifference} {
			row := l.row(block, a)
			values := row[len(l.down.Columns)+1:]
			if a == asMeasured || slices.ContainsFunc(values, func(e Entry) bool { return e.Text != "" }) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// keyText is the text of one of the keys that a block's lines share.
func (l *layout) keyText(block, key int) string {
	return l.down.Columns[key].Text(int(slices.Max(l.blocks[block])))
}

// row gives one aspect of a block. Only the row of measured values shows the keys.
func (l *layout) row(block int, a aspect) []Entry {
	row := make([]Entry, len(l.down.Columns))
	if a == asMeasured {
		for key := range row {
			row[key].Text = l.labels.Value(l.down.Columns[key].Name, l.keyText(block, key))
		}
	}
	if l.stacked {
		row = append(row, Entry{Text: string(a), Minor: true})
	}
	for i, m := range l.Measures {
		for _, line := range l.blocks[block] {
			row = appendEntry(row, l.entry(line, i, a))
			if m.Published != nil && !l.stacked {
				row = append(row, l.entry(line, i, asPublished), l.entry(line, i, asDifference))
			}
		}
	}
	if len(row) > 0 && a == asMeasured {
		newFirstKey := len(l.down.Columns) > 1 && block > 0 && l.keyText(block, 0) != l.keyText(block-1, 0)
		row[0].Opens = l.stacked || newFirstKey
	}
	return row
}

// appendEntry lets neighbouring entries share one remark that data is unavailable.
func appendEntry(row []Entry, e Entry) []Entry {
	last := len(row) - 1
	if last >= 0 && e.Span > 0 && row[last].Span > 0 {
		row[last].Span++
		return row
	}
	return append(row, e)
}

// entry gives one aspect of a measure in one line. The line −1 leaves its place empty.
func (l *layout) entry(line int32, measure int, a aspect) Entry {
	m := &l.Measures[measure]
	decimals := l.decimals[measure]
	switch {
	case line < 0:
		return Entry{}
	case a == asMeasured:
		return l.measured(line, measure)
	case a == asError && !m.Mean.IsText:
		return Entry{Text: words.Fixed(m.Error.Numbers[line], decimals), Minor: true}
	case m.Published == nil || m.Published[line].Text == "":
		return Entry{}
	case a == asPublished:
		return Entry{Text: spell.Minus(m.Published[line].Text), Minor: true}
	}
	difference := words.Fixed(m.Mean.Numbers[line]-m.Published[line].Number, decimals)
	if m.Verdicts[line] == verdict.Inconclusive {
		difference += " ?"
	}
	return Entry{Text: words.Signed(difference), Minor: true, Differs: m.Verdicts[line] == verdict.Differs}
}

// measured gives a mean with its error, or else says why there is none.
func (l *layout) measured(line int32, measure int) Entry {
	m := &l.Measures[measure]
	var e Entry
	if m.Mean.IsText {
		e.Text = m.Mean.Texts[line]
	} else {
		e.Text = words.Fixed(m.Mean.Numbers[line], l.decimals[measure])
		e.Bold = l.bold[measure][line]
		if m.Error.Numbers[line] > 0 && !l.stacked {
			e.Error = words.Fixed(m.Error.Numbers[line], l.decimals[measure])
		}
	}
	switch {
	case e.Text == "" && l.Unavailable[line]:
		return Entry{Text: words.Unavailable, Span: 1, Minor: true}
	case e.Text == "" && !m.Mean.IsText:
		return Entry{Text: "–"}
	}
	return e
}
