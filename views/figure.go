package views

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/internal/list"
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

// needs gives the keys that each kind of figure must have.
var needs = map[string]string{
	"lines": "x y", "scatter": "x y", "bars": "x y", "heatmap": "x y value", "histogram": "x",
}

const chartKinds = "lines scatter bars heatmap histogram"

// KindsOfKeys names, for each key that only some kinds of figure take, those kinds.
var KindsOfKeys = map[string]string{
	"style":       chartKinds + " network",
	"color":       "lines scatter bars histogram network",
	"average":     chartKinds,
	"log":         chartKinds,
	"x":           chartKinds,
	"y_range":     chartKinds,
	"x_range":     "lines scatter heatmap histogram",
	"y":           "lines scatter bars heatmap",
	"by":          "lines scatter",
	"diagonal":    "lines",
	"value":       "heatmap",
	"value_range": "heatmap",
	"bins":        "histogram",
	"sizes":       "histogram",
	"communities": "network",
	"size":        "network",
	"top":         "network",
	"layers":      "network",
	"weights":     "network",
	"names":       "network",
	"attributes":  "network",
}

// takes says whether a plot of this kind may have a key.
func (p *Plot) takes(key string) bool {
	return KindsOfKeys[key] == "" || strings.Contains(KindsOfKeys[key], p.Kind)
}

// ID is the figure's id.
func (f *Figure) ID() string { return f.Figure }

// Noun implements [tidy.Exhibit].
func (*Figure) Noun() string { return "Figure" }

// Check implements [tidy.View].
func (f *Figure) Check(n *tidy.Notebook) {
	if len(f.Parts) == 0 {
		f.Kind = cmp.Or(words.If(f.readsFiles(n), "image"), f.Kind, "lines")
		f.plots = []*Plot{&f.Plot}
	}
	for _, part := range f.Parts {
		f.plots = append(f.plots, f.inherit(n, part))
	}
	refuseForeignKeys(f.Node(), f.plots...)
	for _, p := range f.plots {
		p.check(n)
	}
}

// refuseForeignKeys fails at a key that none of some plots takes, and names the kinds that do.
func refuseForeignKeys(written *yamltree.Node, plots ...*Plot) {
	for _, e := range written.Entries {
		if key := e.Key.Text; !slices.ContainsFunc(plots, func(p *Plot) bool { return p.takes(key) }) {
			e.Key.Fail("a figure of the kind %s takes no %s; that is for kind: %s", plots[0].Kind, key,
				strings.ReplaceAll(KindsOfKeys[key], " ", " or "))
		}
	}
}

// inherit reads a part again, with those keys of the figure that suit its kind.
func (f *Figure) inherit(n *tidy.Notebook, part Plot) *Plot {
	part.Kind = cmp.Or(part.Kind, f.Kind, "lines")
	refuseForeignKeys(part.Node(), &part)
	merged := *part.Node()
	merged.Entries = slices.Concat(merged.Entries, list.Only(f.Node().Entries, func(e yamltree.Entry) bool {
		key := e.Key.Text
		foreign := key == "color" && part.Kind == "network" && f.Kind != "network" // a chart's means nothing to a network
		return part.takes(key) && !part.Has(key) && !foreign && key != "parts"
	}))
	var p Figure
	merged.Decode("a part", &p)
	if part.Kind == "image" || p.readsFiles(n) {
		p.Fail("from", "a picture cannot be a part; give it a figure of its own")
	}
	p.Kind = part.Kind
	p.Where = f.Where.Override(part.Where)
	return &p.Plot
}

// check makes sure that a plot has the keys that its kind needs, and then checks it as one of that kind.
func (p *Plot) check(n *tidy.Notebook) {
	for key := range strings.FieldsSeq(needs[p.Kind]) {
		if len(p.Written(key)) == 0 {
			p.Fail(key, "a figure of the kind %s needs %s", p.Kind, key)
		}
	}
	if len(yamltree.Unique(p.Written("panels"))) > 2 {
		p.Fail("panels", "panels takes one or two names; use parts for more")
	}
	switch p.Kind {
	case "network":
		p.checkNetwork(n)
	case "image":
		n.FindSources(&p.Selection, p.At("from"), true)
		p.RequireKind("from", "file")
		p.checkJobs(&p.Selection)
	default:
		p.checkChart(n)
	}
}

// checkJobs checks a plot in which each panel shows a single job, as an image or a network does. A second selection
// is that of a network's partitions. It is joined to the first on the axes that they share.
func (p *Plot) checkJobs(selections ...*tidy.Selection) {
	named := p.Written("panels")
	for _, condition := range p.Where {
		named = append(named, condition.Key)
	}
	for _, name := range named {
		name.Among(list.AddNew(p.Axes(), selections[len(selections)-1].Axes()...), "these results have no axis")
	}
	filter, fixed := p.Where, p.Panels
	for _, s := range selections {
		s.Where = filter.Only(s.HasAxis)
		s.ApplyWhere()
		p.checkPanels(s.Combinations(p.Panels...))
		s.RefuseFreeAxis(p.At("from"), fixed, nil, "or add it to panels, since a panel shows one result")
		fixed = list.AddNew(fixed, p.Axes()...)
	}
}

func (p *Plot) checkPanels(panels int) {
	if panels > figure.MaxPanels {
		p.Fail("panels", "this makes %d panels, past the limit of %d; keep fewer with where, or split the figure",
			panels, figure.MaxPanels)
	}
}
