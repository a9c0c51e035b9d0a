package graphfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/list"
)

// nodeLink is a list of nodes and a list of links, as networkx, D3, Cytoscape and graphology write them.
type nodeLink struct {
	directed     bool
	nodes, links []object
}

// object is a node or a link.
type object map[string]any

// JSON reads node-link JSON.
func JSON(r *reading.Reading) data.Value {
	file := decodeNodeLink(r)
	a := newAttributed(r, "node-link JSON")
	a.DeclaresArcs = file.directed
	nodeIDs := list.Map(file.nodes, func(node object) string { return node.take("id", "key") })
	ends := make([]string, 0, 2*len(file.links))
	for _, link := range file.links {
		ends = append(ends, link.take("source", "from"), link.take("target", "to"))
	}
	a.HasSerialIDs = file.linksByPosition(nodeIDs, ends)
	for i, node := range file.nodes {
		id := cmp.Or(nodeIDs[i], scalarText(node["name"]), scalarText(node["label"]))
		if a.HasSerialIDs {
			node["label"] = cmp.Or(scalarText(node["label"]), id)
			id = strconv.Itoa(i)
		}
		a.node(id, node.values(a.nodeKeys))
		if r.Err != nil {
			r.Err = fmt.Errorf("node %d: %w", i+1, r.Err)
			return nil
		}
	}
	for i, link := range file.links {
		link.take("id", "key")
		a.link(ends[2*i], ends[2*i+1], file.directed, link.values(a.linkKeys))
		if r.Err != nil {
			r.Err = fmt.Errorf("link %d: %w", i+1, r.Err)
			return nil
		}
	}
	return a.finish()
}

// stringOrNaN matches a string, or what Python writes for a number that JSON does not have.
var stringOrNaN = reading.Pattern(`"(?:[^"\\]|\\.)*"|NaN|Infinity`)

// decodeNodeLink reads the one network in a JSON text, or the one that the option relation chooses.
// The text may be several values, one after another.
func decodeNodeLink(r *reading.Reading) (none nodeLink) {
	if strings.Contains(r.Text, "NaN") || strings.Contains(r.Text, "Infinity") {
		r.Text = stringOrNaN().ReplaceAllStringFunc(r.Text, func(word string) string {
			return cmp.Or(map[string]string{"NaN": "null", "Infinity": "1e999"}[word], word)
		})
	}
	decoder := json.NewDecoder(strings.NewReader(r.Text))
	decoder.UseNumber()
	var values []any
	for decoder.More() {
		var v any
		if err := decoder.Decode(&v); err != nil {
			at := len(r.Text)
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				at = min(at, int(syntax.Offset))
			}
			r.Fail(reading.ErrorAt(r.Text, at, fmt.Errorf("the JSON is damaged or cut short: %w", err)))
			return none
		}
		values = append(values, v)
	}
	networks := networksIn(values, false)
	chosen, _ := strconv.Atoi(r.Relation)
	switch {
	case networks == nil:
		r.Failf(`this JSON is no network: it needs a list of "links" or "edges", ` +
			`each of them an object such as {"source": "ann", "target": "bo"}`)
	case len(networks) == 1:
		return networks[0]
	case chosen >= 1 && chosen <= len(networks):
		return networks[chosen-1]
	}
	r.Fail(askForRelation(fmt.Sprintf("it holds %d networks", len(networks)), ids.Serial(len(networks)).IDs))
	return none
}

// networksIn finds the networks at any depth of a value. One is an object with a list of links or edges, or a list
// of objects of which some have a source and a target. The others in that list are its nodes, as Cytoscape has them.
func networksIn(v any, directed bool) (networks []nodeLink) {
	if items, ok := v.([]any); ok {
		flat := nodeLink{directed: directed}
		for _, o := range objectsOf(items) {
			if o["source"] != nil && o["target"] != nil || o["from"] != nil && o["to"] != nil {
				flat.links = append(flat.links, o)
			} else {
				flat.nodes = append(flat.nodes, o)
			}
		}
		if flat.links != nil {
			return []nodeLink{flat}
		}
		for _, item := range items {
			networks = append(networks, networksIn(item, directed)...)
		}
		return networks
	}
	members, _ := v.(map[string]any)
	folded := object{}
	for name, member := range members {
		folded[strings.ToLower(name)] = member
	}
	options, _ := folded["options"].(map[string]any)
	directed = directed || folded["directed"] == true || options["type"] == "directed"
	nodes, _ := folded["nodes"].([]any)
	for _, name := range slices.Sorted(maps.Keys(folded)) {
		links, isList := folded[name].([]any)
		if isList && (name == "links" || name == "edges") && len(objectsOf(links)) == len(links) {
			networks = append(networks, nodeLink{directed, objectsOf(nodes), objectsOf(links)})
		} else if name != "nodes" {
			networks = append(networks, networksIn(folded[name], directed)...)
		}
	}
	return networks
}

// objectsOf returns the items of a list that are objects.
func objectsOf(items []any) (objects []object) {
	for _, item := range items {
		if o, ok := item.(map[string]any); ok {
			objects = append(objects, object(o).unwrapped())
		}
	}
	return objects
}

// linksByPosition tells whether links give the places of nodes in their list,
// as D3's once did. They do if they are such places, and not all ids.
func (file nodeLink) linksByPosition(nodeIDs, ends []string) bool {
	listed := map[string]bool{}
	for i, id := range nodeIDs {
		listed[cmp.Or(id, scalarText(file.nodes[i]["name"]))] = true
	}
	isPlace := func(end string) bool {
		n, ok := cell.SmallNumber(end)
		return ok && n < len(nodeIDs)
	}
	return cell.All(ends, isPlace) && !cell.All(ends, func(end string) bool { return listed[end] })
}

// unwrapped returns an object together with the members of its data or attributes.
func (o object) unwrapped() object {
	for _, name := range []string{"data", "attributes", "metadata"} {
		inner, _ := o[name].(map[string]any)
		for member, v := range inner {
			if o[member] == nil {
				o[member] = v
			}
		}
	}
	return o
}

// take removes the first of these members that the object has, and returns it.
func (o object) take(names ...string) string {
	for _, name := range names {
		v := o[name]
		if node, ok := v.(map[string]any); ok { // D3 puts a whole node in place of its id
			v = cmp.Or(scalarText(node["id"]), scalarText(node["name"]))
		}
		if items, ok := v.([]any); ok { // networkx writes a tuple as a list
			v = fmt.Sprint(items)
		}
		if number, ok := v.(json.Number); ok { // in JSON, 3.0 is 3
			v = strings.TrimSuffix(string(number), ".0")
		}
		if text := scalarText(v); text != "" {
			delete(o, name)
			return text
		}
	}
	return ""
}

// values lists the members that are text, numbers or truth values, by name.
func (o object) values(all *keys) []value {
	var values []value
	for _, name := range slices.Sorted(maps.Keys(o)) {
		if text := scalarText(o[name]); text != "" && name != "" {
			values = append(values, all.value(name, text, o[name] == text))
		}
	}
	return values
}

// scalarText returns text, a number or a truth value as text, and anything else as nothing.
func scalarText(v any) string {
	switch v := v.(type) {
	case string:
		return v
	case json.Number, bool:
		return fmt.Sprint(v)
	}
	return ""
}
