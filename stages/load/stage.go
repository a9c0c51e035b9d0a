// Package load reads a file or a pinned data set, and trims networks. Package
// formats does the reading. Start with [Params], and see filters.go for the trimming.
package load

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Params are the parameters of the load stage.
type Params struct {
	File    stages.File    `doc:"The file to read, relative to the notebook."`
	Dataset stages.Dataset `doc:"The pinned data set to read, in place of a file."`
	Nodes   stages.File    `doc:"A table of node attributes, with the ids in its first column or in one headed id."`
	Kind    string         `doc:"What the file holds." oneof:"network,two-mode,cascades,scores,partition,table"`
	formats.Options
	Weighted        bool `doc:"Whether to keep weights. If not, every link weighs 1, however often it is listed."`
	MinDegreeSecond int  `doc:"Drop the nodes of a two-mode network's second set that have fewer links. This filter comes first." min:"0"`
	MinDegree       int  `doc:"Then drop, in one pass, the nodes of a network, or of a two-mode network's first set, that have fewer links." min:"0"`
	Giant           bool `doc:"Last, keep only the largest (weakly) connected component."`
}

// Stage reads a file.
var Stage = stages.New(stages.Spec[Params, struct{}, data.Value]{
	Name: "load",
	Doc: "Reads a network, a two-mode network, cascades, scores, a partition or a table " +
		"from a file or a pinned data set.",
	Defaults: Params{Kind: string(data.KindNetwork), Weighted: true},
	Check:    check,
	Run:      run,
})

func check(p Params, _ stages.Kinds) (stages.Traits, error) {
	kind := data.Kind(p.Kind)
	isGraph := kind == data.KindNetwork || kind == data.KindTwoMode
	var err error
	switch {
	case p.File == "" && p.Dataset == "":
		err = stages.Blame("file", "load needs a file or a dataset")
	case p.File != "" && p.Dataset != "":
		err = stages.Blame("dataset", "load takes a file or a dataset, but not both")
	case p.Nodes != "" && kind == data.KindTable:
		err = stages.Blame("nodes", "a table has no nodes; join two tables with the transform stage")
	case p.MinDegreeSecond > 0 && kind != data.KindTwoMode:
		err = stages.Blame("min_degree_second", "only a two-mode network has a second set")
	case p.MinDegree > 0 && !isGraph:
		err = stages.Blame("min_degree", "applies to networks, not to %s", kind)
	case p.Giant && !isGraph:
		err = stages.Blame("giant", "applies to networks, not to %s", kind)
	case !p.Weighted && !isGraph:
		err = stages.Blame("weighted", "applies to networks, not to %s", kind)
	}
	return stages.Traits{Output: kind}, err
}

func run(env *stages.Env, p Params, _ struct{}) (data.Value, error) {
	content, err := readAll(p.open(env))
	if err != nil {
		return nil, err
	}
	name := cmp.Or(string(p.File), string(p.Dataset))
	v, summary, err := formats.ReadContext(env.Context, name, content, data.Kind(p.Kind), p.Options)
	if err != nil {
		return nil, err
	}
	if p.Nodes != "" {
		content, err := readAll(env.Files.Open(p.Nodes))
		if err != nil {
			return nil, err
		}
		if err := formats.ReadAttributes(v, &summary, string(p.Nodes), content, p.Options); err != nil {
			return nil, err
		}
	}
	if g, ok := v.(data.Graph); ok {
		v = p.trim(g, &summary)
	}
	for _, line := range summary.Lines() {
		env.Notef("%s", line)
	}
	return v, nil
}

func (p Params) open(env *stages.Env) (fs.File, error) {
	if p.File != "" {
		return env.Files.Open(p.File)
	}
	return env.Files.Fetch(env.Context, p.Dataset)
}

// readAll reads and closes a file, unless opening it failed.
func readAll(f fs.File, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	buffer := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = buffer.ReadFrom(f)
	return buffer.Bytes(), err
}

// trim applies the filters, and adds what they did to the summary.
func (p Params) trim(g data.Graph, summary *formats.Summary) data.Graph {
	before := graphs.ViewOf(g)
	if t, ok := g.(*data.TwoMode); ok && p.MinDegreeSecond > 0 {
		g = MinDegree(t.Transposed(), p.MinDegreeSecond).Transposed()
	}
	if p.MinDegree > 0 {
		g = MinDegree(g, p.MinDegree)
	}
	if p.Giant {
		g = Giant(g)
	}
	if after := graphs.ViewOf(g); after.Len() < before.Len() {
		note := fmt.Sprintf("the filters kept %d of the nodes and %d of the links", after.Len(), after.Links.Len())
		summary.Notes = append(summary.Notes, note)
	}
	if !p.Weighted && before.Links.Weights != nil {
		g = Unweighted(g)
		summary.Notes = append(summary.Notes, "dropped the weights")
	}
	return g
}
