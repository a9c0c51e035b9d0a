package views

import (
	"context"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views/claims"
	"github.com/reweave/reweave/views/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/words"
	"github.com/reweave/reweave/yamltree"
)

// A Table shows the mean of some measures at each combination of its keys, or else rows as they are.
type Table struct {
	Table string `required:"true" doc:"The table's id, which names its files."`
	tidy.Selection
	By       []string     `doc:"The axes or columns that make the rows. The default is every axis but repeat."`
	Measures []string     `doc:"The columns to show. The default is all."`
	Across   string       `doc:"One of by, whose values are shown side by side."`
	Best     yamltree.Raw `doc:"Which value to show in bold along across, or else the last of by: max or min, or a mapping from measures to these."`
	Digits   yamltree.Raw `doc:"How many decimals to show: a number, or a mapping from measures to numbers."`
	Lists    []string     `doc:"Columns whose texts are lists, with a semicolon and a space between items. The table shows five items, and the page searches and unfolds them all."`
	claims.Publication
	Caption string `doc:"What the table shows, in Markdown."`
	Marks   *bool  `doc:"If false, the .tex file holds the measured values alone: no errors, bold type or published values."`

	keys   []string // By, or its default
	best   tidy.PerMeasure[string]
	digits tidy.PerMeasure[int]
}

// ID is the table's id.
func (t *Table) ID() string { return t.Table }

// Noun implements [tidy.Exhibit].
func (*Table) Noun() string { return "Table" }

// BestOf is max or min, or empty if no value of the measure is in bold.
func (t *Table) BestOf(measure string) string {
	best, _ := t.best.Of(measure)
	return best
}

// DigitsOf is how many decimals a measure is shown with, if the notebook says.
func (t *Table) DigitsOf(measure string) (int, bool) { return t.digits.Of(measure) }

// Check implements [tidy.View].
func (t *Table) Check(n *tidy.Notebook) {
	before := n.Failures()
	v := n.Open(&t.Selection, "table")
	if v == nil {
		return
	}
	t.keys = v.Keys(t.Written("by")...)
	if t.By == nil {
		t.keys = v.DefaultKeys()
	}
	measures := t.Written("measures")
	t.Measures = v.Columns(measures...)
	v.Columns(t.Written("lists")...)
	for i, name := range measures {
		// A result may have a column with the name of an axis.
		isKey := slices.Contains(t.keys, name.Text) && !t.HasAxis(name.Text)
		if isKey || slices.Index(t.Measures, name.Text) < i {
			n.Fail(name, "the table already has a column %s", name.Text)
		}
	}
	if n.Failures() > before {
		return
	}
	v.RefuseLooseAxis(t.At("by"), t.keys, "add it to by, ")
	if t.Across != "" && !slices.Contains(t.keys, t.Across) {
		n.Fail(t.At("across"), "across needs one of the names under by; %s", spell.Hint(t.Across, t.keys))
	}
	t.best = tidy.ReadPerMeasure[string](v, t.Best.Node, stages.Field{Name: "best", OneOf: []string{"max", "min"}})
	t.digits = tidy.ReadPerMeasure[int](v, t.Digits.Node, stages.Field{Name: "digits", Max: 15})
	if n.Failures() == before {
		t.ReadPublished(v, t.keys, t.Measures)
	}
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
	// KeyNames names the columns by which a row can be found again in another run.
	KeyNames []string

	Notes         []string
	Outcomes      []claims.Outcome // of the published values
	PublishedFile []byte
}

// A Measure is one of the columns that a table summarises.
type Measure struct {
	Mean  data.Column // or, if the measure is text, the text that the rows share
	Error data.Column // the standard error of a mean
	// Published is each value as the paper spells it, and Judged the outcome for it. Both are nil if it has none.
	Published []table.Level
	Judged    []claims.Outcome
}

// Evaluate reads the table's results.
func (t *Table) Evaluate(ctx context.Context, run *tidy.Run) (*Summary, error) {
	selected, err := run.Read(ctx, &t.Selection)
	switch {
	case err != nil:
		return nil, err
	case t.Published != "":
		g := selected.Cases(t.keys...)
		return t.summarise(run, selected, g, t.Compare(run, t.Table, g)), nil
	case selected.Ragged && t.By == nil && t.Average == nil && t.Across == "":
		return t.list(selected), nil
	}
	g := selected.By(t.keys...)
	rows := claims.Comparison{Keys: g.Keys(), Groups: table.Range(0, g.Len()), Notes: selected.Notes()}
	return t.summarise(run, selected, g, rows), nil
}

// list gives the rows as they are, after their axes.
func (t *Table) list(selected tidy.Rows) *Summary {
	keys := list.AddNew(slices.Clone(t.keys), words.If(t.HasAxis(tidy.Repeat), tidy.Repeat))
	shown := selected.Shown()
	var columns []data.Column
	for _, name := range t.shownMeasures(shown, keys) {
		columns = append(columns, *shown.Measure(name))
	}
	listed := shown.Select(keys...)
	listed.Add(columns...)
	gaps := selected.CountGaps()
	note := words.If(gaps > 0, "This leaves out "+words.Count(gaps, "row")+" whose values are missing.")
	return &Summary{Rows: shown.Len(), Keys: table.Plain(listed), KeyNames: keys, Listed: true, Notes: list.AddNew(selected.Notes(), note)}
}

// summarise takes the mean of each measure in the groups that make the table's rows.
func (t *Table) summarise(run *tidy.Run, selected tidy.Rows, g tidy.Groups, rows claims.Comparison) *Summary {
	s := &Summary{
		Rows: len(rows.Groups), Keys: rows.Keys, KeyNames: t.keys, Outcomes: rows.Outcomes, PublishedFile: rows.File,
	}
	why := new(g.Why()).Pick(rows.Groups)
	for row := range s.Rows {
		s.Unavailable = append(s.Unavailable, !why.Missing(row))
	}
	var averaged averaging
	for _, name := range t.shownMeasures(selected, t.keys) {
		m := Measure{Published: rows.Published[name], Judged: rows.Judged[name]}
		if selected.IsText(name) {
			m.Mean = new(g.SharedText(name)).Pick(rows.Groups)
		} else {
			mean, standardError := averaged.means(g, name)
			m.Mean, m.Error = mean.Pick(rows.Groups), standardError.Pick(rows.Groups)
		}
		s.Measures = append(s.Measures, m)
	}
	s.Notes = list.AddNew(nil, averaged.note(run.Labels.Names(t.Average), "± one standard error"))
	s.Notes = append(s.Notes, rows.Notes...)
	return s
}

// shownMeasures is Measures or else every column, but those that only repeat a key.
func (t *Table) shownMeasures(selected tidy.Rows, keys []string) []string {
	if t.Measures != nil {
		return t.Measures
	}
	names := list.AddNew(slices.Clip(selected.Plain), t.PublishedMeasures()...)
	return list.Without(names, func(name string) bool { return slices.Contains(keys, name) && !selected.Differs(name) })
}

// Tidy has the keys, each measure with MEASURE_se, and then any MEASURE_published and MEASURE_verdict.
func (s *Summary) Tidy() *data.Table {
	var measured, published []data.Column
	for _, m := range s.Measures {
		measured = append(measured, m.Mean)
		if !m.Mean.IsText {
			measured = append(measured, m.Error)
		}
		if m.Published != nil {
			values := data.Numbers(m.Mean.Name + "_published")
			verdicts := data.Texts(m.Mean.Name + "_verdict")
			for row, value := range m.Published {
				values.Numbers = append(values.Numbers, value.Number)
				verdicts.Texts = append(verdicts.Texts, m.Judged[row].Verdict)
			}
			published = append(published, values, verdicts)
		}
	}
	all := table.Plain(s.Keys)
	all.Add(append(measured, published...)...)
	return all
}
