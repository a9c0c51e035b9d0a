package tidy

import (
	"slices"
	"strings"
	"sync"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/yamltree"
)

// A Selection says which results a view reads.
type Selection struct {
	From    []string     `doc:"The stage cell to read, or a list of them, whose rows are put together."`
	Where   where.Filter `doc:"Keeps only the rows with these values."`
	Average []string     `doc:"Axes to average over, besides repeat."`
	yamltree.Located

	sources    []*Source
	points     *data.Table // a row for each job that passes the filter, with its axes and its Job
	columns    []string    // that the results may have, or nil if only they can tell
	references []reference
}

// Two axes have fixed names.
const (
	Repeat   = "repeat" // views average over it
	cellAxis = "cell"   // tells apart the cells in a view's from
)

// Select finds a selection's sources, and keeps those of their points that pass its filter.
func (n *Notebook) Select(s *Selection) {
	n.FindSources(s, s.At("from"), false)
	s.ApplyWhere()
	for _, name := range s.Written("average") {
		name.Among(s.Axes(), "these results have no axis")
	}
}

// FindSources finds the stage cells that from names, and lists their points. Every repeat has the same points, so
// for speed it lists only those of the first, unless allRepeats is set or the filter names the axis repeat.
func (n *Notebook) FindSources(s *Selection, from *yamltree.Node, allRepeats bool) {
	ids := from.AsList()
	if len(ids) == 0 || from.Shape == yamltree.Mapping {
		from.Fail("this needs from, the id of the stage cell to read")
	}
	s.From = yamltree.Unique(ids)
	s.sources = list.Map(ids, n.Source)
	s.columns = knownColumns(s.sources)
	allRepeats = allRepeats || s.Where.Constrains(Repeat)
	s.points = data.Derive(&n.points, [2]any{strings.Join(s.From, ","), allRepeats}, func() *data.Table {
		parts := s.pointsBySource()
		for i, own := range parts {
			if repeat := own.Column(Repeat); repeat != nil && !allRepeats {
				parts[i] = table.Keep(own, func(row int) bool { return repeat.Text(row) == repeat.Text(0) })
			}
		}
		return table.Concat(parts...)
	})
}

// pointsBySource has a row for each job of each source, with its axes and its [Job].
func (s *Selection) pointsBySource() []*data.Table {
	first := 0
	return list.Map(s.sources, func(source *Source) *data.Table {
		own := table.With(source.Points, table.Ints(Job, table.Range(first, first+source.Jobs)))
		first += source.Jobs
		if len(s.sources) > 1 && own.Column(cellAxis) == nil {
			own.Add(table.Axis(cellAxis, []string{source.ID}, make([]int32, source.Jobs)))
		}
		return own
	})
}

// ApplyWhere narrows the points to those that Where admits.
func (s *Selection) ApplyWhere() {
	for _, condition := range s.Where {
		s.Require(AsKey, condition.Key)
	}
	s.points = s.Where.Only(s.HasAxis).Narrow(s.points)
}

// Jobs has a row for each job that passes the filter, with its axes and its [Job].
// An axis is "" where a source lacks it. See [Notebook.FindSources] for which repeats it has.
func (s *Selection) Jobs() *data.Table { return s.points }

// Axes names the axes of all the sources.
func (s *Selection) Axes() []string { return table.Without(s.points, Job).Names() }

// HasAxis says whether a name is an axis of any of the sources. Other names are columns.
func (s *Selection) HasAxis(name string) bool { return name != Job && s.points.Column(name) != nil }

// RequireKind fails at a setting unless every source gives one of some kinds of value.
func (s *Selection) RequireKind(setting string, kinds ...string) {
	for _, source := range s.sources {
		if !slices.Contains(kinds, string(source.Kind)) {
			s.Fail(setting, "%s gives %s, but this needs %s", source.ID, source.Kind, strings.Join(kinds, " or "))
		}
	}
}

// Levels lists the values of an axis that pass the filter, or is nil for a column.
func (s *Selection) Levels(name string) []table.Level {
	if !s.HasAxis(name) {
		return nil
	}
	return table.Distinct(s.points.Column(name))
}

// Combinations counts the combinations of those keys that are axes.
func (s *Selection) Combinations(keys ...string) int {
	return table.GroupBy(s.points, list.Only(keys, s.HasAxis)...).Len()
}

// DefaultKeys lists every axis that is not averaged. It includes the axis cell only where the others
// cannot tell the cells apart.
func (s *Selection) DefaultKeys() []string {
	keys := table.Without(s.points, list.AddNew(s.Average, Repeat, cellAxis, Job)...).Names()
	if s.freeAxis(keys, list.AddNew(s.Average, Repeat)) != "" {
		return append([]string{cellAxis}, keys...)
	}
	return keys
}

// freeAxis names an axis that the view leaves free, or is empty. An axis is free if it is neither a key nor averaged,
// and the keys do not fix its level. A mean would then mix its levels without saying so.
func (s *Selection) freeAxis(keys, averaged []string) string {
	// If no two sources share a column, each mean comes from one source, so the axis cell is not free.
	if s.columns != nil && len(list.AddNew(nil, s.columns...)) == len(s.columns) {
		averaged = list.AddNew(averaged, cellAxis)
	}
	groups := sync.OnceValue(func() int { return s.Combinations(keys...) })
	for _, axis := range s.Axes() {
		isFree := !slices.Contains(keys, axis) && !slices.Contains(averaged, axis)
		if isFree && s.Combinations(list.AddNew(keys, axis)...) > groups() {
			return axis
		}
	}
	return ""
}

// RefuseFreeAxis fails if points that agree on some keys still differ in an axis that is not averaged.
// The message ends with remedy, in which AXIS stands for that axis.
func (s *Selection) RefuseFreeAxis(at *yamltree.Node, keys, averaged []string, remedy string) {
	if axis := s.freeAxis(keys, averaged); axis != "" {
		at.Fail("these results also differ in %s (%s); pick one with where, %s",
			axis, spell.List(table.Texts(s.Levels(axis)), 4), strings.ReplaceAll(remedy, "AXIS", axis))
	}
}

// RefuseAveraging fails if a mean would be taken over an axis without the notebook saying so.
// remedy names the settings that could take that axis.
func (s *Selection) RefuseAveraging(at *yamltree.Node, keys []string, remedy string) {
	s.RefuseFreeAxis(at, keys, list.AddNew(s.Average, Repeat), remedy+"or write average: [AXIS]")
}
