package views

import (
	"cmp"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/tidy"
)

// pens lists the series that the chart's Color tells apart in any figure of the notebook. A series gets its colour and
// marker by its place in this list, and so looks the same in all figures. The list comes from the plan and
// from this figure's results alone, since a run with --only may lack those of the others.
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
	// Past this many, some series would look alike. It then matters more that those within one figure differ.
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
