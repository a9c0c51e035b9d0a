package formats

import (
	"slices"

	"github.com/reweave/reweave/data"
)

// asMatrix returns the sheet with any row names in its first column, or nil if it is no matrix.
func (s *sheet) asMatrix() *sheet {
	if s.Format != "matrix" && (s.Format == "csv" || s.kind == data.KindTable || s.kind == data.KindCascades || s.kind == data.KindPartition ||
		s.declared != "" || s.Source != "" || s.Target != "" || s.Weight != "" && s.Weight != noWeight || namesRoles(s.sample[0])) {
		return nil
	}
	view := s
	if margin := s.emptyMargin(); margin > 0 {
		view = s.rearranged(func(row []string) []string {
			if len(row) <= margin || slices.ContainsFunc(row[:margin], isFilled) {
				return row
			}
			return row[margin:]
		})
	}
	if moved := view.namesFirst(); moved != nil && (s.Format == "matrix" || moved.isMatrix(true)) {
		return moved
	}
	if s.Format == "matrix" || view.isMatrix(false) {
		return view
	}
	return nil
}

// namesFirst moves the one column of words to the front, in place of any index. It returns nil if there is nothing to move.
func (s *sheet) namesFirst() *sheet {
	body := sheet{header: s.sample[0], sample: s.sample[1:]}
	var words []int
	for i := range body.header {
		if body.holdsNames(i) && !body.holds(i, isCell) {
			words = append(words, i)
		}
	}
	if len(words) != 1 || words[0] == 0 || len(body.header) < 4 {
		return nil
	}
	names, indexed := words[0], body.isIndex(0)
	return s.rearranged(func(row []string) []string {
		if names >= len(row) {
			return row
		}
		name := row[names]
		copy(row[1:], row[:names])
		if indexed {
			row = row[1:]
		}
		row[0] = name
		return row
	})
}

func isCell(cell string) bool { return isUnknown(cell) || isNumber(unmarked(cell)) }

// namesRows tells whether no two of the first rows under the header start alike, as numbers in a matrix would.
func (s *sheet) namesRows() bool {
	var names idSet
	for _, row := range s.sample[1:] {
		names.number(row[0])
	}
	return names.len() == len(s.sample)-1 && !s.isHollow(0)
}

// isHollow tells whether the rows under the header have an empty diagonal that starts in a given column.
func (s *sheet) isHollow(column int) bool {
	for i, row := range s.sample[1:] {
		if i+column >= len(row) || !isZero(row[i+column]) {
			return false
		}
	}
	return len(s.sample) > 3 || column > 0
}

// isMatrix tells an adjacency or incidence matrix from a list of links. If
// strict, the cells themselves must show it, and not just their number.
func (s *sheet) isMatrix(strict bool) bool {
	top, body := s.sample[0], s.sample[1:]
	if len(body) == 0 {
		return false
	}
	if top[0] == "" && len(top) > 2 && !isDigits(body[0][0]) && !isKnownHeader(top) && !strict { // an empty corner, and no data frame's index below it
		return true
	}
	var cells []string
	diagonal := len(body) > 1
	for i, row := range body {
		if len(row) < 3 {
			return false
		}
		cells, diagonal = append(cells, row[1:]...), diagonal && i+1 < len(top) && headsRow(row[0], top[i+1])
	}
	isBit := func(cell string) bool { return isUnknown(cell) || isZero(unmarked(cell)) || isOne(unmarked(cell)) }
	numbers, unknown := howMany(cells, isNumber), howMany(cells, isUnknown)
	binary, sparse := howMany(cells, isBit) == len(cells), 5*howMany(cells, isZero) > len(cells)
	headings, wide := howMany(top, isNumber) == 0, len(top) > 5
	rest := sheet{sample: body}
	switch {
	case headings && len(top) > 3 && (diagonal || rest.holdsNames(0) && rest.holds(1, isBit) && 5*howMany(cells, isBit) > 4*len(cells)):
		return true // even with a bad cell or a repeated name, which is then an error
	case numbers+unknown < len(cells) && (numbers > 0 || !binary || len(top) < 4):
		return false
	case howMany(top, isNumber) == len(top) && len(top) == len(body[0]): // no names at all
		binary = binary && s.holds(0, isBit)
		return binary && len(body) > 1 || s.isHollow(1) && isZero(top[0]) && len(top) == len(s.sample) || wide
	case !s.namesRows(): // headings alone
		return headings && len(top) > 2 && rest.holds(0, isNumber) && (s.isHollow(0) || binary && len(top) > 3 && len(body) > 2 && rest.holds(0, isBit))
	case diagonal && (headings || len(top) > 3 || top[0] == ""), len(top) == len(body[0])-1 && headings && (binary || sparse || !isDigits(body[0][0])):
		return true
	case isKnownHeader(top) || weightRole.in(top) >= 0 || strict:
		return binary && len(top) > 3
	case !headings && top[0] != "": // such as years
		return len(top) > 3 && !isNumber(top[0]) && (isHeading(top[0]) || binary && !slices.ContainsFunc(top[1:], isZero) && howMany(top, isBit) < 2)
	}
	return binary || wide || len(top) > 3 && (sparse || !isDigits(body[0][0]))
}
