// Package split is the stage that holds out some cascades or links, so that a
// method can be judged on data that it has not seen. Both parts keep every node.
// The test of a one-mode network has the rest of the links as [data.Network.Known].
// Start with [HoldOut].
package split

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Params say what to hold out.
type Params struct {
	Test float64 `doc:"The share of the cascades or links to hold out." min:"0" max:"1"`
	Pick string  `doc:"Which to hold out: random ones, the last in the file, or the cascades that start latest." oneof:"random,last,latest"`
	Most int     `doc:"Test on no more than this many, and drop the rest of those held out. With 0 there is no limit." min:"0" unseeded:"true"`
}

var defaults = Params{Test: 0.1, Pick: "random"}

type inputs struct {
	Network  data.Graph     `optional:"true" doc:"A one-mode or two-mode network, whose links are split."`
	Cascades *data.Cascades `optional:"true" doc:"Cascades, each of which goes whole to one part."`
}

// Stage has the outputs train and test, of the kind that it is given.
var Stage = stages.New(stages.Spec[Params, inputs, data.Bundle]{
	Name:     "split",
	Doc:      "Divides cascades, or a network's links, into the outputs train and test.",
	Defaults: defaults,
	Check:    check,
	Run:      run,
})

func check(p Params, in stages.Kinds) (stages.Traits, error) {
	kind := cmp.Or(in["network"], in["cascades"])
	traits := stages.Traits{
		Random:  p.Pick == "random",
		Outputs: []stages.Output{{Name: "train", Kind: kind}, {Name: "test", Kind: kind}},
	}
	switch {
	case len(in) != 1:
		return traits, errors.New("give one input: a network or cascades")
	case p.Test == 0 || p.Test == 1:
		return traits, stages.Blame("test", "must lie between 0 and 1, so that both parts get some")
	case p.Pick == "latest" && kind != data.KindCascades:
		return traits, stages.Blame("pick", "links have no times; use random or last")
	}
	return traits, nil
}

var validate = stages.Validator(defaults)

// HoldOut divides cascades, or the links of a network, into a part to learn from and
// a part to test on. Both keep their order. Fields of p that are zero take their defaults.
func HoldOut[V interface {
	data.Value
	*data.Network | *data.TwoMode | *data.Cascades
}](whole V, p Params, seed uint64) (train, test V, err error) {
	if err = validate(&p); err == nil {
		_, err = check(p, stages.Kinds{"network": whole.Kind()}) // only the kind matters, and not the input's name
	}
	if err != nil {
		return nil, nil, err
	}
	parts := divide(&stages.Env{Seed: seed}, p, whole)
	return parts["train"].(V), parts["test"].(V), nil
}

func run(env *stages.Env, p Params, in inputs) (data.Bundle, error) {
	if in.Network != nil {
		return divide(env, p, in.Network), nil
	}
	return divide(env, p, in.Cascades), nil
}

func divide(env *stages.Env, p Params, whole data.Value) data.Bundle {
	var order []int32 // of the cascades or links; those to hold out come last
	noun := "links"
	cascades, ok := whole.(*data.Cascades)
	if ok {
		order, noun = table.Range(0, cascades.Len()), "cascades"
	} else {
		order = table.Range(0, graphs.ViewOf(whole.(data.Graph)).Links.Len())
	}
	switch p.Pick {
	case "random":
		random.Shuffle(new(random.New(env.Seed)), order)
	case "latest":
		// A cascade starts at its first known time. One that has none comes first.
		start := func(c int32) []float64 {
			times := cascades.KnownTimes(int(c))
			return times[:min(len(times), 1)]
		}
		slices.SortStableFunc(order, func(a, b int32) int { return slices.Compare(start(a), start(b)) })
	}
	const rounding = 1e-6 // so that a tenth of 30 is 3
	cut := len(order) - int(math.Ceil(float64(p.Test*float64(len(order)))-rounding))
	cut = min(max(cut, 1), len(order)) // there must be something to learn from
	train, test := order[:cut], order[cut:]
	if len(test) == 0 {
		env.Notef("there are too few %s to hold any out, so the test is empty", noun)
	}
	if p.Most > 0 && len(test) > p.Most {
		env.Notef("the test has %d of the %d %s that were held out", p.Most, len(test), noun)
		test = test[:p.Most]
	}
	slices.Sort(train)
	slices.Sort(test)
	heldOut := pick(whole, test)
	if network, ok := heldOut.(*data.Network); ok {
		// The links that were dropped from the test are no mistakes either.
		network.Known = pick(whole, slices.Concat(train, order[cut+len(test):])).(*data.Network)
	}
	return data.Bundle{"train": pick(whole, train), "test": heldOut}
}

// pick copies some of the cascades or links of a value.
func pick(whole data.Value, chosen []int32) data.Value {
	c, ok := whole.(*data.Cascades)
	if !ok {
		return graphs.ViewOf(whole.(data.Graph)).Pick(chosen).Graph()
	}
	part := &data.Cascades{Nodes: c.Nodes, Start: []int32{0}, Steps: c.Steps}
	for _, i := range chosen {
		nodes, times := c.Arrivals(int(i))
		part.Append(c.Names[i], nodes, times)
	}
	return part
}
