package graphfile

import (
	"cmp"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/xmlscan"
	"github.com/reweave/reweave/internal/portable"
)

// xmlGraph is the state of reading GraphML or GEXF. Both declare attributes
// with an id, and put their values in elements inside a node or an edge.
type xmlGraph struct {
	*attributed
	fallback string // the default of the attribute that is being declared
	// values holds what has been said so far of the open element at each depth.
	values [reading.MaxNesting][]value
}

func (x *xmlGraph) keysOf(owner string) *keys {
	if owner == "node" {
		return x.nodeKeys
	}
	return x.linkKeys
}

// declare records the declaration of an attribute. Its owner is node or edge.
func (x *xmlGraph) declare(owner, id, name, typeName string) {
	k := x.keysOf(owner).named(cmp.Or(name, id))
	if k.typeName != "" && k.typeName != typeName { // networkx declares a name once for each type of its values
		typeName = ""
	}
	k.typeName = typeName
	k.fallback = x.fallback
	x.keysOf(owner).byID[id] = k
}

// give records a value for the node or edge that is open at a depth.
func (x *xmlGraph) give(path xmlscan.Path, depth int, id, text string) {
	if depth < 0 || path[depth].Name != "node" && path[depth].Name != "edge" {
		return
	}
	all := x.keysOf(path[depth].Name)
	k, declared := all.byID[id]
	if !declared {
		k = all.named(id)
	}
	if k != nil {
		x.values[depth] = append(x.values[depth], value{k, text})
	}
}

// take returns the values of the element that has just closed, and forgets them.
func (x *xmlGraph) take(path xmlscan.Path) []value {
	values := x.values[len(path)-1]
	x.values[len(path)-1] = values[:0]
	return values
}

// serialID matches what igraph, yEd and our own writer call a node whose name is elsewhere: n0, or n1::n0 in a group.
var serialID = reading.Pattern(`^n\d+(::n\d+)*$`)

func (x *xmlGraph) idsAreSerial() bool { return cell.All(x.ids.Nodes().IDs, serialID().MatchString) }

// GraphML reads the first graph of a GraphML file.
func GraphML(r *reading.Reading) data.Value {
	x := &xmlGraph{attributed: newAttributed(r, "GraphML")}
	graphs := 0 // that have closed
	r.Err = xmlscan.Walk(r.Text, func(path xmlscan.Path) error {
		if graphs == 0 {
			x.graphMLElement(path)
		}
		graphs += portable.OneIf(len(path) == 2 && path.Last().Name == "graph")
		return r.Err
	})
	r.NoteCount("skipped %s after the first", graphs-1, "graph")
	x.HasSerialIDs = x.idsAreSerial()
	return x.finish()
}

func (x *xmlGraph) graphMLElement(path xmlscan.Path) {
	switch e := path.Last(); e.Name {
	case "default":
		x.fallback = e.Text()
	case "key":
		for _, owner := range []string{"node", "edge"} {
			switch scope := e.Attribute("for"); {
			case scope != owner && scope != "all" && scope != "":
			case e.Attribute("yfiles.type") != "": // how yEd draws it
				x.keysOf(owner).byID[e.Attribute("id")] = nil
			default:
				x.declare(owner, e.Attribute("id"), e.Attribute("attr.name"), e.Attribute("attr.type"))
			}
		}
		x.fallback = ""
	case "data":
		x.give(path, len(path)-2, e.Attribute("key"), e.Text())
	case "NodeLabel": // as yEd writes it
		label := x.nodeKeys.named("label")
		if depth := path.Around("node"); depth >= 0 && textOf(label, x.values[depth]) == "" {
			x.values[depth] = append(x.values[depth], value{label, e.Text()})
		}
	case "node":
		x.node(e.Attribute("id"), x.take(path))
	case "edge":
		direction := cmp.Or(e.Attribute("directed"), path.Inherited("graph", "edgedefault"))
		arc := direction == "directed" || direction == "true" || direction == "1"
		x.link(e.Attribute("source"), e.Attribute("target"), arc, x.take(path))
	case "graph":
		x.DeclaresArcs = e.Attribute("edgedefault") == "directed"
	case "hyperedge":
		x.Failf("hyperedges are not supported; list their members as a two-mode edge list")
	}
}

// GEXF reads a GEXF file.
func GEXF(r *reading.Reading) data.Value {
	x := &xmlGraph{attributed: newAttributed(r, "GEXF")}
	r.Err = xmlscan.Walk(r.Text, x.gexfElement)
	// Our own writer resorts to serial ids where the two sets of a two-mode network share some.
	x.HasSerialIDs = x.nodeKeys.byName["type"] != nil && x.idsAreSerial()
	return x.finish()
}

func (x *xmlGraph) gexfElement(path xmlscan.Path) error {
	switch e := path.Last(); e.Name {
	case "default":
		x.fallback = e.Text()
	case "attribute":
		x.declare(path.Inherited("attributes", "class"), e.Attribute("id"), e.Attribute("title"), e.Attribute("type"))
		x.fallback = ""
	case "attvalue":
		id := cmp.Or(e.Attribute("for"), e.Attribute("id"))
		x.give(path, path.Around("node", "edge"), id, strings.TrimSpace(e.Attribute("value")))
	case "node":
		values := append(x.take(path), value{x.nodeKeys.named("label"), e.Attribute("label")})
		x.node(e.Attribute("id"), values)
	case "edge":
		values := append(x.take(path), value{x.linkKeys.named("weight"), e.Attribute("weight")})
		direction := cmp.Or(e.Attribute("type"), path.Inherited("graph", "defaultedgetype"))
		x.link(e.Attribute("source"), e.Attribute("target"), direction == "directed", values)
	case "graph":
		x.DeclaresArcs = e.Attribute("defaultedgetype") == "directed"
		if e.Attribute("mode") == "dynamic" {
			x.Notef("ignored when nodes and links exist, and took the last of any changing values")
		}
	}
	return x.Err
}
