package graphfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/spell"
)

// key is an attribute that nodes or links may have.
type key struct {
	name     string
	typeName string // as GraphML and GEXF name types, or empty if the values must show it
	fallback string // the value of those that give none

	// The node nodes[i] has the value texts[i].
	nodes []int32
	texts []string
}

// give records the value of one node.
func (k *key) give(node int32, text string) {
	k.nodes = append(k.nodes, node)
	k.texts = append(k.texts, strings.Clone(text))
}

// keys lists attributes in order of first appearance.
type keys struct {
	list []*key
	// byName finds a key by its name, and folded by its name in lower case.
	byName, folded map[string]*key
	// byID finds it by the id that an XML file gives it. It holds nil for a key that only says how to draw.
	byID map[string]*key
}

func newKeys() *keys {
	return &keys{byName: map[string]*key{}, folded: map[string]*key{}, byID: map[string]*key{}}
}

// named returns the key of that name, which is added if it is new.
func (k *keys) named(name string) *key {
	found := k.byName[name]
	if found == nil {
		found = &key{name: strings.Clone(name)}
		k.byName[found.name] = found
		k.list = append(k.list, found)
		if folded := strings.ToLower(found.name); k.folded[folded] == nil {
			k.folded[folded] = found
		}
	}
	return found
}

// value returns a value of the key of that name. One text in quotes makes all its values text.
func (k *keys) value(name, text string, quoted bool) value {
	found := k.named(name)
	if quoted && text != "" {
		found.typeName = "string"
	}
	return value{found, text}
}

// value is what one node or link says of one attribute.
type value struct {
	key  *key
	text string
}

// attributed gathers a graph whose nodes and links carry named attributes.
type attributed struct {
	*reader
	nodeKeys, linkKeys *keys

	ids       ids.Set
	declared  []bool   // whether the file lists each node, and does not just link to it
	weightKey *key     // nil until a link has a weight
	unweighed int      // links with no weight
	ignored   []string // the first link's numeric attributes that are not the weight
}

func newAttributed(r *reading.Reading, format string) *attributed {
	return &attributed{reader: newReader(r, format), nodeKeys: newKeys(), linkKeys: newKeys()}
}

func (a *attributed) number(id string) int32 {
	i := a.ids.Number(id)
	if int(i) == len(a.declared) {
		a.declared = append(a.declared, false)
	}
	return i
}

// node adds a node that the file lists, with the values of its attributes.
func (a *attributed) node(id string, values []value) {
	if id == "" {
		a.Failf("a node has no id")
	}
	i := a.number(id)
	if a.declared[i] {
		a.Notef("counted repeated nodes once")
	}
	a.declared[i] = true
	for _, v := range values {
		v.key.give(i, v.text)
	}
}

// link adds a link. Of its values, only the weight is kept.
func (a *attributed) link(source, target string, arc bool, values []value) {
	if source == "" || target == "" {
		a.Failf("a link lacks its source or its target")
	}
	if a.weightKey == nil {
		a.findWeight(values)
	}
	word := textOf(a.weightKey, values)
	a.unweighed += portable.OneIf(word == "")
	for _, v := range values {
		if a.Links.Len() == 0 && v.key != a.weightKey && cell.IsNumber(v.text) {
			a.ignored = append(a.ignored, v.key.name)
		}
	}
	a.Add(a.number(source), a.number(target), a.weight(word), arc)
}

// textOf returns the last value that is given for a key, or else its fallback.
func textOf(k *key, values []value) string {
	if k == nil {
		return ""
	}
	for _, v := range slices.Backward(values) {
		if v.key == k && v.text != "" {
			return v.text
		}
	}
	return k.fallback
}

// findWeight takes the attribute that the option names, or weight, or else a value or score that is a number.
func (a *attributed) findWeight(values []value) {
	for i, name := range []string{cmp.Or(strings.ToLower(a.Weight), "weight"), "value", "score"} {
		k := a.linkKeys.folded[name]
		if text := textOf(k, values); text != "" && (i == 0 || a.Weight == "" && cell.IsNumber(text)) {
			a.weightKey = k
			return
		}
	}
}

// finish gives the graph its nodes, and returns the value.
func (a *attributed) finish() data.Value {
	undeclared := cell.HowMany(a.declared, func(declared bool) bool { return !declared })
	a.NoteCount("added %s that only links mention", undeclared, "node")
	switch {
	case a.weightKey == nil && reading.Names(a.Weight):
		a.Failf("`weight` (--weight): no link has the attribute %q", a.Weight)
	case a.weightKey == nil && a.Weight == "" && len(a.ignored) > 0:
		a.Notef("ignored the link attributes %s, of which `weight` (--weight) makes one the weight", spell.List(a.ignored, 4))
	case a.weightKey != nil && !strings.EqualFold(a.weightKey.name, "weight"):
		a.Notef("%q is the weight", a.weightKey.name)
	}
	if a.Links.Weights != nil {
		a.NoteCount("gave the weight 1 to %s with none", a.unweighed, "link")
	}
	if len(a.nodeKeys.list)*a.ids.Len() > reading.MaxCells {
		a.Failf("the nodes' attributes are past the limit of %d cells; save the links as an edge list", reading.MaxCells)
		return nil
	}
	a.Nodes = a.nodes()
	return a.Value()
}

// nodes returns the nodes with their attributes. The label is the attribute
// label or else name, and neither is an attribute if it says nothing more.
func (a *attributed) nodes() data.Nodes {
	naming := []*key{a.nodeKeys.folded["label"], a.nodeKeys.folded["name"]}
	for _, k := range naming {
		for i, label := range cmp.Or(k, new(key)).cells(a.ids.Len()) {
			a.ids.Label(int32(i), strings.TrimSpace(label))
		}
	}
	nodes := a.ids.Nodes()
	for _, k := range a.nodeKeys.list {
		cells := k.cells(nodes.Len())
		for i, text := range cells {
			repeatsName := slices.Contains(naming, k) && (text == nodes.IDs[i] || strings.TrimSpace(text) == nodes.Label(i))
			if text != "" && !repeatsName {
				nodes.Attributes = append(nodes.Attributes, k.column(cells))
				break
			}
		}
	}
	return nodes
}

// cells lists the value of each of so many nodes.
func (k *key) cells(nodes int) []string {
	cells := slices.Repeat([]string{strings.Clone(k.fallback)}, nodes)
	for at, i := range k.nodes {
		cells[i] = cmp.Or(k.texts[at], cells[i])
	}
	return cells
}

// column gives the cells the type that the file declares, or else the one that they show.
func (k *key) column(cells []string) data.Column {
	c := cell.Typed(k.name, cells, cell.Point)
	switch k.typeName {
	case "", "int", "integer", "long", "short", "byte":
	case "boolean": // which may be spelt 0 and 1
		c.Domain, c.Spelling = data.Booleans, nil
	case "float", "double":
		c.Domain = data.Reals
	default:
		return data.Texts(k.name, cells...)
	}
	return c
}
