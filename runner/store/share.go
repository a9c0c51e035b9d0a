package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
)

// A Remote is a flat folder of packs that several caches share.
type Remote interface {
	// List describes the files. It may include some that are no packs.
	List(ctx context.Context) ([]File, error)
	// ReadAt fills buf. Its error wraps [fs.ErrNotExist] if the file is gone, and
	// io.EOF or io.ErrUnexpectedEOF if it is too short.
	ReadAt(ctx context.Context, name string, buf []byte, offset int64) error
	// Write makes a file, the parts in order, appear whole or not at all.
	Write(ctx context.Context, name string, parts [][]byte) error
}

// Folder returns the Remote in a folder, which is then a cache like any other.
func Folder(dir string) Remote { return folder{osFiles{}, filepath.Join(dir, PackFolder)} }

func sourceOf(ctx context.Context, r Remote, name string) source {
	return func(buf []byte, offset int64) error { return r.ReadAt(ctx, name, buf, offset) }
}

// Transfer is what a push or a pull did.
type Transfer struct {
	Moved   Amount
	Damaged []string // the packs at the source that failed their check, of which nothing was taken
}

// Push copies to a remote the results that it lacks.
func (s *Store) Push(ctx context.Context, to Remote) (Transfer, error) {
	if err := s.Flush(); err != nil {
		return Transfer{}, err
	}
	return transfer(ctx, s.files, to)
}

// Pull copies from a remote the results that the cache lacks, having checked
// each against its hash.
func (s *Store) Pull(ctx context.Context, from Remote) (Transfer, error) {
	done, err := transfer(ctx, from, s.files)
	return done, errors.Join(err, s.Refresh())
}

// A copier compares entries and not packs, since either side may have merged
// or trimmed its packs since they last met.
type copier struct {
	Transfer
	to    Remote
	held  map[identity]bool // by the destination, or in the batch
	seen  map[string]bool   // the packs that have nothing more to give
	batch *pack
}

func transfer(ctx context.Context, from, to Remote) (Transfer, error) {
	c := copier{to: to, held: map[identity]bool{}, seen: map[string]bool{}, batch: &pack{}}
	err := c.eachPack(ctx, to, func(_ *pack, x index) error {
		for i := range x.len() {
			c.held[x.at(i).identity] = true
		}
		return nil
	})
	if err != nil {
		return Transfer{}, err
	}
	// A damaged pack at the destination holds nothing, and its twin is still wanted.
	for _, name := range c.Damaged {
		delete(c.seen, name)
	}
	c.Damaged = nil
	if err = c.eachPack(ctx, from, func(p *pack, x index) error { return c.take(ctx, p, x) }); err == nil {
		err = c.send(ctx)
	}
	return c.Transfer, err
}

// eachPack visits the packs that are not yet seen. If one vanishes, it lists
// again to find the pack into which that one was merged.
func (c *copier) eachPack(ctx context.Context, r Remote, visit func(*pack, index) error) error {
	for range maxRounds {
		files, err := r.List(ctx)
		if err != nil {
			return err
		}
		// Oldest first keeps results in the order in which a rerun asks for them.
		slices.SortStableFunc(files, func(a, b File) int { return a.Modified.Compare(b.Modified) })
		var vanished bool
		for _, file := range files {
			if !ours(file.Name, packSuffix) || c.seen[file.Name] {
				continue
			}
			switch err := visitPack(ctx, r, file, visit); {
			case errors.Is(err, errDamaged):
				c.Damaged = append(c.Damaged, file.Name)
			case errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errUnsent):
				vanished = true
				continue
			case err != nil:
				return err
			}
			c.seen[file.Name] = true
		}
		if !vanished {
			return nil
		}
	}
	return errors.New("packs keep vanishing, as other runs merge them; try again")
}

func visitPack(ctx context.Context, r Remote, file File, visit func(*pack, index) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p, err := openPack(file, sourceOf(ctx, r, file.Name))
	if err != nil {
		return err
	}
	x, err := p.readIndex()
	if err != nil {
		return err
	}
	return visit(p, x)
}

// take adds to the batch the entries of a pack that the destination lacks.
func (c *copier) take(ctx context.Context, p *pack, x index) error {
	var wanted bool
	for i := 0; i < x.len() && !wanted; i++ {
		wanted = !c.held[x.at(i).identity]
	}
	if !wanted {
		return nil
	}
	if err := p.check(); err != nil {
		return err
	}
	if c.batch.size+p.size > fullPack {
		if err := c.send(ctx); err != nil {
			return err
		}
	}
	p.scan(func(i int, r record, value []byte) {
		if id := x.at(i).identity; !c.held[id] {
			c.held[id] = true
			c.batch.add(r.key(), r.hash(), value, string(r.notes()))
		}
	})
	return nil
}

var errUnsent = errors.New("writing a pack")

func (c *copier) send(ctx context.Context) error {
	if c.batch.entries == 0 {
		return nil
	}
	name, parts := c.batch.encode()
	if err := c.to.Write(ctx, name, parts); err != nil {
		return fmt.Errorf("%w: %w", errUnsent, err)
	}
	c.Moved.add(c.batch.entries, c.batch.size)
	c.batch = &pack{}
	return nil
}
