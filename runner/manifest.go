package runner

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/runner/store"
)

// A Manifest lists what another cache needs to find the results of a run.
type Manifest struct {
	// Keys are those of the results and all their pieces, in order.
	Keys []store.Key
	// Installed is the content of [InstalledFile].
	Installed []byte
}

// ManifestOf lists the results of some finished runs.
func ManifestOf(runs ...*Run) Manifest {
	var keys []store.Key
	used := software{}
	for _, r := range runs {
		for job, known := range r.jobs {
			if known.state.hasResult() {
				keys = append(keys, r.entriesOf(job)...)
				r.addSoftware(used, job)
			}
		}
	}
	slices.SortFunc(keys, func(a, b store.Key) int { return bytes.Compare(a[:], b[:]) })
	text, _ := json.MarshalIndent(used, "", " ") // hashes always marshal
	return Manifest{slices.Compact(keys), append(text, '\n')}
}

// entriesOf gives the keys of what the store has for a job: its result or its receipt, with their pieces.
func (r *Run) entriesOf(job int) (keys []store.Key) {
	for _, key := range []store.Key{r.jobs[job].key, receipt(r.jobs[job].key)} {
		entry, found := r.store.Lookup(key)
		if !found {
			continue
		}
		_, pieces, _ := r.contentsOf(job, key, entry.Value) // the run has checked them
		keys = append(append(keys, key), pieces...)
		if entry.Log != (store.Hash{}) {
			keys = append(keys, pieceKey(entry.Log))
		}
	}
	return keys
}

// addSoftware records the software with which a job's result was made.
func (r *Run) addSoftware(record software, job int) {
	_, setting := r.plan.Lookup(job)
	recipe := r.recipeOf(job)
	used := r.recorded[recipe.portable]
	if setting.Installed != nil && r.key(job) == r.jobs[job].key {
		used = list.AddNew(used, recipe.installed)
	}
	if used != nil {
		record[recipe.portable] = list.AddNew(record[recipe.portable], used...)
	}
}
