// Package starter writes the first text of a new cell, which runs as it stands.
//
// A starter reads the nearest cell above that gives what it needs. If there is
// none, it begins with the cells that make an example. Start at [Write], and
// find the starters themselves in recipes.go.
package starter

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/yamltree"
)

// A Starter is an entry of the menu of new cells.
type Starter struct {
	Name    string `json:"name"`
	Doc     string `json:"doc"`
	IsStage bool   `json:"isStage"`
}

// List names the starters: one for each stage, and then prose and the views.
func List(all []*stages.Stage) []Starter {
	var starters []Starter
	for _, stage := range all {
		starters = append(starters, Starter{stage.Name, stage.Doc, true})
	}
	for _, view := range viewRecipes {
		starters = append(starters, Starter{view.name, view.doc, false})
	}
	return starters
}

// Surroundings are what a new cell can build on.
type Surroundings struct {
	Stages []*stages.Stage
	Above  []*pipelines.Step // in reading order
	Taken  []string          // the ids in use
	Folder fs.FS             // the notebook's
	// Value gives a job's result. It is nil until there are results.
	Value func(job int) (data.Value, error)
}

// Write gives the text of the starter of that name. Several cells come as a list, with their dashes.
func Write(name string, around Surroundings) (string, error) {
	w := &writer{Surroundings: around}
	for _, step := range around.Above {
		w.sources = append(w.sources, sourcesOf(step)...)
	}
	view := slices.IndexFunc(viewRecipes, func(r viewRecipe) bool { return r.name == name })
	stage := slices.IndexFunc(around.Stages, func(s *stages.Stage) bool { return s.Name == name })
	switch {
	case stage >= 0:
		w.stageRecipe(around.Stages[stage])
	case view >= 0:
		viewRecipes[view].write(w)
	default:
		return "", fmt.Errorf("there is no starter called %q", name)
	}
	if len(w.cells) == 1 {
		return strings.Join(w.cells[0], "\n"), nil
	}
	var items []string
	for _, lines := range w.cells {
		items = append(items, "- "+strings.Join(lines, "\n  "))
	}
	return strings.Join(items, "\n\n"), nil
}

// A source is something that a new cell can name under from.
type source struct {
	id     string
	kind   data.Kind
	point  []stages.Fact    // of its first job, and so its axes
	output pipelines.Output // with a nil Step if the starter itself adds the cell
}

func sourcesOf(step *pipelines.Step) []source {
	if step.Count == 0 {
		return nil
	}
	outputs := []pipelines.Output{{Step: step, Index: -1}}
	if step.Outputs != nil {
		outputs = nil
		for i := range slices.Backward(step.Outputs) { // so that the first counts as the nearest
			outputs = append(outputs, pipelines.Output{Step: step, Index: i})
		}
	}
	var sources []source
	for _, o := range outputs {
		sources = append(sources, source{o.ID(), o.Kind(), step.Point(step.First), o})
	}
	return sources
}

// A writer gathers the cells of one starter.
type writer struct {
	Surroundings
	sources []source   // the nearest last
	cells   [][]string // the lines of each
}

// add writes a cell that begins "key: ID", with an id that is not in use. It leaves out empty lines.
func (w *writer) add(key, base string, lines ...string) (id string) {
	id = base
	for i := 2; slices.Contains(w.Taken, id); i++ {
		id = base + "-" + strconv.Itoa(i)
	}
	w.Taken = append(slices.Clip(w.Taken), id)
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	w.cells = append(w.cells, slices.Insert(lines, 0, key+": "+id))
	return id
}

// addStage writes a stage cell, and returns it as a source.
func (w *writer) addStage(base, stage string, kind data.Kind, lines ...string) source {
	return source{id: w.add("id", base, slices.Insert(lines, 0, "stage: "+stage)...), kind: kind}
}

// nearest finds the last source above that suits.
func (w *writer) nearest(suits func(source) bool) (source, bool) {
	for _, s := range slices.Backward(w.sources) {
		if suits(s) {
			return s, true
		}
	}
	return source{}, false
}

// need finds the nearest source of one of some kinds, or else adds an example.
func (w *writer) need(example func() source, kinds ...data.Kind) source {
	if s, found := w.nearest(func(s source) bool { return slices.Contains(kinds, s.kind) }); found {
		return s
	}
	return example()
}

// sample is the result of a source's first job, or nil.
func (w *writer) sample(s source) data.Value {
	if w.Value == nil {
		return nil
	}
	result, err := w.Value(s.output.Step.First)
	if err != nil {
		return nil
	}
	return s.output.Pick(result)
}

// pin writes a where that keeps one value on each axis. It is empty if there is no axis.
func pin(point []stages.Fact) string {
	var conditions []string
	for _, axis := range point {
		condition := quote(axis.Name) + ": " + quote(axis.Value)
		if !slices.Contains(conditions, condition) {
			conditions = append(conditions, condition)
		}
	}
	if conditions == nil {
		return ""
	}
	return "where: {" + strings.Join(conditions, ", ") + "}"
}

// quote spells a text as YAML.
func quote(text string) string { return (&yamltree.Node{Shape: yamltree.Scalar, Text: text}).String() }
