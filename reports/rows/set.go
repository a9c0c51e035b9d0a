package rows

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
)

// A Set is some rows of some frames.
type Set struct {
	Key     []pipelines.Level // what its rows have in common, if it comes from By
	Missing error             // why some rows have no values, or nil
	parts   []part
}

type part struct {
	*Frame
	rows []int32
}

// Select keeps the rows that pass a filter. A row whose data is unavailable
// passes every condition that is not on one of the axes.
func Select(frames []*Frame, axes []string, filter pipelines.Filter) *Set {
	s := new(Set)
	for _, f := range frames {
		p := part{Frame: f}
		for i, condition := range filter {
			p.rows = p.keep(condition, slices.Contains(axes, condition.Name), i == 0)
		}
		if len(filter) == 0 {
			p.rows = make([]int32, len(f.job))
			for i := range p.rows {
				p.rows[i] = int32(i)
			}
		}
		for i := 0; f.missing != nil && s.Missing == nil && i < len(p.rows); i++ {
			s.Missing = f.lacks(p.rows[i])
		}
		s.parts = append(s.parts, p)
	}
	return s
}

// keep narrows the part's rows in place, or else starts from all the frame's.
func (p part) keep(condition pipelines.Condition, onAxis, all bool) []int32 {
	c, n, kept := p.key(condition.Name), len(p.rows), p.rows[:0]
	if all {
		n = len(p.job)
	}
	admitted := make([]bool, len(c.levels))
	for i, level := range c.levels {
		admitted[i] = condition.Admits(level)
	}
	for i := range n {
		row := int32(i)
		if !all {
			row = p.rows[i]
		}
		var ok bool
		if c.numbers == nil {
			ok = admitted[c.code(row)]
		} else {
			ok = condition.Admits(pipelines.Level{Text: "\x00", Number: c.numbers[row]})
		}
		if ok || !onAxis && p.lacks(row) != nil {
			kept = append(kept, row)
		}
	}
	return kept
}

// Len is the number of rows.
func (s *Set) Len() (n int) {
	for _, p := range s.parts {
		n += len(p.rows)
	}
	return n
}

// Crowded says whether some job has several of the rows.
func (s *Set) Crowded() bool {
	for _, p := range s.parts {
		for i := 1; p.Ragged && i < len(p.rows); i++ {
			if p.job[p.rows[i]] == p.job[p.rows[i-1]] {
				return true
			}
		}
	}
	return false
}

// Job is the job of the first row.
func (s *Set) Job() (*pipelines.Step, int) {
	p := s.parts[slices.IndexFunc(s.parts, func(p part) bool { return len(p.rows) > 0 })]
	return p.step, p.step.First + int(p.job[p.rows[0]])
}

// By splits the rows by some axes or columns. The sets are sorted by their
// keys: a column of numbers by value, and anything else in order of appearance.
func (s *Set) By(names ...string) []*Set {
	var sets []*Set
	orders := make([]order, len(names))
	byPlace := map[string]*Set{}
	var code []byte
	for _, p := range s.parts {
		columns := make([]*column, len(names))
		for i, name := range names {
			columns[i] = p.key(name)
		}
		byCode := map[string]*Set{}
		for _, row := range p.rows {
			code = code[:0]
			for _, c := range columns {
				code = binary.LittleEndian.AppendUint64(code, c.code(row))
			}
			set := byCode[string(code)]
			if set == nil {
				key, place := make([]pipelines.Level, len(names)), []byte(nil)
				for i, c := range columns {
					key[i] = c.level(row)
					place = binary.AppendUvarint(place, orders[i].see(key[i], c.numbers != nil))
				}
				if set = byPlace[string(place)]; set == nil {
					set = &Set{Key: key}
					sets, byPlace[string(place)] = append(sets, set), set
				}
				byCode[string(code)] = set
			}
			set.add(p.Frame, row)
		}
	}
	slices.SortStableFunc(sets, func(a, b *Set) int {
		for i := range orders {
			if c := orders[i].compare(a.Key[i], b.Key[i]); c != 0 {
				return c
			}
		}
		return 0
	})
	return sets
}

func (s *Set) add(f *Frame, row int32) {
	if len(s.parts) == 0 || s.parts[len(s.parts)-1].Frame != f {
		s.parts = append(s.parts, part{Frame: f})
	}
	last := &s.parts[len(s.parts)-1]
	last.rows = append(last.rows, row)
	if s.Missing == nil {
		s.Missing = f.lacks(row)
	}
}

// order ranks the values of one key.
type order struct {
	rank    map[string]uint64
	numeric bool
}

func (o *order) see(level pipelines.Level, numeric bool) uint64 {
	if o.numeric = o.numeric || numeric; o.rank == nil {
		o.rank = map[string]uint64{}
	}
	rank, seen := o.rank[level.Text]
	if !seen {
		rank = uint64(len(o.rank))
		o.rank[level.Text] = rank
	}
	return rank
}

func (o *order) compare(a, b pipelines.Level) int {
	if a.Text == b.Text {
		return 0
	}
	if c := cmp.Compare(a.Number, b.Number); o.numeric && c != 0 {
		return c
	}
	return cmp.Compare(o.rank[a.Text], o.rank[b.Text])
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

// Numbers lists a column's value in each row.
func (s *Set) Numbers(name string) []float64 {
	numbers := make([]float64, 0, s.Len())
	for _, p := range s.parts {
		c := p.column(name)
		for _, row := range p.rows {
			numbers = append(numbers, c.number(row))
		}
	}
	return numbers
}

// Column lists the value of an axis, or else of a column, in each row.
func (s *Set) Column(name string) data.Column {
	text := slices.ContainsFunc(s.parts, func(p part) bool { return !numeric(p.key(name).levels) })
	out := data.Column{Name: name, IsText: text}
	for _, p := range s.parts {
		c := p.key(name)
		for _, row := range p.rows {
			if text {
				out.Texts = append(out.Texts, c.level(row).Text)
			} else {
				out.Numbers = append(out.Numbers, c.number(row))
			}
		}
	}
	return out
}

// Column holds levels as numbers if that keeps their spelling, and otherwise as text.
func Column(name string, levels []pipelines.Level) data.Column {
	out := data.Column{Name: name, IsText: !numeric(levels)}
	for _, level := range levels {
		if out.IsText {
			out.Texts = append(out.Texts, level.Text)
		} else {
			out.Numbers = append(out.Numbers, level.Number)
		}
	}
	return out
}

func numeric(levels []pipelines.Level) bool {
	var spelt [32]byte
	return !slices.ContainsFunc(levels, func(l pipelines.Level) bool {
		return l.Text != "" && (math.IsNaN(l.Number) || l.Text != string(data.AppendNumber(spelt[:0], l.Number)))
	})
}
