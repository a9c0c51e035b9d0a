package views

import (
	"cmp"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/tidy"
)

// pens names, in order, every series that the chart's color tells apart anywhere in the notebook, so
// that each has one look in all figures. It reads no other figure's results, which a partial run may lack.
func (c *chart) pens(selected tidy.Rows) []string {
	var names []string
	for _, view := range c.run.Views {
		if other, ok := view.(*Figure); ok {
			for _, p := range list.Only(other.plots, func(p *Plot) bool { return p.Color == c.Color }) {
				names = append(names, list.Map(p.Levels(p.Color), c.colorName)...)
				if p.colorsMeasures() {
					names = append(names, list.Map(p.Y, c.run.Name)...)
				}
			}
		}
	}
	// The values of a column are known only now. Those that where has left out keep their pens.
	if column := selected.All.Column(c.Color); column != nil && c.colors != nil && !c.HasAxis(c.Color) {
		names = append(names, list.Map(table.Distinct(column), c.colorName)...)
	}
	// Past this many, pens look alike, and it matters more that those of one figure differ.
	pens := table.Texts(table.Distinct(new(data.Texts("", names...))))
	if len(pens) > 2*figure.Colours {
		return nil
	}
	return pens
}

// colorName names the series that has a level of Color.
func (c *chart) colorName(level table.Level) string {
	return cmp.Or(c.run.Value(c.Color, level.Text), "(none)")
}
