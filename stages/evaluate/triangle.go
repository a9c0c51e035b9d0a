package evaluate

import (
	"math"
	"slices"
	"sort"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/stages/internal/graphs"
	"github.com/reweave/reweave/stages/internal/vector"
)

// triangle ranks dense scores without sorting them. The scores of the links
// are the marks of a ruler, which counts the pairs below each mark. That settles
// the AUC, and says between which two marks the Eth best pair lies. Every known link must score 0.
type triangle []float32

func (d triangle) score(p graphs.Pair) float64 {
	return float64(d[data.PairIndex(int(max(p.From, p.To)), int(min(p.From, p.To)))])
}

// surveyMemory is what one survey of a triangle needs.
type surveyMemory struct {
	ruler         vector.Ruler
	scores, spare []float32
	marks         []float32
	places        []int32 // in the triangle, of the pairs that may be among the best
}

func (d triangle) survey(t *target, s *standing) {
	m := &s.surveyMemory
	m.scores = m.scores[:0]
	for _, p := range t.links {
		m.scores = append(m.scores, float32(d.score(p)))
	}
	m.sortScores()
	m.marks = compact(append(append(m.marks[:0], 0), m.scores...))
	below, notAbove := m.ruler.Count(m.marks, d)

	orders := 1 // the pairs that one score stands for
	if t.directed {
		orders = 2
	}
	var twiceWins, mark int
	var previous float32
	for _, score := range m.scores {
		mark += portable.OneIf(score > previous)
		previous = score
		twiceWins += int(below[mark]) + int(notAbove[mark])
	}
	// The known links were counted among the pairs that score 0.
	linksAtZero := sort.Search(len(m.scores), func(i int) bool { return m.scores[i] > 0 })
	s.wins = float64(orders*twiceWins-len(t.known)*(2*len(t.links)-linksAtZero)) / 2
	s.zeros = orders*int(notAbove[0]) - len(t.known)

	losers := len(d) - (len(t.links)+orders-1)/orders
	cut := m.cut(d, below, notAbove, losers)
	for _, place := range m.places {
		if d[place] > cut {
			s.above = t.appendOrders(s.above, pairAt(place))
		} else if d[place] == cut {
			s.tied = t.appendOrders(s.tied, pairAt(place))
		}
	}
}

// compact is [slices.Compact] for rising scores, without its unpredictable branch.
func compact(scores []float32) []float32 {
	last := 0
	previous := scores[0]
	for _, score := range scores {
		last += portable.OneIf(score > previous)
		scores[last] = score
		previous = score
	}
	return scores[:last+1]
}

// pairAt is the inverse of [data.PairIndex].
func pairAt(place int32) graphs.Pair {
	i := int((1 + math.Sqrt(8*float64(place)+1)) / 2)
	return graphs.Pair{From: int32(i), To: place - int32(data.PairIndex(i, 0))}
}

// appendOrders appends a pair and, if the pairs are ordered, its reverse.
func (s pairSpace) appendOrders(list []graphs.Pair, p graphs.Pair) []graphs.Pair {
	list = append(list, p)
	if s.directed {
		list = append(list, graphs.Pair{From: p.To, To: p.From})
	}
	return list
}

// cut returns the score that sorting would put after that many losers. It leaves
// in m.places at least the pairs that reach that score, but none that scores 0.
func (m *surveyMemory) cut(d triangle, below, notAbove []int32, losers int) float32 {
	k := sort.Search(len(below), func(k int) bool { return int(below[k]) > losers }) - 1
	mark := m.marks[k]
	if losers < int(notAbove[k]) {
		m.places = vector.Above(m.places[:0], d, math.Nextafter32(mark, 0))
		return mark
	}
	// The cut lies between this mark and the next.
	m.places = vector.Above(m.places[:0], d, mark)
	m.scores = m.scores[:0]
	for _, place := range m.places {
		if k+1 == len(m.marks) || d[place] < m.marks[k+1] {
			m.scores = append(m.scores, d[place])
		}
	}
	m.sortScores()
	return m.scores[losers-int(notAbove[k])]
}

// sortScores is a radix sort, a byte at a time. The bits of scores that are not negative sort as they do.
func (m *surveyMemory) sortScores() {
	n := len(m.scores)
	var counts [4][256]int32
	for _, score := range m.scores {
		bits := math.Float32bits(score)
		counts[0][uint8(bits)]++
		counts[1][uint8(bits>>8)]++
		counts[2][uint8(bits>>16)]++
		counts[3][bits>>24]++
	}
	from := m.scores
	to := slices.Grow(m.spare[:0], n)[:n]
	for digit := range counts {
		next := &counts[digit]
		byteOf := func(score float32) uint8 { return uint8(math.Float32bits(score) >> (8 * digit & 31)) }
		if int(next[byteOf(from[0])]) == n {
			continue // all have the same byte here
		}
		start := int32(0)
		for b, count := range next {
			next[b] = start
			start += count
		}
		for _, score := range from {
			to[next[byteOf(score)]] = score
			next[byteOf(score)]++
		}
		from, to = to, from
	}
	m.scores, m.spare = from, to
}
