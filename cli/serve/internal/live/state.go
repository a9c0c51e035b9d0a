package live

import (
	"fmt"
	"html"
	"maps"
	"path/filepath"
	"slices"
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
	now := snapshot{revision: r, planned: n.planned}
	if results := n.planned.results; results != nil {
		now.steps = results.status()
		now.progress = results.Progress()
	}
	parts = map[string]any{
		"revision": r.number,
		"frame":    n.emptyPage(),
		"text":     r.document.Text(),
		"params":   r.controls,
		"mistakes": r.mistakes,
	}
	order := []int{}
	var states []string
	for _, c := range r.cells {
		described := now.describe(c)
		parts[fmt.Sprint("cell ", c.key)] = described
		parts[fmt.Sprint("output ", c.key)] = c.output
		order = append(order, c.key)
		states = append(states, described.State)
	}
	parts["order"] = order
	parts["run"] = now.summary(states)
	if !n.planned.hasEnded {
		tick = time.After(progressPeriod)
	}
	return parts, n.changed, tick
}

// emptyPage is the report's page with its tally of claims and its provenance. Its cells arrive one by one.
func (n *Notebook) emptyPage() string {
	frame := n.frame
	for _, c := range n.current.cells {
		if c.output != nil {
			whole := c.output.section
			frame.Sections = append(frame.Sections, &reports.Section{Claims: whole.Claims, Sources: whole.Sources})
		}
	}
	page, err := n.planned.renderer.Page(frame)
	if err != nil {
		return html.EscapeString(err.Error())
	}
	return string(page)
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

// A snapshot is the current revision, with the progress at one moment of the last revision that compiled.
type snapshot struct {
	*revision
	planned  *revision
	steps    stepStatus
	progress runner.Progress
}

// summary describes the whole run, given the states of its cells.
func (now snapshot) summary(states []string) summary {
	s := summary{File: filepath.Base(now.path), State: done, CanStop: !now.planned.hasEnded}
	if now.hasEnded {
		now.progress.Remaining = 0
	}
	s.Progress, s.Detail = describeJobs(runner.Sum(slices.Collect(maps.Values(now.steps))), now.progress)
	switch {
	case now.plan == nil:
		s.State = failed
		s.Detail = "your changes run once the mistake is mended"
	case !now.hasEnded:
		s.State = running
	case now.mistakes != nil || slices.Contains(states, failed):
		s.State = failed
	case slices.Contains(states, stopped):
		s.State = stopped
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
