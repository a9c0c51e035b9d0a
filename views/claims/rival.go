package claims

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/views/words"
	"github.com/reweave/reweave/yamltree"
)

// A rival is what a claim compares its own rows with. It is written as a filter, which
// overrides the claim's own and may also name another from or measure.
type rival struct {
	tidy.Selection
	relation string // one of relations
	measure  string
	over     string       // the claim's, unless the rival lacks it and so is a constant
	apart    where.Filter // the conditions that set it apart from the claim's own rows
	shared   []string     // those of the claim's Each that it has too
	split    []string     // each combination of these is a rival of its own
}

// readRival fills in a rival with what it inherits from the claim.
func (c *Claim) readRival(n *tidy.Notebook, relation string, written *yamltree.Node) *rival {
	r := &rival{relation: relation}
	written.Decode(relation, &r.apart)
	if r.apart == nil {
		written.Fail("a rival needs a value that sets it apart, such as {method: cn}, or another from or measure")
	}
	r.Locate(written)
	r.Average = c.Average
	r.Where = c.Where.Override(r.apart)
	n.FindSources(&r.Selection, cmp.Or(written.Get("from"), c.At("from")), false)

	measure := c.At("measure")
	if r.Has("measure") && !r.HasAxis("measure") {
		measure = r.At("measure")
	}
	r.measure = measure.AsText("measure")
	r.Require(tidy.AsMeasure, measure)
	r.apart = list.Without(r.apart, func(c where.Condition) bool { return c.Name == "from" || c.Value == measure })

	inherits := func(name string) bool { return r.HasAxis(name) || !c.HasAxis(name) && r.Knows(name) }
	r.Where = c.Where.Only(inherits).Override(r.apart)
	r.shared = list.Only(c.Each, inherits)
	if inherits(c.Over) || c.takesPosition() {
		r.over = c.Over
		r.Require(tidy.AsKey, c.Written("over")...)
	}
	for _, condition := range r.apart {
		switch name := condition.Name; {
		case slices.Contains(c.Each, name):
			condition.Key.Fail("%s is under each, so the rival has the same value", name)
		case name == c.Over || slices.Contains(c.Average, name):
		case r.HasAxis(name) || condition.Values != nil:
			r.split = append(r.split, name)
		}
	}
	r.ApplyWhere()
	r.RefuseAveraging(written, list.AddNew(r.keys(), r.over), "add it to the rival, ")
	return r
}

// keys names what tells the rival's curves apart.
func (r *rival) keys() []string { return slices.Concat(r.shared, r.split) }

// rivalName names a rival by the values of one of its cases or, if those are empty, by all that it lists.
// It adds its measure and cells, where they are not the claim's.
func (c *Claim) rivalName(labels words.Labels, r *rival, values string) string {
	measure := words.If(r.measure != c.Measure, labels.Name(r.measure))
	cells := words.If(!slices.Equal(r.From, c.From), strings.Join(r.From, ", "))
	return words.Join(" in ", words.Join(" of ", measure, cmp.Or(values, describeFilter(labels, r.apart))), cells)
}
