package formats

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
)

// dl is the state of reading a UCINET DL file.
type dl struct {
	*reader
	g        graph
	layout   string // fullmatrix, upperhalf, lowerhalf, edgelist or nodelist
	twoMode  bool
	hollow   bool // whether the diagonal is absent
	matrices int
	sides    [2]dlSide // rows and columns

	header   []string  // the words of the header that are not labels
	labelled []*dlSide // what the labels being read are for
	inLabels bool
	inData   bool
	words    []string

	matrix, row, column int // the next cell
	headings            []int32
	rowNode             int32
	named               bool // whether the current row's label has been read
}

type dlSide struct {
	size     int
	labels   []string
	embedded bool
	ids      *idSet
}

var dlSection = regexp.MustCompile(`(?i)(?:^|[\s,])(?:((?:row|col(?:umn)?|level|matrix)\s+)?(labels)(\s+embedded\s*:?|\s*:)|data\s*(?::|$))`)

func (r *reader) dl() (data.Value, error) {
	r.summary.Format = "UCINET DL"
	d := &dl{reader: r, matrices: 1, layout: "fullmatrix"}
	if err := r.eachRawLine(d.line); err != nil {
		return nil, err
	}
	isMatrix := !strings.HasSuffix(d.layout, "list")
	switch {
	case !d.inData:
		return nil, errors.New("there is no DATA: section")
	case isMatrix && d.matrix < d.matrices:
		return nil, d.errorAt(len(d.text), "the data ends in row %d of matrix %d", d.row+1, d.matrix+1)
	case d.matrices > 1:
		r.summary.notef("merged %d matrices", d.matrices)
	}
	if d.g.nodes = d.sides[0].nodes(); d.twoMode || r.kind == data.KindTwoMode && d.layout == "fullmatrix" {
		d.g.second = new(d.sides[1].nodes())
	}
	d.g.matrix = d.layout == "fullmatrix" || !isMatrix
	return r.value(&d.g)
}

func (s *dlSide) nodes() data.Nodes {
	nodes := serial(s.size)
	if s.labels == nil || s.embedded {
		s.labels = s.ids.nodes().IDs
	}
	if len(s.labels) > 0 {
		nodes.Labels = append(slices.Clone(s.labels), make([]string, s.size-len(s.labels))...)
	}
	return named(nodes)
}

func (d *dl) line(line string) error {
	for !d.inData {
		m := dlSection.FindStringSubmatchIndex(line)
		if m == nil {
			d.headerText(line)
			return nil
		}
		d.headerText(line[:m[0]])
		keyword := strings.ToLower(strings.TrimLeft(line[m[0]:m[1]], " \t,"))
		line = line[m[1]:]
		if strings.HasPrefix(keyword, "data") {
			if err := d.startData(); err != nil {
				return err
			}
			break
		}
		d.labelled = map[string][]*dlSide{"lab": {&d.sides[0], &d.sides[1]}, "row": {&d.sides[0]}, "col": {&d.sides[1]}}[keyword[:3]]
		d.inLabels = !strings.Contains(keyword, "embedded")
		for _, side := range d.labelled {
			side.embedded = side.embedded || !d.inLabels
		}
	}
	words := splitWords(&d.words, line, " \t,")
	switch {
	case len(words) == 0 || words[0] == "!": // which parts the relations of a list
		return nil
	case strings.HasSuffix(d.layout, "list"):
		return d.list(words)
	}
	for _, word := range words {
		if err := d.cell(word); err != nil {
			return err
		}
	}
	return nil
}

func (d *dl) headerText(text string) {
	if !d.inLabels || strings.Contains(text, "=") && !strings.Contains(text, `"`) {
		d.header = append(d.header, splitWords(&d.words, strings.ToLower(text), " \t,=")...)
		return
	}
	for _, side := range d.labelled {
		side.labels = append(side.labels, splitWords(&d.words, strings.Clone(text), " \t,")...)
	}
}

var dlLayouts = map[string]string{
	"fullmatrix": "fullmatrix", "fm": "fullmatrix", "upperhalf": "upperhalf", "uh": "upperhalf", "lowerhalf": "lowerhalf", "lh": "lowerhalf",
	"edgelist": "edgelist", "el": "edgelist", "nodelist": "nodelist", "nl": "nodelist",
}

func (d *dl) startData() (err error) {
	rows, columns := &d.sides[0], &d.sides[1]
	for i, value := range d.header[min(1, len(d.header)):] {
		switch d.header[i] {
		case "n":
			rows.size, err = declaredNodes(value)
			columns.size = rows.size
		case "nr":
			rows.size, err = declaredNodes(value)
		case "nc":
			columns.size, err = declaredNodes(value)
			d.twoMode = true
		case "nm":
			d.matrices, err = declaredNodes(value)
		case "diagonal":
			d.hollow = value == "absent" || value == "no"
		case "format":
			if d.layout = dlLayouts[strings.TrimRight(value, "12")]; d.layout == "" {
				err = fmt.Errorf("the DL format %s is not supported; save it as fullmatrix or edgelist1", quote(value))
			}
			d.twoMode = d.twoMode || strings.HasSuffix(value, "2")
		}
		if err != nil {
			return err
		}
	}
	if d.twoMode && (d.hollow || strings.HasSuffix(d.layout, "half")) {
		return errors.New("a two-mode matrix has no diagonal and no halves")
	}
	rows.ids, columns.ids = new(idSet), new(idSet)
	if !d.twoMode {
		columns.ids = rows.ids
		if rows.labels == nil {
			rows.labels = columns.labels
		}
	}
	for _, side := range []*dlSide{rows, columns} {
		if side.size == 0 || len(side.labels) > side.size {
			return fmt.Errorf("the header declares %s (with N, or NR and NC) and has %s; quote any label with a space",
				count(side.size, "node"), count(len(side.labels), "label"))
		}
		for _, label := range side.labels {
			side.ids.number(label)
		}
	}
	d.inData, d.column = true, d.span(0)[0]
	return nil
}

// node finds a node by its label, if labels are embedded, and otherwise by its number.
func (s *dlSide) node(word string) (int32, error) {
	if !s.embedded {
		return index(word, s.size)
	}
	i := s.ids.number(word)
	if int(i) >= s.size {
		return 0, fmt.Errorf("%s is one node more than the %d that the header declares", quote(word), s.size)
	}
	return i, nil
}

func (d *dl) list(words []string) error {
	from, err := d.sides[0].node(words[0])
	targets, weight := words[1:], 1.0
	if d.layout == "edgelist" && len(words) > 2 && err == nil {
		targets = words[1:2]
		weight, err = d.weight(&d.g, words[2])
	}
	for _, word := range targets {
		to, toErr := d.sides[1].node(word)
		err = cmp.Or(err, toErr)
		d.g.add(from, to, weight, true)
	}
	return err
}

// span gives the columns, from and up to, that a matrix stores in a row.
func (d *dl) span(row int) [2]int {
	diagonal := 1
	if d.hollow {
		diagonal = 0
	}
	switch d.layout {
	case "upperhalf":
		return [2]int{row + 1 - diagonal, d.sides[1].size}
	case "lowerhalf":
		return [2]int{0, row + diagonal}
	}
	return [2]int{0, d.sides[1].size}
}

// cell takes the next word of a matrix, whose rows may wrap over lines.
func (d *dl) cell(word string) (err error) {
	rows, columns := &d.sides[0], &d.sides[1]
	d.skipAbsent()
	switch {
	case d.matrix >= d.matrices:
		return errors.New("there is more data than the header declares")
	case columns.embedded && len(d.headings) < columns.size:
		column, err := columns.node(word)
		d.headings = append(d.headings, column)
		return err
	case rows.embedded && !d.named:
		d.rowNode, err = rows.node(word)
		d.named = true
	default:
		row, column := d.row, d.column
		if rows.embedded {
			row = int(d.rowNode)
		}
		if columns.embedded {
			column = int(d.headings[column])
		}
		err = d.addCell(&d.g, row, column, word, d.layout == "fullmatrix")
		d.column++
	}
	d.skipAbsent()
	return err
}

// skipAbsent moves on to the next cell, or row label, that the file stores.
func (d *dl) skipAbsent() {
	for d.matrix < d.matrices && (d.named || !d.sides[0].embedded) {
		if d.hollow && d.column == d.row {
			d.column++
		}
		if d.column < d.span(d.row)[1] {
			return
		}
		if d.row, d.named = d.row+1, false; d.row == d.sides[0].size {
			d.matrix, d.row, d.headings = d.matrix+1, 0, nil
		}
		d.column = d.span(d.row)[0]
	}
}
