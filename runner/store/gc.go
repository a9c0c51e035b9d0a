package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/reweave/reweave/runner/download"
)

// Policy says what [Store.GC] keeps. A nil limit is no limit.
type Policy struct {
	MaxAge  *time.Duration // since the last use
	MaxSize *int64         // in bytes; the least recently used goes first
	DryRun  bool           // only say what would go
}

// abandoned is how long an unfinished file must lie untouched to count as litter.
const abandoned = time.Hour

// A candidate is a file, with the parts of it that GC keeps or removes one by one.
type candidate struct {
	holding
	parts []part // a pack has one for each entry, and any other file just one
}

type part struct {
	used   uint32
	doomed bool
	size   int64
}

// GC removes what the policy does not keep, along with the litter of interrupted
// runs, and returns what it removed. Runs may use the cache meanwhile.
func (s *Store) GC(ctx context.Context, policy Policy) (Contents, error) {
	candidates, overhead, err := s.survey(ctx)
	if err != nil {
		return Contents{}, err
	}
	policy.doom(candidates, overhead, s.now())

	// Whole files go first, since a full disk has no room to rewrite a pack.
	var removed Contents
	for _, whole := range []bool{true, false} {
		for _, c := range candidates {
			doomed := c.doomed()
			if doomed.Count == 0 || whole != (doomed.Count == len(c.parts)) {
				continue
			}
			if err = ctx.Err(); err == nil && !policy.DryRun {
				err = c.sweep(whole)
			}
			if err != nil {
				return removed, fmt.Errorf("cleaning the cache: %w", err)
			}
			removed.amountFor(c.suffix).add(doomed.Count, doomed.Bytes)
		}
	}
	return removed, nil
}

// survey lists what GC may remove, with litter already doomed. The overhead
// bounds the bytes that belong to no part.
func (s *Store) survey(ctx context.Context) (candidates []candidate, overhead int64, err error) {
	all, err := s.holdings()
	if err != nil {
		return nil, 0, err
	}
	owned := map[string]bool{}
	for _, h := range all {
		if h.suffix == packSuffix {
			owned[usageName(h.Name)] = true
		}
	}
	for _, h := range all {
		whole := part{used: stamp(h.Modified), size: h.Size}
		switch h.suffix {
		case packSuffix:
			parts, err := h.in.partsOf(h.Name)
			switch err = cmp.Or(ctx.Err(), err); {
			case err == nil:
				candidates = append(candidates, candidate{h, parts})
				overhead += packOverhead
				continue
			case errors.Is(err, fs.ErrNotExist):
				continue
			case !errors.Is(err, errDamaged):
				return nil, 0, fmt.Errorf("reading the cache: %w", err)
			}
			whole.doomed = true
		case usageSuffix:
			if owned[h.Name] {
				continue
			}
			whole.doomed = true
		case download.TemporarySuffix:
			if s.now().Sub(h.Modified) < abandoned {
				continue
			}
			whole.doomed = true
		}
		candidates = append(candidates, candidate{h, []part{whole}})
	}
	return candidates, overhead, nil
}

// packOverhead is a footer, the padding of a filter and the checksum of a usage file.
const packOverhead = footerSize + 8 + 4

func (f folder) partsOf(name string) ([]part, error) {
	p, err := f.loadPack(name, false)
	if err != nil {
		return nil, err
	}
	parts, used := make([]part, p.entries), f.usageOf(p)
	for i := range parts {
		parts[i] = part{used: used.at(i), doomed: true}
		if r, err := p.record(p.index.at(i).offset, nil); err == nil {
			parts[i].size, parts[i].doomed = r.footprint(), false
		}
	}
	return parts, nil
}

// doom marks the parts that the policy does not keep.
func (policy Policy) doom(candidates []candidate, size int64, now time.Time) {
	var parts []*part
	for _, c := range candidates {
		for i := range c.parts {
			if !c.parts[i].doomed {
				parts = append(parts, &c.parts[i])
			}
		}
	}
	slices.SortStableFunc(parts, func(a, b *part) int { return cmp.Compare(b.used, a.used) })
	for _, p := range parts {
		size += p.size
		p.doomed = policy.MaxSize != nil && size > *policy.MaxSize ||
			policy.MaxAge != nil && now.Sub(time.Unix(int64(p.used), 0)) >= *policy.MaxAge
	}
}

func (c candidate) doomed() (total Amount) {
	for _, p := range c.parts {
		if p.doomed {
			total.add(1, p.size)
		}
	}
	return total
}

// sweep removes the doomed parts of a file.
func (c candidate) sweep(whole bool) error {
	switch {
	case c.suffix != packSuffix:
		return c.in.remove(c.Name)
	case whole:
		return errors.Join(c.in.remove(c.Name), c.in.remove(usageName(c.Name)))
	}
	return c.in.rewrite([]string{c.Name}, func(i int) bool { return !c.parts[i].doomed })
}
