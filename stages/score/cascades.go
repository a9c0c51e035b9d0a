package score

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/score/posterior"
)

// runCascades says what the cascades show, and scores their pairs. An index is
// quick and often swept, so it waits for that answer only if `best` depends on it.
func runCascades(env *stages.Env, p Params, c *data.Cascades) (*data.Scores, error) {
	if p.Untimed == "drop" {
		c = Timed(c)
	}
	if p.Best || !p.isIndex() {
		d, err := posterior.Diagnose(env.Context, c, env.Threads)
		if err != nil {
			return nil, err
		}
		env.Notef("%s %s %s", d.Finding, d.Reason, d.Advice)
		if d.Answer == posterior.Chance && p.Best && p.Edges == 0 {
			env.Notef("kept no pairs; `edges` (--edges) lists the least unlikely ones")
			return &data.Scores{Nodes: c.Nodes, Directed: p.Directed, Meaning: "No pairs are listed."}, nil
		}
	}
	method := infer
	if p.isIndex() {
		method = similarity
	}
	scores, err := method(env, p, c)
	if err == nil && scores.Pairs.Len() < p.Edges {
		env.Notef("%d pairs were asked for, but only %d have any evidence", p.Edges, scores.Pairs.Len())
	}
	return scores, err
}

func infer(env *stages.Env, p Params, c *data.Cascades) (*data.Scores, error) {
	options := posterior.Options{Method: p.Method, Directed: p.Directed, Seed: env.Seed, Threads: env.Threads}
	result, err := posterior.Infer(env.Context, c, options)
	if err != nil {
		return nil, err
	}
	if len(result.Wild) > 0 {
		first := result.Wild[0]
		env.Notef("took wild times, far from the rest of their cascade, as unknown: %d in all, "+
			"such as %.15g for node %q in cascade %q", len(result.Wild), first.Time, first.Node, first.Cascade)
	}
	method := result.Method
	if p.Method == posterior.Auto {
		method = "auto took " + method
	}
	env.Notef("%s: %s", method, result)
	env.Notef("%s", result.Scores.Meaning)
	switch {
	case p.Edges > 0:
		return result.Head(p.Edges), nil
	case !p.Best:
		return result.Scores, nil
	}
	n := result.Best()
	if result.Method == posterior.Forecast && p.Directed {
		env.Notef("kept all %d pairs, since predictions need the weak ones too; `edges` (--edges) sets another number", n)
	} else {
		env.Notef("kept the %d best pairs; `edges` (--edges) sets another number", n)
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
	case !p.Best && p.Edges == 0:
		return All(env.Context, c, x, env.Threads)
	case !p.Best:
		return Best(env.Context, c, x, p.Edges, env.Threads)
	}
	scores, err := Best(env.Context, c, x, cmp.Or(p.Edges, min(bestPerNode*c.Nodes.Len(), bestAtMost)), env.Threads)
	if err != nil {
		return nil, err
	}
	scores.Meaning = fmt.Sprintf("A score of %s only ranks the pairs. "+
		"It does not say how many of them are links, so the later ones may be chance.", p.Method)
	env.Notef("%s", scores.Meaning)
	if p.Edges == 0 {
		env.Notef("kept the %d best pairs with any evidence; the default limit is %d for each node and %d in all, "+
			"and `edges` (--edges) sets another", scores.Pairs.Len(), bestPerNode, bestAtMost)
	}
	return scores, nil
}
