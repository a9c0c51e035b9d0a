package reading

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
)

// MustFilter tells whether the option keep has yet to be applied.
func (r *Reading) MustFilter() bool { return r.Keep != "" && !r.kept }

// Filter tells which of so many rows the option keep admits. It calls column
// for each of the names that the expression uses.
func (r *Reading) Filter(rows int, names []string, column func(i int) data.Column) ([]bool, error) {
	r.kept = true
	expression, err := table.Parse(r.Keep)
	if err != nil {
		return nil, fmt.Errorf("keep: %w", err)
	}
	t := table.New(data.Numbers("", make([]float64, rows)...)) // which gives the table its length
	for _, name := range expression.Columns {
		i := slices.Index(names, name)
		if i < 0 {
			return nil, fmt.Errorf("keep: there is no column %q; the columns are %s", name, spell.List(names, 12))
		}
		c := column(i)
		c.Name = name
		t.Columns = append(t.Columns, c)
	}
	admitted, _, err := expression.Where(t)
	switch {
	case err != nil:
		return nil, fmt.Errorf("keep: %w", err)
	case len(admitted) == 0 && rows > 0:
		return nil, errors.New("keep: the expression is true of no row")
	}
	kept := make([]bool, rows)
	for _, row := range admitted {
		kept[row] = true
	}
	r.Notef("kept %d of %s", len(admitted), spell.Count(rows, "record"))
	return kept, nil
}
