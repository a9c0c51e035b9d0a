package evaluate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// noGroup is the group of a node that has none.
const noGroup = -1

// unknownGroup is what R writes for a missing text. Like a blank, it names no true group.
const unknownGroup = "NA"

// labelling is one set of nodes, with a group for each in Groups.
type labelling struct{ data.Nodes }

// groupsOf gives the group of each of some nodes, matched by id.
func (l labelling) groupsOf(nodes data.Nodes) []int32 {
	found := l.Find(nodes)
	for i, position := range found {
		if position >= 0 {
			found[i] = l.Groups[position]
		}
	}
	return found
}

// setsOf splits a partition by node set. The second is empty unless the partition is of a two-mode network.
func setsOf(p *data.Partition) [2]labelling {
	cut := p.Nodes.Len() - p.Second
	return [2]labelling{
		{data.Nodes{IDs: p.Nodes.IDs[:cut], Groups: p.Community[:cut]}},
		{data.Nodes{IDs: p.Nodes.IDs[cut:], Groups: p.Community[cut:]}},
	}
}

// trueSets gives the true groups: those of an attribute if one is named, and
// otherwise the truth's communities or planted groups.
func trueSets(truth data.Value, attribute string) ([2]labelling, error) {
	var sets [2]labelling
	switch truth := truth.(type) {
	case *data.Partition:
		if attribute != "" {
			groups, err := groupsByAttribute(attribute, truth.Nodes)
			return setsOf(&data.Partition{Nodes: truth.Nodes, Community: groups, Second: truth.Second}), err
		}
		groups := slices.Clone(truth.Community)
		for i, community := range groups {
			if truth.Names != nil && truth.Names[community] == unknownGroup {
				groups[i] = noGroup
			}
		}
		return setsOf(&data.Partition{Nodes: truth.Nodes, Community: groups, Second: truth.Second}), nil
	case *data.Network:
		sets[0].Nodes = truth.Nodes
	case *data.TwoMode:
		sets[0].Nodes = truth.First
		sets[1].Nodes = truth.Second
	}
	if attribute != "" {
		groups, err := groupsByAttribute(attribute, sets[0].Nodes, sets[1].Nodes)
		sets[0].Groups = groups[:sets[0].Len()]
		sets[1].Groups = groups[sets[0].Len():]
		return sets, err
	}
	if sets[0].Groups == nil || len(sets[1].Groups) != sets[1].Len() {
		return sets, fmt.Errorf("the truth is a %s with no planted groups; name an attribute, or give a partition",
			truth.Kind())
	}
	return sets, nil
}

// groupsByAttribute makes a group of each distinct value, for the nodes of one set after another.
func groupsByAttribute(name string, sets ...data.Nodes) ([]int32, error) {
	numbers := map[string]int32{"": noGroup, unknownGroup: noGroup}
	var groups []int32
	var known []string
	for _, nodes := range sets {
		for _, attribute := range nodes.Attributes {
			known = append(known, attribute.Name)
		}
		column := nodes.Attribute(name)
		for i := range nodes.Len() {
			value := ""
			if column != nil && !column.Missing(i) {
				value = column.Text(i)
			}
			if _, seen := numbers[value]; !seen {
				numbers[value] = int32(len(numbers) - 2)
			}
			groups = append(groups, numbers[value])
		}
	}
	switch {
	case known == nil:
		return groups, stages.Blame("attribute", "the truth's nodes have no attributes; load them with nodes: FILE")
	case !slices.Contains(known, name):
		return groups, stages.Blame("attribute", "the truth's nodes have no %q; %s", name, spell.Hint(name, known))
	}
	return groups, nil
}

// pairLabels gives a link for each node that has a true group, from its
// community to that group. This is the contingency table, in sparse form.
//
// Each node that the partition leaves out gets a number of its own, after the
// partition's communities. But if the network that was clustered is given, the
// nodes outside it were not the method's to place, and get no link.
func pairLabels(env *stages.Env, in inputs, attribute string) (data.Links, error) {
	truth, err := trueSets(in.Truth, attribute)
	if err != nil {
		return data.Links{}, err
	}
	found := setsOf(in.Partition)
	matches, err := matchSets(found, truth)
	if err != nil {
		return data.Links{}, err
	}
	nodes := truth[0].Len() + truth[1].Len()
	labels := data.Links{From: make([]int32, 0, nodes), To: make([]int32, 0, nodes)}
	communities := int32(in.Partition.Len())
	var placed, missing int
	for _, m := range matches {
		set := truth[m.truth]
		community := found[m.found].groupsOf(set.Nodes)
		placed += found[m.found].Len()
		var inNetwork []int32
		if in.Network != nil && slices.Contains(community, noGroup) {
			g := graphs.ViewOf(in.Network)
			inNetwork = [2]data.Nodes{g.From, g.To}[m.found].Find(set.Nodes)
		}
		for i, c := range community {
			if set.Groups[i] == noGroup || c == noGroup && inNetwork != nil && inNetwork[i] < 0 {
				continue
			}
			if c == noGroup {
				c = communities + int32(missing)
				missing++
			}
			labels.From = append(labels.From, c)
			labels.To = append(labels.To, set.Groups[i])
		}
	}
	shared := labels.Len() - missing
	if shared == 0 && (placed > 0 || missing == 0) {
		return labels, errors.New("the partition and the true groups have no node id in common")
	}
	if missing > 0 {
		env.Notef("the partition leaves out %d of the %d nodes of the truth, which count against its agreement",
			missing, labels.Len())
	}
	if shared < placed {
		env.Notef("%d of the partition's %d nodes have no true group, and were not compared", placed-shared, placed)
	}
	return labels, nil
}

// setMatch says which set of the partition to compare with which set of the truth.
type setMatch struct{ found, truth int }

// matchSets compares both sets if both sides have two. If only one side has,
// the set whose ids are most like those of the other side is taken.
func matchSets(found, truth [2]labelling) ([]setMatch, error) {
	switch {
	case found[1].Len() > 0 && truth[1].Len() > 0:
		return []setMatch{{0, 0}, {1, 1}}, nil
	case found[1].Len() > 0:
		set, err := likelierSet(truth[0].Nodes, found)
		return []setMatch{{found: set}}, err
	case truth[1].Len() > 0:
		set, err := likelierSet(found[0].Nodes, truth)
		return []setMatch{{truth: set}}, err
	}
	return []setMatch{{0, 0}}, nil
}

// likeness is Jaccard's index of the ids of two sets.
func likeness(a, b data.Nodes) float64 {
	shared := 0
	for _, position := range b.Find(a) {
		shared += portable.OneIf(position >= 0)
	}
	return float64(shared) / float64(a.Len()+b.Len()-shared)
}

// likelierSet says which of two sets some nodes come from.
func likelierSet(nodes data.Nodes, sets [2]labelling) (int, error) {
	if slices.Equal(nodes.IDs, sets[0].IDs) && !slices.Contains(nodes.IDs, sets[1].IDs[0]) {
		return 0, nil // the usual case, which needs no map of ids
	}
	first := likeness(nodes, sets[0].Nodes)
	second := likeness(nodes, sets[1].Nodes)
	switch {
	case second > first:
		return 1, nil
	case second == first && !slices.Equal(sets[0].groupsOf(nodes), sets[1].groupsOf(nodes)):
		return 0, errors.New("the two node sets share their ids, so either could be the one to compare; " +
			"give the sets distinct ids")
	}
	return 0, nil
}
