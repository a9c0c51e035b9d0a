package figure

import (
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/internal/random"
)

// smallNetwork is the most nodes for which a reader follows each link.
const smallNetwork = 15

// spread lays out each component alone, and packs them together.
func (n Network) spread() []vg.Point {
	near := n.neighbours()
	hops := make([]int, len(near))
	var members [][]int
	var shapes [][]vg.Point
	for v := range near {
		if hops[v] == 0 {
			component := reach(near, v, hops)
			members, shapes = append(members, component), append(shapes, n.induced(component).settle())
		}
	}
	pack(shapes)
	places := make([]vg.Point, len(near))
	for c, component := range members {
		for i, v := range component {
			places[v] = shapes[c][i]
		}
	}
	return places
}

// reach searches breadth first through the nodes whose hops are 0, and sets
// them to one more than the distance from start.
func reach(near [][]int, start int, hops []int) []int {
	queue := []int{start}
	hops[start] = 1
	for i := 0; i < len(queue); i++ {
		for _, u := range near[queue[i]] {
			if hops[u] == 0 {
				hops[u] = hops[queue[i]] + 1
				queue = append(queue, u)
			}
		}
	}
	return queue
}

// settle lays out a connected network. Matching distances to path lengths
// untangles it, and in all but small ones forces then draw communities apart.
func (n Network) settle() []vg.Point {
	near := n.neighbours()
	places := n.matchDistances(near)
	if len(near) > smallNetwork {
		n.applyForces(near, places)
	}
	return places
}

// matchDistances minimises the stress Σ (|xᵢ − xⱼ| − dᵢⱼ)² / dᵢⱼ² one pair at a
// time, with shrinking steps (Zheng, Pawar and Goodman, "Graph drawing by
// stochastic gradient descent", 2019). dᵢⱼ counts hops, and one more between
// groups.
func (n Network) matchDistances(near [][]int) []vg.Point {
	type pair struct{ i, j, d int16 }
	pairs := make([]pair, 0, len(near)*(len(near)-1)/2)
	places, hops := make([]vg.Point, len(near)), make([]int, len(near))
	stream := random.New(1)
	longest := 1
	for i := range near {
		places[i] = pt(vg.Length(stream.Float64()), vg.Length(stream.Float64()))
		clear(hops)
		reach(near, i, hops)
		for j, d := range hops[:i] {
			if n.Nodes[i].Group == n.Nodes[j].Group {
				d--
			}
			pairs, longest = append(pairs, pair{int16(i), int16(j), int16(d)}), max(longest, d)
		}
	}
	random.Shuffle(&stream, pairs)
	// Small networks can afford to cool slowly, and it shows in them most.
	cooling := vg.Length(0.5)
	if len(near) <= 100 {
		cooling = 0.95
	}
	for step := vg.Length(longest * longest); step > 0.02; step *= cooling {
		for _, p := range pairs {
			a, b, d := &places[p.i], &places[p.j], vg.Length(p.d)
			r := distance(*a, *b) + 1e-9
			move := a.Sub(*b).Scale(min(step/(d*d), 1) * (r - d) / (2 * r))
			*a, *b = a.Sub(move), b.Add(move)
		}
	}
	return places
}

// applyForces follows ForceAtlas2 (Jacomy, Venturini, Heymann and Bastian,
// 2014): nodes of mass m = degree + 1 repel by mᵢmⱼ/r, and links attract by r.
// Links between groups pull less, and each node is drawn to the middle of its
// group and of the whole.
func (n Network) applyForces(near [][]int, places []vg.Point) {
	const rounds = 80
	mass, group := make([]vg.Length, len(near)), make([]int, len(near))
	first := map[string]int{}
	var total, stretch vg.Length
	for i, node := range n.Nodes {
		if _, ok := first[node.Group]; !ok {
			first[node.Group] = len(first)
		}
		group[i], mass[i] = first[node.Group], vg.Length(len(near[i])+1)
		total += mass[i]
	}
	pulls := func() []vg.Point { return attraction(near, places, mass, group, len(first)) }
	// Repulsion is made just strong enough to keep the layout's size.
	for i, f := range pulls() {
		stretch -= f.Dot(places[i])
	}
	repulsion := 2 * stretch / (total * total)
	size := bounds(places).Size()
	for round := range rounds {
		force := pulls()
		for i, a := range places {
			var sum vg.Point
			charge := repulsion * mass[i]
			for j, b := range places[:i] {
				d := a.Sub(b)
				d = d.Scale(charge * mass[j] / (d.Dot(d) + 1e-4))
				sum, force[j] = sum.Add(d), force[j].Sub(d)
			}
			force[i] = force[i].Add(sum)
		}
		limit := (size.X + size.Y) / 40 * vg.Length(rounds-round) / rounds
		for i, f := range force {
			places[i] = places[i].Add(f.Scale(min(0.5/mass[i], limit/(distance(f, vg.Point{})+1e-9))))
		}
	}
}

func attraction(near [][]int, places []vg.Point, mass []vg.Length, group []int, groups int) []vg.Point {
	const (
		acrossGroups = 0.3
		toGroup      = 0.08
		toWhole      = 0.04
	)
	sums, masses := make([]vg.Point, groups+1), make([]vg.Length, groups+1) // the last is the whole
	for i, at := range places {
		for _, g := range [...]int{group[i], groups} {
			sums[g], masses[g] = sums[g].Add(at.Scale(mass[i])), masses[g]+mass[i]
		}
	}
	force := make([]vg.Point, len(places))
	for i, at := range places {
		towards := func(g int) vg.Point { return sums[g].Scale(1 / masses[g]).Sub(at).Scale(mass[i]) }
		if groups > 1 {
			force[i] = towards(group[i]).Scale(toGroup).Add(towards(groups).Scale(toWhole))
		}
		for _, j := range near[i] {
			pull := places[j].Sub(at)
			if group[i] != group[j] {
				pull = pull.Scale(acrossGroups)
			}
			force[i] = force[i].Add(pull)
		}
	}
	return force
}

// separate nudges nodes until they are about gap apart, within the area.
func separate(places []vg.Point, gap vg.Length, area vg.Rectangle) {
	for round, moved := 0, true; moved && round < 25; round++ {
		moved = false
		for i := range places {
			a := &places[i]
			for j := range places[:i] {
				b := &places[j]
				if d := a.Sub(*b); d.Dot(d) < 0.95*gap*gap {
					d = d.Add(pt(1e-3, 2e-3)) // a direction for nodes in one spot
					r := vg.Length(math.Sqrt(float64(d.Dot(d))))
					push := d.Scale(0.6 * (gap - r) / r)
					*a, *b, moved = clamp(area, a.Add(push)), clamp(area, b.Sub(push)), true
				}
			}
		}
	}
}
