package reading

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
)

// MustFilter tells whether the option keep has yet to be applied.
func (r *Reading) MustFilter() bool { return r.Keep != "" && !r.kept }

// Filter applies the option keep to so many rows, and tells for each whether it is kept. The columns have
// these names. It calls column only for those that the expression uses, since a column may be costly to make.
func (r *Reading) Filter(rows int, names []string, column func(i int) data.Column) []bool {
	r.kept = true
	kept := make([]bool, rows)
	expression, err := table.Parse(r.Keep)
	if err != nil {
		r.Failf("keep: %w", err)
		return kept
	}
	t := table.New(data.Numbers("", make([]float64, rows)...)) // which gives the table its length
	for _, name := range expression.Columns {
		i := slices.Index(names, name)
		if i < 0 {
			r.Failf("keep: there is no column %q; the columns are %s", name, spell.List(names, 12))
			continue
		}
		c := column(i)
		c.Name = name
		t.Add(c)
	}
	admitted, _, err := expression.Where(t)
	if err != nil {
		r.Failf("keep: %w", err)
	}
	if len(admitted) == 0 && rows > 0 {
		r.Failf("keep: the expression is true of no row")
	}
	for _, row := range admitted {
		kept[row] = true
	}
	r.Notef("kept %d of %s", len(admitted), spell.Count(rows, "record"))
	return kept
}
