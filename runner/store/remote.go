package store

import (
	"context"
	"errors"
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
	// Remove deletes a file, if it is still there.
	Remove(ctx context.Context, name string) error
}

// Folder returns the Remote in a folder, which is then a cache like any other.
func Folder(dir string) Remote { return folder{osFiles{}, filepath.Join(dir, PackFolder)} }

// eachPack visits each pack of a remote once, with its index read. It returns
// the names of those that it, or visit, found damaged. If a pack vanishes, it
// lists again to find the pack into which that one was merged.
func eachPack(ctx context.Context, r Remote, visit func(*pack) error) (damaged []string, err error) {
	seen := map[string]bool{}
	for range maxRounds {
		files, err := r.List(ctx)
		if err != nil {
			return nil, err
		}
		// Oldest first keeps results in the order in which a rerun asks for them.
		slices.SortStableFunc(files, func(a, b File) int { return a.Modified.Compare(b.Modified) })
		vanished := false
		for _, file := range files {
			if !ours(file.Name, packSuffix) || seen[file.Name] {
				continue
			}
			p, err := openIndexed(ctx, r, file)
			if err == nil {
				err = visit(p)
			}
			switch {
			case errors.Is(err, errDamaged):
				damaged = append(damaged, file.Name)
			case errors.Is(err, errVanished):
				vanished = true
				continue
			case err != nil:
				return nil, err
			}
			seen[file.Name] = true
		}
		if !vanished {
			return damaged, nil
		}
	}
	return nil, errors.New("packs keep vanishing, as other runs merge them; try again")
}
