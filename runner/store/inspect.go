package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/reweave/reweave/runner/download"
)

// An Amount is a number of things and the bytes that they take.
type Amount struct {
	Count int
	Bytes int64
}

func (a *Amount) add(count int, bytes int64) {
	a.Count += count
	a.Bytes += bytes
}

// Contents sums up a cache, or a part of it.
type Contents struct {
	Results   Amount // a result that is in two packs counts twice
	Downloads Amount
	Other     Amount // times of use, what Remember keeps, and unfinished files
}

// Bytes returns the size of it all.
func (c Contents) Bytes() int64 { return c.Results.Bytes + c.Downloads.Bytes + c.Other.Bytes }

// A holding is a file that reweave wrote.
type holding struct {
	File
	in     folder
	suffix string
}

// holdings lists every file that reweave wrote, and nothing else. Usage files
// come before packs, so one whose pack is not listed is truly an orphan.
func (s *Store) holdings() ([]holding, error) {
	downloads := folder{s.files.system, filepath.Join(s.dir, DataFolder)}
	var all []holding
	for _, kind := range []holding{
		{in: s.files, suffix: usageSuffix},
		{in: s.files, suffix: packSuffix},
		{in: s.files, suffix: memoSuffix},
		{in: s.files, suffix: download.TemporarySuffix},
		{in: downloads, suffix: download.Suffix},
		{in: downloads, suffix: download.TemporarySuffix},
	} {
		files, err := kind.in.list(kind.suffix)
		if err != nil {
			return nil, fmt.Errorf("reading the cache: %w", err)
		}
		for _, file := range files {
			all = append(all, holding{file, kind.in, kind.suffix})
		}
	}
	return all, nil
}

// amountFor returns the part of the contents to which a kind of file belongs.
func (c *Contents) amountFor(suffix string) *Amount {
	switch suffix {
	case packSuffix:
		return &c.Results
	case download.Suffix:
		return &c.Downloads
	}
	return &c.Other
}

// Info sums up what has been published.
func (s *Store) Info() (Contents, error) {
	var contents Contents
	all, err := s.holdings()
	for _, h := range all {
		count := 1
		if h.suffix == packSuffix {
			p, err := h.in.openPack(h.Name)
			if count = 0; err == nil {
				count = p.entries
			} else if !lost(err) {
				return Contents{}, fmt.Errorf("reading the cache: %w", err)
			}
		}
		contents.amountFor(h.suffix).add(count, h.Size)
	}
	return contents, err
}

// lost reports whether an error shows a file to be damaged or gone, as opposed
// to unreadable for now.
func lost(err error) bool { return errors.Is(err, errDamaged) || errors.Is(err, fs.ErrNotExist) }

// Verify checks every byte that has been published, and returns the paths of the
// damaged files. With repair, it removes them, having saved their intact results.
func (s *Store) Verify(ctx context.Context, repair bool) (damaged []string, err error) {
	all, err := s.holdings()
	if err != nil {
		return nil, err
	}
	for _, h := range all {
		if ctx.Err() != nil {
			return damaged, ctx.Err()
		}
		err := h.check()
		if errors.Is(err, errDamaged) || errors.Is(err, download.ErrMismatch) {
			damaged = append(damaged, h.in.path(h.Name))
			if err = nil; repair {
				err = h.repair()
			}
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return damaged, fmt.Errorf("verifying the cache: %w", err)
		}
	}
	return damaged, nil
}

func (h holding) check() error {
	switch h.suffix {
	case packSuffix:
		p, err := h.in.openPack(h.Name)
		if err != nil {
			return err
		}
		return p.check()
	case usageSuffix, memoSuffix:
		_, err := h.in.readSealed(h.Name)
		return err
	case download.Suffix:
		return download.Check(h.in.path(h.Name))
	}
	return nil
}

func (h holding) repair() error {
	if h.suffix == packSuffix {
		return h.in.rewrite([]string{h.Name}, keepAll)
	}
	return h.in.remove(h.Name)
}
