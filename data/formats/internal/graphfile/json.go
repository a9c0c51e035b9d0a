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
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// nodeLink is a list of nodes and a list of links, as networkx, D3, Cytoscape and graphology write them.
type nodeLink struct {
	Directed     bool
	Nodes        []object
	Links, Edges []object
	// Some programs wrap the lists in another object.
	Elements, Graph json.RawMessage
	Options         struct{ Type any }
}

// object is a node or a link.
type object map[string]any

var errNotNodeLink = errors.New(`this JSON is no network: it needs a list of "nodes", and one of "links" or "edges", ` +
	`each of them an object such as {"source": "ann", "target": "bo"}`)

// JSON reads node-link JSON.
func JSON(r *reading.Reading) (data.Value, error) {
	r.Summary.Format = "node-link JSON"
	file, err := decodeNodeLink(r.Text)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, r.ErrorAt(min(int(syntax.Offset), len(r.Text)), err)
	}
	if err != nil {
		return nil, err
	}
	a := &attributed{Reading: r}
	a.graph.Directed = file.Directed || file.Options.Type == "directed"
	nodeIDs := make([]string, len(file.Nodes))
	for i, node := range file.Nodes {
		nodeIDs[i] = node.take("id", "key")
	}
	ends := make([]string, 0, 2*len(file.Links))
	for _, link := range file.Links {
		ends = append(ends, link.take("source", "from"), link.take("target", "to"))
	}
	byPosition := file.linksByPosition(nodeIDs, ends)
	for i, node := range file.Nodes {
		id := cmp.Or(nodeIDs[i], scalarText(node["name"]), scalarText(node["label"]))
		if byPosition {
			node["label"] = cmp.Or(scalarText(node["label"]), id)
			id = strconv.Itoa(i)
		}
		if err := a.node(id, node.values(&a.nodeKeys)); err != nil {
			return nil, fmt.Errorf("node %d: %w", i+1, err)
		}
	}
	for i, link := range file.Links {
		link.take("id", "key")
		if err := a.link(ends[2*i], ends[2*i+1], a.graph.Directed, link.values(&a.linkKeys)); err != nil {
			return nil, fmt.Errorf("link %d: %w", i+1, err)
		}
	}
	return a.finish(byPosition)
}

func decodeNodeLink(text string) (*nodeLink, error) {
	file := new(nodeLink)
	err := file.decode(text)
	if inner := cmp.Or(string(file.Elements), string(file.Graph)); err == nil && file.Links == nil && inner != "" {
		err = file.decode(inner)
	}
	_, wrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case wrongType || err == nil && file.Links == nil:
		return nil, errNotNodeLink
	case err != nil:
		return nil, fmt.Errorf("the JSON is damaged or cut short: %w", err)
	}
	for _, list := range [][]object{file.Nodes, file.Links} {
		for i, o := range list {
			list[i] = o.unwrapped()
		}
	}
	return file, nil
}

func (file *nodeLink) decode(text string) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(file)
	if file.Links == nil {
		file.Links = file.Edges
	}
	return err
}

// linksByPosition tells whether links give the places of nodes in their list,
// as D3's once did. They do if they are such places, and not all ids.
func (file *nodeLink) linksByPosition(nodeIDs, ends []string) bool {
	listed := map[string]bool{}
	for i, id := range nodeIDs {
		listed[cmp.Or(id, scalarText(file.Nodes[i]["name"]))] = true
	}
	isPlace := func(end string) bool {
		n, ok := cell.SmallNumber(end)
		return ok && n < len(nodeIDs)
	}
	return cell.All(ends, isPlace) && !cell.All(ends, func(end string) bool { return listed[end] })
}

// unwrapped returns an object together with the members of its data or attributes.
func (o object) unwrapped() object {
	if o == nil {
		return object{}
	}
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
		if list, ok := v.([]any); ok { // networkx writes a tuple as a list
			v = fmt.Sprint(list)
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
			k := all.named(name)
			if _, isText := o[name].(string); isText {
				k.typeName = "string"
			}
			values = append(values, value{k, text})
		}
	}
	return values
}

// scalarText returns text, a number or a truth value as text, and anything else as nothing.
func scalarText(v any) string {
	switch v := v.(type) {
	case string:
		return v
	case json.Number:
		return string(v)
	case bool:
		return strconv.FormatBool(v)
	}
	return ""
}
