package starter

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/yamltree"
)

// facts are what is known of a source, spelt as YAML. One that does not apply is empty.
//
//	from, kind     its name, and the kind of its values
//	input          for a partition, the name of the links that its cell divides
//	top            how many links to draw, if it or its input is scores
//	loading        the parameters by which its cell loads one file, apart from kind
//	point          a where that picks its first job
//	swept          the same without repeat, which views average over
//	x, color       the first two axes of swept, and others a where for the rest
//	chart          lines if x holds numbers, or else bars
//	measure        its first column of numbers
//	weights, image "true" if it is a weighted network, or a picture
//
// A cell without a source knows only file, which is a data file beside the notebook.
type facts map[string]string

// has says whether none of some facts is empty.
func (f facts) has(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return f[name] == "" })
}

// factsOf describes a source. It reads the result of its first job only if sample is set, as that may take a while.
func (w *writer) factsOf(source pipelines.Output, sample bool) facts {
	step := source.Step
	point := step.Point(step.First)
	f := facts{"from": source.ID(), "kind": string(source.Kind()), "point": where(point)}
	drawn := source
	for _, input := range step.Inputs {
		if step.Stage.Name == "cluster" && len(input.From) == 1 {
			drawn = input.From[0]
			f["input"] = drawn.ID()
			break
		}
	}
	if drawn.Kind() == data.KindScores {
		f["top"] = "200"
	}
	if with := step.Cell().Node().Get("with"); step.Stage.Name == "load" && with != nil && len(point) == 0 {
		others := list.Without(with.Entries, func(e yamltree.Entry) bool { return e.Key.Text == "kind" })
		braced := (&yamltree.Node{Shape: yamltree.Mapping, Entries: others}).String()
		f["loading"] = braced[1 : len(braced)-1]
	}
	f.addAxes(slices.DeleteFunc(point, func(axis stages.Fact) bool { return axis.Name == pipelines.Repeat }))
	if sample && w.Value != nil {
		if result, err := w.Value(step.First); err == nil {
			f.addSample(source.Pick(result), step.Axes())
		}
	}
	return f
}

// addAxes adds the facts that come from a source's first point, without repeat.
func (f facts) addAxes(swept []stages.Fact) {
	f["swept"] = where(swept)
	if len(swept) > 0 {
		f["x"] = quote(swept[0].Name)
		f["chart"] = "lines"
		if math.IsNaN(table.NewLevel(swept[0].Value).Number) {
			f["chart"] = "bars"
		}
	}
	if len(swept) > 1 {
		f["color"] = quote(swept[1].Name)
		f["others"] = where(swept[2:])
	}
}

// addSample adds the facts that come from one of a source's results.
func (f facts) addSample(result data.Value, axes []string) {
	switch result := result.(type) {
	case *data.Network:
		if result.Links.Weights != nil {
			f["weights"] = "true"
		}
	case *data.File:
		if slices.Contains([]string{".svg", ".png", ".jpg", ".pdf"}, path.Ext(result.Name)) {
			f["image"] = "true"
		}
	case *data.Table:
		for _, column := range table.Without(result, append(axes, pipelines.Repeat)...).Columns {
			if !column.IsText {
				f["measure"] = quote(column.Name)
				break
			}
		}
	}
}

// dataFile names a file beside the notebook that may hold a network, or is empty.
func (w *writer) dataFile() string {
	for extension := range strings.FieldsSeq("graphml gml gexf net edges csv tsv xlsx") {
		// A folder that cannot be listed suggests nothing.
		if found, _ := doublestar.Glob(w.Folder, "*."+extension, doublestar.WithCaseInsensitive()); found != nil {
			return quote(found[0])
		}
	}
	return ""
}

// where spells a condition that keeps one value on each axis. It is empty if there is no axis.
func where(point []stages.Fact) string {
	var conditions []string
	for _, axis := range point {
		conditions = append(conditions, quote(axis.Name)+": "+quote(axis.Value))
	}
	if conditions == nil {
		return ""
	}
	return "{" + strings.Join(conditions, ", ") + "}"
}

// quote spells a text as YAML.
func quote(text string) string { return pipelines.Literal(text).String() }
