package live

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/stages"
)

// cellState is all that the page shows of a cell, apart from its output.
type cellState struct {
	Name     string    `json:"name"`
	Kind     string    `json:"kind"`
	About    string    `json:"about"`
	Text     string    `json:"text"`
	Line     int       `json:"line"`
	Editable bool      `json:"editable"`
	Mistakes []mistake `json:"mistakes"`
	Reads    []string  `json:"reads"` // the ids of the stage cells that it reads

	State    string  `json:"state"`
	Verdict  string  `json:"verdict"` // the worst of its claims, if it has any
	Label    string  `json:"label"`   // the verdict in words, or else the state
	Fresh    bool    `json:"fresh"`
	Time     string  `json:"time"`
	Progress float64 `json:"progress"`

	// The rest is for stage cells.
	Detail    string        `json:"detail"`
	Notes     []string      `json:"notes"`
	LongJobs  []string      `json:"longJobs"`  // how far those have come that take a while
	Results   int           `json:"results"`   // the revision whose results can be browsed, or 0
	FailedJob []stages.Fact `json:"failedJob"` // nil if none has failed
	Outputs   []string      `json:"outputs"`   // as from names them
	Names     []string      `json:"names"`     // of its axes and its known columns
}

const mostLongJobs = 4 // for each cell

func (now snapshot) describe(c *cell) cellState {
	s := cellState{
		Name:     c.ID,
		Kind:     c.Kind,
		About:    c.Kind,
		Text:     c.Text,
		Line:     c.Line,
		Editable: c.HasLines(),
		Mistakes: c.mistakes,
		Fresh:    c.fresh,
	}
	planned := now.planned.plannedCell(c.key)
	for _, step := range planned.Reads {
		s.Reads = append(s.Reads, step.ID)
	}
	var jobs runner.Status
	if now.results != nil {
		jobs = now.steps.awaitedBy(planned)
	}
	if planned.Step != nil {
		now.describeStep(planned.Step, jobs, &s)
	}
	s.State = now.stateOf(c, jobs)
	if s.Mistakes != nil {
		s.State = failed
	}
	if c.fresh {
		s.Verdict = worstVerdict(c.output.section.Claims)
	}
	if c.fresh && c.took > 0 {
		s.Time = launch.Roughly(max(c.took, time.Millisecond))
	}
	s.Label = cmp.Or(strings.ReplaceAll(s.Verdict, "-", " "), s.State)
	return s
}

// stateOf gives the state of a cell that has no mistake, and awaits some jobs.
func (now snapshot) stateOf(c *cell, jobs runner.Status) string {
	lacking := jobs.Jobs[runner.Unavailable]
	switch {
	case c.Kind == "text" && c.fresh:
		return ""
	case c.planned == nil || jobs.Jobs[runner.Blocked]+jobs.Jobs[runner.Failed] > 0:
		return blocked
	case !c.fresh && now.hasEnded:
		return stopped
	case !c.fresh && now.hasBegun(c.planned):
		return running
	case !c.fresh:
		return waiting
	case lacking > 0 && lacking == jobs.Total:
		return unavailable
	case lacking > 0 && c.Kind == "stage": // a view may not need the jobs that lack data, and says so itself if it does
		return partial
	case c.hasRun:
		return done
	}
	return cached
}

// hasBegun says whether work on a cell is under way: all that it reads is ready, or one of its own jobs has run.
func (now snapshot) hasBegun(c *pipelines.Cell) bool {
	return now.results != nil && succeeded(now.steps.sum(c.Reads)) || now.steps[c.Step].Jobs[runner.Ran] > 0
}

// worstVerdict is the verdict that most needs attention. It is empty if there are no claims.
func worstVerdict(claims []reports.Claim) string {
	for _, verdict := range []string{reports.Differs, reports.Inconclusive, reports.NotChecked, reports.Reproduced} {
		if slices.ContainsFunc(claims, func(c reports.Claim) bool { return c.Verdict == verdict }) {
			return verdict
		}
	}
	return ""
}

// describeStep adds what the last plan says of a stage cell, which holds during a mistake too.
func (now snapshot) describeStep(step *pipelines.Step, jobs runner.Status, s *cellState) {
	s.Names = step.Axes()
	s.About = strings.TrimSuffix(step.Stage.Name+" · "+strings.Join(s.Names, " × "), " · ")
	for _, output := range step.AllOutputs() {
		s.Outputs = append(s.Outputs, output.ID())
		s.Names = append(s.Names, output.Columns()...)
	}
	if now.planned.results != nil && step.Count > 0 {
		s.Results = now.planned.number
	}
	var own runner.Progress
	for _, activity := range now.progress.Active {
		if of, _ := now.planned.plan.Lookup(activity.Job); of != step {
			continue
		}
		own.Active = append(own.Active, activity)
		if activity.Elapsed >= launch.LongJob && len(s.LongJobs) < mostLongJobs {
			s.LongJobs = append(s.LongJobs, launch.DescribeActivity(activity))
		}
	}
	s.Progress, s.Detail = describeJobs(jobs, own)
	if jobs.Total > 0 {
		now.describeOutcome(step, jobs, s)
	}
}

// describeOutcome adds why a stage cell's jobs run, and what they have said.
func (now snapshot) describeOutcome(step *pipelines.Step, jobs runner.Status, s *cellState) {
	if reasons := now.results.reasons[step]; reasons != nil && (!s.Fresh || jobs.Jobs[runner.Ran] > 0) {
		s.Detail += " · " + strings.Join(reasons, "; ")
	}
	s.Notes = now.results.Notes(step)
	for _, failure := range now.progress.Failures {
		if failure.Step == step {
			s.Mistakes = append(slices.Clip(s.Mistakes), mistake{Text: failure.Error()})
			s.FailedJob = step.Point(failure.Job)
		}
	}
	for _, missing := range now.progress.Missing {
		names := func(setting pipelines.Setting) bool { return slices.Contains(setting.Datasets, missing.Name) }
		if jobs.Jobs[runner.Unavailable] > 0 && slices.ContainsFunc(step.Settings, names) {
			s.Notes = append(s.Notes, fmt.Sprintf("%s: %v (%s)", missing.Name, missing, missing.Reason))
		}
	}
}
