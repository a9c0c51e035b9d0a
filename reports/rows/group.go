package rows

import (
	"cmp"
	"slices"

	"github.com/reweave/reweave/pipelines"
)

// By splits the rows by some axes or columns. The sets are sorted by their
// keys: a column of numbers by value, and anything else in order of appearance.
func (s *Set) By(names ...string) []*Set {
	group, count := make([]int32, s.Len()), min(s.Len(), 1)
	for _, name := range names {
		count = refine(group, s.ranks(name))
	}
	sizes := make([]int, count)
	for _, g := range group {
		sizes[g]++
	}
	// The sets share a few large allocations, since there can be one for each row.
	sets, pointers := make([]Set, count), make([]*Set, count)
	keys, parts, free := make([]pipelines.Level, count*len(names)), make([]part, count), make([]int32, len(group))
	for _, p := range s.parts {
		columns := make([]*column, len(names))
		for k, name := range names {
			columns[k] = p.key(name)
		}
		for i, row := range p.rows {
			g := int(group[i])
			if set := &sets[g]; pointers[g] == nil {
				parts[g], free = part{p.Frame, free[:0:sizes[g]]}, free[sizes[g]:]
				pointers[g], set.Key, set.parts = set, slices.Clip(keys[g*len(names):][:len(names)]), parts[g:g+1:g+1]
				for k, c := range columns {
					set.Key[k] = c.level(row)
				}
				set.census = s.census.at(names, set.Key)
			}
			sets[g].add(p.Frame, row)
		}
		group = group[len(p.rows):]
	}
	return pointers
}

func (s *Set) add(f *Frame, row int32) {
	if s.parts[len(s.parts)-1].Frame != f {
		s.parts = append(s.parts, part{Frame: f})
	}
	last := &s.parts[len(s.parts)-1]
	last.rows = append(last.rows, row)
	if s.Missing == nil {
		s.Missing = f.lacks(row)
	}
}

// refine splits each row's group by its rank, numbers the new groups in order, and counts them.
func refine(group, ranks []int32) int {
	pairs := make([]int64, len(group))
	for i := range pairs {
		pairs[i] = int64(group[i])<<32 | int64(ranks[i])
	}
	sorted := slices.Clone(pairs)
	slices.Sort(sorted)
	sorted = slices.Compact(sorted)
	for i, pair := range pairs {
		if i > 0 && pair == pairs[i-1] {
			group[i] = group[i-1]
		} else {
			at, _ := slices.BinarySearch(sorted, pair)
			group[i] = int32(at)
		}
	}
	return len(sorted)
}

// ranks gives each row the place of its value among those of a key.
func (s *Set) ranks(name string) []int32 {
	ranks := make([]int32, 0, s.Len())
	isNumbers := func(p part) bool { return p.key(name).numbers != nil }
	if slices.ContainsFunc(s.parts, isNumbers) && !s.isText(name) {
		numbers := s.Column(name).Numbers
		sorted := slices.CompactFunc(slices.Sorted(slices.Values(numbers)), func(a, b float64) bool { return cmp.Compare(a, b) == 0 })
		for _, x := range numbers {
			at, _ := slices.BinarySearch(sorted, x)
			ranks = append(ranks, int32(at))
		}
		return ranks
	}
	var seen map[string]int32
	for _, p := range s.parts {
		c := p.key(name)
		if seen == nil {
			seen = make(map[string]int32, min(len(c.levels), len(p.rows)))
		}
		for _, row := range p.rows {
			text := c.level(row).Text
			rank, ok := seen[text]
			if !ok {
				rank = int32(len(seen))
				seen[text] = rank
			}
			ranks = append(ranks, rank)
		}
	}
	return ranks
}

// Runs cuts sorted sets wherever their first n keys change.
func Runs(sets []*Set, n int) (runs [][]*Set) {
	start := 0
	for i := range sets {
		if i+1 == len(sets) || !slices.EqualFunc(sets[i].Key[:n], sets[i+1].Key[:n], func(a, b pipelines.Level) bool { return a.Text == b.Text }) {
			runs, start = append(runs, sets[start:i+1]), i+1
		}
	}
	return runs
}
