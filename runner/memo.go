package runner

import (
	"crypto/sha256"

	"github.com/reweave/reweave/internal/executable"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner/store"
)

// largestMemo, in bytes, keeps the cache from filling with the versions of a long table as a notebook is edited.
const largestMemo = 16 << 20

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
	if err == nil && len(content) <= largestMemo {
		r.store.Offer(key, content)
	}
	return content, err
}

// Digest hashes the keys and the results of some steps' jobs, for the name of a memo. It is nil if any has no result.
func (r *Run) Digest(steps []*pipelines.Step) []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	h := sha256.New()
	for _, step := range steps {
		for job := range step.Count {
			known := &r.jobs[step.First+job]
			if !known.state.hasResult() {
				return nil
			}
			h.Write(known.key[:])
			h.Write(known.hash[:])
		}
	}
	return h.Sum(nil)
}
