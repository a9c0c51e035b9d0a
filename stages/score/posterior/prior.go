package posterior

// An end is the prior's view of one end of a link: a Pólya urn in which node i
// weighs (kᵢ + a)/(1 + a/mᵢ). That is its expected degree, given the kᵢ links
// that it has and a gamma prior of shape a, whose mean mᵢ is in proportion to
// the node's activity.
type end struct {
	degree []int32   // k
	shape  float64   // a
	scale  []float64 // 1/(1 + a/m)
}

func newEnd(nodes int) *end {
	return &end{degree: make([]int32, nodes), scale: make([]float64, nodes)}
}

// weight is a node's expected degree, not counting own of its links.
func (e *end) weight(node, own int32) float64 {
	return (float64(e.degree[node]-own) + e.shape) * e.scale[node]
}

// fit sets the means so that they add up to total, and the shape by the method
// of moments: a degree has the variance m + m²/a.
func (e *end) fit(t *timeline, total float64) {
	const broadest, narrowest = 0.5, 8
	var excess, squares float64
	for node, k := range e.degree {
		if m := total * t.share(int32(node)); m > 0 {
			weight := 1 / ((1 + m) * (1 + m)) // lest a few hubs decide
			excess += weight * ((float64(k)-m)*(float64(k)-m) - float64(k))
			squares += weight * m * m
		}
	}
	e.shape = max(broadest, squares/max(excess, squares/narrowest))
	for node := range e.scale {
		m := total * t.share(int32(node))
		e.scale[node] = m / (m + e.shape)
	}
}

// A prior gives a link the odds wᵢwⱼ/Σw, from the weights of its ends. In an
// undirected network the two ends are one.
type prior struct {
	source, target *end
	total          float64 // Σw
}

func newPrior(nodes int, directed bool) prior {
	p := prior{source: newEnd(nodes)}
	if p.target = p.source; directed {
		p.target = newEnd(nodes)
	}
	return p
}

// odds are the prior odds of a pair, given all the other links.
func (p *prior) odds(c *candidate) float64 {
	var own int32
	if c.linked {
		own = 1
	}
	return p.source.weight(c.from, own) * p.target.weight(c.to, own) / p.total
}

// count adds change to the degrees at both ends of a pair.
func (p *prior) count(c *candidate, change int32) {
	p.source.degree[c.from] += change
	p.target.degree[c.to] += change
}

// fit learns from the present degrees, as if there were some extra ones.
func (p *prior) fit(t *timeline, extra float64) {
	p.total = extra
	for _, k := range p.source.degree {
		p.total += float64(k)
	}
	p.source.fit(t, p.total)
	if p.target != p.source {
		p.target.fit(t, p.total)
	}
}
