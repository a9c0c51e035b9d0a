package runner

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/reweave/reweave/runner/store"
)

// InstalledFile names the file in a packed artifact's cache that records the
// software with which its results were made. Software is part of a key, so a reviewer's machine
// gives other keys than the author's. With this file, a run can work out the author's keys too.
const InstalledFile = "installed.json"

// software is the content of [InstalledFile]. It maps the portable part of each [recipe] to its installed parts.
type software map[store.Hash][]store.Hash

func (r *Run) readRecordedSoftware() error {
	path := filepath.Join(r.store.Dir(), InstalledFile)
	text, err := os.ReadFile(path)
	if err := cmp.Or(err, json.Unmarshal(text, &r.recorded)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("reading %s: %w", path, err)
	}
	return nil
}

// recordedKeys lists the keys that a job had with the author's software.
func (r *Run) recordedKeys(job int) (keys []store.Key) {
	for _, installed := range r.recorded[r.recipeOf(job).portable] {
		keys = append(keys, r.keyWith(job, installed))
	}
	return keys
}

// find looks for a job's result under a key, and then under its recorded keys.
// What a job computes here is always stored under this machine's own key.
func (r *Run) find(job int, key store.Key) outcome {
	found := r.lookup(job, key)
	for _, recorded := range r.recordedKeys(job) {
		if found.state != Cached {
			if found = r.lookup(job, recorded); found.state == Cached {
				r.borrowed.Add(1)
			}
		}
	}
	return found
}
