package views

import (
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/words"
)

// compare summarises the groups, puts each published value beside ours, and judges it.
func (t *Table) compare(run *Run, g groups) *Summary {
	p := t.publication
	g, groupOf := p.locate(g)
	s := t.summarise(run, g)
	s.PublishedFile = p.content
	s.Notes = append(s.Notes, p.rule(run.Labels))

	measured := map[string][]evidence{}
	measures := map[string]*Measure{}
	for i := range s.Measures {
		m := &s.Measures[i]
		if slices.Contains(p.measures, m.Mean.Name) {
			m.Published = slices.Repeat([]table.Level{table.NewLevel("")}, s.Rows)
			m.Verdicts = make([]string, s.Rows)
			measures[m.Mean.Name] = m
			measured[m.Mean.Name] = g.evidence(m.Mean.Name, t.DropNaN)
		}
	}
	for i, published := range p.values {
		group := groupOf[i]
		outcome := t.judge(run, published, measured[published.measure][group])
		measures[published.measure].Published[group] = published.value
		measures[published.measure].Verdicts[group] = outcome.Verdict
		s.Outcomes = append(s.Outcomes, outcome)
	}
	return s
}

// locate finds the group of each published value, and adds one for each row that has no results.
func (p *publication) locate(g groups) (groups, []int) {
	found := map[string]int{}
	for i := range g.len() {
		found[mapKey(g.key(i))] = i
	}
	extended := g
	tables := []*data.Table{g.keys}
	groupOf := make([]int, len(p.values))
	for i, published := range p.values {
		group, known := found[mapKey(published.key)]
		if !known {
			group = g.find(published.key, table.Level.Matches)
		}
		if group < 0 {
			group = extended.len()
			extended.members = append(extended.members, g.standIn(published.key))
			tables = append(tables, keyRow(g.keys.Names(), published.key))
		}
		found[mapKey(published.key)] = group
		groupOf[i] = group
	}
	extended.keys = concat(tables)
	return extended, groupOf
}

// find gives the first group whose key agrees with another, or −1.
func (g groups) find(key []table.Level, agree func(own, other table.Level) bool) int {
	for i := range g.len() {
		if slices.EqualFunc(g.key(i), key, agree) {
			return i
		}
	}
	return -1
}

// standIn gives the rows of jobs that lack their data, and that might have had the key.
// Such a job has no values in its columns.
func (g groups) standIn(key []table.Level) []int32 {
	i := g.find(key, func(own, other table.Level) bool { return own.Text == "" || own.Matches(other) })
	if i < 0 {
		return nil
	}
	return without(g.members[i], g.all.hasData)
}

// keyRow is a table of one row.
func keyRow(names []string, key []table.Level) *data.Table {
	row := new(data.Table)
	for i, name := range names {
		row.Add(table.Axis(name, []string{key[i].Text}, nil))
	}
	return row
}

// judge tests one published value against our sample, within the table's tolerance.
func (t *Table) judge(run *Run, published publishedValue, e evidence) Outcome {
	id := []string{t.Table}
	for _, level := range published.key {
		id = append(id, level.Text)
	}
	within, _ := t.publication.within.of(published.measure)
	value := spell.Minus(published.value.Text)
	place := run.Labels.Point(t.keys, published.key)
	outcome := Outcome{
		ID:        strings.Join(append(id, published.measure), "/"),
		Statement: words.Join(": ", place, run.Labels.Name(published.measure)+" = "+value),
		Expected:  value + ", within " + words.Exact(within),
		Published: &published.value.Number,
	}
	low, high := published.value.Number-within, published.value.Number+within
	f := finding{test: verdict.Between(verdict.Of(e.sample), verdict.Zero, low, high), gaps: e.gaps}
	f.measured = e.sample.Estimate()
	f.text = f.measured.String()
	if f.measured.N == 0 {
		f.problem = noValue
	}
	outcome.conclude([]finding{f})
	outcome.explain(published.Expectation, run.Quick, within == 0)
	return outcome
}

// rule states when a published value holds.
func (p *publication) rule(labels words.Labels) string {
	var plain, named []string
	for _, measure := range p.measures {
		within, _ := p.within.of(measure)
		plain = addNew(plain, words.Exact(within))
		named = append(named, words.Exact(within)+" ("+labels.Name(measure)+")")
	}
	if len(plain) == 1 {
		named = plain
	}
	return "A published value is reproduced if our 90% interval lies within " + strings.Join(named, " or ") +
		" of it. It differs (✗) if we are further off than that by three standard errors, " +
		"and is otherwise inconclusive (?)."
}
