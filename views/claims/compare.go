package claims

import (
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/words"
)

// A Comparison puts published values beside the rows of a table. It has a row for each group of
// the results, and then one for each published row that has none.
type Comparison struct {
	Keys   *data.Table
	Groups []int32 // for each row, the group whose mean it shows, or −1

	Outcomes []Outcome                    // of the published values, in the order of their file
	Judged   map[string]map[int32]Outcome // the same, by measure and row
}

// Compare judges each published value, if there are any, against the groups that make a table's rows.
func (p *Publication) Compare(run *tidy.Run, g tidy.Groups) Comparison {
	c := Comparison{Groups: table.Range(0, g.Len()), Judged: map[string]map[int32]Outcome{}}
	evidence := map[string][]tidy.Evidence{}
	for _, measure := range p.measures {
		c.Judged[measure] = map[int32]Outcome{}
		evidence[measure] = g.Evidence(measure, p.DropNaN)
	}
	ours := g.Keys()
	keys := []*data.Table{ours}
	for line, values := range p.values {
		if values == nil {
			continue
		}
		theirs := table.Without(table.Pick(p.keys, []int32{int32(line)}), tidy.Job)
		group := findGroup(g, ours, theirs)
		row := group
		if group < 0 || table.Incomplete(ours, int(group)) {
			row = int32(len(c.Groups))
			c.Groups = append(c.Groups, group)
			keys = append(keys, theirs)
		}
		for _, value := range values {
			var own curve
			if group >= 0 {
				own.add(evidence[value.Measure][group])
			}
			outcome := value.judge(run, theirs, own)
			c.Outcomes = append(c.Outcomes, outcome)
			c.Judged[value.Measure][row] = outcome
		}
	}
	c.Keys = table.Concat(keys...)
	return c
}

// findGroup gives the group that has the keys of a published row, or −1.
// A group whose key is missing holds only gaps. Those might have had any key, so it matches any row at its point.
func findGroup(g tidy.Groups, ours, theirs *data.Table) int32 {
	groups := table.Range(0, g.Len())
	for _, key := range ours.Columns {
		admits := table.Condition{Values: table.Distinct(theirs.Column(key.Name))}.Test(&key)
		groups = list.Only(groups, func(group int32) bool { return admits(group) || key.Missing(int(group)) })
	}
	return append(groups, -1)[0]
}

// judge tests a published value against our sample at its keys.
func (v *publishedValue) judge(run *tidy.Run, keys *data.Table, own curve) Outcome {
	f := v.testAlone(own)
	f.Caveats = own.Caveats
	outcome := v.conclude(run, f)
	for _, key := range keys.Columns {
		outcome.ID += "/" + key.Text(0)
	}
	outcome.ID += "/" + v.Measure
	outcome.Printed = spell.Minus(v.printed)
	outcome.Statement = words.Join(": ", run.Point(keys, 0, keys.Names()), run.Name(v.Measure)+" = "+outcome.Printed)
	outcome.Expected = outcome.Printed + ", within " + words.Exact(v.Within)
	return outcome
}

// Rule states when a published value holds.
func (p *Publication) Rule(labels words.Labels) string {
	var plain, named []string
	for _, measure := range p.measures {
		within, _ := p.Within.Of(measure)
		plain = list.AddNew(plain, words.Exact(within))
		named = append(named, words.Exact(within)+" ("+labels.Name(measure)+")")
	}
	if len(plain) == 1 {
		named = plain
	}
	return "A published value is reproduced if our 90% interval lies within " +
		strings.Join(named, " or ") + " of it. It differs (✗) if we are further off than that by three standard errors, " +
		"and is otherwise inconclusive (?)."
}
