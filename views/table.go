package views

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/claims"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/words"
	"github.com/reweave/reweave/yamltree"
)

// A Table shows the mean of some measures at each combination of its keys, or else rows as they are.
type Table struct {
	Table string `required:"true" doc:"The table's id, which names its files."`
	tidy.Selection
	By       []string                `doc:"The axes or columns that make the rows. The default is every axis but repeat."`
	Measures []string                `doc:"The columns to show. The default is all."`
	Across   string                  `doc:"One of by, whose values are shown side by side."`
	Best     tidy.PerMeasure[string] `oneof:"max,min" doc:"Which value to show in bold along across, or else the last of by: max or min, or a mapping from measures to these."`
	Digits   tidy.PerMeasure[int]    `min:"0" max:"15" doc:"How many decimals to show: a number, or a mapping from measures to numbers."`
	Lists    []string                `doc:"Columns whose texts are lists, with a semicolon and a space between items. The table shows five items, and the page searches and unfolds them all."`
	claims.Publication
	Caption string `doc:"What the table shows, in Markdown."`
	Marks   *bool  `doc:"If false, the .tex file holds the measured values alone: no errors, bold type or published values."`

	keys []string // By, or its default
}

// ID is the table's id.
func (t *Table) ID() string { return t.Table }

// Noun implements [tidy.Exhibit].
func (*Table) Noun() string { return "Table" }

// Check implements [tidy.View].
func (t *Table) Check(n *tidy.Notebook) {
	n.Select(&t.Selection)
	t.keys = t.RequireKeys("by")
	if !t.Has("by") {
		t.keys = t.DefaultKeys()
	}
	t.Require(tidy.AsKey, t.Written("lists")...)
	t.Require(tidy.AsColumn, t.Written("measures")...)
	t.Measures = yamltree.Unique(t.Written("measures"))
	for _, name := range t.Written("measures") {
		// A result may have a column with the name of an axis.
		if slices.Contains(t.keys, name.Text) && !t.HasAxis(name.Text) {
			name.Fail("the table already has a column %s", name.Text)
		}
	}
	t.RefuseAveraging(t.At("by"), t.keys, "add it to by, ")
	for _, name := range t.Written("across") {
		name.Among(t.keys, "across needs one of the names under by, not")
	}
	for _, perMeasure := range t.Written("best", "digits", "within") {
		for _, e := range perMeasure.Entries {
			t.Require(tidy.AsMeasure, e.Key)
		}
	}
	t.ReadPublished(n, &t.Selection, t.Table, t.keys, t.Measures)
}

// A Summary is an evaluated table. Its Keys and the columns of its measures all have the same rows.
type Summary struct {
	claims.Comparison
	Measures []Measure
	// Listed says that the rows are those of the results, which are all in Keys, and not means.
	Listed bool
	// Why has a value in each row of means that lacks some data.
	Why data.Column
	// KeyNames names the columns by which a row can be found again in another run.
	KeyNames []string
	Notes    []string
}

// A Measure is one of the columns that a table summarises.
type Measure struct {
	Mean  data.Column // or, if the measure is text, the text that the rows share
	Error data.Column // the standard error of a mean
	// Judged has the outcome for each row that has a published value. It is nil if the measure has none.
	Judged map[int32]claims.Outcome
}

// Evaluate reads the table's results.
func (t *Table) Evaluate(ctx context.Context, run *tidy.Run) (s *Summary, err error) {
	defer yamltree.Catch(&err)
	selected := run.Read(ctx, &t.Selection)
	switch {
	case t.Published != "":
		return t.summarise(run, selected, selected.Cases(t.keys...), t.Rule(run.Labels)), nil
	case selected.Irregular && !t.Has("by") && t.Average == nil && t.Across == "":
		return t.list(selected), nil
	}
	return t.summarise(run, selected, selected.By(t.keys...), selected.Notes()...), nil
}

// list gives the rows as they are, after their axes.
func (t *Table) list(selected tidy.Rows) *Summary {
	s := &Summary{Listed: true, KeyNames: list.AddNew(t.keys, words.If(t.HasAxis(tidy.Repeat), tidy.Repeat))}
	shown, gaps := selected.Shown()
	s.Keys = shown.Select(s.KeyNames...)
	s.Keys.Add(list.Map(t.shownMeasures(shown, s.KeyNames), shown.Measure)...)
	s.Keys = table.Plain(s.Keys)
	s.Notes = list.AddNew(selected.Notes(),
		words.If(gaps > 0, "This leaves out "+words.Count(gaps, "row")+" whose values are missing."))
	return s
}

// summarise takes the mean of each measure in the groups that make the table's rows.
func (t *Table) summarise(run *tidy.Run, selected tidy.Rows, g tidy.Groups, notes ...string) *Summary {
	s := &Summary{Comparison: t.Compare(run, g), KeyNames: t.keys}
	s.Why = new(g.Why()).Pick(s.Groups)
	names := t.shownMeasures(selected, t.keys)
	columns, note := means(g, list.Without(names, selected.IsText), run.Names(t.Average), "± one standard error")
	for _, name := range names {
		m := Measure{Judged: s.Judged[name]}
		if selected.IsText(name) {
			m.Mean = new(g.SharedText(name)).Pick(s.Groups)
		} else {
			m.Mean, m.Error, columns = columns[0].Pick(s.Groups), columns[1].Pick(s.Groups), columns[2:]
		}
		s.Measures = append(s.Measures, m)
	}
	s.Notes = append(list.AddNew(nil, note), notes...)
	return s
}

// shownMeasures is Measures, if the notebook gives it. Otherwise it is every column that is not the same as a key.
func (t *Table) shownMeasures(selected tidy.Rows, keys []string) []string {
	if t.Measures != nil {
		return t.Measures
	}
	_, published := t.File()
	repeatsKey := func(name string) bool { return slices.Contains(keys, name) && !selected.Differs(name) }
	return list.Without(list.AddNew(selected.DefaultColumns, published...), repeatsKey)
}

// Tidy has the keys, each measure with MEASURE_se, and then any MEASURE_published and MEASURE_verdict.
func (s *Summary) Tidy() *data.Table {
	var measured, published []data.Column
	for _, m := range s.Measures {
		measured = append(measured, m.Mean)
		if !m.Mean.IsText {
			measured = append(measured, m.Error)
		}
		if m.Judged != nil {
			values, verdicts := data.Numbers(m.Mean.Name+"_published"), data.Texts(m.Mean.Name+"_verdict")
			for row := range int32(len(s.Groups)) {
				values.Numbers = append(values.Numbers, *cmp.Or(m.Judged[row].Published, new(math.NaN())))
				verdicts.Texts = append(verdicts.Texts, m.Judged[row].Verdict)
			}
			published = append(published, values, verdicts)
		}
	}
	all := table.Plain(s.Keys)
	all.Add(append(measured, published...)...)
	return all
}
