package load_test

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/internal/publicdata"
	"github.com/reweave/reweave/stages/load"
)

func publicData(t *testing.T) string {
	t.Helper()
	folder := publicdata.Folder(t)
	return folder
}

// unsaid is what some files do not say of themselves, or say differently from their published counts.
var unsaid = map[string]struct {
	kind data.Kind
	opts formats.Options
}{
	"papers/condmat-two-mode.txt":        {kind: data.KindTwoMode},
	"papers/disease-genes.csv":           {data.KindTwoMode, formats.Options{Source: "ID", Target: "OMIM ID"}},
	"formats/padgett.dat":                {opts: formats.Options{Relation: "all"}},
	"formats/padgett.paj":                {opts: formats.Options{Relation: "all"}},
	"papers/diseasome.gexf":              {opts: formats.Options{Directed: new(false)}},
	"papers/celegans-metabolic.net":      {opts: formats.Options{Directed: new(true)}},
	"cascades/christianity-edges.txt":    {opts: formats.Options{Directed: new(true)}},
	"bipartite/marvel-bimodal-edges.csv": {kind: data.KindTwoMode},
}

func TestPublicFilesHaveTheirCounts(t *testing.T) {
	folder := publicData(t)
	index, err := os.ReadFile(filepath.Join(folder, "SOURCES.tsv"))
	if err != nil {
		t.Skip("the public data has no list of counts:", err)
	}
	table := csv.NewReader(strings.NewReader(string(index)))
	table.Comma, table.LazyQuotes = '\t', true
	rows, err := table.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		cell := func(column string) string { return row[slices.Index(rows[0], column)] }
		name := cell("file")
		t.Run(name, func(t *testing.T) {
			content, err := os.ReadFile(filepath.Join(folder, name))
			if err != nil {
				t.Fatal(err)
			}
			d, err := load.Describe("standard input", content, unsaid[name].kind, unsaid[name].opts)
			if err != nil {
				t.Fatal(err)
			}
			t.Log(d.Summary)
			for column, got := range map[string]int{"raw_nodes": d.Nodes, "raw_edges": d.Records, "giant_nodes": d.GiantNodes, "giant_edges": d.GiantEdges} {
				if want := cell(column); want != "" && want != strconv.Itoa(got) {
					t.Errorf("%s = %d, want %s", column, got, want)
				}
			}
			want := strings.HasPrefix(cell("directed"), "yes") || cell("directed") == "mixed"
			if unsaid[name].opts.Directed == nil && d.Directed != want {
				t.Errorf("directed = %t, want %t", d.Directed, want)
			}
		})
	}
}
