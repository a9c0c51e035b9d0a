package pipelines

import (
	"slices"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/where"
)

// checkPartners refuses a join that would silently drop results. If one input has a level on a shared axis, every
// other input must have it too. The exception is a level that the notebook has left out on purpose, with where
// or repeat, in this cell or in one that the other input comes from.
func (s *Step) checkPartners() {
	for i, input := range s.Inputs {
		for j, other := range s.Inputs {
			for _, output := range input.From {
				if i != j && other.From != nil {
					s.requirePartners(output, other.From)
				}
			}
		}
	}
}

// requirePartners fails at a level of one input that the step would keep, and that the other input never had.
func (s *Step) requirePartners(input Output, other []Output) {
	points := input.Step.Points
	for _, axis := range list.Without(table.Shared(points, other[0].Step.Points), s.gathers) {
		offered := map[string]bool{}
		visited := map[*Step]bool{}
		for _, output := range other {
			output.Step.addLevels(axis, offered, visited)
		}
		for _, level := range table.Distinct(points.Column(axis)) {
			if !offered[level.Text] && s.wants(axis, level) {
				s.written.Fail("from", "%s has results for %s=%s, but %s has none to go with them; "+
					"add those, or say what to keep with where", input.ID(), axis, level.Text, other[0].ID())
			}
		}
	}
}

// wants says whether the cell's own where and repeat keep a level.
func (s *Step) wants(axis string, level table.Level) bool {
	if axis == Repeat && s.Repeat > 0 && level.Number > float64(s.Repeat) {
		return false
	}
	excludes := func(c where.Condition) bool { return c.Name == axis && !c.Admits(level) }
	return !slices.ContainsFunc(s.written.Where, excludes)
}

// addLevels adds the levels that an axis has in s, and in the steps from which s inherits it.
func (s *Step) addLevels(axis string, levels map[string]bool, visited map[*Step]bool) {
	column := s.Points.Column(axis)
	if column == nil || visited[s] {
		return
	}
	visited[s] = true
	for _, level := range table.Distinct(column) {
		levels[level.Text] = true
	}
	for _, step := range s.cell.Reads {
		step.addLevels(axis, levels, visited)
	}
}
