package starter_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/reweave/reweave/cli/serve/internal/starter"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/builtin"
)

type blendParams struct {
	Share float64 `required:"true"`
}

type blendInputs struct {
	Links  *data.Network
	Groups *data.Partition
	Extra  *data.Network `optional:"true"`
}

func TestWhatAStarterReads(t *testing.T) {
	all := append(builtin.Stages(), stages.New(stages.Spec[blendParams, blendInputs, *data.Table]{
		Name: "blend",
		Run:  func(*stages.Env, blendParams, blendInputs) (*data.Table, error) { return nil, nil },
	}))
	folder := fstest.MapFS{"my visits.csv": {}}
	const (
		loaded  = `{id: data, stage: load, with: {file: "my visits.csv", kind: network, header: true}}`
		twoMode = "{id: visits, stage: generate, with: {model: planted-two-mode}}"
		swept   = "{id: net, stage: generate, sweep: {nodes: [20, 30]}}, {id: groups, stage: cluster, from: {network: net}}"
	)
	for _, test := range []struct{ cells, name, want string }{
		{"", "project", "# an example; for your own data, use load with kind: two-mode"},
		{loaded, "project", "header: true, kind: two-mode}\n\n- id: projection\n  stage: project\n  from: two-mode"},
		{loaded, "score", "# an example; for your own data, use load with kind: cascades"},
		{loaded, "backbone", "# an example; for your own data, use load with kind: two-mode"},
		{twoMode, "project", "id: projection\nstage: project\nfrom: visits"},
		{twoMode, "cluster", "from: {network: visits}"},
		{twoMode, "simulate", "stage: project\n  from: visits"},
		{swept, "cluster", "id: groups-2\n"},
		{swept, "network figure", "from: net\ncommunities: groups\nwhere: {nodes: 20}"},
		{swept + ", " + twoMode, "network figure", "from: visits"},
		{swept, "blend", "from:\n  links: net\n  groups: groups\nwith:\n  share: "},
	} {
		source := pipelines.Source{Text: []byte("cells: [" + test.cells + "]"), Files: folder}
		plan, err := pipelines.Compile(source, pipelines.Options{Stages: all})
		if err != nil {
			t.Fatal(err)
		}
		around := starter.Surroundings{Stages: all, Folder: folder}
		for _, c := range slices.Backward(plan.Cells) {
			around.Above = append(around.Above, c.Step.AllOutputs()...)
			around.Taken = append(around.Taken, c.ID)
		}
		if got, err := starter.Write(test.name, around); err != nil || !strings.Contains(got, test.want) {
			t.Errorf("%s below %s gave %v and\n%s\nwithout\n%s", test.name, test.cells, err, got, test.want)
		}
	}
}
