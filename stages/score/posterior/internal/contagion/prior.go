package contagion

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
)

// An urn says how readily each node takes one end of a new link. It is a Pólya urn: the more links
// a node has, the more it is expected to have. Node i weighs
//
//	wᵢ = (kᵢ + a)/(1 + a/mᵢ)
//
// That is its expected degree, given the kᵢ links that it has, under
// a gamma prior of shape a whose mean mᵢ is the degree that its activity suggests.
type urn struct {
	degree []int32   // k
	shape  float64   // a
	scale  []float64 // 1/(1 + a/m)
}

func newUrn(nodes int) *urn {
	return &urn{degree: make([]int32, nodes), scale: make([]float64, nodes)}
}

// weight is w, with some of the node's own links left out of its degree.
func (u *urn) weight(node, own int32) float64 {
	return (float64(u.degree[node]-own) + u.shape) * u.scale[node]
}

// fit takes the means m, and sets the shape by the method of moments: a degree has the variance m + m²/a.
func (u *urn) fit(means []float64) {
	const broadest, narrowest = 0.5, 50
	var excess, squares float64
	for node, m := range means {
		k := float64(u.degree[node])
		weight := 1 / ((1 + m) * (1 + m)) // so that a few hubs do not decide
		excess += weight * ((k-m)*(k-m) - k)
		squares += weight * m * m
	}
	u.shape = max(broadest, squares/max(excess, squares/narrowest))
	for node, m := range means {
		u.scale[node] = m / (m + u.shape)
	}
}

// A prior gives a link the probability 1 − exp(−x), given all the others, where
//
//	x = ρ wᵢwⱼ/Σw + τ Σ 1/k(z)
//
// The first term joins nodes by their weights. The second closes triangles: it
// runs over the nodes z that lead from i to j. In an undirected network one urn
// serves both ends.
type prior struct {
	source, target *urn
	total          float64 // Σw
	rho, tau       float64
}

func newPrior(nodes int, directed bool) prior {
	p := prior{source: newUrn(nodes), total: 2 * float64(nodes), rho: 1, tau: 0.1}
	p.target = p.source
	if directed {
		p.target = newUrn(nodes)
	}
	return p
}

// terms are the two parts of x.
func (p *prior) terms(c *candidate) (byDegree, byClosure float64) {
	own := int32(portable.OneIf(c.linked))
	byDegree = p.rho * p.source.weight(c.from, own) * p.target.weight(c.to, own) / p.total
	return byDegree, p.tau * float64(c.closure)
}

// odds are the prior odds of a link.
func (p *prior) odds(c *candidate) float64 {
	byDegree, byClosure := p.terms(c)
	return oddsOf(byDegree + byClosure)
}

// oddsOf is eˣ − 1 to third order, which is quicker and never overflows.
func oddsOf(x float64) float64 { return x * (1 + x*(1./2+x*(1./6))) }

// fitUrns gives each node the degree that its activity suggests. The chance that a node escapes a large cascade
// falls exponentially with its degree, so the degree goes with −log of the share of cascades that it escapes.
// That share is measured against the most active node, which is taken to escape just one.
func (p *prior) fitUrns(t *timeline) {
	means := make([]float64, t.Nodes.Len())
	for node := range means {
		means[node] = t.activity(int32(node))
	}
	most := floats.Max(means)
	for node, activity := range means {
		means[node] = -math.Log1p(-activity / (most + 1))
	}
	floats.Scale(p.total/floats.Sum(means), means)
	p.source.fit(means)
	p.target.fit(means)
}

// ends counts the ends of the links on one side, and two more so that it is never zero.
func (net network) ends() float64 { return 2 + float64(len(net[outwards].To)) }

// fitPrior takes a step of EM for ρ and τ, on the pseudo-likelihood of the present network. It shares
// each link between the two terms of x. Each factor is then its share of the links, over the sum
// of its term over all pairs. Last, both are multiplied by the growth that is expected in the number of links.
func (s *Sampler) fitPrior(ctx context.Context, net network, growth float64) error {
	if err := s.weighTriangles(ctx, net); err != nil {
		return err
	}
	p := &s.prior
	p.total = net.ends()
	p.fitUrns(s.timeline)
	var sources, targets, loops, paths float64
	for z := range int32(s.Nodes.Len()) {
		from, to := p.source.weight(z, 0), p.target.weight(z, 0)
		sources += from
		targets += to
		loops += from * to
		in, out := net[inwards].Degree(z), net[outwards].Degree(z)
		switch {
		case in == 0:
		case s.directed:
			paths += float64(in*out) * float64(net.pathWeight(z))
		default:
			paths += float64(in - 1)
		}
	}
	pairs := (sources*targets - loops) / p.total
	if !s.directed {
		pairs /= 2
		paths /= 2
	}
	var rho, tau float64
	for c := range s.candidates {
		if c.linked {
			byDegree, byClosure := p.terms(c)
			// A link's own ends do not count towards the weights that explain it.
			pairs -= p.source.weight(c.from, 0)*p.target.weight(c.to, 0)/p.total - byDegree/p.rho
			causes := 1 + 1/oddsOf(byDegree+byClosure)
			rho += byDegree * causes
			tau += byClosure * causes
		}
	}
	p.rho = growth * (rho + 1) / (pairs + 1)
	p.tau = growth * (tau + 0.1) / (paths + 1)
	return nil
}

// pathWeight is 1/k, the weight of a path through a node.
func (net network) pathWeight(z int32) float32 {
	return 2 / float32(net[inwards].Degree(z)+net[outwards].Degree(z))
}

// weighTriangles weighs the paths of two links between the ends of each candidate.
func (s *Sampler) weighTriangles(ctx context.Context, net network) error {
	return s.eachBlock(ctx, func(w *worker, block []candidate, _ *random.Stream) {
		for len(block) > 0 {
			from := block[0].from
			for _, z := range net[outwards].Neighbours(from) {
				w.through[z] = net.pathWeight(z)
			}
			for ; len(block) > 0 && block[0].from == from; block = block[1:] {
				var sum float32
				for _, z := range net[inwards].Neighbours(block[0].to) {
					sum += w.through[z]
				}
				block[0].closure = sum
			}
			for _, z := range net[outwards].Neighbours(from) {
				w.through[z] = 0
			}
		}
	})
}
