package claims

import (
	"encoding/csv"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/yamltree"
)

// A Publication holds the keys by which a table is compared with a file of published values.
type Publication struct {
	Published  string       `doc:"A CSV file with the by columns and one column for each measure. Each of its values is a claim."`
	Within     yamltree.Raw `doc:"The tolerance of the published values: a number, or a mapping from measures to numbers."`
	DropNaN    bool         `name:"drop_nan" doc:"Judges published values without the results that give no number."`
	Exceptions []Exception  `doc:"The published values that are not expected to be reproduced."`

	content  []byte
	measures []string
	within   tidy.PerMeasure[float64]
	keys     *data.Table      // a row for each of the file's, with the table's keys
	values   []publishedValue // those that pass the table's filter
}

// A publishedValue is one cell of a published table, and so a claim.
type publishedValue struct {
	row     int32
	measure string
	value   table.Level
	Expectation
}

// An Exception gives the expected verdict of some published values.
type Exception struct {
	Where   where.Filter `doc:"The rows that it covers. The default is all."`
	Measure []string     `doc:"The measures that it covers. The default is all."`
	Expectation
	yamltree.Located
}

// PublishedMeasures names the measures that have published values.
func (p *Publication) PublishedMeasures() []string { return p.measures }

// ReadPublished reads the file of a table that has these keys and, unless they are nil, only these measures.
// It stops at the first step that finds a mistake.
func (p *Publication) ReadPublished(v *tidy.Scope, keys, measures []string) {
	if p.Published == "" {
		v.Forbid(v.Selection, "needs published, the file of values to compare with", "within", "drop_nan", "exceptions")
		return
	}
	before := v.Failures()
	sound := func() bool { return v.Failures() == before }
	var path string
	p.content, path = v.ReadFile(v.At("published"))
	p.within = tidy.ReadPerMeasure[float64](v, p.Within.Node, stages.Field{Name: "within", Max: math.Inf(1)})
	records := parseCSV(v.Reader, path, string(p.content))
	if sound() && len(records) < 2 {
		v.Fail(v.At("published"), "%s needs a header and at least one row", p.Published)
	}
	if sound() {
		p.readHeader(v, records[0], keys, measures)
	}
	for _, measure := range p.measures {
		if _, given := p.within.Of(measure); sound() && !given {
			v.Fail(v.At("within"), "the published %s needs a tolerance; give it under within, which may be 0", measure)
		}
	}
	if sound() {
		p.readValues(v, records, keys)
	}
	for _, exception := range p.Exceptions {
		if sound() {
			p.except(v, exception)
		}
	}
}

// parseCSV gives each field as a node, so that a mistake in it has a place.
func parseCSV(r *yamltree.Reader, path, text string) [][]*yamltree.Node {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	file := &yamltree.File{Path: path, Lines: strings.Split(text, "\n")}
	nodeAt := func(line, offset int, text string) *yamltree.Node {
		n := &yamltree.Node{Shape: yamltree.Scalar, Text: text, File: file, Line: line}
		whole := file.Lines[line-1]
		n.Column = utf8.RuneCountInString(whole[:min(offset-1, len(whole))]) + 1
		n.Width = utf8.RuneCountInString(text)
		return n
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comment = '#'
	reader.TrimLeadingSpace = true
	var records [][]*yamltree.Node
	for {
		fields, err := reader.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			r.Fail(nodeAt(bad.StartLine, 1, ""), "%v", bad.Err)
			continue
		}
		if errors.Is(err, io.EOF) {
			return records
		}
		record := make([]*yamltree.Node, len(fields))
		for i, field := range fields {
			line, offset := reader.FieldPos(i)
			record[i] = nodeAt(line, offset, strings.TrimSpace(field))
		}
		records = append(records, record)
	}
}

// readHeader finds the measures that are published.
func (p *Publication) readHeader(v *tidy.Scope, header []*yamltree.Node, keys, measures []string) {
	columns := tidy.Texts(header)
	for _, key := range keys {
		if !slices.Contains(columns, key) {
			v.Fail(header[0], "this header needs a column %s, since the table is by %s", key, strings.Join(keys, ", "))
			return
		}
	}
	for i, n := range header {
		switch {
		case slices.Index(columns, n.Text) < i:
			v.Fail(n, "there are two columns %s", n.Text)
		case slices.Contains(keys, n.Text):
		case measures != nil && !slices.Contains(measures, n.Text):
			v.Fail(n, "the table has no measure %q; %s", n.Text, spell.Hint(n.Text, measures))
		default:
			p.measures = append(p.measures, v.Measures(n)...)
		}
	}
}

// readValues reads the keys of all rows, and the values in those that pass the table's filter.
func (p *Publication) readValues(v *tidy.Scope, records [][]*yamltree.Node, keys []string) {
	header, records := tidy.Texts(records[0]), records[1:]
	// A file may hold rows that this table's filter leaves out.
	unfiltered := v.Scope(v.Selection, v.Written("from"), slices.Contains(keys, tidy.Repeat))
	p.keys = table.New(data.Numbers(tidy.Job, make([]float64, len(records))...)) // so that it has rows without keys
	for _, name := range keys {
		levels := unfiltered.Levels(name)
		var texts []string
		for _, record := range records {
			texts = append(texts, findLevel(v, name, record[slices.Index(header, name)], levels))
		}
		p.keys.Add(table.Axis(name, texts, nil))
	}
	groups := table.GroupBy(p.keys, keys...)
	for row, record := range records {
		if first := groups.Rows(int(groups.Of[row]))[0]; int(first) < row {
			v.Fail(record[0], "line %d gives this row too", records[first][0].Line)
		}
	}
	for _, row := range v.Where.Only(func(name string) bool { return slices.Contains(keys, name) }).Rows(p.keys) {
		for _, measure := range p.measures {
			field := records[row][slices.Index(header, measure)]
			if value := table.NewLevel(field.Text); !math.IsNaN(value.Number) {
				p.values = append(p.values, publishedValue{row: row, measure: measure, value: value})
			} else if field.Text != "" {
				v.Fail(field, "%s needs a number, or nothing if none was published, not %q", measure, field.Text)
			}
		}
	}
}

// findLevel spells a field as the axis does. It prefers the same text to the same number.
// levels is nil if the key is a column.
func findLevel(v *tidy.Scope, key string, field *yamltree.Node, levels []table.Level) string {
	wanted := table.NewLevel(field.Text)
	if levels == nil || slices.ContainsFunc(levels, func(l table.Level) bool { return l.Text == wanted.Text }) {
		return wanted.Text
	}
	if i := slices.IndexFunc(levels, wanted.Matches); i >= 0 {
		return levels[i].Text
	}
	if !v.Full() {
		where.Is(key, field).Check(v.Reader, levels)
	}
	return wanted.Text
}

// except gives an exception's expectation to the values that it covers, and that have none yet.
func (p *Publication) except(v *tidy.Scope, e Exception) {
	before := v.Failures()
	if e.Expect == nil {
		v.Fail(e.Node(), "an exception needs expect, the verdict to accept")
	}
	e.checkReason(v.Notebook, e.Located)
	for _, condition := range e.Where {
		name := condition.Name
		if p.keys.Column(name) == nil {
			v.Fail(condition.Written.Key, "the table is not by %q; %s", name, spell.Hint(name, p.keys.Names()[1:]))
		} else if v.HasAxis(name) {
			condition.Check(v.Reader, v.Levels(name))
		}
	}
	for i, name := range e.Measure {
		if !slices.Contains(p.measures, name) {
			v.Fail(e.Item("measure", i), "no %q is published; %s", name, spell.Hint(name, p.measures))
		}
	}
	if v.Failures() > before {
		return
	}
	rows := e.Where.Rows(p.keys)
	covers := false
	for i, value := range p.values {
		_, inRow := slices.BinarySearch(rows, value.row)
		if value.Expect == nil && inRow && (e.Measure == nil || slices.Contains(e.Measure, value.measure)) {
			p.values[i].Expectation = e.Expectation
			covers = true
		}
	}
	if !covers {
		v.Fail(e.Node(), "this exception covers no published value that an earlier one does not")
	}
}
