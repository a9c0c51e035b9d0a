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

var validate = stages.Validator[Params]()

// HoldOut divides cascades, or the links of a network, into a part to learn from and
// a part to test on. Both keep their order. Fields of p that are zero take their defaults.
func HoldOut[V interface {
	data.Value
	*data.Network | *data.TwoMode | *data.Cascades
}](whole V, p Params, seed uint64) (train, test V, err error) {
	p.Test = cmp.Or(p.Test, defaults.Test)
	p.Pick = cmp.Or(p.Pick, defaults.Pick)
	_, err = check(p, stages.Kinds{"network": whole.Kind()}) // only the kind matters, and not the input's name
	if err = cmp.Or(validate(p), err); err != nil {
		return nil, nil, err
	}
	var in inputs
	in.Network, _ = any(whole).(data.Graph)
	in.Cascades, _ = any(whole).(*data.Cascades)
	parts, err := run(&stages.Env{Seed: seed}, p, in)
	return parts["train"].(V), parts["test"].(V), err
}

func run(env *stages.Env, p Params, in inputs) (data.Bundle, error) {
	whole := itemsOf(in)
	order := table.Range(0, whole.count) // those to hold out come last
	switch p.Pick {
	case "random":
		stream := random.New(env.Seed)
		random.Shuffle(&stream, order)
	case "latest":
		starts := startTimes(in.Cascades)
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(starts[a], starts[b]) })
	}
	const rounding = 1e-6 // so that a tenth of 30 is 3
	cut := whole.count - int(math.Ceil(float64(p.Test*float64(whole.count))-rounding))
	cut = min(max(cut, 1), whole.count) // there must be something to learn from
	train, test := order[:cut], order[cut:]
	if len(test) == 0 {
		env.Notef("there are too few %s to hold any out, so the test is empty", whole.noun)
	}
	if p.Most > 0 && len(test) > p.Most {
		env.Notef("the test has %d of the %d %s that were held out", p.Most, len(test), whole.noun)
		test = test[:p.Most]
	}
	slices.Sort(train)
	slices.Sort(test)
	heldOut := whole.pick(test)
	if network, ok := heldOut.(*data.Network); ok {
		// The links that were dropped from the test are no mistakes either.
		network.Known = whole.pick(slices.Concat(train, order[cut+len(test):])).(*data.Network)
	}
	return data.Bundle{"train": whole.pick(train), "test": heldOut}, nil
}

// items are the cascades or the links of a value.
type items struct {
	noun  string
	count int
	pick  func(chosen []int32) data.Value
}

func itemsOf(in inputs) items {
	if in.Network != nil {
		g := graphs.ViewOf(in.Network)
		return items{"links", g.Links.Len(), func(chosen []int32) data.Value { return g.Pick(chosen).Graph() }}
	}
	return items{"cascades", in.Cascades.Len(), func(chosen []int32) data.Value {
		return pickCascades(in.Cascades, chosen)
	}}
}

func pickCascades(c *data.Cascades, chosen []int32) *data.Cascades {
	part := &data.Cascades{Nodes: c.Nodes, Names: graphs.Pick(c.Names, chosen), Start: []int32{0}, Steps: c.Steps}
	for _, i := range chosen {
		nodes, times := c.Arrivals(int(i))
		part.Node = append(part.Node, nodes...)
		part.Time = append(part.Time, times...)
		part.Start = append(part.Start, int32(len(part.Node)))
	}
	return part
}

// startTimes gives each cascade's first known time. One with none has NaN, which sorts first.
func startTimes(c *data.Cascades) []float64 {
	starts := slices.Repeat([]float64{math.NaN()}, c.Len())
	for i := range starts {
		if times := c.KnownTimes(i); len(times) > 0 {
			starts[i] = times[0]
		}
	}
	return starts
}
