package graphfile

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/ids"
)

// Net writes a Pajek network that networkx and igraph both read. networkx takes
// a *Partition for links, and fails at the size of a first set. So the community
// and the set are parameters of each vertex, which both turn into attributes.
func (g *Graph) Net(w io.Writer) error {
	names := g.vertexNames()
	head := fmt.Sprintf("*Vertices %d\n", g.nodes.Len())
	var parameters []data.Column
	switch {
	case g.twoMode && ids.Distinct(names):
		parameters = append(parameters, g.sets("bipartite", data.Integers))
	case g.twoMode: // networkx would merge the vertices that share a name, so it had better fail
		head = g.verticesLine()
	}
	if g.partition != nil {
		parameters = append(parameters, g.communities())
	}
	return g.writePajek(w, head, names, parameters, "")
}

// Project writes a Pajek project file, in which Pajek finds the two sets and the partition.
func (g *Graph) Project(w io.Writer) error {
	partition := ""
	if g.partition != nil {
		partition = "*Partition community\n" + g.classes()
	}
	return g.writePajek(w, "*Network reweave\n"+g.verticesLine(), g.vertexNames(), nil, partition)
}

// Clu writes a Pajek partition, which names no nodes.
func (g *Graph) Clu(w io.Writer) error {
	if g.partition == nil {
		return errors.New("only a partition can be written as a Pajek .clu file")
	}
	_, err := io.WriteString(w, g.classes())
	return err
}

func (g *Graph) writePajek(w io.Writer, head string, names []string, parameters []data.Column, foot string) error {
	if g.timed {
		return errors.New("a Pajek file has no place for the times of cascades; write GraphML, GEXF, CSV or Parquet")
	}
	middle := "*Edges\n"
	if g.directed {
		middle = "*Arcs\n"
	}
	return document{
		head: head,
		node: func(out []byte, i int) []byte {
			out = fill(out, "$ $", strconv.Itoa(i+1), quote(names[i]))
			if parameters != nil { // they follow a place and a shape
				x, y := gridPlace(i, len(names))
				out = fmt.Appendf(out, " %.4f %.4f ellipse", x, y)
			}
			for _, c := range parameters {
				text := c.Text(i)
				if c.IsText {
					text = quote(text)
				}
				out = fill(out, " $ $", c.Name, text)
			}
			return append(out, '\n')
		},
		middle: middle,
		link: func(out []byte, e, source, target int) []byte {
			out = fill(out, "$ $", strconv.Itoa(source+1), strconv.Itoa(target+1))
			return fill(g.appendWeight(out, " ", e), "\n")
		},
		foot: foot,
	}.write(w, g)
}

// gridPlace spreads n vertices over the unit square, so that none hides another.
func gridPlace(i, n int) (x, y float64) {
	side := int(math.Ceil(math.Sqrt(float64(n))))
	return float64(i%side+1) / float64(side+1), float64(i/side+1) / float64(side+1)
}

func (g *Graph) verticesLine() string {
	if g.twoMode {
		return fmt.Sprintf("*Vertices %d %d\n", g.nodes.Len(), g.first)
	}
	return fmt.Sprintf("*Vertices %d\n", g.nodes.Len())
}

// vertexNames gives each vertex its one name. That is the label, if labels tell the nodes of its set apart.
func (g *Graph) vertexNames() []string {
	first, second := ids.Divide(data.Nodes{IDs: g.nodes.IDs, Labels: g.nodes.Labels}, g.first)
	return append(ids.Named(first).IDs, ids.Named(second).IDs...)
}

// classes lists the communities, which Pajek counts from 1.
func (g *Graph) classes() string {
	out := fmt.Appendf(nil, "*Vertices %d\n", g.nodes.Len())
	for _, community := range g.partition.Community {
		out = fmt.Appendln(out, community+1)
	}
	return string(out)
}

var pajekEscapes = strings.NewReplacer(`"`, "&#34;", "\n", "&#10;", "\r", "&#13;", `\`, "&#92;")

// quote puts a name in quotes. Pajek has no way to escape a character, so it uses references, as igraph does.
func quote(name string) string {
	name = reference().ReplaceAllString(name, "&#38;$1")
	return `"` + pajekEscapes.Replace(name) + `"`
}
