package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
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

// amountFor returns the part of the contents to which a file belongs.
func (c *Contents) amountFor(file ownFile) *Amount {
	switch file.suffix {
	case packSuffix:
		return &c.Results
	case downloadSuffix:
		return &c.Downloads
	}
	return &c.Other
}

// An ownFile is a file that reweave wrote. Its suffix gives its kind.
type ownFile struct {
	File
	in     folder
	suffix string
}

func (s *Store) downloads() folder { return folder{s.files.system, filepath.Join(s.dir, dataFolder)} }

// eachFile visits every file that reweave wrote, and nothing else. It is no error if one vanishes meanwhile.
func (s *Store) eachFile(ctx context.Context, visit func(ownFile) error) error {
	walk := func(f folder, suffixes ...string) error {
		files, err := f.list(suffixes...)
		for _, file := range files {
			if err = cmp.Or(err, ctx.Err()); err == nil {
				err = unlessGone(visit(ownFile{file, f, filepath.Ext(file.Name)}))
			}
		}
		return err
	}
	err := cmp.Or(
		walk(s.files, packSuffix, usageSuffix, memoSuffix, temporarySuffix),
		walk(s.downloads(), downloadSuffix, temporarySuffix),
	)
	if err != nil {
		return fmt.Errorf("reading the cache: %w", err)
	}
	return nil
}

// Info sums up what has been published. A damaged pack counts for no result.
func (s *Store) Info() (contents Contents, err error) {
	ctx := context.Background()
	err = s.eachFile(ctx, func(file ownFile) error {
		if file.suffix != packSuffix {
			contents.amountFor(file).add(1, file.Size)
			return nil
		}
		p, err := openPack(ctx, s.files, file.File)
		contents.Results.add(p.entries, file.Size)
		if errors.Is(err, errDamaged) {
			return nil
		}
		return err
	})
	return contents, err
}

// Verify checks every byte that has been published, and returns the paths of the
// damaged files. With repair, it removes them, having saved their intact results.
func (s *Store) Verify(ctx context.Context, repair bool) (damaged []string, err error) {
	err = s.eachFile(ctx, func(file ownFile) error {
		if err := file.check(ctx); !errors.Is(err, errDamaged) && !errors.Is(err, ErrMismatch) {
			return err
		}
		damaged = append(damaged, file.in.path(file.Name))
		switch {
		case !repair:
			return nil
		case file.suffix == packSuffix:
			return s.files.rewrite([]File{file.File}, keepAll)
		}
		return file.in.remove(file.Name)
	})
	return damaged, err
}

// check reads the whole file, and fails if its bytes do not match their checksums or hashes.
func (f ownFile) check(ctx context.Context) (err error) {
	switch f.suffix {
	case packSuffix:
		p, err := openIndexed(ctx, f.in, f.File)
		if err != nil {
			return err
		}
		return p.check()
	case usageSuffix, memoSuffix:
		_, err = f.in.readSealed(f.Name)
	case downloadSuffix:
		err = checkDownload(f.in.path(f.Name))
	}
	return err
}
