package runner

import (
	"encoding/json"

	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
)

// putLog stores a log as a piece. The hash is zero if the job printed nothing.
func (r *Run) putLog(log stages.Log) (store.Hash, error) {
	if log == (stages.Log{}) {
		return store.Hash{}, nil
	}
	return r.putPiece(encodeLog(log))
}

func encodeLog(log stages.Log) []byte {
	text, _ := json.Marshal(log) // strings always marshal
	return text
}

// maxFailureLogs is how many of a step's failed jobs leave their logs in the cache, each as a file.
const maxFailureLogs = 20

func failureLogName(key store.Key) string { return "log " + key.String() }

// keepFailureLog lets a later [Run.Log] show what a job printed before it failed.
// An empty log is kept too, or that of an earlier failure would pass for it.
func (r *Run) keepFailureLog(job int, key store.Key, log stages.Log) {
	r.mu.Lock()
	failures := r.tallies[r.plan.Jobs[job].Step].jobs[Failed]
	r.mu.Unlock()
	if failures < maxFailureLogs {
		_ = r.options.Store.Remember(failureLogName(key), encodeLog(log)) // the failure itself matters more
	}
}

// Log gives the end of what a job printed when it made its result or, if it has
// none, when it last failed. It is empty for a job that has not run.
func (r *Run) Log(job int) stages.Log {
	var encoded []byte
	switch state := r.State(job); {
	case state == Stale || state == Failed:
		encoded = r.options.Store.Recall(failureLogName(r.jobs[job].key))
	case state.hasResult():
		if entry, _ := r.options.Store.Lookup(r.storedKey(job)); entry.Log != (store.Hash{}) {
			encoded, _ = r.options.Store.Read(entry.Log) // a lost log is no reason to run the job again
		}
	}
	var log stages.Log
	_ = json.Unmarshal(encoded, &log) // without one, it stays empty
	return log
}
