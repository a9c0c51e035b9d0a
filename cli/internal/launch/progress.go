package launch

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
)

// Run runs a plan's jobs, and shows their progress under a name. A terminal gets one line that is
// redrawn, and a log gets a plain line now and then.
func Run(c *cli.Context, name string, plan *pipelines.Plan, options runner.Options) (*runner.Run, error) {
	run := runner.Start(c.Context, plan, options)
	w := c.App.ErrWriter
	width := terminalWidth(w)
	period := 10 * time.Second
	if width > 0 || ForPython() {
		period = 200 * time.Millisecond
	}
	drawn := false
	for {
		select {
		case <-run.Done():
			if drawn {
				fmt.Fprint(w, "\r\x1b[K")
			}
			return run, run.Wait()
		case <-time.After(period):
		}
		progress := run.Progress()
		done, words := DescribeProgress(runner.Sum(run.Status()), progress)
		if active := progress.Active; len(active) > 0 && active[0].Elapsed >= LongJob {
			words += "; " + DescribeActivity(active[0])
		}
		if Tell(w, "progress", name+": "+words) {
			continue
		}
		if width == 0 {
			fmt.Fprintf(w, "%s: %s\n", name, words)
			continue
		}
		const length = 24
		filled := int(length * done)
		line := []rune(name + " " + strings.Repeat("█", filled) + strings.Repeat("░", length-filled) + " " + words)
		fmt.Fprintf(w, "\r%s\x1b[K", string(line[:min(len(line), width-1)]))
		drawn = true
	}
}

// LongJob is how long a job must have run to have its own progress shown.
const LongJob = 2 * time.Second

// DescribeProgress gives the share of some jobs that is done, counting the part that each running one
// reports, and says so in words.
func DescribeProgress(jobs runner.Status, progress runner.Progress) (float64, string) {
	done := float64(jobs.Ended())
	for _, job := range progress.Active {
		done += job.Fraction
	}
	words := fmt.Sprintf("%d of %s", jobs.Ended(), spell.Count(jobs.Total, "job"))
	if left := progress.Remaining; left > time.Second {
		words += ", about " + Roughly(left.Round(time.Second)) + " left"
	}
	return min(done/float64(max(jobs.Total, 1)), 1), words
}

// DescribeActivity says how far a running job has come.
func DescribeActivity(job runner.Activity) string {
	if job.Fraction > 0 {
		return fmt.Sprintf("%s is at %.0f%%", job.Name, 100*job.Fraction)
	}
	return fmt.Sprintf("%s has run for %s", job.Name, Roughly(job.Elapsed.Round(time.Second)))
}

// terminalWidth is 0 unless w is a terminal that somebody is watching.
func terminalWidth(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("CI") != "" || os.Getenv("TERM") == "dumb" {
		return 0
	}
	width, _, _ := term.GetSize(int(file.Fd()))
	return max(width, 0)
}

// CountJobs says what became of some jobs, as in "12 jobs, 2 ran, 10 cached".
func CountJobs(s runner.Status) string {
	counts := []string{
		spell.Count(s.Total, "job"),
		fmt.Sprint(s.Jobs[runner.Ran], " ran"),
		fmt.Sprint(s.Jobs[runner.Cached], " cached"),
	}
	unusual := [...]string{
		runner.Unavailable: "lacked data",
		runner.Failed:      "failed",
		runner.Blocked:     "blocked by a failure",
	}
	for state, words := range unusual {
		if words != "" && s.Jobs[state] > 0 {
			counts = append(counts, fmt.Sprint(s.Jobs[state], " ", words))
		}
	}
	return strings.Join(counts, ", ")
}

// Roughly spells a duration with no more digits than people want.
func Roughly(d time.Duration) string {
	switch {
	case d < time.Second:
		return d.Round(time.Millisecond).String()
	case d < time.Minute:
		return d.Round(100 * time.Millisecond).String()
	}
	return d.Round(time.Second).String()
}
