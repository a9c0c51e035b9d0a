package reports

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/reweave/reweave/data/diff"
)

func writeFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	all := fstest.MapFS{claimsFile: {Data: []byte("[]")}}
	all["n/"+recordFile] = &fstest.MapFile{Data: []byte(`{"Sections": [{"Keys": {"tables/t.csv": ["beta"]}}]}`)}
	for name, content := range files {
		all[name] = &fstest.MapFile{Data: []byte(content)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, all); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestCompare(t *testing.T) {
	const means, table = "beta,auc,auc_se\n", "n/tables/t.csv"
	for _, c := range []struct {
		file, before, after string
		want                []string
	}{
		{table, means + "0.1,0.5,0\n", means + "0.1,0.5,0\n", nil},
		{table, means + "0.1,100,1\n0.2,0.5,1\n", means + "0.2,1,1\n0.1,110,1\n",
			[]string{"n/tables/t.csv, beta 0.2, auc: 0.5 1", "n/tables/t.csv, beta 0.1, auc: 100 110"}},
		{table, means + "0.1,0.6,0\n", means + "0.1,0.6000000000000001,1e-17\n", nil},
		{table, means + "0.1,1,1\n", means + "0.1,1,1\n0.2,1,1\n", []string{table + " gained 1 row and lost 0"}},
		{table, means + "0.1,1,1\n", means + "0.1,,\n", []string{table + " has other text, or no number, in 2 places"}},
		{table, means + "0.1,1,1\n", means + "0.1,1,2\n", []string{"n/tables/t.csv, beta 0.1, auc_se: 1 2"}},
		{table, "node,score\nann,1\nbob,2\n", "node,score\nbob,3\nann,1\n",
			[]string{"n/tables/t.csv, node bob, score: 2 3"}},
		{table, "", "a\n1\n", []string{table + " has other columns", table + " gained 1 row and lost 0"}},
		{"n/figures/drawn.svg", "<svg/>", "<svg></svg>", []string{"n/figures/drawn.svg differs"}},
		{"n/figures/panels/1.png", "a", "b", []string{"n/figures/panels/1.png differs"}},
		{"n/index.html", "some prose", "other prose", nil},
		{"n/values.json", `{"ra": {"value": 2}}`, `{"ra": {"value": 3}}`, []string{"values.json, notebook n, id ra, mean: 2 3"}},
		{"n/values.json", `{"a": {"text": "yes"}}`, `{"a": {"text": "no"}}`, []string{"values.json has other text, or no number, in 1 place"}},
	} {
		before := writeFolder(t, map[string]string{c.file: c.before})
		comparison, err := Compare(before, writeFolder(t, map[string]string{c.file: c.after}), diff.Rounding)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, move := range comparison.Moves {
			got = append(got, fmt.Sprint(move.Place, ": ", move.Old, move.New))
		}
		got = append(got, comparison.Others...)
		if !slices.Equal(got, c.want) || comparison.Same() != (c.want == nil) {
			t.Errorf("%q against %q gave %q, want %q", c.before, c.after, got, c.want)
		}
	}
}
