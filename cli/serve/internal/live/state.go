package live

import (
	"fmt"
	"html/template"
	"path/filepath"
	"strconv"
	"strings"
	"time"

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

// outputState is an output as the page gets it.
type outputState struct {
	HTML    template.HTML `json:"html"`
	Paths   []string      `json:"paths"`
	Version string        `json:"version"`
}

// State describes the notebook in named parts, so that only those that change need be
// sent to a page. The channel is closed when they may have changed.
func (n *Notebook) State() (parts map[string]any, changed <-chan struct{}) {
	n.mu.Lock()
	defer n.mu.Unlock()
	r := n.current
	parts = map[string]any{
		"revision": r.number,
		"frame":    string(r.page(n.options.Shell)),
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
		if c.output != nil && c.output.kind != "stage" {
			parts["output "+key] = outputState{c.output.HTML, c.output.paths, c.output.version}
		}
		order = append(order, c.key)
		hasFailed = hasFailed || state.State == failed
	}
	parts["order"] = order
	parts["run"] = now.summary(hasFailed)
	return parts, n.changed
}

// Page is the report's page with no cells in it, since those arrive one by one.
func (n *Notebook) Page() []byte {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.current.page(n.options.Shell)
}

func (r *revision) page(shell reports.Page) []byte {
	if r.frame != nil {
		return r.frame
	}
	for _, c := range r.cells {
		if c.output != nil {
			shell.Sections = append(shell.Sections, &reports.Section{Claims: c.output.Claims, Sources: c.output.Sources})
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
		if c.output != nil && c.output.version == version {
			content, found := c.output.Files[path]
			return content, found
		}
	}
	return nil, false
}

// A moment is how the run of the current revision stands.
type moment struct {
	*revision
	planned  *revision
	steps    stepStatus
	failures runner.Failures
	active   map[string][]runner.Activity
}

// moment needs the lock.
func (n *Notebook) moment() moment {
	now := moment{revision: n.current, planned: n.planned, active: n.runs.active()}
	if now.results != nil {
		now.steps = byStep(now.results.Status())
		now.failures = now.results.Progress().Failures
	}
	return now
}

func (now moment) summary(hasFailed bool) summary {
	s := summary{File: filepath.Base(now.path), CanStop: !now.planned.hasEnded}
	var jobs runner.Status
	if now.results != nil {
		jobs = runner.Sum(now.results.Status())
		s.Detail = countJobs(jobs)
	}
	switch {
	case now.plan == nil:
		s.State = failed
		s.Detail = "your changes run once the mistake is mended"
	case !now.hasEnded:
		s.State = running
		s.Progress = share(jobs, now.allActive())
		s.Detail += now.timeLeft()
	case hasFailed:
		s.State = failed
	case !now.isComplete():
		s.State = stopped
	default:
		s.State = done
	}
	return s
}

func (now moment) allActive() []runner.Activity {
	var all []runner.Activity
	for _, c := range now.cells {
		if c.Kind == "stage" {
			all = append(all, now.active[c.ID]...)
		}
	}
	return all
}

func (now moment) timeLeft() string {
	if now.results == nil {
		return ""
	}
	left := now.results.Progress().Remaining
	if left <= 2*time.Second {
		return ""
	}
	return ", about " + duration(left.Round(time.Second)) + " left"
}

// share is how much of some jobs is done, counting the part that each running one reports.
func share(jobs runner.Status, active []runner.Activity) float64 {
	ended := float64(jobs.Ended())
	for _, activity := range active {
		ended += activity.Fraction
	}
	return min(ended/float64(max(jobs.Total, 1)), 1)
}

var endings = []struct {
	state runner.State
	word  string
}{
	{runner.Cached, "cached"},
	{runner.Ran, "ran"},
	{runner.Unavailable, "without data"},
	{runner.Failed, "failed"},
	{runner.Blocked, "blocked"},
}

func countJobs(s runner.Status) string {
	if s.Ended() < s.Total {
		return fmt.Sprintf("%d of %d jobs", s.Ended(), s.Total)
	}
	var counts []string
	for _, ending := range endings {
		if s.Jobs[ending.state] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", s.Jobs[ending.state], ending.word))
		}
	}
	return strings.Join(counts, ", ")
}

func duration(d time.Duration) string {
	switch {
	case d == 0:
		return ""
	case d < time.Millisecond:
		return "<1 ms"
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%g s", float64(d.Milliseconds()/100)/10)
	}
	return fmt.Sprintf("%d min %d s", d/time.Minute, d%time.Minute/time.Second)
}
