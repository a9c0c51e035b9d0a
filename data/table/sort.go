package table

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
)

// Order is a column to sort by.
type Order struct {
	Name       string
	Descending bool
}

// ParseOrder reads a name, which a minus sign before it makes descending.
func ParseOrder(text string) Order {
	name, descending := strings.CutPrefix(text, "-")
	return Order{name, descending}
}

// Sort returns the rows of t by the first order, then the second, and so on.
// Ties keep their order, and missing values come last in either direction.
func Sort(t *data.Table, orders ...Order) *data.Table {
	if len(orders) == 0 {
		return t
	}
	comparisons := list.Map(orders, func(o Order) func(a, b int32) int { return o.comparison(t.Column(o.Name)) })
	rows := Range(0, t.Len())
	slices.SortFunc(rows, func(a, b int32) int {
		for _, compare := range comparisons {
			if sign := compare(a, b); sign != 0 {
				return sign
			}
		}
		return cmp.Compare(a, b)
	})
	return Pick(t, rows)
}

// comparison puts numbers first, then text, and then what is missing. Only levels can be both numbers and text.
func (o Order) comparison(c *data.Column) func(a, b int32) int {
	direction := 1
	if o.Descending {
		direction = -1
	}
	numbers := Numbers(c)
	return func(a, b int32) int {
		x, y := numbers[a], numbers[b]
		if !math.IsNaN(x) && !math.IsNaN(y) {
			return direction * cmp.Compare(x, y)
		}
		if !math.IsNaN(x) || !math.IsNaN(y) || !c.IsText {
			return -cmp.Compare(x, y) // to cmp, NaN is the least
		}
		first, second := c.Text(int(a)), c.Text(int(b))
		if first == "" || second == "" {
			return -cmp.Compare(first, second)
		}
		return direction * cmp.Compare(first, second)
	}
}
