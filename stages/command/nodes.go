package command

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
)

// A list of links shows neither its direction, nor the nodes that have no link,
// nor the nodes' attributes. This file gives them back to a command's result.

// subjects lists the inputs of some kind that a result is taken to be about. That is the input with the
// kind's name, such as network. If there is none, it is every input of that kind except one named truth.
func (in inputs) subjects(kind data.Kind) (all []data.Value) {
	for name, value := range in.Named {
		switch {
		case value.Kind() != kind || name == "truth":
		case name == string(kind):
			return []data.Value{value}
		default:
			all = append(all, value)
		}
	}
	return all
}

// directed reports whether a result has subjects of some kind, and they all have a direction.
func (in inputs) directed(kind data.Kind) bool {
	subjects := in.subjects(kind)
	return subjects != nil && !slices.ContainsFunc(subjects, lacksDirection)
}

func lacksDirection(value data.Value) bool {
	switch value := value.(type) {
	case *data.Network:
		return !value.Directed
	case *data.Scores:
		return !value.Directed
	}
	return true
}

// nodesOf points to the nodes of a value that has one set of them, or is nil.
func nodesOf(value data.Value) *data.Nodes {
	switch value := value.(type) {
	case *data.Network:
		return &value.Nodes
	case *data.Cascades:
		return &value.Nodes
	case *data.Scores:
		return &value.Nodes
	case *data.Partition:
		return &value.Nodes
	}
	return nil
}

// nodeSets gives the nodes of a value, by the suffix of the file that holds their attributes.
func nodeSets(value data.Value) map[string]*data.Nodes {
	if value, isTwoMode := value.(*data.TwoMode); isTwoMode {
		return map[string]*data.Nodes{"sources": &value.First, "targets": &value.Second}
	}
	return map[string]*data.Nodes{"nodes": nodesOf(value)}
}

// nodes are those that the command was asked about, or none.
func (in inputs) nodes() data.Nodes {
	for _, kind := range []data.Kind{data.KindCascades, data.KindScores, data.KindNetwork} {
		if subjects := in.subjects(kind); len(subjects) == 1 {
			return *nodesOf(subjects[0])
		}
	}
	return data.Nodes{}
}

// complete gives a result the nodes that its file could not show. Unless
// its nodes have attributes of their own, they get those of the input's nodes with the same ids.
func (in inputs) complete(result data.Value) data.Value {
	asked := in.nodes()
	switch result := result.(type) {
	case *data.Network:
	case *data.Partition:
		if result.Second > 0 { // it divides a two-mode network
			return result
		}
		if networks := in.subjects(data.KindNetwork); len(networks) == 1 {
			addIsolated(result, networks[0].(*data.Network))
		}
	case *data.Scores:
		if asked.Len() > 0 {
			return result.Among(asked)
		}
	default:
		return result
	}
	if nodes := nodesOf(result); len(nodes.Attributes) == 0 && len(asked.Attributes) > 0 {
		nodes.Attributes = asked.Pick(asked.Find(*nodes)).Attributes
	}
	return result
}

// addIsolated gives a community of its own to each node that has no link, and so was in no file.
func addIsolated(p *data.Partition, network *data.Network) {
	links := data.NewAdjacency(network.Nodes.Len(), network.Links, true)
	var isolated []string
	first := p.Len()
	for node, position := range p.Nodes.Find(network.Nodes) {
		if position >= 0 || links.Degree(int32(node)) > 0 {
			continue
		}
		p.Community = append(p.Community, int32(first+len(isolated)))
		isolated = append(isolated, network.Nodes.IDs[node])
		if p.Names != nil {
			p.Names = append(p.Names, network.Nodes.IDs[node]+" (alone)")
		}
		if p.Confidence != nil {
			p.Confidence = append(p.Confidence, math.NaN())
		}
	}
	p.Nodes = p.Nodes.With(isolated...)
}
