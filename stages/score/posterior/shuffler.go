package posterior

import (
	"cmp"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/random"
)

// A shuffler draws shuffled copies of some cascades, and measures them.
type shuffler struct {
	*data.Cascades
	cascadeOf []int32         // by row
	rows      *data.Adjacency // each node's rows
	active    []int32         // the nodes that any cascade reaches
	stride    int             // one of them in this many is looked at
	nearness  []float64       // at the kth row of a cascade, the nearness of two of its arrivals that are k apart
	totals    []float64       // by row: the sum of its nearness to the rest of its cascade
}

func newShuffler(c *data.Cascades) *shuffler {
	s := &shuffler{Cascades: c, rows: table.Members(c.Node, c.Nodes.Len())}
	meetings := 0
	for cascade := range int32(c.Len()) {
		size := int(c.Start[cascade+1] - c.Start[cascade])
		meetings += size * size
		s.add(cascade, size)
	}
	s.stride = 1 + meetings/mostMeetings
	for node := range int32(c.Nodes.Len()) {
		if s.rows.Degree(node) > 0 {
			s.active = append(s.active, node)
		}
	}
	return s
}

// add appends the rows of a cascade. The nearness of two of its arrivals is
// 1/(size + 6 lag), which halves over a sixth of the cascade.
func (s *shuffler) add(cascade int32, size int) {
	within := make([]float64, size) // the sum of the nearness up to each lag
	for lag := range size {
		nearness := 0.0
		if lag > 0 {
			nearness = 1 / float64(size+6*lag)
			within[lag] = within[lag-1] + nearness
		}
		s.nearness = append(s.nearness, nearness)
	}
	for k := range size {
		s.cascadeOf = append(s.cascadeOf, cascade)
		s.totals = append(s.totals, within[k]+within[size-1-k])
	}
}

// span gives the rows of the cascade that a row is in.
func (s *shuffler) span(row int32) (first, end int32) {
	return s.Start[s.cascadeOf[row]], s.Start[s.cascadeOf[row]+1]
}

// shuffled returns a node for each row. It keeps more than the shuffle stage
// does, since none of this needs a network: besides the sizes of the cascades
// and each node's activity, whether a node favours large cascades, and whether it tends to come early.
func (s *shuffler) shuffled(stream *random.Stream) []int32 {
	const rounds = 6
	nodes := slices.Clone(s.Node)
	marks := make([]bool, s.Nodes.Len())
	for range rounds {
		order := s.bySize(stream)
		for k := 1; k < len(order); k += 2 {
			a, b := order[k-1], order[k]
			trade(nodes[s.Start[a]:s.Start[a+1]], nodes[s.Start[b]:s.Start[b+1]], marks, stream)
		}
	}
	s.reorder(nodes, stream)
	return nodes
}

// bySize lists the cascades in a rough order of size.
func (s *shuffler) bySize(stream *random.Stream) []int32 {
	ranks := make([]ranked, s.Len())
	for cascade := range ranks {
		size := float64(s.Start[cascade+1] - s.Start[cascade])
		ranks[cascade] = ranked{int32(cascade), float32(size * (1 + stream.Float64()))}
	}
	order := make([]int32, s.Len())
	sortInto(order, ranks)
	return order
}

// trade deals out afresh the nodes that only one of two cascades has. It is a
// step of the Curveball algorithm. The marks are all false before and after.
func trade(a, b []int32, marks []bool, stream *random.Stream) {
	onlyA := moveUnsharedFirst(a, b, marks)
	onlyB := moveUnsharedFirst(b, a, marks)
	for k := range onlyA {
		if other := k + stream.IntN(onlyA+onlyB-k); other < onlyA {
			a[k], a[other] = a[other], a[k]
		} else {
			a[k], b[other-onlyA] = b[other-onlyA], a[k]
		}
	}
}

// moveUnsharedFirst moves the nodes that the other cascade lacks to the front, and counts them.
func moveUnsharedFirst(nodes, other []int32, marks []bool) (count int) {
	for _, node := range other {
		marks[node] = true
	}
	for k, node := range nodes {
		if !marks[node] {
			nodes[count], nodes[k] = node, nodes[count]
			count++
		}
	}
	for _, node := range other {
		marks[node] = false
	}
	return count
}

// reorder sorts each cascade. A node brings to its new cascades the positions
// that it had in the real ones, from 0 to 1, in a random order.
func (s *shuffler) reorder(nodes []int32, stream *random.Stream) {
	unused := slices.Clone(s.rows.To)
	for _, node := range s.active {
		random.Shuffle(stream, unused[s.rows.Start[node]:s.rows.Start[node+1]])
	}
	next := slices.Clone(s.rows.Start)
	var ranks []ranked
	for cascade := range s.Len() {
		members := nodes[s.Start[cascade]:s.Start[cascade+1]]
		ranks = ranks[:0]
		for _, node := range members {
			row := unused[next[node]]
			next[node]++
			first, end := s.span(row)
			position := (float64(row-first) + stream.Float64()) / float64(end-first)
			ranks = append(ranks, ranked{node, float32(position)})
		}
		sortInto(members, ranks)
	}
}

// A ranked item is a node or a cascade, with the key to sort it by.
type ranked struct {
	item int32
	key  float32
}

func sortInto(items []int32, ranks []ranked) {
	slices.SortFunc(ranks, func(a, b ranked) int { return cmp.Compare(a.key, b.key) })
	for k, r := range ranks {
		items[k] = r.item
	}
}
