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

// maxEntries is the most entries, filled or not, in a table whose values stand side by side.
const maxEntries = 5_000_000

// Arrange chooses the rows, the columns, the decimals and the bold type of an evaluated table.
func Arrange(t *views.Table, summary *views.Summary, labels words.Labels) (*Table, error) {
	if summary.Listed {
		return listing(t, summary.Keys, labels), nil
	}
	p := &pivotTable{Summary: summary, view: t, labels: labels, down: table.Without(summary.Keys, t.Across)}
	p.stacked = t.Across != "" && t.Published != ""
	if err := p.pivot(); err != nil {
		return nil, err
	}
	for _, m := range p.Measures {
		p.decimals = append(p.decimals, p.chooseDecimals(m))
		p.bold = append(p.bold, p.findBest(m))
	}
	shown := p.table()
	if t.Marks != nil && !*t.Marks {
		plain := *p
		plain.stacked, plain.unmarked = false, true
		shown.unmarked = plain.table()
	}
	return shown, nil
}

// table gives each block a row, or a stack of rows.
func (p *pivotTable) table() *Table {
	shown := &Table{Columns: p.headings(), Rows: len(p.blocks), Stacked: p.stacked, bestAmong: p.labels.Name(p.along())}
	shown.Row = func(i int) []Entry { return p.row(i, asMeasured) }
	if p.stacked {
		stack := p.stack()
		shown.Rows = len(stack)
		shown.Row = func(i int) []Entry { return stack[i] }
	}
	return shown
}

// longestCode is the length up to which a listed number is shown as it was typed, since it
// may be a code such as 1.10. A longer one is rounded to about as many characters.
const longestCode = 8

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
			digits, stated := t.Digits.Of(c.Name)
			switch {
			case t.HasAxis(c.Name):
				row[k].Text = labels.Value(c.Name, c.Text(i))
			case c.IsText || c.Domain == data.Booleans:
				row[k] = textEntry(t, c.Name, c.Text(i))
			case stated:
				row[k].Text = words.Fixed(c.Numbers[i], digits)
			case c.Spelling != nil && c.Spelling[i] != "" && len(c.Spelling[i]) <= longestCode:
				row[k].Text = spell.Minus(c.Spelling[i])
			default:
				row[k].Text = words.Brief(c.Numbers[i])
			}
		}
		return row
	}
	return shown
}

// A pivotTable arranges the rows of a summary, here called records, in blocks. A block holds the records
// that differ only in the key that runs across, and makes one row of the table. Published values and
// differences get columns of their own or, if a key already runs across, further rows of the block.
type pivotTable struct {
	*views.Summary
	view   *views.Table
	labels words.Labels

	down     *data.Table   // the keys that stay in rows
	across   []table.Level // the levels of the key that does not, if any
	blocks   [][]int32     // each has a record, or −1, for each level of across
	stacked  bool          // each quantity of a block has a row
	unmarked bool          // only the measured values are shown

	decimals []int    // for each measure
	bold     [][]bool // for each measure and record
}

// A quantity is one of the numbers that a table gives for a measure.
type quantity string

const (
	asMeasured   quantity = "measured"
	asError      quantity = "std. error"
	asPublished  quantity = "published"
	asDifference quantity = "difference"
)

// pivot puts the records into blocks. Without a key that runs across, each record is a block of its own.
func (p *pivotTable) pivot() error {
	if p.view.Across == "" {
		p.blocks = slices.Collect(slices.Chunk(table.Range(0, len(p.Groups)), 1))
		return nil
	}
	p.across = table.Distinct(p.Keys.Column(p.view.Across))
	blocks := p.recordsBy(p.down)
	if len(blocks)*len(p.across) > maxEntries {
		return fmt.Errorf("across makes %d rows of %d values, past the limit of %d in all; "+
			"keep fewer with where, or leave across out", len(blocks), len(p.across), maxEntries)
	}
	levelOf := table.GroupBy(p.Keys, p.view.Across).Of
	for _, records := range blocks {
		block := slices.Repeat([]int32{-1}, len(p.across))
		for _, record := range records {
			block[levelOf[record]] = record
		}
		p.blocks = append(p.blocks, block)
	}
	return nil
}

// recordsBy gathers the records that agree on some of the keys.
func (p *pivotTable) recordsBy(keys *data.Table) [][]int32 {
	grouped := table.GroupBy(p.Keys, keys.Names()...)
	records := make([][]int32, grouped.Len())
	for i := range records {
		records[i] = grouped.Rows(i)
	}
	return records
}

// along is the key whose levels compete to be the best: across, or else the last. It is empty if there is none.
func (p *pivotTable) along() string {
	keys := p.Keys.Names()
	if len(keys) == 0 {
		return ""
	}
	return cmp.Or(p.view.Across, keys[len(keys)-1])
}

// findBest marks the records with the best mean.
func (p *pivotTable) findBest(m views.Measure) []bool {
	best := make([]bool, len(p.Groups))
	extreme, _ := p.view.Best.Of(m.Mean.Name)
	sign := map[string]float64{"max": 1, "min": -1}[extreme]
	if sign == 0 || p.along() == "" || m.Mean.IsText {
		return best
	}
	for _, records := range p.recordsBy(table.Without(p.Keys, p.along())) {
		var scores []float64
		for _, record := range records {
			if !math.IsNaN(m.Mean.Numbers[record]) {
				scores = append(scores, sign*m.Mean.Numbers[record])
			}
		}
		if len(scores) < 2 {
			continue
		}
		highest := slices.Max(scores)
		for _, record := range records {
			best[record] = sign*m.Mean.Numbers[record] == highest
		}
	}
	return best
}

// chooseDecimals follows the notebook, or else the published values, or else
// gives the typical value three significant digits and whole numbers none.
func (p *pivotTable) chooseDecimals(m views.Measure) int {
	if digits, ok := p.view.Digits.Of(m.Mean.Name); ok {
		return digits
	}
	if digits := publishedDecimals(m); digits >= 0 {
		return digits
	}
	whole := true
	var sizes []float64
	for record, mean := range m.Mean.Numbers {
		if size := math.Abs(mean); size > 0 && !math.IsInf(size, 0) {
			varies := m.Error.Numbers[record] > 0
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

// publishedDecimals is the most decimals that any published value of a measure has, or −1 if it has none.
func publishedDecimals(m views.Measure) int {
	most := -1
	for _, value := range m.Judged {
		text := value.Printed
		if strings.ContainsAny(text, "eE") {
			text = strconv.FormatFloat(*value.Published, 'f', -1, 64)
		}
		_, fraction, _ := strings.Cut(text, ".")
		most = max(most, len(fraction))
	}
	return most
}

// headings names the columns: the keys that stay in rows, and then one or more for each measure.
func (p *pivotTable) headings() []Heading {
	var headings []Heading
	for _, name := range p.down.Names() {
		headings = append(headings, Heading{Text: p.labels.Name(name)})
	}
	if p.stacked {
		headings = append(headings, Heading{})
	}
	for _, m := range p.Measures {
		name := p.labels.Name(m.Mean.Name)
		switch {
		case p.view.Across != "":
			for _, level := range p.across {
				text := p.labels.Level(p.view.Across, level)
				headings = append(headings, Heading{Group: name, Text: text, Numeric: true})
			}
		case m.Judged != nil && !p.unmarked:
			for _, q := range []quantity{asMeasured, asPublished, asDifference} {
				headings = append(headings, Heading{Group: name, Text: string(q), Numeric: true})
			}
		default:
			headings = append(headings, Heading{Text: name, Numeric: !m.Mean.IsText})
		}
	}
	return headings
}

// stack gives each block a row for each quantity that it has.
func (p *pivotTable) stack() [][]Entry {
	var rows [][]Entry
	for block := range p.blocks {
		for _, q := range []quantity{asMeasured, asError, asPublished, asDifference} {
			row := p.row(block, q)
			values := row[len(p.down.Columns)+1:]
			if q == asMeasured || slices.ContainsFunc(values, func(e Entry) bool { return e.Text != "" }) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// keyText is the text of one of the keys that a block's records share.
func (p *pivotTable) keyText(block, key int) string {
	return p.down.Columns[key].Text(int(slices.Max(p.blocks[block])))
}

// row gives one quantity of a block. Only the row of measured values shows the keys.
func (p *pivotTable) row(block int, q quantity) []Entry {
	row := make([]Entry, len(p.down.Columns))
	if q == asMeasured {
		for key := range row {
			row[key].Text = p.labels.Value(p.down.Columns[key].Name, p.keyText(block, key))
		}
	}
	if p.stacked {
		row = append(row, Entry{Text: string(q), Minor: true})
	}
	for i, m := range p.Measures {
		for _, record := range p.blocks[block] {
			row = appendEntry(row, p.entry(record, i, q))
			if m.Judged != nil && !p.stacked && !p.unmarked {
				row = append(row, p.entry(record, i, asPublished), p.entry(record, i, asDifference))
			}
		}
	}
	if len(row) > 0 && q == asMeasured {
		newFirstKey := len(p.down.Columns) > 1 && block > 0 && p.keyText(block, 0) != p.keyText(block-1, 0)
		row[0].Opens = p.stacked || newFirstKey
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

// entry gives one quantity of a measure in one record. The record −1 gives an empty entry.
func (p *pivotTable) entry(record int32, measure int, q quantity) Entry {
	m := &p.Measures[measure]
	decimals := p.decimals[measure]
	switch {
	case record < 0:
		return Entry{}
	case q == asMeasured:
		return p.measured(record, measure)
	case q == asError && !m.Mean.IsText:
		return Entry{Text: words.Fixed(m.Error.Numbers[record], decimals), Minor: true}
	case m.Judged[record].Published == nil:
		return Entry{}
	case q == asPublished:
		return Entry{Text: m.Judged[record].Printed, Minor: true, Claim: m.Judged[record].ID}
	}
	difference := words.Fixed(m.Mean.Numbers[record]-*m.Judged[record].Published, decimals)
	return Entry{
		Text:         words.Signed(difference),
		Minor:        true,
		Differs:      m.Judged[record].Verdict == verdict.Differs,
		Inconclusive: m.Judged[record].Verdict == verdict.Inconclusive,
	}
}

// measured gives a mean with its error, or else says why there is none.
func (p *pivotTable) measured(record int32, measure int) Entry {
	m := &p.Measures[measure]
	var e Entry
	if m.Mean.IsText {
		e = textEntry(p.view, m.Mean.Name, m.Mean.Texts[record])
	} else {
		e.Text = words.Fixed(m.Mean.Numbers[record], p.decimals[measure])
		e.Bold = p.bold[measure][record] && !p.unmarked
		if m.Error.Numbers[record] > 0 && !p.stacked && !p.unmarked {
			e.Error = words.Fixed(m.Error.Numbers[record], p.decimals[measure])
		}
	}
	if m.Judged != nil {
		e.Claim = m.Judged[record].ID
	}
	switch {
	case e.Text == "" && !p.Why.Missing(int(record)):
		return Entry{Text: words.Unavailable, Span: 1, Minor: true}
	case e.Text == "" && !m.Mean.IsText:
		return Entry{Text: missing}
	}
	return e
}
