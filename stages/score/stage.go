package score

import (
	"errors"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/score/posterior"
)

// Params are the parameters of [Stage].
type Params struct {
	Method   string `doc:"The posterior probability of a link (bayes), or a similarity index: common neighbours, Jaccard, resource allocation or Leicht–Holme–Newman, with t for the temporal form. A network takes ra by default, and also Adamic–Adar, Salton or preferential attachment." oneof:"bayes,cn,jac,ra,lhn,tcn,tjac,tra,tlhn,aa,salton,pa"`
	Kernel   string `doc:"How a temporal index weighs a gap of Δ hops: 1/Δ², 1/|Δ|, 1/Δ, or 1 for one hop only." oneof:"inverse-square,inverse,signed,one-step"`
	Directed bool   `doc:"Score each direction of a link by itself."`
	Edges    int    `doc:"Keep only this many pairs, best first; 0 sets no number." min:"0" max:"10000000" unseeded:"true"`
	Best     bool   `doc:"Without edges, keep a default number of pairs, best first: as many links as bayes learns (more if they are directed and uneven), or for an index 5 for each node and at most a million." unseeded:"true"`
	Untimed  string `doc:"Whether arrivals with no time count, or are dropped before scoring." oneof:"keep,drop"`
}

type inputs struct {
	Cascades *data.Cascades `optional:"true" doc:"Which nodes each cascade reached, and when."`
	Network  *data.Network  `optional:"true" doc:"A network, whose missing links are to be predicted."`
}

var defaults = Params{Method: "bayes", Kernel: "inverse-square", Untimed: "keep"}

// Stage scores pairs by any method.
var Stage = stages.New(stages.Spec[Params, inputs, *data.Scores]{
	Name:     "score",
	Doc:      "Scores pairs of nodes by how likely cascades, or a network's other links, make a link between them.",
	Defaults: defaults,
	Check: func(p Params, in stages.Kinds) (stages.Traits, error) {
		switch {
		case len(in) != 1:
			return stages.Traits{}, errors.New("give one input: cascades or a network")
		case in["network"] != "":
			return stages.Traits{Transient: true}, checkNetwork(p)
		case slices.Contains([]string{"aa", "salton", "pa"}, p.Method):
			return stages.Traits{}, stages.Blame("method", "%s needs a network, and not cascades", p.Method)
		}
		return stages.Traits{Random: p.Method == "bayes", Transient: p.Method != "bayes"}, nil
	},
	Run: run,
})

// The default number of pairs for an index.
const (
	bestPerNode = 5
	bestAtMost  = 1_000_000
)

func run(env *stages.Env, p Params, in inputs) (*data.Scores, error) {
	if in.Network != nil {
		return runNetwork(env, p, in.Network)
	}
	c := in.Cascades
	if p.Untimed == "drop" {
		c = Timed(c)
	}
	method := similarity
	if p.Method == "bayes" {
		method = bayes
	}
	scores, err := method(env, p, c)
	if err == nil && scores.Pairs.Len() < p.Edges {
		env.Notef("%d pairs were asked for, but only %d have any evidence", p.Edges, scores.Pairs.Len())
	}
	return scores, err
}

func bayes(env *stages.Env, p Params, c *data.Cascades) (*data.Scores, error) {
	options := posterior.Options{Directed: p.Directed, Seed: env.Seed, Threads: env.Threads}
	result, err := posterior.Infer(env.Context, c, options)
	if err != nil {
		return nil, err
	}
	if len(result.Wild) > 0 {
		first := result.Wild[0]
		env.Notef("took wild times, far from the rest of their cascade, as unknown: %d in all, "+
			"such as %.15g for node %q in cascade %q", len(result.Wild), first.Time, first.Node, first.Cascade)
	}
	env.Notef("%s", result)
	switch {
	case p.Edges > 0:
		return result.Head(p.Edges), nil
	case !p.Best:
		return result.Scores, nil
	}
	n := result.Best()
	switch {
	case n == 0:
		env.Notef("kept no pairs; `edges` (--edges) lists the least unlikely ones")
	case result.Uneven && p.Directed:
		env.Notef("kept the %d most probable pairs, since a forecast needs the weak ones too; "+
			"`edges` (--edges) sets another number", n)
	default:
		env.Notef("kept the %d most probable pairs; the default is the number of links learned, "+
			"and `edges` (--edges) sets another", n)
	}
	return result.Head(n), nil
}

func similarity(env *stages.Env, p Params, c *data.Cascades) (*data.Scores, error) {
	x := Index{Method: p.Method, Kernel: p.Kernel, Directed: p.Directed}
	temporal := p.Method[0] == 't'
	known := func(time float64) bool { return !math.IsNaN(time) }
	switch {
	case temporal && len(c.Time) > 0 && !slices.ContainsFunc(c.Time, known):
		env.Notef("no arrival has a time, so %s can do no better than %s", p.Method, p.Method[1:])
	case temporal && !c.Steps && (p.Best || p.Edges > 0):
		env.Notef("took %.3g time units as one hop; shorter gaps count as one hop", Hop(c))
	case !temporal && p.Directed:
		env.Notef("%s ignores time, so both directions of a pair have the same score", p.Method)
	}
	switch {
	case p.Edges > 0:
		return Best(env.Context, c, x, p.Edges, env.Threads)
	case !p.Best:
		return All(env.Context, c, x, env.Threads)
	}
	scores, err := Best(env.Context, c, x, min(bestPerNode*c.Nodes.Len(), bestAtMost), env.Threads)
	if err == nil {
		env.Notef("kept the %d best pairs with any evidence; the default limit is %d for each node and %d in all, "+
			"and `edges` (--edges) sets another", scores.Pairs.Len(), bestPerNode, bestAtMost)
	}
	return scores, err
}
