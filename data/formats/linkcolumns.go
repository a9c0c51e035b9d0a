package formats

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
)

// linkColumns finds the columns of a link's ends and of its weight, which may be -1.
func (s *sheet) linkColumns() (source, target, weight int, err error) {
	if s.Source == "" && timeRole.in(s.header) >= 0 && sourceRole.in(s.header) < 0 &&
		(s.named("cascade") >= 0 || s.kind == data.KindNetwork && cascadeRole.in(s.header) >= 0) {
		return 0, 0, 0, fmt.Errorf("%w, or name two columns with `source` and `target`", errCascades)
	}
	if s.header == nil && s.declared == "" && s.Source == "" && s.Weight == "" && !s.holds(2, isNumber) &&
		slices.ContainsFunc(s.sample, func(row []string) bool { return len(row) > 1 && len(row) != s.width() }) && s.separator == ' ' {
		return 0, 0, 0, errors.New("the rows differ in length; give one link a row, and quote any name that holds a space, or say `source: 1` `target: 2`")
	}
	weight = -1
	if s.Weight != "" && s.Weight != noWeight {
		if weight, err = s.find(weightRole, s.Weight); err != nil {
			return 0, 0, 0, err
		}
	}
	ends, err := s.require([]role{sourceRole, targetRole}, []string{s.Source, s.Target}, s.guessEnds)
	if err != nil {
		return 0, 0, 0, err
	}
	if s.Weight == "" {
		weight, err = s.findWeight()
	}
	if err == nil && weight < 0 && s.kind == data.KindScores {
		err = errors.New("no column holds scores; name one with `weight` (" + s.choices() + ")")
	}
	return ends[0], ends[1], weight, err
}

// describesLink holds the headings of columns that say something of a link.
var describesLink = role{headings: append(strings.Fields("interaction relation relationship predicate type"), timeRole.headings...)}

// guessEnds takes the first free columns for a link's ends, unless others are as likely.
func (s *sheet) guessEnds(missing []role, free []int) []int {
	if len(free) > len(missing) {
		free = slices.DeleteFunc(free, func(i int) bool { return i == weightRole.in(s.header) })
	}
	ends, others := free[:len(missing)], free[len(missing):]
	share := func(i, j int) bool {
		return slices.ContainsFunc(s.cells(i), func(id string) bool { return slices.Contains(s.cells(j), id) })
	}
	switch {
	case len(others) == 0:
		return ends
	case s.header != nil && (len(free) > 4 || slices.ContainsFunc(ends, func(i int) bool { return describesLink.in(s.header[i:i+1]) == 0 })):
		return nil
	case len(ends) == 1 && s.header != nil && s.Source == "" && s.Target == "" && slices.ContainsFunc(others, s.holdsNames):
		return nil // in person,friend,source the source is no end
	case len(ends) == 2 && s.kind != data.KindTwoMode && s.holdsNames(others[0]) && !share(ends[0], ends[1]) &&
		(share(ends[0], others[0]) || share(ends[1], others[0]) || len(slices.Compact(s.cells(ends[1]))) == 1 && len(s.sample) > 1):
		return nil // a verb or a number stands between or before the ends
	}
	return ends
}

// findWeight takes the column whose heading means a weight or, with no headings, the next if it holds numbers.
func (s *sheet) findWeight() (int, error) {
	free := s.free()
	if !s.unnamed() || len(free) == 0 {
		return s.find(weightRole, "")
	}
	isUnixTime := func(cell string) bool {
		return (len(cell) == 9 || len(cell) == 10 || len(cell) == 13) && isDigits(cell)
	}
	switch {
	case !slices.ContainsFunc(s.cells(free[0]), isNumber):
		return -1, nil
	case s.summary.Format != "KONECT" && s.holds(free[0], isUnixTime):
		return -1, fmt.Errorf("column %d may hold weights or Unix times; say `weight: %[1]d` or `weight: none`", free[0]+1)
	}
	s.take(weightRole, free[0])
	return free[0], nil
}

// directionColumn finds Gephi's Type column, which calls each link Directed or Undirected.
func (s *sheet) directionColumn() int {
	if i := s.named("type"); i >= 0 && slices.ContainsFunc(s.cells(i), func(cell string) bool { return strings.HasSuffix(heading(cell), "directed") }) {
		return s.optional("type")
	}
	return -1
}
