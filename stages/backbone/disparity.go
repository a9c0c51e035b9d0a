package backbone

import (
	"errors"
	"fmt"
	"math"

	"github.com/reweave/reweave/data"
)

// Disparity gives each link's p-value under the disparity filter (Serrano,
// Boguñá and Vespignani, 2009). If a node's strength s were divided at random
// among its k links, one of them would weigh at least w with the probability
//
//	p = (1 − w/s)^(k − 1)
//
// A link takes the lower p of its two ends. A directed link is compared with
// those that leave its source, and with those that enter its target.
func Disparity(network *data.Network) ([]float64, error) {
	pValues, _, err := disparity(network)
	return pValues, err
}

// disparity gives the lower and the higher p-value of each link's two ends.
func disparity(network *data.Network) (lower, higher []float64, err error) {
	links := network.Links
	if links.Weights == nil && links.Len() > 0 {
		return nil, nil, errors.New("the disparity filter compares weights, and this network has none")
	}
	leaving := make([]end, network.Nodes.Len())
	entering := leaving
	if network.Directed {
		entering = make([]end, network.Nodes.Len())
	}
	for e, w := range links.Weights {
		if w < 0 || math.IsNaN(w) || math.IsInf(w, 0) {
			return nil, nil, fmt.Errorf("the link between %q and %q weighs %g, but weights must be 0 or more",
				network.Nodes.Label(int(links.From[e])), network.Nodes.Label(int(links.To[e])), w)
		}
		leaving[links.From[e]].add(w)
		entering[links.To[e]].add(w)
	}
	lower, higher = make([]float64, links.Len()), make([]float64, links.Len())
	for e, w := range links.Weights {
		p, q := leaving[links.From[e]].pValue(w), entering[links.To[e]].pValue(w)
		lower[e], higher[e] = min(p, q), max(p, q)
	}
	return lower, higher, nil
}

// end is the links at one node. Those that weigh 0 do not count.
type end struct{ degree, strength float64 }

func (e *end) add(weight float64) {
	if weight > 0 {
		e.degree++
		e.strength += weight
	}
}

func (e end) pValue(weight float64) float64 {
	if weight == 0 {
		return 1
	}
	return math.Pow((e.strength-weight)/e.strength, e.degree-1) // a whole power is the same on every processor
}
