package claims

import (
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/views/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/words"
)

// A Comparison puts published values beside the rows of a table. It has a row for each group of
// the results, and then one for each published row that has none.
type Comparison struct {
	Keys   *data.Table
	Groups []int32 // for each row, the group whose mean it shows, or −1

	// Published has, for each published measure, the value in each row, and Judged the outcome for it.
	Published map[string][]table.Level
	Judged    map[string][]Outcome
	Outcomes  []Outcome
	Notes     []string
	File      []byte
}

// Compare judges each published value of the table with that id.
func (p *Publication) Compare(run *tidy.Run, id string, g tidy.Groups) Comparison {
	c, rowOf := p.locate(g)
	c.File = p.content
	c.Notes = []string{p.rule(run.Labels)}
	c.Published = map[string][]table.Level{}
	c.Judged = map[string][]Outcome{}
	evidence := map[string][]tidy.Evidence{}
	for _, measure := range p.measures {
		c.Published[measure] = slices.Repeat([]table.Level{table.NewLevel("")}, len(c.Groups))
		c.Judged[measure] = make([]Outcome, len(c.Groups))
		evidence[measure] = g.Evidence(measure, p.DropNaN)
	}
	for _, published := range p.values {
		row := rowOf[published.row]
		var e tidy.Evidence
		if group := c.Groups[row]; group >= 0 {
			e = evidence[published.measure][group]
		}
		outcome := p.judge(run, id, published, e)
		c.Published[published.measure][row] = published.value
		c.Judged[published.measure][row] = outcome
		c.Outcomes = append(c.Outcomes, outcome)
	}
	return c
}

// locate makes the rows of a comparison, and gives the one for each row of the file that has a value.
func (p *Publication) locate(g tidy.Groups) (Comparison, map[int32]int32) {
	ours := g.Keys()
	c := Comparison{Groups: table.Range(0, g.Len())}
	rowOf := map[int32]int32{}
	var added []int32
	for _, published := range p.values {
		if _, done := rowOf[published.row]; done {
			continue
		}
		// A group whose key is missing holds only gaps, and stands in for any row at its point.
		exact, standIns := c.Groups[:g.Len()], c.Groups[:g.Len()]
		for i := range ours.Columns {
			key := &ours.Columns[i]
			wanted := table.Condition{Values: []table.Level{table.At(p.keys.Column(key.Name), int(published.row))}}
			admits := wanted.Test(key)
			exact = list.Without(exact, func(group int32) bool { return !admits(group) })
			standIns = list.Without(standIns, func(group int32) bool { return !key.Missing(int(group)) && !admits(group) })
		}
		if len(exact) > 0 {
			rowOf[published.row] = exact[0]
			continue
		}
		rowOf[published.row] = int32(len(c.Groups))
		c.Groups = append(c.Groups, append(standIns, -1)[0])
		added = append(added, published.row)
	}
	c.Keys = ours
	if added != nil {
		c.Keys = table.Concat(ours, table.Pick(table.Select(p.keys, ours.Names()...), added))
	}
	return c, rowOf
}

// judge tests one published value against our sample, within the table's tolerance.
func (p *Publication) judge(run *tidy.Run, id string, published publishedValue, e tidy.Evidence) Outcome {
	keys := table.Without(p.keys, tidy.Job)
	for _, level := range table.Row(keys, int(published.row)) {
		id += "/" + level.Text
	}
	within, _ := p.within.Of(published.measure)
	value := spell.Minus(published.value.Text)
	outcome := Outcome{
		ID:        id + "/" + published.measure,
		Statement: words.Join(": ", run.Labels.Point(keys, int(published.row)), run.Labels.Name(published.measure)+" = "+value),
		Expected:  value + ", within " + words.Exact(within),
		Published: &published.value.Number,
	}
	f := between(verdict.Of(e.Sample), point{Sample: e.Sample}, published.value.Number-within, published.value.Number+within)
	f.Caveats = e.Caveats
	f.subject = run.Labels.Name(published.measure)
	f.problem = words.If(len(e.Values) == 0, noValue)
	outcome.conclude([]finding{f})
	outcome.explain(published.Expectation, run.Quick, within == 0)
	return outcome
}

// rule states when a published value holds.
func (p *Publication) rule(labels words.Labels) string {
	var plain, named []string
	for _, measure := range p.measures {
		within, _ := p.within.Of(measure)
		plain = list.AddNew(plain, words.Exact(within))
		named = append(named, words.Exact(within)+" ("+labels.Name(measure)+")")
	}
	if len(plain) == 1 {
		named = plain
	}
	return "A published value is reproduced if our 90% interval lies within " + strings.Join(named, " or ") +
		" of it. It differs (✗) if we are further off than that by three standard errors, " +
		"and is otherwise inconclusive (?)."
}
