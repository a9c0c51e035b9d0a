package forecast

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
)

// longest is the most arrivals of one cascade that are predicted.
const longest = 200

// A Validation holds out the latest cascades, so that a model
// of the earlier ones can be judged by how well it says who comes next in them.
type Validation struct {
	*data.Cascades
	Earlier *data.Cascades // those that are not held out
}

// NewValidation holds out the latest quarter of the cascades or of the arrivals, whichever is more,
// but stops once it has 5,000 arrivals to predict.
func NewValidation(c *data.Cascades) Validation {
	const enough = 5000
	first := c.Len()
	for arrivals := 0; first > 1 && arrivals < enough; first-- {
		if first <= c.Len()*3/4 && int(c.Start[first-1]) < len(c.Node)*3/4 {
			break
		}
		arrivals += int(min(c.Start[first]-c.Start[first-1], longest)) - 1
	}
	return Validation{c, Head(c, first)}
}

// Head returns the first n cascades.
func Head(c *data.Cascades, n int) *data.Cascades {
	end := c.Start[n]
	return &data.Cascades{
		Nodes: c.Nodes,
		Names: c.Names[:n],
		Start: c.Start[:n+1],
		Node:  c.Node[:end],
		Time:  c.Time[:end],
		Steps: c.Steps,
	}
}

// A Kernel says how much the arrival in one row does to bring about that in a later one.
type Kernel func(from, to int32) float64

// inverseLag is the forecast's kernel.
func inverseLag(from, to int32) float64 {
	if to-from > window {
		return 0
	}
	return 1 / float64(to-from)
}

// A prediction is what a model expects just before one held-out arrival.
type prediction struct {
	first, row int32     // of the cascade, and of the arrival
	scores     []float64 // by node: Σ rate × kernel over the earlier arrivals, or 0 if it has arrived
	waiting    []int32   // the nodes whose scores are positive
}

// predict shows do the prediction before each held-out arrival.
func (v Validation) predict(rates data.Links, directed bool, kernel Kernel, do func(prediction)) {
	links := data.NewAdjacency(v.Nodes.Len(), rates, !directed)
	p := prediction{scores: make([]float64, v.Nodes.Len())}
	for cascade := v.Earlier.Len(); cascade < v.Len(); cascade++ {
		p.first = v.Start[cascade]
		for p.row = p.first + 1; p.row < min(v.Start[cascade+1], p.first+longest); p.row++ {
			for from := p.first; from < p.row; from++ {
				p.add(links, v.Node[from], kernel(from, p.row))
			}
			for _, node := range v.Node[p.first:p.row] {
				p.scores[node] = 0
			}
			p.waiting = slices.DeleteFunc(p.waiting, func(node int32) bool { return p.scores[node] == 0 })
			do(p)
			for _, node := range p.waiting {
				p.scores[node] = 0
			}
			p.waiting = p.waiting[:0]
		}
	}
}

// add raises the scores of a source's targets by their rates, times a factor.
func (p *prediction) add(links *data.Adjacency, source int32, factor float64) {
	for e := links.Start[source]; factor > 0 && e < links.Start[source+1]; e++ {
		target := links.To[e]
		if p.scores[target] == 0 {
			p.waiting = append(p.waiting, target)
		}
		p.scores[target] += factor * links.Weights[e]
	}
}

// ReciprocalRanks judges some rates. It gives each held-out arrival 1 over its rank among the waiting
// nodes, which is 1 if it was thought the likeliest to come next. It gives 0 if it was not expected at all.
func (v Validation) ReciprocalRanks(rates data.Links, directed bool, kernel Kernel) (reciprocals []float64) {
	v.predict(rates, directed, kernel, func(p prediction) {
		own := p.scores[v.Node[p.row]]
		rank := 0.0
		for _, node := range p.waiting {
			if p.scores[node] >= own {
				rank++
			}
		}
		if own == 0 {
			rank = math.Inf(1)
		}
		reciprocals = append(reciprocals, 1/rank)
	})
	return reciprocals
}
