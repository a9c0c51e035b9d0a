package claims

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/yamltree"
)

// A Publication holds the keys by which a table is compared with a file of published values.
type Publication struct {
	Published  string                   `doc:"A CSV file with the by columns and one column for each measure. Each of its values is a claim."`
	Within     tidy.PerMeasure[float64] `min:"0" doc:"The tolerance of the published values: a number, or a mapping from measures to numbers."`
	DropNaN    bool                     `name:"drop_nan" doc:"Judges published values without the results that give no number."`
	Exceptions []Exception              `doc:"The published values that are not expected to be reproduced."`

	content  []byte
	measures []string
	keys     *data.Table         // for each row of the file, its position as tidy.Job and then the table's keys
	values   [][]*publishedValue // for each row of the file; none if the table's filter leaves it out
}

// A publishedValue is one cell of a published table: the claim that our mean equals it.
type publishedValue struct {
	Claim
	printed string
}

// An Exception gives the expected verdict of some published values.
type Exception struct {
	Where   where.Filter `doc:"The rows that it covers. The default is all."`
	Measure []string     `doc:"The measures that it covers. The default is all."`
	Expectation
	yamltree.Located
}

// File gives the content of the file of published values, and the measures that it has.
func (p *Publication) File() (content []byte, measures []string) { return p.content, p.measures }

// ReadPublished reads the file of the table with that id. The table has these keys and, unless
// they are nil, only these measures.
func (p *Publication) ReadPublished(n *tidy.Notebook, s *tidy.Selection, id string, keys, measures []string) {
	if p.Published == "" {
		s.Forbid("needs published, the file of values to compare with", "within", "drop_nan", "exceptions")
		return
	}
	path, content := n.ReadFile(s.At("published"))
	p.content = content
	records := parseCSV(path, string(content))
	if len(records) < 2 {
		s.Fail("published", "%s needs a header and at least one row", p.Published)
	}
	header, records := records[0], records[1:]
	p.readKeys(n, s, header, records, keys)
	p.values = make([][]*publishedValue, len(records))
	for column, name := range header {
		if slices.Contains(keys, name.Text) {
			continue
		}
		if measures != nil {
			name.Among(measures, "the table has no measure")
		}
		s.Require(tidy.AsMeasure, name)
		p.measures = append(p.measures, name.Text)
		within, given := p.Within.Of(name.Text)
		if !given {
			s.Fail("within", "the published %s needs a tolerance; give it under within, which may be 0", name.Text)
		}
		for _, row := range p.rows(s.Where.Only(p.hasKey)) {
			field := records[row][column]
			if value := table.NewLevel(field.Text); !value.IsText() {
				claim := Claim{Claim: id, Measure: name.Text, Equals: &value.Number, Within: within}
				p.values[row] = append(p.values[row], &publishedValue{claim, field.Text})
			} else if field.Text != "" {
				field.Fail("%s needs a number, or nothing if none was published, not %q", name.Text, field.Text)
			}
		}
	}
	for _, exception := range p.Exceptions {
		p.except(s, exception)
	}
}

func (p *Publication) hasKey(name string) bool { return p.keys.Column(name) != nil }

// rows lists the rows of the file that pass a filter on its keys.
func (p *Publication) rows(filter where.Filter) []int32 {
	return table.AsInts(filter.Apply(p.keys).Column(tidy.Job))
}

// parseCSV gives each field as a node, so that a mistake in it has a place.
func parseCSV(path, text string) [][]*yamltree.Node {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	file := &yamltree.File{Path: path, Lines: strings.Split(text, "\n")}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comment = '#'
	reader.TrimLeadingSpace = true
	var records [][]*yamltree.Node
	for {
		fields, err := reader.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			(&yamltree.Node{File: file, Line: bad.StartLine, Column: 1}).Blame(bad.Err)
		}
		if errors.Is(err, io.EOF) {
			return records
		}
		record := make([]*yamltree.Node, len(fields))
		for i, field := range fields {
			line, offset := reader.FieldPos(i)
			column := utf8.RuneCountInString(file.Lines[line-1][:offset-1]) + 1
			record[i] = &yamltree.Node{Text: strings.TrimSpace(field), File: file, Line: line, Column: column}
		}
		records = append(records, record)
	}
}

// readKeys reads the keys of all the rows, and spells them as the axes do.
func (p *Publication) readKeys(
	n *tidy.Notebook, s *tidy.Selection, header []*yamltree.Node, records [][]*yamltree.Node, keys []string,
) {
	// A file may hold rows that this table's filter leaves out.
	var unfiltered tidy.Selection
	n.FindSources(&unfiltered, s.At("from"), slices.Contains(keys, tidy.Repeat))
	columns := yamltree.Unique(header)
	p.keys = table.New(table.Ints(tidy.Job, table.Range(0, len(records))))
	for _, key := range keys {
		column := slices.Index(columns, key)
		if column < 0 {
			header[0].Fail("this header needs a column %s, since the table is by %s", key, strings.Join(keys, ", "))
		}
		levels := unfiltered.Levels(key)
		p.keys.Add(table.Axis(key, list.Map(records, func(record []*yamltree.Node) string {
			if levels == nil {
				return record[column].Text
			}
			return where.Find(key, record[column], levels)
		}), nil))
	}
	for _, rows := range table.GroupBy(p.keys, keys...).All() {
		if len(rows) > 1 {
			records[rows[1]][0].Fail("line %d gives this row too", records[rows[0]][0].Line)
		}
	}
}

// except gives an exception's expectation to the values that it covers, and that have none yet.
func (p *Publication) except(s *tidy.Selection, e Exception) {
	if e.Expect == nil {
		e.Node().Fail("an exception needs expect, the verdict to accept")
	}
	e.checkReason(e.Located)
	for _, condition := range e.Where {
		condition.Key.Among(p.keys.Names()[1:], "the table is not by")
		if s.HasAxis(condition.Name) {
			condition.Check(s.Jobs().Column(condition.Name))
		}
	}
	for _, name := range e.Written("measure") {
		name.Among(p.measures, "nothing is published of")
	}
	covers := false
	for _, row := range p.rows(e.Where) {
		for _, value := range p.values[row] {
			if value.Expect == nil && (e.Measure == nil || slices.Contains(e.Measure, value.Measure)) {
				value.Expectation = e.Expectation
				covers = true
			}
		}
	}
	if !covers {
		e.Node().Fail("this exception covers no published value that an earlier one does not")
	}
}
