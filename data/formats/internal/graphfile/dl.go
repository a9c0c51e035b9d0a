package graphfile

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
)

// dl is the state of reading a UCINET DL file. Its header has settings such as n=5, and sections of labels.
// After "data:" come one or more matrices, or lists of links.
type dl struct {
	scanner
	settings map[string]string
	// labels and embedded say what the header gives for the rows, the columns and the matrices.
	// Embedded labels stand in the data, in the place of the nodes' numbers.
	labels   [3][]string
	embedded [3]bool
	sides    [2]*dlNodes // those of the rows and of the columns, which are the same unless there are two modes
}

const dlRows, dlColumns, dlMatrices = 0, 1, 2

// dlNodes is a set of nodes. DL compares their labels without regard to case.
type dlNodes struct {
	data.Nodes
	byLabel map[string]int32
}

var (
	dlData   = reading.Pattern(`(?im)(^|[\s,])data[ \t]*(:|\r|$)`)
	dlLabels = reading.Pattern(`(?i)(?:^|[\s,])(?:(row|col|lev|mat)(?:umn|el|rix)?\s+)?labels(\s+embedded\s*:?|\s*:)`)
	// dlFormat matches the formats that can be read. Their first letters tell them apart.
	dlFormat = reading.Pattern(`^(fullmatrix|fm|upperhalf|uh|lowerhalf|lh|edgelist|el|nodelist|nl)[12]?$`)
)

// DL reads a UCINET DL file, or one of its matrices.
func DL(r *reading.Reading) data.Value {
	at := dlData().FindStringIndex(r.Text)
	if at == nil {
		r.Failf("there is no DATA: section")
		return nil
	}
	d := &dl{scanner: scanner{reader: newReader(r, "UCINET DL"), gaps: " \t,", end: at[1]}}
	d.readHeader(r.Text[:at[0]])
	format := cmp.Or(d.settings["format"], "fullmatrix")
	if !dlFormat().MatchString(format) {
		d.Failf("the DL format %s is not supported; save it as fullmatrix or edgelist1", spell.Quote(format))
	}
	twoMode := d.settings["nc"] != "" || strings.HasSuffix(format, "2")
	d.sides[dlRows] = d.declare(d.settings["nr"], d.labels[dlRows])
	d.sides[dlColumns] = d.sides[dlRows]
	if twoMode {
		d.sides[dlColumns] = d.declare(d.settings["nc"], d.labels[dlColumns])
	}
	matrices := d.count(cmp.Or(d.settings["nm"], "1"))
	isList := format[0] == 'e' || format[0] == 'n'
	for i := 0; d.Err == nil && (isList && d.end < len(r.Text) || !isList && i < matrices); i++ {
		name := ""
		if len(d.labels[dlMatrices]) == matrices && i < matrices { // or else a label has several words
			name = d.labels[dlMatrices][i]
		}
		d.startRelation(strconv.Itoa(i+1), name)
		if isList {
			d.readList(format[0] == 'e')
		} else {
			d.readMatrix(format[0])
		}
	}
	d.finish()
	d.chooseRelation()
	d.Nodes = d.sides[dlRows].Nodes
	if twoMode || r.Kind == data.KindTwoMode && format[0] == 'f' {
		d.Second = &d.sides[dlColumns].Nodes
	}
	d.HasSerialIDs = true
	d.IsMatrix = isList || format[0] == 'f'
	return d.Value()
}

func (d *dl) readHeader(header string) {
	sections := dlLabels().Split(header, -1)
	settings := []string{sections[0]}
	for i, m := range dlLabels().FindAllStringSubmatch(strings.ToLower(header), -1) {
		embedded := strings.Contains(m[2], "embedded")
		var labels []string
		for _, line := range reading.FirstLines(sections[i+1], len(header)) {
			if embedded || strings.Contains(line, "=") && !strings.Contains(line, `"`) {
				settings = append(settings, line)
			} else {
				labels = appendWords(labels, strings.Clone(line), d.gaps)
			}
		}
		of := map[string][]int{
			"": {dlRows, dlColumns}, "row": {dlRows}, "col": {dlColumns}, "lev": {dlMatrices}, "mat": {dlMatrices},
		}
		for _, side := range of[m[1]] {
			d.labels[side] = append(d.labels[side], labels...)
			d.embedded[side] = d.embedded[side] || embedded
		}
	}
	d.settings = map[string]string{} // each word leads to the next, and so a setting to its value
	name := ""
	for _, word := range appendWords(nil, strings.ToLower(strings.Join(settings, " ")), " \t\r\n,=") {
		d.settings[name], name = word, word
	}
	if d.labels[dlRows] == nil && d.settings["nc"] == "" {
		d.labels[dlRows] = d.labels[dlColumns]
	}
}

// declare returns a set of nodes, whose size is its own setting or else n.
func (d *dl) declare(size string, labels []string) *dlNodes {
	nodes := &dlNodes{ids.Serial(d.count(cmp.Or(size, d.settings["n"]))), map[string]int32{}}
	if nodes.Len() < max(1, len(labels)) {
		d.Failf("the header declares %d nodes, and has %d labels; quote any label with a space", nodes.Len(), len(labels))
	}
	nodes.Labels = make([]string, nodes.Len())
	copy(nodes.Labels, labels)
	for i, label := range labels {
		nodes.byLabel[strings.ToLower(label)] = int32(i)
	}
	return nodes
}

// node finds a node of one side by its label, if labels are embedded, and otherwise by its number.
func (d *dl) node(side int, word string) int32 {
	nodes := d.sides[side]
	if !d.embedded[side] {
		return d.position(word, nodes.Len())
	}
	i, known := nodes.byLabel[strings.ToLower(word)]
	switch next := len(nodes.byLabel); {
	case known:
	case next >= nodes.Len():
		d.Failf("%s is one node more than the %d that the header declares", spell.Quote(word), next)
	default:
		i = int32(next)
		nodes.byLabel[strings.ToLower(word)] = i
		nodes.Labels[i] = strings.Clone(word)
	}
	return i
}

// readList reads lines up to a "!", which ends a relation.
// Each is a link with any weight, or else a node and its neighbours.
func (d *dl) readList(isEdgeList bool) {
	for d.nextLine() && d.words[0] != "!" {
		from := d.node(dlRows, d.take())
		for len(d.words) > 0 {
			to, weight := d.node(dlColumns, d.take()), 1.0
			if isEdgeList {
				weight = d.weight(d.take())
				d.words = nil
			}
			d.Add(from, to, weight, true)
		}
	}
	d.words = nil
}

// readMatrix reads a matrix whose format starts with f, u or l: a full one, or its upper or lower half.
func (d *dl) readMatrix(format byte) {
	d.comments = "!"
	hasDiagonal := d.settings["diagonal"] != "absent" && d.settings["diagonal"] != "no"
	if d.sides[dlRows] != d.sides[dlColumns] && (!hasDiagonal || format != 'f') {
		d.Failf("a two-mode matrix has no diagonal and no halves")
	}
	columns := table.Range(0, d.sides[dlColumns].Len())
	for j := 0; d.embedded[dlColumns] && j < len(columns); j++ {
		columns[j] = d.node(dlColumns, d.takeCell())
	}
	for i := 0; i < d.sides[dlRows].Len() && d.Err == nil; i++ {
		row := int32(i)
		if d.embedded[dlRows] {
			row = d.node(dlRows, d.takeCell())
		}
		for j, column := range columns {
			if j < i && format != 'u' || j > i && format != 'l' || j == i && hasDiagonal {
				d.addCell(row, column, format == 'f')
			}
		}
	}
}
