package runner

import (
	"crypto/sha256"

	"github.com/reweave/reweave/internal/executable"
	"github.com/reweave/reweave/runner/store"
)

// Memo caches work that is not a job, such as a drawn figure, for as long as
// the program stays the same.
func (r *Run) Memo(name []byte, compute func() ([]byte, error)) ([]byte, error) {
	build, err := executable.Build()
	if err != nil {
		return nil, err
	}
	key := store.Key(sha256.Sum256(append([]byte("memo "+build), name...)))
	entry, _ := r.store.Lookup(key)
	if content, err := r.store.Read(key, entry.Value); err == nil {
		return content, nil
	}
	content, err := compute()
	if err == nil {
		r.store.Offer(key, content)
	}
	return content, err
}
