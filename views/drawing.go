package views

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/words"
	"github.com/reweave/reweave/yamltree"
)

// A Drawing is an evaluated figure.
type Drawing struct {
	figure.Figure
	Data   *data.Table // the numbers that it shows
	Images []Image     // in place of those two, in a figure of the kind image
	Notes  []string
	// KeyNames names the columns of Data by which a row can be found again in another run.
	KeyNames []string

	part    string        // the one being drawn, if the figure has several
	pieces  []*data.Table // of Data
	legends []string      // what the colours of the parts stand for
}

// A painter adds one plot to a drawing.
type painter struct {
	*Plot
	into *Drawing
	run  *tidy.Run
	ctx  context.Context
}

// Evaluate reads the figure's results.
func (f *Figure) Evaluate(ctx context.Context, run *tidy.Run) (d *Drawing, err error) {
	defer yamltree.Catch(&err)
	d = new(Drawing)
	var notes []string
	panelsOf := map[string][]string{} // the letters of the panels that each note is about
	for i, p := range f.plots {
		first := len(d.Panels)
		d.part = words.If(len(f.plots) > 1, cmp.Or(p.Title, strconv.Itoa(i+1)))
		painter{p, d, run, ctx}.paint()
		for _, note := range d.Notes {
			for panel := first; panel < len(d.Panels); panel++ {
				panelsOf[note] = append(panelsOf[note], figure.Letter(panel))
			}
		}
		notes, d.Notes = list.AddNew(notes, d.Notes...), nil
	}
	// A note that is about only some of the panels begins with their letters.
	for _, note := range notes {
		onlySome := len(panelsOf[note]) < len(d.Panels)
		d.note(words.Join(": ", words.If(onlySome, strings.Join(panelsOf[note], ", ")), note))
	}
	d.Columns = cmp.Or(f.Columns, d.Columns)
	d.Legend = strings.Join(list.Map(d.legends, run.Name), ", ")
	d.Data = table.Plain(table.Concat(d.pieces...))
	return d, nil
}

func (p painter) paint() {
	switch p.Kind {
	case "network":
		p.eachPanel(p.networkJobs(), p.addNetwork)
	case "image":
		p.eachPanel(p.Jobs(), p.addImage)
	default:
		p.addChart()
	}
}

// eachPanel calls add with the rows of each combination of the keys under Panels.
//
// For the figure's first part, it also chooses how many panels stand in a row. If each combination has two to
// four panels, one for each measure, they fill a row. Otherwise, with two keys, each value of the first gets a row.
func (p painter) eachPanel(rows *data.Table, add func(rows *data.Table)) {
	panels := table.GroupBy(rows, p.Panels...)
	p.checkPanels(panels.Len()) // the notebook could not tell how many values a column of the results has
	switch perKey := p.panelsPerKey(); {
	case len(p.into.Panels) > 0 || rows.Len() == 0:
	case perKey > 1 && perKey <= 4:
		p.into.Columns = perKey
	case len(p.Panels) == 2:
		p.into.Columns = min(len(table.GroupBy(panels.Keys(), p.Panels[0]).Rows(0)), 5)
	}
	for _, own := range panels.All() {
		add(table.Pick(rows, own))
	}
}

// title names the panel of some rows.
func (p painter) title(rows *data.Table) string {
	return words.Join(", ", p.Title, p.run.Point(rows, 0, p.Panels))
}

// addPanel titles the panel of some rows, and says so if it is empty for lack of data.
func (p painter) addPanel(rows *data.Table, panel figure.Panel, lacksData bool) {
	panel.Title = words.Join(": ", words.Join(", ", p.title(rows), panel.Title), words.If(lacksData, words.Unavailable))
	p.into.Panels = append(p.into.Panels, panel)
}

func (d *Drawing) note(notes ...string) { d.Notes = list.AddNew(d.Notes, notes...) }

// colorBy says that some colours stand for the axis or column of that name.
func (d *Drawing) colorBy(name string) { d.legends = list.AddNew(d.legends, name) }

// record adds some rows to the figure's data. keys names those of their columns that tell them apart.
func (d *Drawing) record(rows *data.Table, keys []string) {
	piece := new(data.Table)
	if d.part != "" {
		piece.Add(table.Axis("part", []string{d.part}, make([]int32, rows.Len())))
	}
	d.KeyNames = list.AddNew(d.KeyNames, append(piece.Names(), keys...)...)
	piece.Add(table.Without(rows, tidy.Why).Columns...)
	d.pieces = append(d.pieces, piece)
}
