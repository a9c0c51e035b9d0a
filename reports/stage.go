package reports

import (
	"strings"

	"github.com/reweave/reweave/pipelines"
)

// A page shows the last lines that the first jobs of a stage cell printed.
const (
	loggedJobs  = 3
	loggedLines = 20
)

// A stream is the end of one job's standard output or standard error.
type stream struct{ Job, Name, Text string }

// stage shows a stage cell's source and, once it has run, what its jobs had to say.
func (r *Renderer) stage(cell *pipelines.Cell, s *Section) error {
	step := cell.Step
	source := r.source(cell)
	s.Jupyter = []JupyterCell{{Markdown: "    " + strings.ReplaceAll(source, "\n", "\n    ")}}
	view := object{"Step": step, "Axes": strings.Join(step.Axes(), " × "), "Source": source}
	if s.NotebookHash != "" { // the section shows results
		s.Sources = r.sources(step)
		view["Notes"] = r.results.Notes(step)
		view["Streams"] = r.streams(step)
	}
	return s.render("stage", view)
}

// streams gives the end of what a step's first jobs printed.
func (r *Renderer) streams(step *pipelines.Step) (streams []stream) {
	for job := step.First; job < step.First+min(step.Count, loggedJobs); job++ {
		add := func(name, text string) {
			lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
			if strings.TrimSpace(text) != "" {
				tail := strings.Join(lines[max(len(lines)-loggedLines, 0):], "\n")
				streams = append(streams, stream{r.plan.Describe(job), name, tail})
			}
		}
		log := r.results.Log(job)
		add("standard output", log.Stdout)
		add("standard error", log.Stderr)
	}
	return streams
}
