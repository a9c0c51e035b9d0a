package views

import (
	"encoding/csv"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/yamltree"
)

// A publication is a table's file of published values.
type publication struct {
	content  []byte
	measures []string
	within   perMeasure[float64]
	values   []publishedValue // those that pass the table's filter
}

// A publishedValue is one cell of a published table, and so a claim.
type publishedValue struct {
	key     []table.Level // one for each of the table's keys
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

// readPublication reads the table's file of published values. It stops at the first step that finds a
// mistake.
func (t *Table) readPublication(v *scope) *publication {
	before := v.Failures()
	content, path := v.ReadFile(t.At("published"))
	p := &publication{content: content}
	p.within = readPerMeasure[float64](v, t.Within.Node, stages.Field{Name: "within", Max: math.Inf(1)})
	records := parseCSV(v.Reader, path, string(content))
	if len(records) < 2 && v.Failures() == before {
		v.Fail(t.At("published"), "%s needs a header and at least one row", t.Published)
	}
	if v.Failures() > before {
		return nil
	}
	p.measures = t.readHeader(v, records[0])
	for _, measure := range p.measures {
		_, given := p.within.of(measure)
		if !given && v.Failures() == before {
			v.Fail(t.At("within"), "the published %s needs a tolerance; give it under within, which may be 0", measure)
		}
	}
	if v.Failures() > before {
		return nil
	}
	p.values = t.readValues(v, records, p.measures)
	for _, exception := range t.Exceptions {
		if v.Failures() == before {
			exception.apply(v, t.keys, p)
		}
	}
	return p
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

// readHeader returns the measures that are published.
func (t *Table) readHeader(v *scope, header []*yamltree.Node) []string {
	columns := texts(header)
	for _, key := range t.keys {
		if !slices.Contains(columns, key) {
			v.Fail(header[0], "this header needs a column %s, since the table is by %s",
				key, strings.Join(t.keys, ", "))
			return nil
		}
	}
	var measures []string
	for i, n := range header {
		switch {
		case slices.Index(columns, n.Text) < i:
			v.Fail(n, "there are two columns %s", n.Text)
		case slices.Contains(t.keys, n.Text):
		case t.Measures != nil && !slices.Contains(t.Measures, n.Text):
			v.Fail(n, "the table has no measure %q; %s", n.Text, spell.Hint(n.Text, t.Measures))
		default:
			measures = append(measures, v.measures(n)...)
		}
	}
	return measures
}

// readValues lists the published values in the rows that pass the table's filter.
func (t *Table) readValues(v *scope, records [][]*yamltree.Node, measures []string) []publishedValue {
	// A file may hold rows that this table's filter leaves out.
	unfiltered := *v
	unfiltered.points = v.pointsOf(&t.Selection, slices.Contains(t.keys, repeatAxis))
	levels := map[string][]table.Level{}
	for _, name := range t.keys {
		levels[name] = unfiltered.levels(name)
	}

	var values []publishedValue
	columns := texts(records[0])
	lineOf := map[string]int{}
	for _, record := range records[1:] {
		key := make([]table.Level, len(t.keys))
		for i, name := range t.keys {
			key[i] = v.findLevel(name, record[slices.Index(columns, name)], levels[name])
		}
		if line := lineOf[mapKey(key)]; line > 0 {
			v.Fail(record[0], "line %d gives this row too", line)
		}
		lineOf[mapKey(key)] = record[0].Line
		for _, measure := range measures {
			field := record[slices.Index(columns, measure)]
			value := table.NewLevel(field.Text)
			switch {
			case field.Text == "":
			case math.IsNaN(value.Number):
				v.Fail(field, "%s needs a number, or nothing if none was published, not %q", measure, field.Text)
			case t.Where.Admits(t.keys, key):
				values = append(values, publishedValue{key: key, measure: measure, value: value})
			}
		}
	}
	return values
}

// findLevel prefers the same text to the same number. levels is nil if the key is a column.
func (v *scope) findLevel(key string, field *yamltree.Node, levels []table.Level) table.Level {
	wanted := table.NewLevel(field.Text)
	if slices.ContainsFunc(levels, func(l table.Level) bool { return l.Text == wanted.Text }) {
		return wanted
	}
	if i := slices.IndexFunc(levels, wanted.Matches); i >= 0 {
		return levels[i]
	}
	if levels != nil && !v.Full() {
		where.Is(key, field).Check(v.Reader, levels)
	}
	return wanted
}

// mapKey joins some levels into one text, by which a map can find them.
func mapKey(levels []table.Level) string {
	var key strings.Builder
	for _, level := range levels {
		key.WriteString(level.Text)
		key.WriteByte(0)
	}
	return key.String()
}

// apply gives the exception's expectation to the values that it covers, and that have none yet.
func (e Exception) apply(v *scope, keys []string, p *publication) {
	before := v.Failures()
	e.check(v, keys, p.measures)
	covered := 0
	for i, value := range p.values {
		coversMeasure := e.Measure == nil || slices.Contains(e.Measure, value.measure)
		if value.Expect == nil && coversMeasure && e.Where.Admits(keys, value.key) {
			p.values[i].Expectation = e.Expectation
			covered++
		}
	}
	if covered == 0 && v.Failures() == before {
		v.Fail(e.Node(), "this exception covers no published value that an earlier one does not")
	}
}

func (e Exception) check(v *scope, keys, measures []string) {
	if e.Expect == nil {
		v.Fail(e.Node(), "an exception needs expect, the verdict to accept")
	}
	e.checkReason(v.Notebook, e.Located)
	for _, condition := range e.Where {
		name := condition.Name
		if !slices.Contains(keys, name) {
			v.Fail(condition.Written.Key, "the table is not by %q; %s", name, spell.Hint(name, keys))
		} else if v.selection.HasAxis(name) {
			condition.Check(v.Reader, v.levels(name))
		}
	}
	for _, n := range written(e.Located, "measure") {
		if !slices.Contains(measures, n.Text) {
			v.Fail(n, "no %q is published; %s", n.Text, spell.Hint(n.Text, measures))
		}
	}
}
