package multilevel

// warmNodes is how many nodes to read ahead.
const warmNodes = 32

// large reports whether a graph outgrows the processor's cache.
func (g *graph[M]) large() bool { return len(g.nodes) > 1<<17 }

// warm reads what visits to some nodes of a large graph will need: their links, and then the modules at
// the far ends. A visit waits for one cache miss after another, whereas the misses of these loops overlap.
func (s *search[M]) warm(g *graph[M], nodes, module []int32, modules []M) {
	if !g.large() {
		return
	}
	read := 0.0
	for _, v := range nodes {
		if to, flows := g.links(v); len(to) > 0 {
			read += flows[0] + flows[len(to)-1] + float64(to[0]^to[len(to)-1])
		}
	}
	near := s.near[:0]
	for _, v := range nodes {
		near = append(append(near, g.Neighbours(v)...), v)
	}
	for i, w := range near {
		near[i] = module[w]
	}
	for _, m := range near {
		read += s.links.flow[m]
		s.warmMass = modules[m]
	}
	s.near, s.warmFlow = near, read
}
