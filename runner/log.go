package runner

import (
	"encoding/json"

	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
)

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
	failures := r.recordOf(job).Jobs[Failed]
	r.mu.Unlock()
	if failures < maxFailureLogs {
		_ = r.store.Remember(failureLogName(key), encodeLog(log)) // the failure itself matters more
	}
}

// Log gives the end of what a job printed when it made its result or, if it has
// none, when it last failed. It is empty for a job that has not run.
func (r *Run) Log(job int) (log stages.Log) {
	var encoded []byte
	switch state := r.State(job); {
	case state == Stale || state == Failed:
		encoded = r.store.Recall(failureLogName(r.jobs[job].key))
	case state.hasResult():
		entry, _ := r.store.Lookup(r.jobs[job].key)
		encoded, _ = pieces{r.store}.Get(entry.Log) // a lost log is no reason to run the job again
	}
	_ = json.Unmarshal(encoded, &log) // without one, it stays empty
	return log
}
