package rows

import (
	"fmt"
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
	census  *census // nil unless a frame has counts
}

type part struct {
	*Frame
	rows []int32
}

// Select keeps the rows that pass a filter. A row whose data is unavailable
// passes every condition that is not on one of the axes.
func Select(frames []*Frame, axes []string, filter pipelines.Filter) *Set {
	s := &Set{census: newCensus(frames, axes, filter)}
	for _, f := range frames {
		p := part{f, data.Derive(&f.memo, narrowing{}, func() []int32 { return upTo(len(f.job)) })}
		// Views share their first conditions, such as one method, so each prefix of a filter is applied once.
		var key narrowing
		for _, condition := range filter {
			onAxis := slices.Contains(axes, condition.Name)
			key.conditions += fmt.Sprintf("%q %#v %v %v %v;", condition.Name, condition.Values, condition.Low, condition.High, onAxis)
			p.rows = data.Derive(&f.memo, key, func() []int32 { return p.keep(condition, onAxis) })
		}
		for i := 0; f.missing != nil && s.Missing == nil && i < len(p.rows); i++ {
			s.Missing = f.lacks(p.rows[i])
		}
		s.parts = append(s.parts, p)
	}
	return s
}

type narrowing struct{ conditions string }

func upTo(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

func (p part) keep(condition pipelines.Condition, onAxis bool) (kept []int32) {
	c := p.key(condition.Name)
	admitted := make([]bool, len(c.levels))
	for i, level := range c.levels {
		admitted[i] = condition.Admits(level)
	}
	for _, row := range p.rows {
		var ok bool
		if c.numbers == nil {
			ok = admitted[c.code(row)]
		} else { // a text that matches nothing spares spelling the number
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
	out := data.Column{Name: name, IsText: s.isText(name)}
	for _, p := range s.parts {
		c := p.key(name)
		for _, row := range p.rows {
			if out.IsText {
				out.Texts = append(out.Texts, c.level(row).Text)
			} else {
				out.Numbers = append(out.Numbers, c.number(row))
			}
		}
	}
	return out
}

func (s *Set) isText(name string) bool {
	return slices.ContainsFunc(s.parts, func(p part) bool { return !numeric(p.key(name).levels) })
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
