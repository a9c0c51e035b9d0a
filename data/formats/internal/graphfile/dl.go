package graphfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// dl is the state of reading a UCINET DL file: a header, any labels, and then the data.
type dl struct {
	*reading.Reading
	graph         assemble.Graph
	layout        string // fullmatrix, upperhalf, lowerhalf, edgelist or nodelist
	twoMode       bool
	hollow        bool // whether the diagonal is absent
	matrices      int
	rows, columns dlSide
	levels        dlSide // whose labels name the matrices
	relations     relations

	header   []string  // the words of the header that are not labels
	labelled []*dlSide // what the labels being read are for
	inLabels bool
	inData   bool
	words    []string

	matrix, row, column int // the next cell
	headings            []int32
	rowNode             int32
	rowNamed            bool // whether the current row's label has been read
}

// dlSide is the rows or the columns of a matrix.
type dlSide struct {
	size     int
	labels   []string
	embedded bool // whether the data names nodes by their labels
	known    *dlNames
}

// dlNames numbers labels, which DL compares without regard to case.
type dlNames struct {
	folded ids.Set
	spelt  []string // each as it was first written
}

func (n *dlNames) number(label string) int32 {
	i := n.folded.Number(strings.ToLower(label))
	if int(i) == len(n.spelt) {
		n.spelt = append(n.spelt, strings.Clone(label))
	}
	return i
}

var dlSection = reading.Pattern(`(?i)(?:^|[\s,])` +
	`(?:((?:row|col(?:umn)?|level|matrix)\s+)?(labels)(\s+embedded\s*:?|\s*:)|data\s*(?::|$))`)

// DL reads a UCINET DL file, or one of its matrices.
func DL(r *reading.Reading) (data.Value, error) {
	r.Summary.Format = "UCINET DL"
	d := &dl{Reading: r, matrices: 1, layout: "fullmatrix"}
	if err := r.EachLine(d.line); err != nil {
		return nil, err
	}
	switch {
	case !d.inData:
		return nil, errors.New("there is no DATA: section")
	case !d.isList() && d.matrix < d.matrices:
		return nil, r.ErrorAt(len(r.Text), fmt.Errorf("the data ends in row %d of matrix %d", d.row+1, d.matrix+1))
	}
	if len(d.levels.labels) == d.matrices { // or else a label has several words
		for i, label := range d.levels.labels {
			d.relations.name(strconv.Itoa(i+1), label)
		}
	}
	if err := d.relations.choose(r, &d.graph); err != nil {
		return nil, err
	}
	d.graph.Nodes = d.rows.nodes()
	if d.twoMode || r.Kind == data.KindTwoMode && d.layout == "fullmatrix" {
		d.graph.Second = new(d.columns.nodes())
	}
	d.graph.Matrix = d.layout == "fullmatrix" || d.isList()
	return d.graph.Value(r)
}

func (d *dl) isList() bool { return strings.HasSuffix(d.layout, "list") }

func (s *dlSide) nodes() data.Nodes {
	nodes := ids.Serial(s.size)
	labels := s.labels
	if labels == nil || s.embedded {
		labels = s.known.spelt
	}
	if len(labels) > 0 {
		nodes.Labels = make([]string, s.size)
		copy(nodes.Labels, labels)
	}
	return ids.Named(nodes)
}

func (d *dl) line(line string) error {
	for !d.inData {
		m := dlSection().FindStringIndex(line)
		if m == nil {
			d.headerText(line)
			return nil
		}
		d.headerText(line[:m[0]])
		if err := d.startSection(strings.ToLower(strings.TrimLeft(line[m[0]:m[1]], " \t,"))); err != nil {
			return err
		}
		line = line[m[1]:]
	}
	d.words = appendWords(d.words[:0], line, " \t,")
	switch {
	case len(d.words) == 0:
		return nil
	case d.words[0] == "!": // which parts the relations of a list
		if d.isList() {
			d.nextMatrix()
		}
		return nil
	case d.isList():
		return d.list(d.words)
	}
	for _, word := range d.words {
		if err := d.cell(word); err != nil {
			return err
		}
	}
	return nil
}

func (d *dl) startSection(keyword string) error {
	switch keyword[:3] {
	case "dat":
		return d.startData()
	case "lab":
		d.labelled = []*dlSide{&d.rows, &d.columns}
	case "row":
		d.labelled = []*dlSide{&d.rows}
	case "col":
		d.labelled = []*dlSide{&d.columns}
	default:
		d.labelled = []*dlSide{&d.levels}
	}
	d.inLabels = !strings.Contains(keyword, "embedded")
	for _, side := range d.labelled {
		side.embedded = side.embedded || !d.inLabels
	}
	return nil
}

func (d *dl) headerText(text string) {
	if !d.inLabels || strings.Contains(text, "=") && !strings.Contains(text, `"`) {
		d.header = appendWords(d.header, strings.ToLower(text), " \t,=")
		return
	}
	for _, side := range d.labelled {
		side.labels = appendWords(side.labels, strings.Clone(text), " \t,")
	}
}

var dlLayouts = map[string]string{
	"fullmatrix": "fullmatrix", "fm": "fullmatrix",
	"upperhalf": "upperhalf", "uh": "upperhalf",
	"lowerhalf": "lowerhalf", "lh": "lowerhalf",
	"edgelist": "edgelist", "el": "edgelist",
	"nodelist": "nodelist", "nl": "nodelist",
}

// set takes two successive words of the header, which may be a setting and its value.
func (d *dl) set(name, value string) (err error) {
	switch name {
	case "n":
		d.rows.size, err = declaredNodes(value)
		d.columns.size = d.rows.size
	case "nr":
		d.rows.size, err = declaredNodes(value)
	case "nc":
		d.columns.size, err = declaredNodes(value)
		d.twoMode = true
	case "nm":
		d.matrices, err = declaredNodes(value)
	case "diagonal":
		d.hollow = value == "absent" || value == "no"
	case "format":
		d.layout = dlLayouts[strings.TrimRight(value, "12")]
		d.twoMode = d.twoMode || strings.HasSuffix(value, "2")
		if d.layout == "" {
			return fmt.Errorf("the DL format %s is not supported; save it as fullmatrix or edgelist1", spell.Quote(value))
		}
	}
	return err
}

func (d *dl) startData() error {
	for i := 1; i < len(d.header); i++ {
		if err := d.set(d.header[i-1], d.header[i]); err != nil {
			return err
		}
	}
	if d.twoMode && (d.hollow || strings.HasSuffix(d.layout, "half")) {
		return errors.New("a two-mode matrix has no diagonal and no halves")
	}
	d.rows.known = new(dlNames)
	d.columns.known = new(dlNames)
	if !d.twoMode {
		d.columns.known = d.rows.known
		if d.rows.labels == nil {
			d.rows.labels = d.columns.labels
		}
	}
	for _, side := range []*dlSide{&d.rows, &d.columns} {
		if side.size == 0 || len(side.labels) > side.size {
			return fmt.Errorf("the header declares %s (with N, or NR and NC) and has %s; quote any label with a space",
				spell.Count(side.size, "node"), spell.Count(len(side.labels), "label"))
		}
		for _, label := range side.labels {
			side.known.number(label)
		}
	}
	if !d.twoMode && d.rows.size != d.columns.size {
		return errors.New("the header declares rows with NR, and so needs NC for the columns")
	}
	d.inData = true
	d.relations.start("1", &d.graph)
	d.column, _ = d.span(0)
	return nil
}

// node finds a node by its label, if labels are embedded, and otherwise by its number.
func (s *dlSide) node(word string) (int32, error) {
	if !s.embedded {
		return position(word, s.size)
	}
	i := s.known.number(word)
	if int(i) >= s.size {
		return 0, fmt.Errorf("%s is one node more than the %d that the header declares", spell.Quote(word), s.size)
	}
	return i, nil
}

func (d *dl) list(words []string) error {
	from, err := d.rows.node(words[0])
	if err != nil {
		return err
	}
	targets := words[1:]
	weight := 1.0
	if d.layout == "edgelist" && len(words) > 2 {
		targets = words[1:2]
		weight, err = readWeight(d.Reading, &d.graph, words[2])
		if err != nil {
			return err
		}
	}
	for _, word := range targets {
		to, err := d.columns.node(word)
		if err != nil {
			return err
		}
		d.graph.Add(from, to, weight, true)
	}
	return nil
}

// span gives the columns that a matrix stores in a row.
func (d *dl) span(row int) (start, end int) {
	diagonal := 1
	if d.hollow {
		diagonal = 0
	}
	switch d.layout {
	case "upperhalf":
		return row + 1 - diagonal, d.columns.size
	case "lowerhalf":
		return 0, row + diagonal
	}
	return 0, d.columns.size
}

// cell takes the next word of a matrix, whose rows may wrap over lines.
func (d *dl) cell(word string) (err error) {
	d.skipAbsent()
	switch {
	case d.matrix >= d.matrices:
		return errors.New("there is more data than the header declares")
	case d.columns.embedded && len(d.headings) < d.columns.size:
		column, err := d.columns.node(word)
		d.headings = append(d.headings, column)
		return err
	case d.rows.embedded && !d.rowNamed:
		d.rowNode, err = d.rows.node(word)
		d.rowNamed = true
	default:
		row, column := d.row, d.column
		if d.rows.embedded {
			row = int(d.rowNode)
		}
		if d.columns.embedded {
			column = int(d.headings[column])
		}
		err = addCell(d.Reading, &d.graph, row, column, word, d.layout == "fullmatrix")
		d.column++
	}
	d.skipAbsent()
	return err
}

// skipAbsent moves on to the next cell, or row label, that the file stores.
func (d *dl) skipAbsent() {
	for d.matrix < d.matrices && (d.rowNamed || !d.rows.embedded) {
		if d.hollow && d.column == d.row {
			d.column++
		}
		if _, end := d.span(d.row); d.column < end {
			return
		}
		d.row++
		d.rowNamed = false
		if d.row == d.rows.size {
			d.nextMatrix()
			d.row = 0
			d.headings = nil
		}
		d.column, _ = d.span(d.row)
	}
}

func (d *dl) nextMatrix() {
	d.matrix++
	d.relations.start(strconv.Itoa(d.matrix+1), &d.graph)
}
