package runner

import (
	"encoding/hex"
	"encoding/json"
	"slices"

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
	software := map[string][]string{}
	for _, r := range runs {
		for job := range r.plan.Jobs {
			if r.State(job).hasResult() {
				keys = append(keys, r.entriesOf(job)...)
				r.addSoftware(software, job)
			}
		}
	}
	slices.SortFunc(keys, func(a, b store.Key) int { return slices.Compare(a[:], b[:]) })
	text, _ := json.MarshalIndent(software, "", " ") // strings always marshal
	return Manifest{slices.Compact(keys), append(text, '\n')}
}

// entriesOf gives the keys of what the store has for a job: its result with its pieces, its receipt and its log.
func (r *Run) entriesOf(job int) []store.Key {
	var keys []store.Key
	step, setting := r.plan.Lookup(job)
	add := func(key store.Key) (store.Entry, bool) {
		entry, found := r.options.Store.Lookup(key)
		if found {
			keys = append(keys, key)
		}
		if entry.Log != (store.Hash{}) {
			keys = append(keys, pieceKey(entry.Log))
		}
		return entry, found
	}
	if setting.Traits.Transient {
		add(receipt(r.storedKey(job)))
	}
	if entry, found := add(r.storedKey(job)); found {
		// The run has checked them, so there is no error.
		outputs, _ := r.outputsOf(step, entry.Value)
		pieces, _ := r.pieces(step, entry.Value, outputs)
		keys = append(keys, pieces...)
	}
	return keys
}

// addSoftware adds to the content of [InstalledFile] the software with which a job's result was made.
func (r *Run) addSoftware(record map[string][]string, job int) {
	_, setting := r.plan.Lookup(job)
	recipe := r.recipeOf(job)
	used := r.recordedFor(job)
	if setting.Installed != nil && r.storedKey(job) == r.jobs[job].key {
		used = append(used, recipe.installed)
	}
	for _, installed := range used {
		portable := hex.EncodeToString(recipe.portable[:])
		text := hex.EncodeToString(installed[:])
		if !slices.Contains(record[portable], text) {
			record[portable] = append(record[portable], text)
		}
	}
}
