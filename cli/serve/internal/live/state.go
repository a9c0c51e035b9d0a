package live

import (
	"path/filepath"
	"strconv"
	"time"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/runner"
)

// The states of a cell, and of the whole run.
const (
	waiting     = "waiting"
	running     = "running"
	cached      = "cached"
	done        = "done"
	failed      = "failed"
	blocked     = "blocked" // by a failure or a mistake elsewhere
	stopped     = "stopped"
	unavailable = "no data"
	partial     = "partial" // some of a stage's jobs lack their data
)

// A summary is the state of the whole run.
type summary struct {
	File     string  `json:"file"`
	State    string  `json:"state"`
	Detail   string  `json:"detail"`
	Progress float64 `json:"progress"`
	CanStop  bool    `json:"canStop"`
}

// State describes the notebook in named parts, so that only those that change need be
// sent to a page. The channel is closed when they change. While a run goes on, its progress
// changes too, and tick says when to look again.
func (n *Notebook) State() (parts map[string]any, changed <-chan struct{}, tick <-chan time.Time) {
	n.mu.Lock()
	defer n.mu.Unlock()
	r := n.current
	parts = map[string]any{
		"revision": r.number,
		"frame":    string(r.page(n.shell)),
		"text":     r.document.Text(),
		"params":   r.controls,
		"graph":    r.graph,
		"mistakes": r.mistakes,
	}
	now := n.moment()
	order := []int{}
	hasFailed := r.mistakes != nil
	for _, c := range r.cells {
		key := strconv.Itoa(c.key)
		state := now.describe(c)
		parts["cell "+key] = state
		parts["output "+key] = c.output
		order = append(order, c.key)
		hasFailed = hasFailed || state.State == failed
	}
	parts["order"] = order
	parts["run"] = now.summary(hasFailed)
	if !n.planned.hasEnded {
		tick = time.After(progressPeriod)
	}
	return parts, n.changed, tick
}

// Page is the report's page with no cells in it, since those arrive one by one.
func (n *Notebook) Page() []byte {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.current.page(n.shell)
}

func (r *revision) page(shell reports.Page) []byte {
	if r.frame != nil {
		return r.frame
	}
	for _, c := range r.cells {
		if c.output != nil {
			whole := c.output.section
			shell.Sections = append(shell.Sections, &reports.Section{Claims: whole.Claims, Sources: whole.Sources})
		}
	}
	frame, err := r.shell.Page(shell)
	r.report(err, nil)
	r.frame = frame
	return frame
}

// File gives a file that a cell has rendered, by the version of its output. It never reads a path on disk.
func (n *Notebook) File(version, path string) ([]byte, bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, c := range n.current.cells {
		if c.output != nil && c.output.Version == version {
			content, found := c.output.section.Files[path]
			return content, found
		}
	}
	return nil, false
}

// A moment is how the current revision, and the run of the last that compiled, stand.
type moment struct {
	*revision
	planned  *revision
	steps    stepStatus
	all      runner.Status
	progress runner.Progress
}

// moment needs the lock.
func (n *Notebook) moment() moment {
	now := moment{revision: n.current, planned: n.planned}
	if results := n.planned.results; results != nil {
		status := results.Status()
		now.steps = byStep(status)
		now.all = runner.Sum(status)
		now.progress = results.Progress()
	}
	return now
}

func (now moment) summary(hasFailed bool) summary {
	s := summary{File: filepath.Base(now.path), CanStop: !now.planned.hasEnded}
	if now.hasEnded {
		now.progress.Remaining = 0
	}
	s.Progress, s.Detail = describeJobs(now.all, now.progress)
	switch {
	case now.plan == nil:
		s.State = failed
		s.Detail = "your changes run once the mistake is mended"
	case !now.hasEnded:
		s.State = running
	case hasFailed:
		s.State = failed
	case !now.isComplete():
		s.State = stopped
	default:
		s.State = done
	}
	return s
}

// describeJobs gives the share of some jobs that is done, and says so in the words of the command line.
func describeJobs(jobs runner.Status, progress runner.Progress) (float64, string) {
	switch {
	case jobs.Total == 0:
		return 0, ""
	case jobs.Ended() == jobs.Total:
		return 1, launch.CountJobs(jobs)
	}
	return launch.DescribeProgress(jobs, progress)
}
