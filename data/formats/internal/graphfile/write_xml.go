package graphfile

import (
	"encoding/xml"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/ids"
)

// GraphML gives each node a label, which Gephi shows, and a name, which igraph does.
func (g *Graph) GraphML(w io.Writer) error {
	nodeColumns := g.attributes(data.Texts("name", g.nodes.IDs...), data.Texts("label", ids.Labels(g.nodes)...))
	linkColumns := append(detail(true, "weight", g.links.Weights), g.linkDetails...)
	const key, value = `  <key id="$" attr.name="$" attr.type="$" for=`, `<data key="$">$</data>`
	nodeKeys, nodeValues := declare("n", nodeColumns, key+`"node"/>`+"\n", value, "int")
	linkKeys, linkValues := declare("e", linkColumns, key+`"edge"/>`+"\n", value, "int")
	nodeIDs := g.xmlIDs()
	return document{
		head: xml.Header + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">` + "\n" + nodeKeys + linkKeys +
			`  <graph edgedefault="` + g.direction() + "\">\n",
		node: func(out []byte, i int) []byte {
			return fill(nodeValues(fill(out, `    <node id="$">`, nodeIDs[i]), i), "</node>\n")
		},
		link: func(out []byte, e, source, target int) []byte {
			out = fill(out, `    <edge source="$" target="$">`, nodeIDs[source], nodeIDs[target])
			return fill(linkValues(out, e), "</edge>\n")
		},
		foot: "  </graph>\n</graphml>\n",
	}.write(w, g)
}

// GEXF writes version 1.2, which both Gephi and networkx read.
func (g *Graph) GEXF(w io.Writer) error {
	head := xml.Header + `<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">` + "\n" +
		`  <graph mode="static" defaultedgetype="` + g.direction() + "\">\n"
	// The schema allows no list of attributes or of values to be empty.
	declareClass := func(class string, columns []data.Column) speller {
		const attribute, value = `      <attribute id="$" title="$" type="$"/>` + "\n", `<attvalue for="$" value="$"/>`
		keys, values := declare("", columns, attribute, value, "integer")
		if keys == "" {
			return values
		}
		head += `    <attributes class="` + class + "\" mode=\"static\">\n" + keys + "    </attributes>\n"
		return func(out []byte, i int) []byte { return fill(values(fill(out, "<attvalues>"), i), "</attvalues>") }
	}
	nodeValues, linkValues := declareClass("node", g.attributes()), declareClass("edge", g.linkDetails)
	nodeIDs := g.xmlIDs()
	return document{
		head: head + "    <nodes>\n",
		node: func(out []byte, i int) []byte {
			out = fill(out, `      <node id="$" label="$">`, nodeIDs[i], escape(g.nodes.Label(i)))
			return fill(nodeValues(out, i), "</node>\n")
		},
		middle: "    </nodes>\n    <edges>\n",
		link: func(out []byte, e, source, target int) []byte {
			out = fill(out, `      <edge id="$" source="$" target="$`, strconv.Itoa(e), nodeIDs[source], nodeIDs[target])
			return fill(linkValues(fill(g.appendWeight(out, `" weight="`, e), `">`), e), "</edge>\n")
		},
		foot: "    </edges>\n  </graph>\n</gexf>\n",
	}.write(w, g)
}

// declare returns the declarations of some columns, and the speller of a row's cells, which leaves out missing ones.
// The declaration and the value are patterns for [fill]. A column's id is the prefix and then its place.
// The last argument is the format's word for an integer of 32 bits.
func declare(prefix string, columns []data.Column, declaration, value, integer string) (string, speller) {
	var declarations []byte
	var keys []string
	for i, c := range columns {
		typeName := [...]string{data.Reals: "double", data.Integers: integer, data.Booleans: "boolean"}[c.Domain]
		isLong := func(x float64) bool { return math.Abs(x) > math.MaxInt32 }
		if c.IsText {
			typeName = "string"
		} else if c.Domain == data.Integers && slices.ContainsFunc(c.Numbers, isLong) {
			typeName = "long"
		}
		keys = append(keys, prefix+strconv.Itoa(i))
		declarations = fill(declarations, declaration, keys[i], escape(c.Name), typeName)
	}
	return string(declarations), func(out []byte, row int) []byte {
		for i := range columns {
			switch c := &columns[i]; {
			case c.Missing(row):
			case c.IsText:
				out = fill(out, value, keys[i], escape(c.Text(row)))
			default: // XML spells true and false in lower case
				out = fill(out, value, keys[i], strings.ToLower(c.Text(row)))
			}
		}
		return out
	}
}

func (g *Graph) direction() string {
	if g.directed {
		return "directed"
	}
	return "undirected"
}

// xmlIDs escapes the ids or, if two sets share some, replaces them all.
func (g *Graph) xmlIDs() []string {
	distinct := ids.Distinct(g.nodes.IDs)
	spelt := make([]string, g.nodes.Len())
	for i, id := range g.nodes.IDs {
		if !distinct {
			id = "n" + strconv.Itoa(i)
		}
		spelt[i] = escape(id)
	}
	return spelt
}

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder cannot fail
	return escaped.String()
}
