package starter

import (
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

// The kinds that have links, and those that have rows.
var (
	linked  = []data.Kind{data.KindNetwork, data.KindScores, data.KindTwoMode}
	tabular = slices.Concat(linked, []data.Kind{data.KindCascades, data.KindPartition, data.KindTable})
)

func (w *writer) stageRecipe(stage *stages.Stage) {
	from := func(s source) string { return "from: " + s.id }
	switch stage.Name {
	case "load":
		w.addStage("data", "load", data.KindNetwork, "with:", "  file: "+w.dataFile())
	case "generate":
		w.network()
	case "simulate":
		w.cascades()
	case "shuffle":
		w.add("id", "shuffled", "stage: shuffle", from(w.need(w.network, data.KindNetwork, data.KindCascades)))
	case "split":
		whole := w.need(w.network, data.KindNetwork, data.KindCascades)
		w.add("id", "parts", "stage: split", from(whole), "with: {test: 0.2}")
	case "score":
		w.scores()
	case "project":
		w.projection()
	case "backbone":
		w.add("id", "backbone", "stage: backbone", from(w.weighted()))
	case "cluster":
		network := w.need(w.network, data.KindNetwork, data.KindScores)
		w.add("id", "groups", "stage: cluster", "from: {network: "+network.id+"}")
	case "evaluate":
		measured := w.need(w.network, data.KindNetwork, data.KindCascades, data.KindPartition)
		w.add("id", "measures", "stage: evaluate", "from: {"+string(measured.kind)+": "+measured.id+"}")
	case "transform":
		w.add("id", "first-rows", "stage: transform", from(w.need(w.network, tabular...)), "with: {top: 10}")
	case "command":
		rows := w.need(w.network, tabular...)
		w.add("id", "command", "stage: command", "from: {rows: "+rows.id+"}",
			"with:", "  run: head -n 11 rows.csv > first.csv", "  writes: first.csv")
	default:
		w.anyStage(stage)
	}
}

// anyStage begins a cell of a stage that is not built in. Its required parameters are left to fill in.
func (w *writer) anyStage(stage *stages.Stage) {
	var inputs, with []string
	for _, input := range stage.Inputs {
		s, found := w.nearest(func(s source) bool { return slices.Contains(input.Kinds, s.kind) })
		if found && (!input.Optional || inputs == nil) {
			inputs = append(inputs, input.Name+": "+s.id)
		}
	}
	for _, field := range stage.Params {
		if field.Required {
			with = append(with, "  "+field.Name+": ")
		}
	}
	lines := []string{"stage: " + stage.Name}
	if inputs != nil {
		lines = append(lines, "from: {"+strings.Join(inputs, ", ")+"}")
	}
	if with != nil {
		lines = slices.Concat(lines, []string{"with:"}, with)
	}
	w.add("id", stage.Name, lines...)
}

// dataFile names a file beside the notebook that may hold a network, or is empty.
func (w *writer) dataFile() string {
	entries, _ := fs.ReadDir(w.Folder, ".") // a folder that cannot be listed suggests nothing
	for extension := range strings.FieldsSeq(".graphml .gml .gexf .net .edges .csv .tsv .xlsx") {
		for _, entry := range entries {
			if strings.EqualFold(path.Ext(entry.Name()), extension) {
				return quote(entry.Name())
			}
		}
	}
	return ""
}

func (w *writer) network() source {
	return w.addStage("network", "generate", data.KindNetwork,
		"with: {model: blocks, nodes: 120, mean_degree: 8, mixing: 0.1}")
}

func (w *writer) twoMode() source {
	return w.addStage("two-mode", "generate", data.KindTwoMode, "with: {model: planted-two-mode}")
}

func (w *writer) projection() source {
	return w.addStage("projection", "project", data.KindNetwork, "from: "+w.need(w.twoMode, data.KindTwoMode).id)
}

// weighted finds the nearest links that have weights, or else adds an example.
func (w *writer) weighted() source {
	s, found := w.nearest(func(s source) bool {
		if s.kind != data.KindNetwork {
			return s.kind == data.KindScores
		}
		network, isThere := w.sample(s).(*data.Network)
		return isThere && network.Links.Weights != nil
	})
	if found {
		return s
	}
	return w.projection()
}

func (w *writer) cascades() source {
	network := w.need(w.network, data.KindNetwork)
	return w.addStage("cascades", "simulate", data.KindCascades, "from: "+network.id, "with: {beta: 0.2}")
}

func (w *writer) scores() source {
	cascades := w.need(w.cascades, data.KindCascades)
	return w.addStage("scores", "score", data.KindScores, "from: "+cascades.id, "with: {method: tra, best: true}")
}

// A viewRecipe writes a cell that runs no job.
type viewRecipe struct {
	name, doc string
	write     func(*writer)
}

var viewRecipes = []viewRecipe{
	{"text", "Prose, in Markdown.", (*writer).text},
	{"network figure", "Draws a network, coloured by its communities.", (*writer).networkFigure},
	{"chart", "Draws a measure along a sweep.", (*writer).chart},
	{"picture", "Shows an image that a command drew.", (*writer).picture},
	{"table", "Shows rows, or their means over repeats.", (*writer).table},
	{"value", "Names a number, for prose to quote.", (*writer).value},
	{"claim", "States a finding, which every run checks.", (*writer).claim},
}

func (w *writer) text() { w.cells = append(w.cells, []string{"text: |", ""}) }

func (w *writer) table() { w.add("table", "results", "from: "+w.need(w.network, tabular...).id) }

func (w *writer) networkFigure() {
	network := w.need(w.network, linked...)
	point := network.point
	top := ""
	if network.kind == data.KindScores {
		top = "top: 200"
	}
	colours := ""
	partition, found := w.nearest(func(s source) bool {
		return s.kind == data.KindPartition && slices.Contains(s.output.Step.Cell().Reads, network.output.Step)
	})
	if found {
		colours = "communities: " + partition.id
		point = partition.point // it has the network's axes too
	}
	w.add("figure", "map", "kind: network", "from: "+network.id, colours, top, pin(point))
}

func (w *writer) chart() {
	s, measure := w.measured(func(s source) bool { return len(swept(s)) > 0 })
	axes := swept(s)
	kind := "lines"
	if math.IsNaN(table.NewLevel(axes[0].Value).Number) {
		kind = "bars"
	}
	lines := []string{"kind: " + kind, "from: " + s.id, "x: " + quote(axes[0].Name), "y: " + measure}
	if len(axes) > 1 {
		lines = append(lines, "color: "+quote(axes[1].Name), pin(axes[2:]))
	}
	w.add("figure", "chart", lines...)
}

func (w *writer) picture() {
	s, found := w.nearest(func(s source) bool {
		if s.kind != data.KindFile {
			return false
		}
		file, isThere := w.sample(s).(*data.File)
		return isThere && slices.Contains([]string{".svg", ".png", ".jpg", ".pdf"}, path.Ext(file.Name))
	})
	if !found {
		s = w.addStage("drawing", "command", data.KindFile, "with:", "  run: |",
			`    echo '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80">`,
			`      <circle cx="40" cy="40" r="30" fill="teal"/></svg>' > circle.svg`,
			"  writes: circle.svg")
	}
	w.add("figure", "picture", "from: "+s.id, pin(s.point))
}

func (w *writer) value() {
	s, measure := w.measured(func(source) bool { return true })
	w.add("value", "number", "from: "+s.id, "measure: "+measure, pin(swept(s)))
}

func (w *writer) claim() {
	s, measure := w.measured(func(source) bool { return true })
	w.add("claim", "finding", "says: The measure is not negative.", "from: "+s.id, "measure: "+measure,
		pin(swept(s)), "at_least: 0")
}

// measured finds the nearest table that suits and has a column of numbers, or else adds an example.
func (w *writer) measured(suits func(source) bool) (s source, measure string) {
	s, found := w.nearest(func(s source) bool { return s.kind == data.KindTable && suits(s) && w.measure(s) != "" })
	if found {
		return s, quote(w.measure(s))
	}
	networks := w.addStage("networks", "generate", data.KindNetwork,
		"with: {model: blocks, nodes: 120}", "sweep: {mixing: [0.1, 0.3, 0.5]}", "repeat: 3")
	groups := w.addStage("groups", "cluster", data.KindPartition, "from: {network: "+networks.id+"}")
	s = w.addStage("accuracy", "evaluate", data.KindTable, "from: {partition: "+groups.id+", truth: "+networks.id+"}")
	s.point = []stages.Fact{{Name: "mixing", Value: "0.1"}}
	return s, "nmi"
}

// measure names the first column of numbers in a source's results. Before those are there, it names none.
func (w *writer) measure(s source) string {
	rows, isThere := w.sample(s).(*data.Table)
	if !isThere {
		return ""
	}
	for _, column := range rows.Columns {
		isAxis := slices.ContainsFunc(s.point, func(axis stages.Fact) bool { return axis.Name == column.Name })
		if !column.IsText && !isAxis && column.Name != pipelines.Repeat {
			return column.Name
		}
	}
	return ""
}

// swept is a source's first point without the axis repeat, which views average over.
func swept(s source) []stages.Fact {
	return slices.DeleteFunc(slices.Clone(s.point), func(axis stages.Fact) bool { return axis.Name == pipelines.Repeat })
}
