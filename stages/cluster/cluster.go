// Package cluster finds the communities of a network: groups of nodes that have
// more ties among themselves than chance would give them.
//
// Start with [Find]. The methods themselves are in the folder internal: planted
// is the default, multilevel has infomap.go, leiden.go and louvain.go, and
// girvannewman is Girvan–Newman.
package cluster

import (
	"cmp"
	"context"
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/cluster/internal/girvannewman"
	"github.com/reweave/reweave/stages/cluster/internal/multilevel"
	"github.com/reweave/reweave/stages/cluster/internal/planted"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Algorithm names a way to find communities.
type Algorithm string

const (
	// Auto averages over the likely partitions, and finds only groups that chance does not explain.
	Auto Algorithm = "auto"
	// Infomap seeks the shortest description of a random walk.
	Infomap Algorithm = "infomap"
	// Leiden seeks the highest modularity, and gives connected communities.
	Leiden Algorithm = "leiden"
	// Louvain seeks the highest modularity, and stops sooner than Leiden.
	Louvain Algorithm = "louvain"
	// GirvanNewman removes the busiest links, and keeps the cut with the highest modularity.
	GirvanNewman Algorithm = "girvan-newman"
)

// Flow names the random walk that Infomap describes.
type Flow string

const (
	// Plain follows the links. In a directed network it is PageRank, whose jumps are not encoded.
	Plain Flow = "plain"
	// Teleport is PageRank in any network, and its jumps are encoded.
	Teleport Flow = "teleport"
)

// Params says how to find communities. A zero field takes its default.
type Params struct {
	Algorithm  Algorithm `oneof:"auto,infomap,leiden,louvain,girvan-newman" doc:"How to find communities. auto averages over the likely partitions, gives each node a confidence, and seldom finds groups in a random network."`
	Trials     int       `min:"0" max:"1000000" doc:"How many searches to run. auto pools them, and the others keep the best. 0 chooses by the size of the network. Girvan–Newman is exact, and runs once."`
	Flow       Flow      `oneof:"plain,teleport" doc:"Infomap's random walk: plain follows the links, and teleport also jumps to a random node 15% of the time and encodes the jumps, as in the 2008 paper."`
	Resolution float64   `min:"0.000001" max:"1000000" doc:"The weight of modularity's null model, for leiden, louvain and girvan-newman. Above 1 it gives smaller communities."`
	Groups     int       `min:"0" doc:"How many communities auto is to make among the nodes that are listed. 0 lets the data decide."`
}

var defaults = Params{Algorithm: Auto, Flow: Plain, Resolution: 1}

// mostAutoTrials bounds the trials of Auto, which keeps the samples of each.
const mostAutoTrials = 100

var validate = stages.Validator(defaults)

// check rejects the parameters that the algorithm cannot use.
func (p Params) check() error {
	switch {
	case p.Trials > mostAutoTrials && p.Algorithm == Auto:
		return stages.Blame("trials", "auto pools at most %d, not %d", mostAutoTrials, p.Trials)
	case p.Resolution != 1 && (p.Algorithm == Auto || p.Algorithm == Infomap):
		return stages.Blame("resolution", "%s has none; set the algorithm to leiden, louvain or girvan-newman", p.Algorithm)
	case p.Groups > 0 && p.Algorithm != Auto:
		return stages.Blame("groups", "%s cannot make a given number; set the algorithm to auto", p.Algorithm)
	}
	return nil
}

// usualTrials is how often Infomap, Leiden and Louvain search, unless the network is large.
const usualTrials = 10

// trialsFor is their default number of trials: as many as cover ten million links, from 1 to 10.
func trialsFor(links int) int { return min(max(10_000_000/max(links, 1), 1), usualTrials) }

// Result is a partition, and how good it is.
type Result struct {
	Partition *data.Partition
	// BothSets, from FindTwoMode, lists all nodes of the two-mode network, the first set first.
	BothSets *data.Partition
	// Algorithm found the partition.
	Algorithm Algorithm
	// Quality is the codelength in bits for Infomap, and otherwise the modularity,
	// which is Barber's where a two-mode network itself was divided.
	Quality float64
	// Remark says that Auto found no groups beyond chance, or what to try after
	// Infomap found one module. It is often empty.
	Remark string
}

// String gives the number of communities and the quality.
func (r *Result) String() string {
	count := spell.Count(r.Partition.Len(), "community")
	quality := r.Quality
	if quality < 0 && quality > -5e-7 {
		quality = 0 // not −0.000000
	}
	if r.Algorithm == Infomap {
		return fmt.Sprintf("%s, codelength %.6f bits", count, quality)
	}
	return fmt.Sprintf("%s, modularity %.6f", count, quality)
}

// Find puts each node of a network in one community. The result depends on the
// seed, but not on the number of threads.
//
// A link of weight 0 is no link, and a negative weight is an error. A node with
// no links is its own community, unless Groups fixes their number. Auto gives a
// projection no more communities than it finds in the projection's Source.
func Find(ctx context.Context, network *data.Network, p Params, seed uint64, threads int) (*Result, error) {
	return find(ctx, network, nil, p, seed, threads)
}

// find counts p.Groups among the listed nodes or, if they are nil, among all.
func find(
	ctx context.Context, network *data.Network, listed []int32, p Params, seed uint64, threads int,
) (*Result, error) {
	if err := validate(&p); err != nil {
		return nil, err
	}
	if err := p.check(); err != nil {
		return nil, err
	}
	trials := multilevel.Trials{Count: cmp.Or(p.Trials, trialsFor(network.Links.Len())), Seed: seed, Threads: threads}
	network, err := positive(network)
	if err != nil {
		return nil, err
	}
	if p.Algorithm == Auto {
		options := planted.Options{Groups: p.Groups, Listed: listed, Chains: p.Trials, Seed: seed, Threads: threads}
		return auto(ctx, network, options)
	}

	result := &Result{Algorithm: p.Algorithm}
	var labels []int32
	switch {
	case network.Links.Len() == 0:
		labels = table.Range(0, network.Nodes.Len())
	case p.Algorithm == Infomap:
		labels, result.Quality, err = multilevel.Infomap(ctx, network, p.Flow == Teleport, trials)
	case p.Algorithm == Leiden:
		labels, result.Quality, err = multilevel.Leiden(ctx, network, p.Resolution, trials)
	case p.Algorithm == Louvain:
		labels, result.Quality, err = multilevel.Louvain(ctx, network, p.Resolution, trials)
	default:
		labels, result.Quality, err = girvannewman.Find(ctx, network, p.Resolution)
	}
	if err != nil {
		return nil, err
	}
	result.Partition = data.NewPartition(network.Nodes, labels)
	const slight = 0.1 // the modularity where nearly all links lie in one community
	if p.Algorithm == Infomap && network.Links.Len() > 0 && graphs.Modularity(network, labels, 1) < slight {
		result.Remark = "Infomap finds one module, or nearly; the algorithm auto or leiden may find weaker groups"
	}
	return result, nil
}
