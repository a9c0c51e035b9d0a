// Package starter writes the first text of a new cell, which runs as it stands.
//
// A starter reads the nearest cell above that gives what it needs. If there is
// none, it begins with the cells that make an example. Start at [Write], and
// find the starters themselves in recipes.yaml.
package starter

import (
	_ "embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

// A recipe is one way to write a starter. Several may have the same name.
type recipe struct {
	Name    string
	Doc     string      // for the menu, if the starter is no stage
	Reads   []data.Kind // that its source, the result that it reads, may be of
	Needs   []string    // the facts that its source must have
	Example string      // the starter that makes a source, if none above suits
	ID      string      // of the cell, unless that is taken
	Gives   facts       // of the cell's result, if the cell serves as an example
	Text    string      // with a $blank for each fact; a line is left out if one of its facts is empty
}

//go:embed recipes.yaml
var recipesText []byte

// recipes lists those of a name, or all for the empty name.
func recipes(name string) (all []recipe) {
	_ = yaml.Unmarshal(recipesText, &all) // the tests run every starter
	return slices.DeleteFunc(all, func(r recipe) bool { return name != "" && r.Name != name })
}

// A Starter is an entry of the menu of new cells.
type Starter struct {
	Name    string `json:"name"`
	Doc     string `json:"doc"`
	IsStage bool   `json:"isStage"`
}

// List names the starters: one for each stage, and then prose and the views.
func List(all []*stages.Stage) (starters []Starter) {
	for _, stage := range all {
		starters = append(starters, Starter{stage.Name, stage.Doc, true})
	}
	for _, r := range recipes("") {
		if r.Doc != "" {
			starters = append(starters, Starter{r.Name, r.Doc, false})
		}
	}
	return starters
}

// Surroundings are what a new cell can build on.
type Surroundings struct {
	Stages []*stages.Stage
	Above  []pipelines.Output // the nearest first
	Taken  []string           // the ids in use
	Folder fs.FS              // the notebook's
	// Value gives a job's result. It is nil until there are results.
	Value func(job int) (data.Value, error)
}

// A writer gathers the cells of one starter.
type writer struct {
	Surroundings
	cells []string
}

// Write gives the text of the starter of that name. Several cells come as a list, which the page splits.
func Write(name string, around Surroundings) (string, error) {
	w := &writer{Surroundings: around}
	if w.write(name) == nil {
		return "", fmt.Errorf("there is no starter called %q", name)
	}
	if len(w.cells) == 1 {
		return w.cells[0], nil
	}
	for i, cell := range w.cells {
		w.cells[i] = "- " + strings.ReplaceAll(cell, "\n", "\n  ")
	}
	return strings.Join(w.cells, "\n\n"), nil
}

// write adds the cells of a starter, and gives the facts of the last one's result.
// They are nil if there is no such starter.
func (w *writer) write(name string) facts {
	ways := recipes(name)
	for _, source := range w.Above {
		for _, r := range ways {
			if !slices.Contains(r.Reads, source.Kind()) {
				continue
			}
			if known := w.factsOf(source, r.Needs != nil); known.has(r.Needs) {
				return w.add(r, known)
			}
		}
	}
	withoutSource := facts{"file": w.dataFile()}
	for _, r := range ways {
		if r.Example != "" {
			return w.add(r, w.write(r.Example))
		}
		if r.Reads == nil && withoutSource.has(r.Needs) {
			return w.add(r, withoutSource)
		}
	}
	for _, stage := range w.Stages {
		if stage.Name == name {
			return w.add(recipe{ID: name, Text: w.skeleton(stage)}, withoutSource)
		}
	}
	return nil
}

// add writes a cell by filling in a recipe's blanks, and gives the facts of its result.
func (w *writer) add(r recipe, source facts) facts {
	id := r.ID
	for i := 2; slices.Contains(w.Taken, id); i++ {
		id = fmt.Sprint(r.ID, "-", i)
	}
	w.Taken = append(w.Taken, id)
	source["id"] = id
	var cell strings.Builder
	for line := range strings.Lines(r.Text) {
		var blanks []string
		line = os.Expand(line, func(blank string) string {
			blanks = append(blanks, blank)
			return source[blank]
		})
		if source.has(blanks) {
			cell.WriteString(line)
		}
	}
	w.cells = append(w.cells, strings.TrimSuffix(cell.String(), "\n"))
	result := facts{"from": id, "input": source["from"], "point": source["point"]}
	maps.Copy(result, r.Gives)
	return result
}

// skeleton begins a cell of a stage that has no recipe, from its declaration.
// Its required parameters are left to fill in.
func (w *writer) skeleton(stage *stages.Stage) string {
	var from, with string
	for _, input := range stage.Inputs {
		i := slices.IndexFunc(w.Above, func(o pipelines.Output) bool { return slices.Contains(input.Kinds, o.Kind()) })
		if i >= 0 && (!input.Optional || from == "") {
			from += "\n  " + input.Name + ": " + w.Above[i].ID()
		}
	}
	for _, field := range stage.Params {
		if field.Required {
			with += "\n  " + field.Name + ": "
		}
	}
	text := "id: $id\nstage: " + stage.Name
	if from != "" {
		text += "\nfrom:" + from
	}
	if with != "" {
		text += "\nwith:" + with
	}
	return text
}
