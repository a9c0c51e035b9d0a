// Package score ranks pairs of nodes by how likely the cascades make a link
// between them.
//
// The similarity indices are those of Liao and Zeng, "Reconstructing
// propagation networks with temporal similarity metrics". With c_i the number
// of cascades that reach i, n the size of a cascade, and sums over the cascades
// that reach both i and j:
//
//	cn,  tcn    Σ K
//	jac, tjac   Σ K / (c_i + c_j − shared cascades)
//	ra,  tra    Σ K/n
//	lhn, tlhn   Σ K / (c_i c_j)
//
// K is 1 for the static indices. For the temporal ones it is a kernel of the
// gap between the two arrivals, and 0 when they coincide.
//
// Start with [All] and [Best] or, for the missing links of a network, with [Predict]. The sums
// are found in rows.go or, where vector arithmetic pays, in tiles.go.
// The Bayesian method is in the package posterior.
package score

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// Limits on the size of a job.
const (
	// MaxDenseNodes is the most nodes for which every unordered pair gets a score.
	MaxDenseNodes = 8000
	// MaxListed is the most pairs that a result may list.
	MaxListed = 10_000_000
	// MaxMeetings bounds Σ n(n − 1)/2 over the cascades, which is the work.
	MaxMeetings = 200_000_000_000
)

// Index chooses a similarity index.
type Index struct {
	Method   string // cn, jac, ra, lhn, tcn, tjac, tra or tlhn
	Kernel   string // inverse-square (if empty), inverse, signed or one-step
	Directed bool   // a temporal index counts only cascades that reach the source first
}

// formula is an Index, parsed.
type formula struct {
	base   string // a static index
	kernel kernel
}

func (x Index) parse() (formula, error) {
	base, temporal := strings.CutPrefix(x.Method, "t")
	shape := slices.Index(kernelNames, x.Kernel)
	switch {
	case !slices.Contains([]string{"cn", "jac", "ra", "lhn"}, base):
		return formula{}, stages.Blame("method", "%q is not a similarity index", x.Method)
	case shape < 0 && x.Kernel != "":
		return formula{}, stages.Blame("kernel", "%q is unknown", x.Kernel)
	case !temporal:
		return formula{base, kernel{shape: constant}}, nil
	}
	return formula{base, kernel{shape: max(shape, 0), forward: x.Directed}}, nil
}

// All scores every pair of nodes. Undirected scores of up to [MaxDenseNodes]
// nodes are dense, in single precision. Otherwise it lists the pairs that have
// any evidence, and fails if there could be more than [MaxListed].
func All(ctx context.Context, c *data.Cascades, x Index, threads int) (*data.Scores, error) {
	f, err := x.parse()
	if err != nil {
		return nil, err
	}
	if !x.Directed && c.Nodes.Len() <= MaxDenseNodes {
		return dense(ctx, c, f, threads)
	}
	pairs, err := mostScored(c, f, x.Directed)
	if err != nil {
		return nil, err
	}
	return Best(ctx, c, x, pairs, threads)
}

// mostScored bounds the number of pairs that score above 0, and fails if they may be too many to list.
func mostScored(c *data.Cascades, f formula, directed bool) (int, error) {
	n := c.Nodes.Len()
	pairs := data.PairIndex(n, 0)
	if f.base != "pa" {
		pairs = min(pairs, meetings(c))
	}
	if directed {
		pairs *= 2
	}
	if pairs > MaxListed {
		return 0, fmt.Errorf("up to %d pairs of the %d nodes would get a score, and the limit is %d; "+
			"set edges to keep only the best", pairs, n, MaxListed)
	}
	return pairs, nil
}

// meetings counts the pairs within each cascade.
func meetings(c *data.Cascades) int {
	total := 0
	for i := range c.Len() {
		total += data.PairIndex(int(c.Start[i+1]-c.Start[i]), 0)
	}
	return total
}

// Timed returns the cascades without the arrivals whose time is unknown.
func Timed(c *data.Cascades) *data.Cascades {
	type key struct{}
	if !slices.ContainsFunc(c.Time, math.IsNaN) {
		return c
	}
	return data.Derive(&c.Memo, key{}, func() *data.Cascades {
		timed := &data.Cascades{Nodes: c.Nodes, Start: []int32{0}, Steps: c.Steps}
		for i, name := range c.Names {
			if first, end := c.FirstTimed(i), c.Start[i+1]; first < end {
				timed.Append(name, c.Node[first:end], c.Time[first:end])
			}
		}
		return timed
	})
}
