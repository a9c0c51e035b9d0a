package typeset

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/words"
)

// A quantity is one of the numbers that a table gives for a measure.
type quantity string

const (
	asMeasured   quantity = "measured"
	asError      quantity = "std. error"
	asPublished  quantity = "published"
	asDifference quantity = "difference"
)

// A measure is one of a summary's, with how its numbers are shown.
type measure struct {
	views.Measure
	*pivot
	decimals   int
	best       map[int32]bool // the records that are in bold
	withErrors bool           // a mean is followed by its standard error
}

func (p *pivot) newMeasure(summary views.Measure, withBest, withErrors bool) *measure {
	m := &measure{Measure: summary, pivot: p, best: map[int32]bool{}, withErrors: withErrors}
	m.decimals = m.chooseDecimals()
	extreme, _ := p.view.Best.Of(m.Mean.Name)
	if !withBest || extreme == "" || m.Mean.IsText {
		return m
	}
	means := m.Mean.Numbers
	rivals := p.groupWithout(p.bestKey())
	for group := range rivals.Len() {
		records := list.Without(rivals.Rows(group), func(record int32) bool { return math.IsNaN(means[record]) })
		slices.SortFunc(records, func(a, b int32) int { return cmp.Compare(means[a], means[b]) })
		if extreme == "max" {
			slices.Reverse(records)
		}
		for _, record := range records {
			m.best[record] = len(records) > 1 && means[record] == means[records[0]]
		}
	}
	return m
}

// chooseDecimals follows the notebook, or else the published values, or else
// gives the typical value three significant digits and whole numbers none.
func (m *measure) chooseDecimals() (decimals int) {
	if digits, ok := m.view.Digits.Of(m.Mean.Name); ok {
		return digits
	}
	for _, value := range m.Judged {
		text := value.Printed
		if strings.ContainsAny(text, "eE") {
			text = strconv.FormatFloat(*value.Published, 'f', -1, 64)
		}
		_, fraction, _ := strings.Cut(text, ".")
		decimals = max(decimals, len(fraction))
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
	if len(m.Judged) > 0 || whole {
		return decimals
	}
	slices.Sort(sizes)
	return max(words.Decimals(sizes[len(sizes)*3/4], 3), 1)
}

// entry gives one quantity of the measure in a record. The record −1 gives an empty entry.
func (m *measure) entry(record int32, q quantity) Entry {
	judged := m.Judged[record]
	switch {
	case record < 0:
	case q == asMeasured:
		e := m.measured(record)
		e.Claim = judged.ID
		return e
	case q == asError && !m.Mean.IsText:
		return Entry{Text: words.Fixed(m.Error.Numbers[record], m.decimals), Minor: true}
	case judged.Published == nil:
	case q == asPublished:
		return Entry{Text: judged.Printed, Minor: true, Claim: judged.ID}
	default:
		return Entry{
			Text:         words.Signed(words.Fixed(m.Mean.Numbers[record]-*judged.Published, m.decimals)),
			Minor:        true,
			Differs:      judged.Verdict == verdict.Differs,
			Inconclusive: judged.Verdict == verdict.Inconclusive,
		}
	}
	return Entry{}
}

// measured gives a mean with its error, or else says why there is none.
func (m *measure) measured(record int32) Entry {
	switch lacks := m.Mean.Missing(int(record)); {
	case lacks && !m.Why.Missing(int(record)):
		return Entry{Text: words.Unavailable, Span: 1, Minor: true}
	case m.Mean.IsText:
		return textEntry(m.view, m.Mean.Name, m.Mean.Texts[record])
	case lacks:
		return Entry{Text: missing}
	}
	standardError := m.Error.Numbers[record]
	return Entry{
		Text:  words.Fixed(m.Mean.Numbers[record], m.decimals),
		Error: words.If(m.withErrors && standardError > 0, words.Fixed(standardError, m.decimals)),
		Bold:  m.best[record],
	}
}
