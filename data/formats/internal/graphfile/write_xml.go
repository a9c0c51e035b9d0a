package graphfile

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/internal/parallel"
)

// GraphML gives each node a label, which Gephi shows, and a name, which igraph does.
func (g *Graph) GraphML(w io.Writer) error {
	labels := make([]string, g.nodes.Len())
	for i := range labels {
		labels[i] = g.nodes.Label(i)
	}
	names := &data.Table{Columns: []data.Column{data.Texts("name", g.nodes.IDs...), data.Texts("label", labels...)}}
	linkColumns := g.linkDetails
	if g.links.Weights != nil {
		linkColumns = append([]data.Column{data.Numbers("weight", g.links.Weights...)}, linkColumns...)
	}
	var head strings.Builder
	head.WriteString(xml.Header + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">` + "\n")
	var taken []string
	declare := func(owner string, columns []data.Column) values {
		v := values{columns: columns, after: "</data>"}
		for _, c := range columns {
			id := c.Name // which reads best, if it is a valid id
			if !isPlainWord(id) || slices.Contains(taken, id) {
				id = "key." + strconv.Itoa(len(taken))
			}
			taken = append(taken, id)
			fmt.Fprintf(&head, `  <key id="%s" for="%s" attr.name="%s" attr.type="%s"/>`+"\n",
				id, owner, escape(c.Name), typeName(c, "int"))
			v.before = append(v.before, `<data key="`+id+`">`)
		}
		return v
	}
	nodeValues := declare("node", g.attributes(names))
	linkValues := declare("edge", linkColumns)
	fmt.Fprintf(&head, "  <graph edgedefault=%q>\n", g.direction())

	nodeIDs := g.xmlIDs()
	return document{
		head: head.String(),
		node: func(out []byte, i int) []byte {
			out = appendAll(out, `    <node id="`, nodeIDs[i], `">`)
			return append(nodeValues.append(out, i), "</node>\n"...)
		},
		link: func(out []byte, e int) []byte {
			source, target := g.ends(e)
			out = appendAll(out, `    <edge source="`, nodeIDs[source], `" target="`, nodeIDs[target], `">`)
			return append(linkValues.append(out, e), "</edge>\n"...)
		},
		foot: "  </graph>\n</graphml>\n",
	}.write(w, g)
}

// GEXF writes version 1.2, which both Gephi and networkx read.
func (g *Graph) GEXF(w io.Writer) error {
	var head strings.Builder
	head.WriteString(xml.Header + `<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">` + "\n")
	fmt.Fprintf(&head, "  <graph mode=\"static\" defaultedgetype=%q>\n", g.direction())
	declare := func(owner string, columns []data.Column) values {
		v := values{columns: columns, after: `"/>`}
		if len(columns) == 0 {
			return v
		}
		v.open, v.close = "<attvalues>", "</attvalues>"
		fmt.Fprintf(&head, "    <attributes class=%q mode=\"static\">\n", owner)
		for i, c := range columns {
			fmt.Fprintf(&head, `      <attribute id="%d" title="%s" type="%s"/>`+"\n", i, escape(c.Name), typeName(c, "integer"))
			v.before = append(v.before, fmt.Sprintf(`<attvalue for="%d" value="`, i))
		}
		head.WriteString("    </attributes>\n")
		return v
	}
	nodeValues := declare("node", g.attributes(new(data.Table)))
	linkValues := declare("edge", g.linkDetails)

	nodeIDs := g.xmlIDs()
	return document{
		head: head.String() + "    <nodes>\n",
		node: func(out []byte, i int) []byte {
			out = appendAll(out, `      <node id="`, nodeIDs[i], `" label="`, escape(g.nodes.Label(i)), `">`)
			return append(nodeValues.append(out, i), "</node>\n"...)
		},
		middle: "    </nodes>\n    <edges>\n",
		link: func(out []byte, e int) []byte {
			source, target := g.ends(e)
			out = strconv.AppendInt(append(out, `      <edge id="`...), int64(e), 10)
			out = appendAll(out, `" source="`, nodeIDs[source], `" target="`, nodeIDs[target])
			if g.links.Weights != nil {
				out = data.AppendNumber(append(out, `" weight="`...), g.links.Weights[e])
			}
			return append(linkValues.append(append(out, `">`...), e), "</edge>\n"...)
		},
		foot: "    </edges>\n  </graph>\n</gexf>\n",
	}.write(w, g)
}

// document is a file that lists nodes and then links.
type document struct {
	head, middle, foot string
	node, link         func(out []byte, i int) []byte
}

func (d document) write(w io.Writer, g *Graph) error {
	if _, err := io.WriteString(w, d.head); err != nil {
		return err
	}
	if err := parallel.WriteEach(w, g.nodes.Len(), d.node); err != nil {
		return err
	}
	if _, err := io.WriteString(w, d.middle); err != nil {
		return err
	}
	if err := parallel.WriteEach(w, g.links.Len(), d.link); err != nil {
		return err
	}
	_, err := io.WriteString(w, d.foot)
	return err
}

// values spells one row of some columns, between open and close. It leaves out missing cells.
type values struct {
	columns            []data.Column
	before             []string // what comes before each column's cell
	after, open, close string
}

func (v values) append(out []byte, row int) []byte {
	out = append(out, v.open...)
	for i := range v.columns {
		switch c := &v.columns[i]; {
		case c.Missing(row):
		case c.IsText:
			out = appendAll(out, v.before[i], escape(c.Text(row)), v.after)
		case c.Domain == data.Booleans || c.Spelling != nil:
			out = appendAll(out, v.before[i], strings.ToLower(c.Text(row)), v.after)
		default:
			out = data.AppendNumber(append(out, v.before[i]...), c.Numbers[row])
			out = append(out, v.after...)
		}
	}
	return append(out, v.close...)
}

// typeName names a column's type. The formats differ only in their word for an integer of 32 bits.
func typeName(c data.Column, integer string) string {
	switch {
	case c.IsText:
		return "string"
	case c.Domain == data.Booleans:
		return "boolean"
	case c.Domain != data.Integers:
		return "double"
	case slices.ContainsFunc(c.Numbers, func(x float64) bool { return math.Abs(x) > math.MaxInt32 }):
		return "long"
	}
	return integer
}

func (g *Graph) direction() string {
	if g.directed {
		return "directed"
	}
	return "undirected"
}

// xmlIDs escapes the ids or, if two sets share some, replaces them all.
func (g *Graph) xmlIDs() []string {
	escaped := make([]string, g.nodes.Len())
	for i, id := range g.nodes.IDs {
		escaped[i] = escape(id)
	}
	if !ids.Distinct(escaped) {
		for i := range escaped {
			escaped[i] = "n" + strconv.Itoa(i)
		}
	}
	return escaped
}

func isPlainWord(text string) bool {
	return text != "" && cell.All([]byte(text), func(c byte) bool {
		return c == '_' || c >= '0' && c <= '9' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
	})
}

func escape(text string) string {
	if isPlainWord(text) {
		return text
	}
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder cannot fail
	return escaped.String()
}

func appendAll(out []byte, pieces ...string) []byte {
	for _, piece := range pieces {
		out = append(out, piece...)
	}
	return out
}
