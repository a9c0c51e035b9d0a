package reports_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/expr-lang/expr"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/cluster"
	"github.com/reweave/reweave/stages/generate"
	"github.com/reweave/reweave/stages/project"
)

type formula struct {
	Y    string // in terms of x, m and r, the repeat
	X    float64
	M    string
	Rows int
}

// calc gives the columns y and twice, so that a test knows every answer. The
// case m: absent lacks its data.
var calc = stages.New(stages.Spec[formula, struct{}, *data.Table]{
	Name:     "calc",
	Defaults: formula{Y: "x", Rows: 1},
	Run: func(env *stages.Env, p formula, _ struct{}) (*data.Table, error) {
		if p.M == "absent" {
			return nil, fmt.Errorf("%w: put absent.txt in a folder", stages.ErrUnavailable)
		}
		y, twice := data.Numbers("y"), data.Numbers("twice")
		for row := range p.Rows {
			value, err := expr.Eval("float("+p.Y+")", map[string]any{"x": p.X, "m": p.M, "r": int(env.Seed), "row": row, "nan": math.NaN()})
			if err != nil {
				return nil, err
			}
			y.Numbers, twice.Numbers = append(y.Numbers, value.(float64)), append(twice.Numbers, 2*value.(float64))
		}
		return &data.Table{Columns: []data.Column{y, twice}}, nil
	},
})

// histogram counts 6 for k = 0 and, in the second repeat, for each k up to most.
var histogram = stages.New(stages.Spec[struct{ Most int }, struct{}, *data.Table]{
	Name: "histogram",
	Run: func(env *stages.Env, p struct{ Most int }, _ struct{}) (*data.Table, error) {
		n := 1 + p.Most*int(env.Seed-1)
		sixes := slices.Repeat([]float64{6}, n)
		return &data.Table{Columns: []data.Column{data.Numbers("k", []float64{0, 1}[:n]...), {Name: "count", Numbers: sixes, Tally: true}, data.Numbers("other", sixes...)}}, nil
	},
})

// results runs a job whenever it is asked for.
type results struct {
	plan *pipelines.Plan
	memo *sync.Map
}

func (r results) Value(job int) (data.Value, error) {
	step, setting := r.plan.Lookup(job)
	inputs := make([]data.Value, len(step.Stage.Inputs))
	for i := range inputs {
		for _, input := range step.FeedersOf(job, i) {
			var err error
			if inputs[i], err = r.Value(int(input)); err != nil {
				return nil, err
			}
		}
	}
	env := &stages.Env{Context: context.Background(), Seed: r.plan.Jobs[job].Stream, Threads: 1}
	if step.Stage == calc || step.Stage == histogram {
		env.Seed = 0
		for _, axis := range step.Point(job) {
			if axis.Name == pipelines.Repeat {
				env.Seed, _ = strconv.ParseUint(axis.Value, 10, 64)
			}
		}
	}
	return step.Stage.Run(env, setting.Params, inputs...)
}

func (results) Notes(*pipelines.Step) []string    { return nil }
func (results) Hash(stages.File) string           { return "f11e" }
func (results) DatasetHash(stages.Dataset) string { return "" }

func (r results) Memo(key []byte, compute func() ([]byte, error)) ([]byte, error) {
	once, _ := r.memo.LoadOrStore(string(key), sync.OnceValues(compute))
	return once.(func() ([]byte, error))()
}

var sharedMemo sync.Map

const published = "# From the paper.\nm,y,twice\na,2.5,5\nb,9,\nabsent,1,2\n"

func compile(name, notebook string) (*pipelines.Plan, error) {
	source := pipelines.Source{Path: name + ".yaml", Text: []byte(notebook), Files: fstest.MapFS{"paper.csv": {Data: []byte(published)}}}
	return pipelines.Compile(source, pipelines.Options{Stages: []*stages.Stage{calc, histogram, sketch, generate.Stage, project.Stage, cluster.Stage}})
}

func tryBuild(name, notebook string, only ...string) (*reports.Report, error) {
	plan, err := compile(name, notebook)
	if err == nil && only != nil {
		err = plan.Only(only...)
	}
	if err != nil {
		return nil, err
	}
	return reports.Build(context.Background(), plan, results{plan, &sharedMemo}, reports.Options{Threads: 2, Command: "reweave run " + name + ".yaml"})
}

func build(t *testing.T, name, notebook string, only ...string) *reports.Report {
	t.Helper()
	report, err := tryBuild(name, notebook, only...)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

const sketched = "<svg><script>1</script></svg>"

// sketch gives a file of any name.
var sketch = stages.New(stages.Spec[struct{ Name string }, struct{}, *data.File]{
	Name: "sketch",
	Run: func(_ *stages.Env, p struct{ Name string }, _ struct{}) (*data.File, error) {
		return data.NewFile(p.Name, strings.NewReader(sketched), nil)
	},
})

func (results) Log(int) stages.Log              { return stages.Log{} }
func (results) Digest([]*pipelines.Step) []byte { return nil }
