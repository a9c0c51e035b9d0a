package girvannewman

import "math/bits"

// A view is what one node, the source, knows of its shortest paths.
type view[S set] struct {
	source   int
	distance []int16
	count    []float64 // σ, the number of shortest paths; 0 if there is none
	// rings holds the reachable nodes by their distance modulo 3. That is enough
	// to tell which neighbours of a node are nearer, and which further.
	rings [3]S
}

func (w *view[S]) ring(distance int) *S { return &w.rings[uint(distance)%3] }

func (w *view[S]) forget(t int) {
	remove(w.ring(int(w.distance[t])), t)
	w.count[t] = 0
}

func (w *view[S]) learn(t, distance int, count float64) {
	insert(w.ring(distance), t)
	w.distance[t] = int16(distance)
	w.count[t] = count
}

// recount finds the shortest paths from a source to the missing nodes, which
// it has forgotten. It starts from the lost ones, in order of their former distance.
//
// It is a breadth-first search. A lost node is reached either from another, or
// from a node that was not lost, and then at most two steps later than before.
func (b *betweenness[S]) recount(from *view[S], missing S, lost []pair) {
	if len(lost) == 0 {
		return
	}
	var reached S
	for d := lost[0].distance; ; d++ {
		for len(lost) > 0 && lost[0].distance < d-2 {
			lost = lost[1:]
		}
		for i := 0; i < len(lost) && lost[i].distance <= d; i++ {
			if t := lost[i].target; contains(&missing, t) {
				insert(&reached, t)
			}
		}
		b.list = members(b.list[:0], &reached)
		reached = *new(S)
		if len(b.list) == 0 && len(lost) == 0 {
			return
		}
		for _, t := range b.list {
			if count := b.countPaths(from, t, d); count > 0 {
				from.learn(t, d, count)
				remove(&missing, t)
				unite(&reached, &b.neighbours[t], &missing)
			}
		}
		for k := 0; k < len(reached); k++ {
			reached[k] &= missing[k]
		}
		if missing == *new(S) {
			return
		}
	}
}

// countPaths adds up the paths to the neighbours of t that are at distance d − 1.
func (b *betweenness[S]) countPaths(from *view[S], t, d int) (count float64) {
	nearer, neighbours := from.ring(d-1), &b.neighbours[t]
	for k := 0; k < len(*nearer); k++ {
		for word := (*nearer)[k] & (*neighbours)[k]; word != 0; word &= word - 1 {
			count += from.count[k<<6|bits.TrailingZeros64(word)]
		}
	}
	return count
}

// explore fills an empty view. To its source every other node is lost, and the neighbours are nearest.
func (b *betweenness[S]) explore(from *view[S]) {
	from.learn(from.source, 0, 1)
	b.lost = b.lost[:0]
	for _, t := range members(b.list[:0], &b.neighbours[from.source]) {
		b.lost = append(b.lost, pair{target: t, distance: 1})
	}
	var missing S
	for t := range b.views {
		insert(&missing, t)
	}
	remove(&missing, from.source)
	b.recount(from, missing, b.lost)
}

// A load is a weight to lay on every shortest path from one source to each of some targets.
type load[S set] struct {
	weight  []float64
	targets []S // by distance
	deepest int
}

func (l *load[S]) add(t, distance int, weight float64) {
	l.weight[t] += weight
	insert(&l.targets[distance], t)
	l.deepest = max(l.deepest, distance)
}

// spread adds a load to the links that carry it, and empties it. This is the
// accumulation of Brandes (2001), over the ancestors of the targets alone.
func (b *betweenness[S]) spread(from *view[S], l *load[S]) {
	n := len(b.views)
	weight, count, score := l.weight[:n], from.count[:n], b.score
	for d := l.deepest; d > 0; d-- {
		level, above, nearer := &l.targets[d], &l.targets[d-1], from.ring(d-1)
		for i := 0; i < len(*level); i++ {
			for targets := (*level)[i]; targets != 0; targets &= targets - 1 {
				t := i<<6 | bits.TrailingZeros64(targets)
				w := weight[t]
				weight[t] = 0
				if d == 1 {
					score[b.slot[from.source*n+t]] += w
					continue
				}
				slot, neighbours := b.slot[t*n:][:n], &b.neighbours[t]
				for k := 0; k < len(*nearer); k++ {
					parents := (*nearer)[k] & (*neighbours)[k]
					(*above)[k] |= parents
					for ; parents != 0; parents &= parents - 1 {
						p := k<<6 | bits.TrailingZeros64(parents)
						score[slot[p]] += count[p] * w
						weight[p] += w
					}
				}
			}
			(*level)[i] = 0
		}
	}
	weight[from.source] = 0
	l.deepest = 0
}
