package formats

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
)

// table reads every column as it is.
func (s *sheet) table() (data.Value, error) {
	t := &data.Table{Columns: make([]data.Column, s.width())}
	err := s.each(func(row []string) error {
		for i := range t.Columns {
			t.Columns[i].Texts = append(t.Columns[i].Texts, strings.Clone(row[i]))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i, column := range t.Columns {
		name := strconv.Itoa(i + 1)
		if s.header != nil {
			name = strings.Clone(s.header[i])
		}
		mark := decimalPoint
		inDoubt := func(cell string) bool { return s.separator == ';' || s.separator != ',' && strings.Contains(cell, ",") }
		isWord := func(cell string) bool { return !isMissing(cell) && !isNumber(cell) }
		if s.Decimal != "" || slices.ContainsFunc(column.Texts, inDoubt) && !slices.ContainsFunc(column.Texts, isWord) {
			if mark, err = s.decimalMark(i); err != nil {
				return nil, err
			}
		}
		if t.Columns[i] = data.Texts(name, column.Texts...); len(column.Texts) > 0 {
			if numbers := asNumbers(column.Texts, mark); numbers != nil {
				t.Columns[i] = data.Numbers(name, numbers...)
			}
		}
	}
	s.summary.Records = t.Len()
	return t, nil
}

var nonFinite = map[string]float64{
	"": math.NaN(), "NaN": math.NaN(), "nan": math.NaN(),
	"+Inf": math.Inf(1), "Inf": math.Inf(1), "inf": math.Inf(1), "-Inf": math.Inf(-1), "-inf": math.Inf(-1),
}

// asNumbers returns the cells as numbers, or nil if that would lose something,
// as with 007 or a 20-digit id. NA is a missing number only among fractions.
func asNumbers(cells []string, mark decimalMark) []float64 {
	numbers, fractions := make([]float64, len(cells)), false
	for i, cell := range cells {
		x, ok := mark.plain(cell)
		digits := strings.TrimPrefix(cell, "-")
		switch {
		case cell == "NA":
			x = math.NaN()
		case !ok:
			if x, ok = nonFinite[cell]; !ok {
				return nil
			}
		case digits[0] == '+', len(digits) > 1 && digits[0] == '0' && isDigits(digits[1:2]), math.Abs(x) >= 1<<53 && isDigits(digits):
			return nil
		default:
			fractions = fractions || !isDigits(digits)
		}
		numbers[i] = x
	}
	if !fractions && slices.Contains(cells, "NA") {
		return nil
	}
	return numbers
}

// partition reads a node and its community from each row.
func (s *sheet) partition() (data.Value, error) {
	mode, label := s.optional("mode"), s.optional("node_label")
	columns, err := s.require([]role{nodeRole, communityRole}, []string{s.Node, s.Community}, func(missing []role, free []int) []int {
		if len(missing) < len(free) && s.header != nil {
			return nil
		}
		return free
	})
	if err != nil {
		return nil, err
	}
	var sides [2]idSet
	var members [2][]int32
	var communities idSet
	err = s.each(func(row []string) error {
		id, name, side := row[columns[0]], row[columns[1]], 0
		if id == "" || name == "" {
			return errors.New("the row lacks its node or its community")
		}
		if mode >= 0 && row[mode] == "second" {
			side = 1
		}
		node, community := sides[side].number(id), communities.number(name)
		switch s.summary.Records++; {
		case int(node) == len(members[side]):
			members[side] = append(members[side], community)
		case members[side][node] != community:
			return fmt.Errorf("node %s is in two communities", quote(id))
		default:
			s.summary.Merged++
		}
		if label >= 0 {
			sides[side].label(node, row[label])
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.summary.tally("counted %s once", s.summary.Merged, "repeated row")
	p := data.NewPartition(join(sides[0].nodes(), sides[1].nodes()), slices.Concat(members[:]...))
	p.Second = sides[1].len()
	return p, nil
}

// join lists one set of nodes after another.
func join(first, second data.Nodes) data.Nodes {
	both := data.Nodes{IDs: slices.Concat(first.IDs, second.IDs)}
	if first.Labels != nil || second.Labels != nil {
		both.Labels = make([]string, both.Len())
		copy(both.Labels, first.Labels)
		copy(both.Labels[first.Len():], second.Labels)
	}
	return both
}
