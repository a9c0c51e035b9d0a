package load_test

import (
	"context"
	"fmt"
	"io/fs"
	"log"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/load"
)

type files struct{ fs.FS }

func (f files) Open(name stages.File) (fs.File, error) { return f.FS.Open(string(name)) }

func (files) Fetch(context.Context, stages.Dataset) (fs.File, error) {
	return nil, stages.ErrUnavailable
}

func run(t *testing.T, folder fs.FS, p load.Params) data.Value {
	t.Helper()
	env := &stages.Env{Context: t.Context(), Files: files{folder}}
	v, err := load.Stage.Run(env, p)
	if err != nil || len(env.Notes) == 0 {
		t.Fatal(err, env.Notes)
	}
	return v
}

func TestFilters(t *testing.T) {
	folder := fstest.MapFS{"f": {Data: []byte("x,y,9\na,b,2\na,b,2\nb,c,3\nc,a,4\nc,d,5\nd,b,6\nd,e,7\n")}}
	for want, p := range map[string]load.Params{
		"a,b,4 b,c,3 c,a,4 c,d,5 d,b,6 d,e,7": {Kind: "network", Weighted: true, Giant: true},
		"b,c,1 c,d,1 d,b,1":                   {Kind: "network", MinDegree: 3},
		"a,b,1 d,b,1":                         {Kind: "two-mode", MinDegreeSecond: 2, MinDegree: 1},
		"a,b,1 d,b,1 d,e,1":                   {Kind: "two-mode", Giant: true},
		"":                                    {Kind: "two-mode", MinDegreeSecond: 2, MinDegree: 2, Giant: true},
	} {
		p.File = "f"
		var out strings.Builder
		if err := formats.Write(&out, "csv", run(t, folder, p)); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(strings.Fields(out.String())[1:], " "); got != want {
			t.Errorf("%+v: got %s, want %s", p, got, want)
		}
	}
}

func TestRepeatedRowsWeighUnlessWeightedIsFalse(t *testing.T) {
	folder := fstest.MapFS{"f": {Data: []byte("source,target\na,b\nb,c\na,b\n")}}
	for weighted, want := range map[bool]string{true: "[2 1]", false: "[]"} {
		network := run(t, folder, load.Params{File: "f", Kind: "network", Weighted: weighted}).(*data.Network)
		if got := fmt.Sprint(network.Links.Weights); got != want {
			t.Errorf("with weighted: %t, the weights are %s, want %s", weighted, got, want)
		}
	}
}

func TestAttributesFollowTheFilters(t *testing.T) {
	folder := fstest.MapFS{
		"ties":   {Data: []byte("source,target,weight\nx,y,2\na,b,2\nb,c,3\n")},
		"people": {Data: []byte("id,age\nc,3\nb,2\na,1\nx,9\n")},
	}
	p := load.Params{File: "ties", Nodes: "people", Kind: "network", Giant: true}
	nodes := run(t, folder, p).(*data.Network).Nodes
	if age := nodes.Attribute("age"); fmt.Sprint(nodes.IDs, age.Numbers) != "[a b c] [1 2 3]" {
		t.Errorf("got %+v", nodes)
	}
}

func TestCheck(t *testing.T) {
	for param, p := range map[string]load.Params{
		"file":              {Kind: "network"},
		"dataset":           {Kind: "network", File: "f", Dataset: "d"},
		"min_degree_second": {Kind: "network", File: "f", MinDegreeSecond: 1},
		"giant":             {Kind: "cascades", File: "f", Giant: true},
	} {
		if _, err := load.Stage.Check(p, nil); err == nil || !strings.HasPrefix(err.Error(), param+":") {
			t.Errorf("got the error %v, want one that blames %s", err, param)
		}
	}
}

func TestCondMatHasThePublishedSize(t *testing.T) {
	p := load.Params{File: "papers/condmat-two-mode.txt", Kind: "two-mode", MinDegreeSecond: 2, MinDegree: 1}
	g := run(t, os.DirFS(publicData(t)), p).(*data.TwoMode)
	if got, want := [3]int{g.First.Len(), g.Second.Len(), g.Links.Len()}, [3]int{16264, 17837, 54417}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func ExampleDescribe() {
	d, err := load.Describe("links.txt", []byte("1 2\n2 3\n3 2\n8 9\n"), "", formats.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Kind, d.Nodes, d.Edges, d.Records, d.GiantNodes, d.GiantEdges)
	// Output: network 5 3 4 3 2
}

func ExampleGiant() {
	network := &data.Network{Nodes: data.Numbered(4), Links: data.Links{From: []int32{1, 2}, To: []int32{2, 3}}}
	fmt.Println(load.Giant(network).Nodes.IDs)
	// Output: [1 2 3]
}
