package slurm

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"
)

// A task is what the login node knows of one process of a job array.
type task struct {
	path    string // of its files, less their suffixes
	targets []int
	report  *report

	status  status    // as squeue last gave it
	changed time.Time // when that last changed
	answers int       // how many of squeue's answers in a row have given it
	absent  int       // how many in a row have left the task out
}

// confirmations is how many of squeue's answers must agree before a task is given up.
const confirmations = 2

// observe takes in what one answer of squeue says of the task.
func (t *task) observe(now status, listed bool) {
	if !listed {
		t.absent++
		return
	}
	if now != t.status {
		t.status = now
		t.changed = time.Now()
		t.answers = 0
	}
	t.answers++
	t.absent = 0
}

// awaited says whether the task may yet report.
func (t *task) awaited() bool {
	switch {
	case t.report != nil:
		return false
	case t.status.state == "COMPLETED":
		return time.Since(t.changed) < delays.fileServer
	}
	return !t.status.ended() && !t.stuck() && t.absent < confirmations
}

// stuck says whether the task would wait in the queue for ever.
func (t *task) stuck() bool { return t.status.canNeverStart() && t.answers >= confirmations }

// cannotWork says whether submitting the task again would be no use.
func (t *task) cannotWork() bool { return t.stuck() || t.report != nil && t.report.Fault != "" }

// finished says whether the task got to the end of its work, even if some jobs failed.
func (t *task) finished() bool {
	return t.report != nil && !t.report.Interrupted && t.report.Fault == ""
}

// outcome says why a task left work undone. It completes "the task …".
func (t *task) outcome() string {
	switch {
	case t.stuck():
		return "can never start, for the reason " + t.status.reason + cmp.Or(advice[t.status.reason], changeRequest)
	case t.cannotWork():
		return "could not work " + t.report.Fault
	case t.finished():
		return "finished, yet its results are not in the cache"
	}
	text := "left the queue"
	if t.status.ended() {
		text = "ended as " + t.status.state
	}
	log, err := os.ReadFile(t.path + logSuffix)
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		return text + cmp.Or(advice[t.status.state], lastLine(log))
	case t.status.node == "":
		return text + " before it started" + t.status.because()
	case t.status.state == "FAILED":
		return text + " on " + t.status.node + t.status.because() +
			" and left no log; can that node see the cache folder?"
	}
	return text + " on " + t.status.node + " before it began its work" + t.status.because()
}

// advice is what to do about some states, and some reasons for waiting.
var advice = map[string]string{
	"TIMEOUT":            "; ask for more time or more tasks",
	"OUT_OF_MEMORY":      "; ask for more memory",
	"PartitionTimeLimit": "; ask for less time, or for another partition",
}

const changeRequest = "; change the --slurm flags, or the cells' needs"

// lastLine quotes the end of a task's log, to be added to its outcome.
func lastLine(log []byte) string {
	text := strings.TrimSpace(string(log))
	if text == "" {
		return ""
	}
	return "; its log ends: " + text[strings.LastIndexByte(text, '\n')+1:]
}
