package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Policy says what [Store.GC] keeps. A nil limit is no limit.
type Policy struct {
	MaxAge  *time.Duration // since the last use
	MaxSize *int64         // in bytes; the least recently used goes first
	DryRun  bool           // only say what would go
}

// A candidate is a file, with the parts of it that GC keeps or removes one by one.
type candidate struct {
	ownFile
	parts []part // a pack has one for each entry, and any other file just one
	kept  int    // how many of them
}

// A part is an entry of a pack, or the whole of any other file.
type part struct {
	of   *candidate
	size int64
	used uint32 // when, in Unix seconds; it is 0 for what is damaged, orphaned or abandoned
	kept bool
}

// GC removes what the policy does not keep, along with what interrupted runs
// left, and returns what it removed. Runs may use the cache meanwhile.
//
// It first marks what to keep, and then sweeps the rest away.
func (s *Store) GC(ctx context.Context, policy Policy) (removed Contents, err error) {
	var candidates []*candidate
	err = s.eachFile(ctx, func(file ownFile) (err error) {
		c := &candidate{ownFile: file}
		c.parts, err = s.partsOf(ctx, file)
		candidates = append(candidates, c)
		return err
	})
	if err != nil {
		return removed, err
	}
	removed = policy.mark(candidates, s.now())
	// Whole files go first, since a full disk has no room to rewrite a pack.
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return a.kept - b.kept })
	for _, c := range candidates {
		switch err = ctx.Err(); {
		case err != nil || policy.DryRun || c.kept == len(c.parts):
		case c.kept == 0:
			err = c.in.Remove(ctx, c.Name)
		default:
			err = c.in.rewrite([]File{c.File}, func(entry int, _ record) bool { return c.parts[entry].kept })
		}
		if err != nil {
			return Contents{}, fmt.Errorf("cleaning the cache: %w", err)
		}
	}
	return removed, nil
}

// partsOf divides a file. It has no parts if GC must leave it alone: if it is
// still being written, or holds the times of use of a pack, with which it goes.
func (s *Store) partsOf(ctx context.Context, file ownFile) ([]part, error) {
	whole := []part{{size: file.Size}}
	switch {
	case file.suffix == memoSuffix || file.suffix == downloadSuffix:
		whole[0].used = stamp(file.Modified)
	case file.suffix == temporarySuffix && !s.isAbandoned(file.File),
		file.suffix == usageSuffix && s.files.stat(strings.Replace(file.Name, usageSuffix, packSuffix, 1)).Name != "":
		return nil, nil
	}
	if file.suffix != packSuffix {
		return whole, nil
	}
	p, err := openIndexed(ctx, s.files, file.File)
	if err == nil {
		err = p.load(0)
	}
	if errors.Is(err, errDamaged) {
		return whole, nil
	}
	if err != nil {
		return nil, err
	}
	parts := make([]part, p.entries)
	times := s.files.usageOf(p)
	for i := range parts {
		if r, err := p.record(i, nil); err == nil {
			parts[i] = part{size: r.footprint(), used: times.at(i)}
		}
	}
	return parts, nil
}

// packOverhead bounds the bytes of a pack that belong to no entry: its footer,
// the padding of its filter and the checksum of its usage file.
const packOverhead = footerSize + 8 + 4

// mark marks the parts that the policy keeps, and sums up the others.
func (policy Policy) mark(candidates []*candidate, now time.Time) (garbage Contents) {
	var parts []*part
	var size int64
	for _, c := range candidates {
		if c.suffix == packSuffix {
			size += packOverhead
		}
		for i := range c.parts {
			c.parts[i].of = c
			parts = append(parts, &c.parts[i])
		}
	}
	slices.SortStableFunc(parts, func(a, b *part) int { return cmp.Compare(b.used, a.used) })
	for _, p := range parts {
		size += p.size
		tooMuch := policy.MaxSize != nil && size > *policy.MaxSize
		tooOld := policy.MaxAge != nil && now.Sub(time.Unix(int64(p.used), 0)) >= *policy.MaxAge
		if p.used == 0 || tooMuch || tooOld {
			garbage.amountFor(p.of.ownFile).add(1, p.size)
		} else {
			p.kept = true
			p.of.kept++
		}
	}
	return garbage
}
