package views

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/views/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/words"
	"github.com/reweave/reweave/yamltree"
)

// A Figure is a grid of panels, which come from one plot or from several parts.
type Figure struct {
	Figure string `required:"true" doc:"The figure's id, which names its files."`
	Plot
	Parts   []Plot `doc:"Sub-figures, which inherit the figure's keys and add to its where."`
	Columns int    `min:"1" doc:"How many panels stand in a row."`
	Caption string `doc:"What the figure shows, in Markdown."`
	Style   Style  `doc:"Its size and that of its text. Each key overrides that of the notebook's style."`

	plots []*Plot // the parts with what they inherit, or else the figure itself
}

// A Plot is a figure without parts, or one part.
type Plot struct {
	tidy.Selection
	Kind   string   `oneof:"lines,heatmap,scatter,bars,histogram,network,image" doc:"How to draw. The default is lines, or image if from gives files."`
	Title  string   `doc:"Begins the title of each panel."`
	Panels []string `doc:"One or two axes or columns that make the panels."`
	Color  string   `doc:"The axis or column that tells the series apart. With measure, all of y share a panel. In a network, the node attribute or measure that colours the nodes."`
	ChartKeys
	NetworkKeys
}

// plotKinds gives the keys that each kind needs, and the others that it takes.
var plotKinds = map[string]struct{ needs, takes string }{
	"lines":     {"x y", "average color by log x_range y_range diagonal"},
	"scatter":   {"x y", "average color by log x_range y_range"},
	"bars":      {"x y", "average color log y_range"},
	"heatmap":   {"x y value", "average log x_range y_range value_range"},
	"histogram": {"x", "average color log x_range y_range bins sizes"},
	"network":   {"", networkTakes},
	"image":     {},
}

// plotTakes says whether a figure of some kind may have a key.
func plotTakes(kind, key string) bool {
	keys := plotKinds[cmp.Or(kind, "lines")]
	return slices.Contains(strings.Fields(keys.needs+" "+keys.takes+" from where kind panels title"), key)
}

// ID is the figure's id.
func (f *Figure) ID() string { return f.Figure }

// Noun implements [tidy.Exhibit].
func (*Figure) Noun() string { return "Figure" }

// Check implements [tidy.View].
func (f *Figure) Check(n *tidy.Notebook) {
	if len(f.Parts) == 0 {
		f.plots = []*Plot{&f.Plot}
		if f.readsFiles(n) {
			f.Kind = "image"
		}
	}
	for _, part := range f.Parts {
		f.plots = append(f.plots, f.inherit(n, part))
	}
	for _, e := range f.Node().Entries {
		key := e.Key.Text
		taken := slices.ContainsFunc(f.plots, func(p *Plot) bool { return plotTakes(p.Kind, key) })
		if !taken && !slices.Contains([]string{"figure", "parts", "columns", "caption", "style"}, key) {
			failPlotKey(n, e.Key, f.plots[0].Kind)
		}
	}
	if f.Kind == "image" {
		n.Forbid(&f.Selection, "cannot change a picture that a command drew", "style")
	}
	for _, p := range f.plots {
		p.check(n)
	}
}

// failPlotKey refuses a key that only another kind of figure takes, and names that kind.
func failPlotKey(n *tidy.Notebook, key *yamltree.Node, kind string) {
	kinds := slices.Sorted(maps.Keys(plotKinds))
	taker := kinds[slices.IndexFunc(kinds, func(other string) bool { return plotTakes(other, key.Text) })]
	n.Fail(key, "a figure of the kind %s takes no %s; that is for kind: %s", cmp.Or(kind, "lines"), key.Text, taker)
}

// inherit reads a part again, with those keys of the figure that suit its kind.
func (f *Figure) inherit(n *tidy.Notebook, part Plot) *Plot {
	kind := cmp.Or(part.Kind, f.Kind)
	merged := *part.Node()
	for _, e := range merged.Entries {
		if !plotTakes(kind, e.Key.Text) {
			failPlotKey(n, e.Key, kind)
		}
	}
	for _, e := range f.Node().Entries {
		// The color of a chart means nothing to a network.
		foreign := e.Key.Text == "color" && kind == "network" && f.Kind != kind
		if plotTakes(kind, e.Key.Text) && !foreign && !part.Has(e.Key.Text) {
			merged.Entries = append(slices.Clip(merged.Entries), e)
		}
	}
	p := new(Plot)
	n.Decode(&merged, "a part", p)
	p.Where = f.Where.Override(part.Where)
	if kind == "image" || p.readsFiles(n) {
		n.Fail(p.At("from"), "a picture cannot be a part; give it a figure of its own")
	}
	return p
}

// check makes sure that a plot has the keys that its kind needs, and then checks it as one of that kind.
func (p *Plot) check(n *tidy.Notebook) {
	before := n.Failures()
	p.Kind = cmp.Or(p.Kind, "lines")
	p.Panels = tidy.Texts(p.Written("panels"))
	for key := range strings.FieldsSeq(plotKinds[p.Kind].needs) {
		if len(p.Written(key)) == 0 {
			n.Fail(p.At(key), "a figure of the kind %s needs %s", p.Kind, key)
		}
	}
	if len(p.Panels) > 2 {
		n.Fail(p.Item("panels", 2), "panels takes one or two names; use parts for more")
	}
	switch {
	case n.Failures() > before:
	case p.Kind == "network":
		p.checkNetwork(n)
	case p.Kind == "image":
		p.checkImage(n)
	default:
		p.checkChart(n)
	}
}

// checkJobs checks a plot that shows one job's result, or one of each of several scopes, in each panel.
// Those of later scopes are joined to the first on the axes that they share.
func (p *Plot) checkJobs(noun string, scopes ...*tidy.Scope) {
	named := p.Written("panels")
	for _, condition := range p.Where {
		named = append(named, condition.Written.Key)
	}
	if !scopes[0].AreAxes(named, list.AddNew(slices.Clip(p.Axes()), scopes[len(scopes)-1].Axes()...)) {
		return
	}
	filter, fixed := p.Where, p.Panels
	for _, v := range scopes {
		v.Where = filter.Only(v.HasAxis)
		if !v.Filter(v.Where) {
			return
		}
		p.checkPanels(v, 1)
		if axis := v.LooseAxis(fixed, nil); axis != "" {
			v.Fail(p.At("from"), "a panel shows one %s, but these differ in %s; "+
				"pick one with where, or add it to panels", noun, v.Describe(axis))
		}
		fixed = slices.Concat(fixed, p.Axes())
	}
}

const tooManyPanels = "this makes %d panels, past the limit of %d; keep fewer with where, or split the figure"

// checkPanels takes how many panels the plot has for each combination of Panels.
func (p *Plot) checkPanels(v *tidy.Scope, each int) {
	if panels := each * v.Combinations(p.Panels...); panels > figure.MaxPanels {
		v.Fail(p.At("panels"), tooManyPanels, panels, figure.MaxPanels)
	}
}

// A Drawing is an evaluated figure.
type Drawing struct {
	figure.Figure
	Data   *data.Table // the numbers that it shows
	Images []Image     // in place of those two, in a figure of the kind image
	Notes  []string
	// KeyNames names the columns of Data by which a row can be found again in another run.
	KeyNames []string

	labels  words.Labels
	part    string        // the one being drawn, if the figure has several
	pieces  []*data.Table // of Data
	legends []string      // what the colours of the parts stand for
}

// Evaluate reads the figure's results.
func (f *Figure) Evaluate(ctx context.Context, run *tidy.Run) (*Drawing, error) {
	d := &Drawing{labels: run.Labels}
	var notes []string
	panelsOf := map[string][]string{} // the letters of the panels that each note is about
	for i, p := range f.plots {
		first := len(d.Panels)
		if len(f.plots) > 1 {
			d.part = cmp.Or(p.Title, strconv.Itoa(i+1))
		}
		draw := p.drawChart
		switch p.Kind {
		case "network":
			draw = p.drawNetworks
		case "image":
			draw = p.drawImages
		}
		if err := draw(ctx, run, d); err != nil {
			return nil, err
		}
		for _, note := range d.Notes {
			for panel := first; panel < len(d.Panels); panel++ {
				panelsOf[note] = append(panelsOf[note], figure.Letter(panel))
			}
		}
		notes, d.Notes = list.AddNew(notes, d.Notes...), nil
	}
	for _, note := range notes {
		onlySome := len(panelsOf[note]) < len(d.Panels)
		d.note(words.Join(": ", words.If(onlySome, strings.Join(panelsOf[note], ", ")), note))
	}
	d.Columns = cmp.Or(f.Columns, d.Columns)
	d.Legend = strings.Join(d.legends, ", ")
	d.Data = table.Plain(table.Concat(d.pieces...))
	return d, nil
}

func (d *Drawing) note(notes ...string) { d.Notes = list.AddNew(d.Notes, notes...) }

// colorBy says that some colours stand for the axis or column of that name.
func (d *Drawing) colorBy(name string) { d.legends = list.AddNew(d.legends, d.labels.Name(name)) }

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

// recordAt records some columns, beside the keys in the first row of a table.
func (d *Drawing) recordAt(at *data.Table, keys []string, columns ...data.Column) {
	rows := table.Pick(table.Select(at, keys...), make([]int32, columns[0].Len()))
	rows.Add(columns...)
	d.record(rows, keys)
}

// arrange proposes a number of columns, if the first part has a natural one.
// Each group of the rows by some keys makes perGroup panels.
func (d *Drawing) arrange(rows *data.Table, keys []string, perGroup int) {
	switch {
	case len(d.Panels) > 0 || rows.Len() == 0:
	case perGroup > 1 && perGroup <= 4:
		d.Columns = perGroup
	case len(keys) == 2:
		panels := table.GroupBy(rows, keys...).Keys()
		d.Columns = min(len(table.GroupBy(panels, keys[0]).Rows(0)), 5)
	}
}

// title names the panel of some rows.
func (p *Plot) title(labels words.Labels, rows *data.Table) string {
	return words.Join(", ", p.Title, labels.Point(table.Select(rows, p.Panels...), 0))
}

// addPanel titles the panel of some rows, and says so if it is empty for lack of data.
func (d *Drawing) addPanel(p *Plot, rows *data.Table, panel figure.Panel, lacksData bool) {
	title := words.Join(", ", p.title(d.labels, rows), panel.Title)
	panel.Title = words.Join(": ", title, words.If(lacksData, words.Unavailable))
	d.Panels = append(d.Panels, panel)
}
