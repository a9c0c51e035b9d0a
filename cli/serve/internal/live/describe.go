package live

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reweave/reweave/cli/serve/internal/browse"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/runner"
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

	State    string  `json:"state"`
	Verdict  string  `json:"verdict"` // the worst of its claims, if it has any
	Label    string  `json:"label"`   // the verdict in words, or else the state
	Fresh    bool    `json:"fresh"`
	Time     string  `json:"time"`
	Progress float64 `json:"progress"`

	// The rest is for stage cells.
	Detail    string          `json:"detail"`
	Notes     []string        `json:"notes"`
	LongJobs  []longJob       `json:"longJobs"`
	Results   int             `json:"results"`   // the revision whose results can be browsed, or 0
	FailedJob []browse.Choice `json:"failedJob"` // nil if none has failed
	Outputs   []string        `json:"outputs"`   // as from names them
	Names     []string        `json:"names"`     // of its axes and its known columns
}

// A longJob is one that has been running for long enough to show its own progress.
type longJob struct {
	Name     string  `json:"name"`
	Detail   string  `json:"detail"`
	Progress float64 `json:"progress"`
}

const (
	longJobTime  = time.Second
	mostLongJobs = 4 // for each cell
)

func (now moment) describe(c *cell) cellState {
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
	var jobs runner.Status
	if now.results != nil {
		jobs = now.steps.of(c.planned)
	}
	if step := now.planned.stepOf(c.key); step != nil {
		now.describeStep(step, &s)
	}
	if c.Kind == "stage" && now.results != nil {
		now.describeJobs(c, jobs, &s)
	}

	s.State = now.stateOf(c, jobs)
	if s.Mistakes != nil {
		s.State = failed
	}
	switch s.State {
	case done, cached, partial:
		s.Time = duration(c.took)
	case running:
		s.Time = duration(time.Since(c.began).Truncate(time.Second))
		s.Progress = share(jobs, nil)
		if c.Kind == "stage" {
			s.Time = duration(jobs.Time) // the clock would count the other cells' jobs too
			s.Progress = share(jobs, now.active[c.ID])
		}
	}
	s.Label = s.State
	if c.fresh && len(c.output.Claims) > 0 {
		s.Verdict, s.Label = worstVerdict(c.output.Claims)
	}
	return s
}

func (now moment) stateOf(c *cell, jobs runner.Status) string {
	isStage := c.Kind == "stage"
	lacking := jobs.Jobs[runner.Unavailable]
	switch {
	case c.Kind == "text" && c.fresh:
		return ""
	case c.planned == nil || jobs.Jobs[runner.Blocked]+jobs.Jobs[runner.Failed] > 0:
		return blocked
	case !c.fresh && now.hasEnded:
		return stopped
	case !c.fresh && c.began.IsZero():
		return waiting
	case !c.fresh:
		return running
	case lacking > 0 && lacking == jobs.Total:
		return unavailable
	case lacking > 0 && isStage: // a view may not need the jobs that lack data, and says so itself if it does
		return partial
	case isStage && jobs.Jobs[runner.Ran] > 0, !isStage && c.redrawn:
		return done
	}
	return cached
}

// worstVerdict gives the verdict that most needs attention and, among several claims, how many have it.
func worstVerdict(claims []reports.Claim) (verdict, label string) {
	counts := map[string]int{}
	for _, claim := range claims {
		counts[claim.Verdict]++
	}
	worstFirst := []string{reports.Differs, reports.Inconclusive, reports.NotChecked, reports.Reproduced}
	verdict = worstFirst[slices.IndexFunc(worstFirst, func(v string) bool { return counts[v] > 0 })]
	label = strings.ReplaceAll(verdict, "-", " ")
	if len(claims) == 1 {
		return verdict, label
	}
	if verdict == reports.Differs && counts[verdict] > 1 {
		label = "differ"
	}
	return verdict, fmt.Sprintf("%d %s", counts[verdict], label)
}

// describeStep adds what the last plan says of a stage cell, which holds during a mistake too.
func (now moment) describeStep(step *pipelines.Step, s *cellState) {
	s.About = step.Stage.Name
	if axes := step.Axes(); len(axes) > 0 {
		s.About += " · " + strings.Join(axes, " × ")
	}
	s.Names = slices.Concat(step.Axes(), step.Columns)
	for i, output := range step.Outputs {
		s.Outputs = append(s.Outputs, pipelines.Output{Step: step, Index: i}.ID())
		s.Names = append(s.Names, output.Columns...)
	}
	if s.Outputs == nil {
		s.Outputs = []string{step.ID}
	}
	if now.planned.results != nil && step.Count > 0 {
		s.Results = now.planned.number
	}
	for _, activity := range now.active[step.ID] {
		if activity.Elapsed >= longJobTime && len(s.LongJobs) < mostLongJobs {
			s.LongJobs = append(s.LongJobs, describeLongJob(activity))
		}
	}
}

func describeLongJob(activity runner.Activity) longJob {
	detail := duration(activity.Elapsed.Truncate(time.Second)) + " so far"
	if left, isKnown := activity.Left(); isKnown {
		left = max(left.Round(time.Second), time.Second)
		detail = fmt.Sprintf("%.0f%%, about %s left", 100*activity.Fraction, duration(left))
	}
	return longJob{activity.Name, detail, activity.Fraction}
}

// describeJobs adds what has become of a stage cell's jobs.
func (now moment) describeJobs(c *cell, jobs runner.Status, s *cellState) {
	step := c.planned.Step
	s.Detail = countJobs(jobs)
	if c.reasons != nil && (!c.fresh || jobs.Jobs[runner.Ran] > 0) {
		s.Detail += " · " + strings.Join(c.reasons, "; ")
	}
	s.Notes = now.results.Notes(step)
	for _, failure := range now.failures {
		if failure.Step == step {
			s.Mistakes = append(slices.Clip(s.Mistakes), mistake{Text: failure.Error()})
			s.FailedJob = browse.PointOf(step, failure.Job)
		}
	}
	if jobs.Jobs[runner.Unavailable] == 0 {
		return
	}
	for _, missing := range now.results.Progress().Missing {
		names := func(setting pipelines.Setting) bool { return slices.Contains(setting.Datasets, missing.Name) }
		if slices.ContainsFunc(step.Settings, names) {
			s.Notes = append(s.Notes, fmt.Sprintf("%s: %v (%s)", missing.Name, missing, missing.Reason))
		}
	}
}
