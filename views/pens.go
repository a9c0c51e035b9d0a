package views

import (
	"cmp"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/views/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/words"
)

// pens names, in order, every series that the chart's color tells apart anywhere in the notebook, so
// that each has one look in all figures. It reads no other figure's results, which a partial run may lack.
func (c *chart) pens(run *tidy.Run, selected tidy.Rows) []string {
	if c.Color == "" {
		return nil
	}
	var names []string
	for _, view := range run.Views {
		if other, ok := view.(*Figure); ok {
			for _, p := range other.plots {
				if p.Color == c.Color {
					names = append(names, p.declaredSeries(run.Labels)...)
				}
			}
		}
	}
	// The values of a column are known only now. Those that where has left out keep their pens.
	if column := selected.All.Column(c.Color); column != nil && !c.HasAxis(c.Color) && !c.colorsMeasures() {
		for _, level := range table.Distinct(column) {
			names = append(names, levelName(run.Labels, c.Color, level.Text))
		}
	}
	// Past this many, pens look alike, and it matters more that those of one figure differ.
	var first []string
	for _, name := range names {
		first = list.AddNew(first, name)
		if len(first) > 2*figure.Colours {
			return nil
		}
	}
	return first
}

// declaredSeries names the plot's series, if the notebook alone can tell them.
func (p *Plot) declaredSeries(labels words.Labels) []string {
	var names []string
	for _, level := range p.colorLevels {
		names = append(names, levelName(labels, p.Color, level.Text))
	}
	if p.colorsMeasures() {
		for _, measure := range p.Y {
			names = append(names, labels.Name(measure))
		}
	}
	return names
}

func levelName(labels words.Labels, key, text string) string {
	return cmp.Or(labels.Value(key, text), "(none)")
}
