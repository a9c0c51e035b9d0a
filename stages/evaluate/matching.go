package evaluate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// nodeSets are the nodes of a partition or a network. The second set is empty unless that is two-mode.
// A node's position counts through both sets.
type nodeSets [2]data.Nodes

func setsOf(value data.Value) nodeSets {
	switch value := value.(type) {
	case *data.Partition:
		cut := value.Nodes.Len() - value.Second
		return nodeSets{{IDs: value.Nodes.IDs[:cut]}, {IDs: value.Nodes.IDs[cut:]}}
	case *data.TwoMode:
		return nodeSets{value.First, value.Second}
	}
	return nodeSets{value.(*data.Network).Nodes}
}

const (
	absent   = -1 // the position of a node that is not in its set
	otherSet = -2 // the position of a node whose whole set has no counterpart
)

// locate gives the position in one value of each node of another, matched by id. If only one
// of them has two sets, the set whose ids are most like those of the other value is matched.
func locate(in, nodesOf data.Value) (positions []int32, err error) {
	here, there := setsOf(in), setsOf(nodesOf)
	counterpart := []int{0, 1} // here, of each set there
	if (here[1].Len() == 0) != (there[1].Len() == 0) {
		first, second := likeness(here[0], there[0]), likeness(here[1], there[0])+likeness(here[0], there[1])
		if second > first {
			counterpart = []int{1, 0}
		} else if second == first && first > 0 {
			err = errors.New("the two node sets share their ids, so either could be the one to compare; " +
				"give the sets distinct ids")
		}
	}
	for i, set := range counterpart {
		for _, position := range here[set].Find(there[i]) {
			if set == 1 && here[1].Len() == 0 {
				position = otherSet
			} else if position != absent {
				position += int32(set * here[0].Len())
			}
			positions = append(positions, position)
		}
	}
	return positions, err
}

// likeness is Jaccard's index of the ids of two sets.
func likeness(a, b data.Nodes) float64 {
	shared := len(slices.DeleteFunc(b.Find(a), func(position int32) bool { return position == absent }))
	return float64(shared) / float64(max(a.Len()+b.Len()-shared, 1))
}

// noGroup is the true group of a node that has none. A file gives it as a blank or, as R does, as NA.
const noGroup = -1

// trueGroups gives the group of each node: by an attribute if one is named, and
// otherwise by the truth's communities or planted groups.
func trueGroups(truth data.Value, attribute string) ([]int32, error) {
	var nodes data.Nodes
	var names *data.Column
	if partition, ok := truth.(*data.Partition); ok {
		nodes, names = partition.Nodes, partition.Table().Column("community")
	} else {
		nodes = graphs.ViewOf(truth.(data.Graph)).Nodes()
	}
	if attribute != "" {
		names = nodes.Attribute(attribute)
	}
	switch {
	case names != nil:
	case attribute == "" && nodes.Groups != nil:
		return nodes.Groups, nil
	case attribute == "":
		return nil, fmt.Errorf("the truth is a %s with no planted groups; name an attribute, or give a partition",
			truth.Kind())
	case len(nodes.Attributes) == 0:
		return nil, stages.Blame("attribute", "the truth's nodes have no attributes; load them with nodes: FILE")
	default:
		return nil, stages.Blame("attribute", "the truth's nodes have no %q; %s",
			attribute, spell.Hint(attribute, table.New(nodes.Attributes...).Names()))
	}
	groups := slices.Clone(table.GroupBy(table.New(*names), names.Name).Of)
	for i := range groups {
		if names.Missing(i) || names.Text(i) == "NA" {
			groups[i] = noGroup
		}
	}
	return groups, nil
}

// pairLabels gives a link for each node that has a true group, from its
// community to that group. This is the contingency table, in sparse form.
//
// Each node that the partition leaves out gets a number of its own, after the
// partition's communities. But if the network that was clustered is given, the
// nodes outside it were not the method's to place, and get no link.
func pairLabels(env *stages.Env, in inputs, attribute string) (labels data.Links, err error) {
	groups, err := trueGroups(in.Truth, attribute)
	if err != nil {
		return labels, err
	}
	positions, err := locate(in.Partition, in.Truth)
	if err != nil {
		return labels, err
	}
	inNetwork := make([]int32, len(groups))
	if in.Network != nil && slices.Contains(positions, absent) {
		inNetwork, _ = locate(in.Network, in.Truth) // in doubt, its first set is the one that was clustered
	}
	communities, missing := in.Partition.Len(), 0
	for i, position := range positions {
		switch {
		case groups[i] == noGroup:
			continue
		case position >= 0:
			labels.From = append(labels.From, in.Partition.Community[position])
		case position == absent && inNetwork[i] >= 0:
			labels.From = append(labels.From, int32(communities+missing))
			missing++
		default:
			continue
		}
		labels.To = append(labels.To, groups[i])
	}
	placed, shared := in.Partition.Nodes.Len(), labels.Len()-missing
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
