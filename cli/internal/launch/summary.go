package launch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/runner"
)

// A Summary gathers the reports of some runs, and what each run did.
type Summary struct {
	began   time.Time
	reports []*reports.Report
	names   []string // of their notebooks
	missing []*runner.Missing
	steps   []runner.Status
	cells   []cellRecord
}

// NewSummary starts the clock of run.json.
func NewSummary() *Summary { return &Summary{began: time.Now()} }

// Add builds the report of a finished run.
func (s *Summary) Add(c *cli.Context, n Notebook, run *runner.Run) (*reports.Report, error) {
	options := reports.Options{Threads: runtime.GOMAXPROCS(0), Command: n.Command()}
	report, err := reports.Build(c.Context, n.Plan, run, options)
	if err != nil {
		return nil, err
	}
	report.Origin = n.Origin
	report.Part = n.Part
	report.Forced = c.IsSet("force")
	s.reports = append(s.reports, report)
	s.names = append(s.names, n.Name())
	for _, status := range run.Status() {
		s.steps = append(s.steps, status)
		s.cells = append(s.cells, cellRecord{n.Name(), status.Step.ID, status.Step.Stage.Name, recordOf(status)})
	}
	for _, missing := range run.Progress().Missing {
		if !slices.ContainsFunc(s.missing, func(m *runner.Missing) bool { return m.File == missing.File }) {
			s.missing = append(s.missing, missing)
		}
	}
	return report, nil
}

// Publish writes the reports to a folder.
func (s *Summary) Publish(dir string) (reports.Outcome, error) {
	return reports.Publish(dir, s.runFile(), s.reports...)
}

// Print gives the closing lines of a run that was published in a folder.
func (s *Summary) Print(w io.Writer, dir string, outcome reports.Outcome) {
	s.printMissing(w)
	s.printVerdicts(w)
	if changes := outcome.Changes; changes != nil {
		const most = 10
		fmt.Fprintf(w, "%s changed since the last run:\n", spell.Count(len(changes), "verdict"))
		PrintChanges(w, changes[:min(len(changes), most)])
		if len(changes) > most {
			fmt.Fprintf(w, "  and %d more\n", len(changes)-most)
		}
	}
	for _, name := range outcome.Spared {
		fmt.Fprintf(w, "%s keeps its earlier results that had the missing data; to see this run alone, give another --out\n",
			filepath.Join(dir, name))
	}
	PrintKept(w, dir, outcome)
	for i, name := range outcome.Folders {
		Tell(w, "page", filepath.Join(dir, name, "index.html"))
		if wanted := s.names[i]; name != wanted {
			fmt.Fprintf(w, "the page of %s is in %s\n", wanted, filepath.Join(dir, name))
		}
	}
	fmt.Fprintln(w, "report:", filepath.Join(dir, "index.html"))
}

func (s *Summary) printMissing(w io.Writer) {
	files := map[string][]string{}
	for _, m := range s.missing {
		files[m.Reason] = append(files[m.Reason], m.File)
	}
	for _, reason := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(w, "data unavailable (%s): %s\n", reason, strings.Join(files[reason], ", "))
	}
	if s.missing != nil {
		fmt.Fprintln(w, "What needs those files was skipped. "+
			"To supply them, put them in a folder and name it in REWEAVE_DATA.")
	}
}

// printVerdicts gives a line to each part of the index.
func (s *Summary) printVerdicts(w io.Writer) {
	counts := map[reports.Part]map[string]int{}
	for _, report := range s.reports {
		for _, claim := range report.Claims {
			if counts[report.Part] == nil {
				counts[report.Part] = map[string]int{}
			}
			counts[report.Part][claim.Verdict]++
		}
	}
	for _, part := range slices.SortedFunc(maps.Keys(counts), func(a, b reports.Part) int { return a.Rank - b.Rank }) {
		n := counts[part]
		fmt.Fprintf(w, "%s: %d reproduced, %d differ, %d inconclusive, %d not checked\n",
			strings.ToLower(cmp.Or(part.Heading, "claims")),
			n[reports.Reproduced], n[reports.Differs], n[reports.Inconclusive], n[reports.NotChecked])
	}
}

// PrintChanges gives a line to each claim whose verdict has changed.
func PrintChanges(w io.Writer, changes []reports.VerdictChange) {
	for _, change := range changes {
		c := change.Claim
		fmt.Fprintf(w, "  %s/%s: %s → %s\n", c.Notebook, c.ID,
			cmp.Or(change.Old, "absent"), cmp.Or(change.New, "absent"))
	}
}

// PrintKept names the files of a report that were not updated, because a user had changed them.
func PrintKept(w io.Writer, dir string, outcome reports.Outcome) {
	for _, kept := range slices.Sorted(maps.Keys(outcome.Kept)) {
		fmt.Fprintf(w, "kept %s, which you changed; this run's is %s\n",
			filepath.Join(dir, kept), filepath.Join(dir, outcome.Kept[kept]))
	}
}

// Strict is what --strict objects to.
func (s *Summary) Strict() error {
	var faults []string
	for _, m := range s.missing {
		if !m.Optional {
			faults = append(faults, "the data set "+m.File+" is unavailable")
		}
	}
	for _, report := range s.reports {
		for _, c := range report.Unexpected() {
			faults = append(faults,
				fmt.Sprintf("%s: claim %s has the unexpected verdict %s: %s", c.Notebook, c.ID, c.Verdict, c.Statement))
		}
	}
	if faults == nil {
		return nil
	}
	return errors.New("--strict:\n  " + strings.Join(faults, "\n  "))
}
