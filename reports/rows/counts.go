package rows

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
)

// isCount picks the columns of a distribution. A network with no node of
// degree 40 has no row for it, and must still add its 0 to the mean.
func isCount(name string) bool { return name == "count" || name == "share" }

// A census says which jobs a set stands for, whether or not they have rows in it.
type census struct {
	frames []*Frame
	axes   []string
	where  pipelines.Filter // on axes alone
}

func newCensus(frames []*Frame, axes []string, filter pipelines.Filter) *census {
	frames = slices.DeleteFunc(slices.Clone(frames), func(f *Frame) bool { return !f.Ragged || !slices.ContainsFunc(f.Names, isCount) })
	// A row that was left out for its count did not count 0.
	if len(frames) == 0 || slices.ContainsFunc(filter, func(c pipelines.Condition) bool { return isCount(c.Name) }) {
		return nil
	}
	onColumn := func(c pipelines.Condition) bool { return !slices.Contains(axes, c.Name) }
	return &census{frames, axes, slices.DeleteFunc(slices.Clone(filter), onColumn)}
}

// at narrows a census to those of some keys that are axes.
func (c *census) at(names []string, key []pipelines.Level) *census {
	if c == nil {
		return nil
	}
	narrow := *c
	for k, name := range names {
		if slices.Contains(c.axes, name) {
			narrow.where = append(slices.Clip(narrow.where), pipelines.Condition{Name: name, Values: []pipelines.Level{{Text: key[k].Text, Number: empty.Number}}})
		}
	}
	return &narrow
}

// zeros has a draw for each job that counted, and found nothing for this set.
func (s *Set) zeros(name string) (zeros Sample) {
	if s.census == nil || !isCount(name) {
		return nil
	}
	type everyJob struct{}
	for _, f := range s.census.frames {
		present := map[int32]bool{}
		for _, p := range s.parts {
			for i := 0; p.Frame == f && i < len(p.rows); i++ {
				present[f.job[p.rows[i]]] = true
			}
		}
		jobs := data.Derive(&f.memo, everyJob{}, func() *Frame { return Jobs(f.step) })
		repeats := jobs.key(pipelines.Repeat)
		for _, job := range Select([]*Frame{jobs}, s.census.axes, s.census.where).parts[0].rows {
			if table := f.tables[job]; !present[job] && table != nil && table.Column(name) != nil {
				zeros = append(zeros, Draw{Repeat: int(known(repeats.number(job)))})
			}
		}
	}
	return zeros
}
