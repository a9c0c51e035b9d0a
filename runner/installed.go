package runner

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/reweave/reweave/runner/store"
)

// InstalledFile names the file in a packed artifact's cache that records the
// software with which its results were made. It maps the portable part of each
// recipe to the hashes of that software. A reviewer's machine has other
// software, and so other keys, and finds the author's results through this file.
const InstalledFile = "installed.json"

func (r *Run) readRecordedSoftware() error {
	path := filepath.Join(r.options.Store.Dir(), InstalledFile)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = json.Unmarshal(text, &r.recorded)
	}
	if err != nil {
		return fmt.Errorf("reading %s: %w", path, err)
	}
	return nil
}

// recordedFor lists the hashes of the software with which the author ran a job's recipe.
func (r *Run) recordedFor(job int) [][32]byte {
	var all [][32]byte
	for _, text := range r.recorded[hex.EncodeToString(r.recipeOf(job).portable[:])] {
		if hash, err := hex.DecodeString(text); err == nil && len(hash) == 32 {
			all = append(all, [32]byte(hash))
		}
	}
	return all
}

// find looks for a job's result under a key, and then under the keys that the job had on the author's machine,
// as [InstalledFile] records them. What a job computes here is always stored under this machine's own key.
func (r *Run) find(job int, key store.Key) (outcome, bool) {
	if cached, found := r.lookup(job, key); found || r.recorded == nil {
		return cached, found
	}
	for _, installed := range r.recordedFor(job) {
		key := r.keyWith(job, installed)
		if cached, found := r.lookup(job, key); found {
			r.mu.Lock()
			r.borrowed[job] = key
			r.mu.Unlock()
			return cached, true
		}
	}
	return outcome{}, false
}

// storedKey is the key under which the result of a job that has ended was found or stored.
func (r *Run) storedKey(job int) store.Key {
	r.mu.Lock()
	key, borrowed := r.borrowed[job]
	r.mu.Unlock()
	if borrowed {
		return key
	}
	return r.jobs[job].key
}
