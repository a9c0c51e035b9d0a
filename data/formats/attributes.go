package formats

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
)

// attributed gathers a graph whose nodes and links carry named attributes, as in GML, GraphML and GEXF.
type attributed struct {
	*reader
	g           graph
	ids         idSet
	declared    []bool
	communities []string
	weightName  string
	unweighed   int             // links with no weight
	ignored     map[string]bool // numeric link attributes that are not the weight
}

// attributes are those of one node or link, by lower-case name.
type attributes struct{ own, defaults map[string]string }

func (a attributes) get(name string) string { return cmp.Or(a.own[name], a.defaults[name]) }

func (a *attributed) node(id string, with attributes) error {
	if id == "" {
		return errors.New("a node has no id")
	}
	i := a.number(id)
	if a.declared[i] {
		a.summary.Notes = slices.Compact(append(a.summary.Notes, "counted repeated nodes once"))
	}
	a.declared[i] = true
	a.ids.label(i, strings.TrimSpace(cmp.Or(with.get("label"), with.get("name"))))
	a.g.modes[i] = strings.Clone(strings.ToLower(cmp.Or(with.get("bipartite"), with.get("type"))))
	if a.kind == data.KindPartition {
		a.communities[i] = with.get(strings.ToLower(cmp.Or(a.Community, "community")))
	}
	return nil
}

func (a *attributed) number(id string) int32 {
	i := a.ids.number(id)
	if int(i) == len(a.declared) {
		a.declared, a.g.modes, a.communities = append(a.declared, false), append(a.g.modes, ""), append(a.communities, "")
	}
	return i
}

func (a *attributed) link(source, target string, arc bool, with attributes) (err error) {
	if source == "" || target == "" {
		return errors.New("a link lacks its source or its target")
	}
	if a.weightName == "" {
		names := []string{"weight", "value", "score"}
		if a.Weight != "" {
			names = []string{strings.ToLower(a.Weight)}
		}
		if i := slices.IndexFunc(names, func(name string) bool { return with.get(name) != "" }); i >= 0 && (i == 0 || isNumber(with.get(names[i]))) {
			a.weightName = names[i]
		}
	}
	weight := 1.0
	if word := strings.TrimSpace(with.get(a.weightName)); word != "" {
		if weight, err = a.weight(&a.g, word); err != nil {
			return err
		}
	} else {
		a.unweighed++
	}
	if a.ignored == nil {
		a.ignored = map[string]bool{}
		for name, value := range with.own {
			if isNumber(value) && !slices.Contains([]string{"id", "source", "target", a.weightName}, name) {
				a.ignored[name] = true
			}
		}
	}
	a.g.add(a.number(source), a.number(target), weight, arc)
	return nil
}

// finish builds the value. If ids are only handles, labels take their place where they can.
func (a *attributed) finish(idsAreHandles bool) (data.Value, error) {
	g := &a.g
	g.nodes = a.ids.nodes()
	a.summary.tally("added %s that only links mention", howMany(a.declared, func(declared bool) bool { return !declared }), "node")
	switch {
	case a.weightName == "" && a.Weight != "" && a.Weight != noWeight:
		return nil, fmt.Errorf("`weight`: no link has the attribute %q", a.Weight)
	case a.weightName == "" && a.Weight == "" && len(a.ignored) > 0:
		a.summary.notef("ignored the link attributes %s (`weight` makes one the weight)", list(slices.Sorted(maps.Keys(a.ignored))))
	case a.weightName != "" && a.weightName != "weight":
		a.summary.notef("%q is the weight", a.weightName)
	}
	if g.links.Weights != nil {
		a.summary.tally("gave the weight 1 to %s with none", a.unweighed, "link")
	}
	g.serial = idsAreHandles
	if a.kind == data.KindPartition {
		return a.partition()
	}
	return a.value(g)
}

func (a *attributed) partition() (data.Value, error) {
	if i := slices.Index(a.communities, ""); i >= 0 {
		return nil, fmt.Errorf("node %s has no attribute %q; name another with `community`", quote(a.g.nodes.Label(i)), cmp.Or(a.Community, "community"))
	}
	if a.g.serial {
		a.g.nodes = named(a.g.nodes)
	}
	a.summary.Records = a.g.nodes.Len()
	return partitionBy(a.g.nodes, a.communities), nil
}

// partitionBy groups the nodes that have the same class.
func partitionBy(nodes data.Nodes, classes []string) *data.Partition {
	var distinct idSet
	labels := make([]int32, nodes.Len())
	for i, class := range classes {
		labels[i] = distinct.number(class)
	}
	return data.NewPartition(nodes, labels)
}
