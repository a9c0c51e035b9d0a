package views

import (
	"context"
	"reflect"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views/words"
	"github.com/reweave/reweave/yamltree"
)

// A Table shows the mean of some measures at each combination of its keys, or else rows as they are.
type Table struct {
	Table string `required:"true" doc:"The table's id, which names its files."`
	Selection
	By         []string     `doc:"The axes or columns that make the rows. The default is every axis but repeat."`
	Measures   []string     `doc:"The columns to show. The default is all."`
	Across     string       `doc:"One of by, whose values are shown side by side."`
	Best       yamltree.Raw `doc:"Which value to show in bold along across, or else the last of by: max or min, or a mapping from measures to these."`
	Digits     yamltree.Raw `doc:"How many decimals to show: a number, or a mapping from measures to numbers."`
	Published  string       `doc:"A CSV file with the by columns and one column for each measure. Each of its values is a claim."`
	Within     yamltree.Raw `doc:"The tolerance of the published values: a number, or a mapping from measures to numbers."`
	DropNaN    bool         `name:"drop_nan" doc:"Judges published values without the results that give no number."`
	Exceptions []Exception  `doc:"The published values that are not expected to be reproduced."`
	Caption    string       `doc:"What the table shows, in Markdown."`
	Marks      *bool        `doc:"If false, the .tex file holds the measured values alone: no errors, bold type or published values."`

	keys        []string // By, or its default
	best        perMeasure[string]
	digits      perMeasure[int]
	publication *publication
}

// ID is the table's id.
func (t *Table) ID() string { return t.Table }

// BestOf is max or min, or empty if no value of the measure is in bold.
func (t *Table) BestOf(measure string) string {
	best, _ := t.best.of(measure)
	return best
}

// DigitsOf is how many decimals a measure is shown with, if the notebook says.
func (t *Table) DigitsOf(measure string) (int, bool) { return t.digits.of(measure) }

// Check implements [View].
func (t *Table) Check(n *Notebook) {
	before := n.Failures()
	v := n.open(&t.Selection, "table")
	if v == nil {
		return
	}
	t.keys = v.keys(written(t.Located, "by")...)
	if t.By == nil {
		t.keys = v.defaultKeys()
	}
	t.checkMeasures(v)
	if n.Failures() > before {
		return
	}
	v.refuseLooseAxis(t.At("by"), t.keys, "add it to by, ")
	if t.Across != "" && !slices.Contains(t.keys, t.Across) {
		n.Fail(t.At("across"), "across needs one of the names under by; %s", spell.Hint(t.Across, t.keys))
	}
	t.best = readPerMeasure[string](v, t.Best.Node, stages.Field{Name: "best", OneOf: []string{"max", "min"}})
	t.digits = readPerMeasure[int](v, t.Digits.Node, stages.Field{Name: "digits", Max: 15})
	if t.Published == "" {
		n.forbid(t.Located, "needs published, the file of values to compare with", "within", "drop_nan", "exceptions")
	} else if n.Failures() == before {
		t.publication = t.readPublication(v)
	}
}

// defaultKeys lists every axis that is not averaged. It includes the axis cell only where the others
// cannot tell the cells apart.
func (v *scope) defaultKeys() []string {
	keys := without(v.selection.axes, func(name string) bool {
		return name == cellAxis || slices.Contains(v.averaged(), name)
	})
	if v.looseAxis(keys, v.averaged()) != "" {
		return append([]string{cellAxis}, keys...)
	}
	return keys
}

func (t *Table) checkMeasures(v *scope) {
	measures := written(t.Located, "measures")
	t.Measures = texts(measures)
	for i, name := range measures {
		v.column(mention{at: name})
		// A result may have a column with the name of an axis.
		mayDiffer := t.HasAxis(name.Text) && (v.columns == nil || slices.Contains(v.columns, name.Text))
		if slices.Contains(t.keys, name.Text) && !mayDiffer || slices.Index(t.Measures, name.Text) < i {
			v.Fail(name, "the table already has a column %s", name.Text)
		}
	}
}

// perMeasure holds a setting by measure, and under "" one for all of them.
type perMeasure[T any] map[string]T

func (p perMeasure[T]) of(measure string) (T, bool) {
	value, ok := p[measure]
	if !ok {
		value, ok = p[""]
	}
	return value, ok
}

// readPerMeasure reads one value for all measures, or a mapping with one for each.
func readPerMeasure[T any](v *scope, n *yamltree.Node, field stages.Field) perMeasure[T] {
	values := perMeasure[T]{}
	field.Type = reflect.TypeFor[T]()
	read := func(measure string, n *yamltree.Node) {
		var value T
		v.DecodeValue(n, field, reflect.ValueOf(&value).Elem())
		values[measure] = value
	}
	switch {
	case n == nil:
	case n.Shape == yamltree.Mapping:
		for _, e := range n.Entries {
			v.measures(e.Key)
			read(e.Key.Text, e.Value)
		}
	default:
		read("", n)
	}
	return values
}

// A Summary is an evaluated table. Keys and the columns of its measures all have the same rows.
type Summary struct {
	Rows     int
	Keys     *data.Table
	Measures []Measure
	// Listed says that the rows are those of the results, which are all in Keys, and not means.
	Listed bool
	// Unavailable says of each row of means whether it lacks some data.
	Unavailable []bool

	Notes         []string
	Outcomes      []Outcome // of the published values
	PublishedFile []byte
}

// A Measure is one of the columns that a table summarises.
type Measure struct {
	Mean  data.Column // or, if the measure is text, the text that the rows share
	Error data.Column // the standard error of a mean
	// Published is each value as the paper spells it, and Verdicts the verdict on it. Both are nil if it has none.
	Published []table.Level
	Verdicts  []string
}

// Evaluate reads the table's results.
func (t *Table) Evaluate(ctx context.Context, run *Run) (*Summary, error) {
	selected, err := run.read(ctx, &t.Selection)
	if err != nil {
		return nil, err
	}
	if selected.ragged && t.By == nil && t.Average == nil && t.Across == "" && t.Published == "" {
		return &Summary{
			Rows:   len(selected.index),
			Keys:   t.list(selected),
			Listed: true,
			Notes:  selected.unavailable(),
		}, nil
	}
	g := selected.by(t.keys...)
	if t.publication != nil {
		return t.compare(run, g), nil
	}
	s := t.summarise(run, g)
	s.Notes = addNew(s.Notes, selected.unavailable()...)
	return s, nil
}

// list gives the rows as they are, after their axes.
func (t *Table) list(selected rows) *data.Table {
	names := slices.Clone(t.keys)
	if t.HasAxis(repeatAxis) {
		names = append(names, repeatAxis)
	}
	columns := t.Measures
	if columns == nil {
		columns = selected.plain
	}
	listed := new(data.Table)
	for _, name := range addNew(names, columns...) {
		listed.Add(*selected.key(name))
		if slices.Contains(columns, name) && selected.hides(name) {
			listed.Add(*selected.column(name))
		}
	}
	return table.Plain(listed)
}

// summarise takes the mean of each measure in each group.
func (t *Table) summarise(run *Run, g groups) *Summary {
	s := &Summary{Rows: g.len(), Keys: g.keys}
	for i := range g.len() {
		s.Unavailable = append(s.Unavailable, g.rows(i).unavailable() != nil)
	}
	var averaged averaging
	for _, name := range t.shownMeasures(g.all) {
		var m Measure
		if g.all.isText(name) {
			m.Mean = sharedText(g, name)
		} else {
			m.Mean, m.Error = averaged.means(g, name)
		}
		s.Measures = append(s.Measures, m)
	}
	s.Notes = addNew(nil, averaged.note(run.Labels.Names(t.Average), "± one standard error"))
	return s
}

// shownMeasures is Measures or else every column, but those that only repeat a key.
func (t *Table) shownMeasures(selected rows) []string {
	if t.Measures != nil {
		return t.Measures
	}
	names := slices.Clone(selected.plain)
	if t.publication != nil {
		names = addNew(names, t.publication.measures...)
	}
	return without(names, func(name string) bool { return slices.Contains(t.keys, name) && !selected.hides(name) })
}

// sharedText gives the text that each group's rows share or, if they differ, how many texts they have.
func sharedText(g groups, name string) data.Column {
	shared := data.Texts(name)
	for i := range g.len() {
		levels := table.Distinct(g.rows(i).column(name))
		text := ""
		if len(levels) == 1 {
			text = levels[0].Text
		} else if len(levels) > 1 {
			text = "(" + words.Count(len(levels), "value") + ")"
		}
		shared.Texts = append(shared.Texts, text)
	}
	return shared
}

// Tidy has the keys, each measure with MEASURE_se, and then any MEASURE_published and MEASURE_verdict.
func (s *Summary) Tidy() *data.Table {
	tidy := table.Plain(s.Keys)
	for _, m := range s.Measures {
		tidy.Add(m.Mean)
		if !m.Mean.IsText {
			tidy.Add(m.Error)
		}
	}
	for _, m := range s.Measures {
		if m.Published == nil {
			continue
		}
		published := data.Numbers(m.Mean.Name + "_published")
		for _, value := range m.Published {
			published.Numbers = append(published.Numbers, value.Number)
		}
		tidy.Add(published, data.Texts(m.Mean.Name+"_verdict", m.Verdicts...))
	}
	return tidy
}
