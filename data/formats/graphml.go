package formats

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
)

// handle matches what igraph, yEd and Write call a node whose name is elsewhere: n0, or n1::n0 in a group.
var handle = regexp.MustCompile(`^n\d+(::n\d+)*$`)

func (r *reader) graphML() (data.Value, error) {
	r.summary.Format = "GraphML"
	a, keys, graphs := &attributed{reader: r}, keys{}, 0
	err := r.walkXML(func(e *element, parents lineage) error {
		switch name := e.Name.Local; {
		case name == "graph" && len(parents) == 1:
			if graphs++; graphs == 1 {
				a.g.directed = e.attribute("edgedefault") == "directed"
			}
		case graphs > 0:
		case name == "default":
			parents.nearest("key").set("default", string(e.text))
		case name == "key":
			for _, owner := range []string{"node", "edge"} {
				if scope := e.attribute("for"); scope == owner || scope == "all" || scope == "" {
					keys.declare(owner, e.attribute("id"), e.attribute("attr.name"), e.values["default"])
				}
			}
		case name == "data":
			keys.set(parents.nearest("node", "edge", "graph", "port"), e.attribute("key"), strings.TrimSpace(string(e.text)))
		case name == "NodeLabel": // as yEd writes it
			node := parents.nearest("node")
			node.set("label", cmp.Or(node.values["label"], strings.TrimSpace(string(e.text))))
		case name == "node":
			return a.node(e.attribute("id"), keys.complete(e))
		case name == "edge":
			direction := cmp.Or(e.attribute("directed"), parents.nearest("graph").attribute("edgedefault"))
			return a.link(e.attribute("source"), e.attribute("target"), direction == "directed" || direction == "true" || direction == "1", keys.complete(e))
		case name == "hyperedge":
			return errors.New("hyperedges are not supported; list their members as a two-mode edge list")
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	r.summary.tally("skipped %s after the first", graphs-1, "graph")
	return a.finish(howMany(a.ids.nodes().IDs, handle.MatchString) == a.ids.len())
}

// writeGraphML gives each node a label, which Gephi shows, and a name, which igraph does.
func writeGraphML(w io.Writer, d *drawing) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, xml.Header, `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">`, "\n")
	key := func(present bool, owner, name, kind string) {
		if present {
			fmt.Fprintf(out, "  <key id=%q for=%q attr.name=%[1]q attr.type=%[3]q/>\n", name, owner, kind)
		}
	}
	key(true, "node", "name", "string")
	key(true, "node", "label", "string")
	key(d.twoMode, "node", "type", "boolean")
	key(d.communities != nil, "node", "community", "int")
	key(d.links.Weights != nil, "edge", "weight", "double")
	fmt.Fprintf(out, "  <graph edgedefault=%q>\n", map[bool]string{true: "directed", false: "undirected"}[d.directed])
	ids := graphMLIDs(d.nodes.IDs)
	for i, id := range ids {
		fmt.Fprintf(out, `    <node id="%s"><data key="name">%s</data><data key="label">%s</data>`, id, escapeXML(d.nodes.IDs[i]), escapeXML(d.nodes.Label(i)))
		if d.twoMode {
			fmt.Fprintf(out, `<data key="type">%t</data>`, i >= d.first)
		}
		if d.communities != nil {
			fmt.Fprintf(out, `<data key="community">%d</data>`, d.communities[i])
		}
		fmt.Fprintln(out, "</node>")
	}
	for e, from := range d.links.From {
		fmt.Fprintf(out, `    <edge source="%s" target="%s">`, ids[from], ids[int(d.links.To[e])+d.first])
		if d.links.Weights != nil {
			fmt.Fprintf(out, `<data key="weight">%s</data>`, data.AppendNumber(nil, d.links.Weights[e]))
		}
		fmt.Fprintln(out, "</edge>")
	}
	fmt.Fprint(out, "  </graph>\n</graphml>\n")
	return out.Flush()
}

// graphMLIDs escapes the ids or, if two sets share some, replaces them all.
func graphMLIDs(ids []string) []string {
	var distinct idSet
	for _, id := range ids {
		distinct.number(escapeXML(id))
	}
	if distinct.len() == len(ids) {
		return distinct.nodes().IDs
	}
	handles := make([]string, len(ids))
	for i := range handles {
		handles[i] = "n" + strconv.Itoa(i)
	}
	return handles
}

func escapeXML(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder cannot fail
	return escaped.String()
}
