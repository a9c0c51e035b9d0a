package formats

import (
	"encoding/csv"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
)

var awkward = data.Nodes{IDs: []string{"007", "=1+1", "a \"b\", c", "# d", "e\nf", "Zoë;\t<&#38;>", "NA", `g\`}}

func written(t *testing.T, format string, v data.Value) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, format, v); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestRoundTrip(t *testing.T) {
	links := data.Links{From: []int32{0, 2, 4, 6}, To: []int32{1, 3, 5, 7}, Weights: []float64{0.1 + 0.2, 1e-300, 3, 1.234}}
	partition := data.NewPartition(awkward, []int32{0, 0, 0, 1, 1, 2, 2, 3})
	tables := []string{"csv", "tsv", "parquet", "arrow"}
	all := append([]string{"graphml", "gexf", "pajek", "paj", "xlsx"}, tables...)
	for _, c := range []struct {
		value   data.Value
		formats []string
	}{
		{&data.Network{Nodes: awkward, Links: links}, all},
		{&data.Network{Nodes: awkward, Links: links, Directed: true}, all[:4]},
		{&data.TwoMode{First: awkward, Second: awkward, Links: links}, all},
		{&data.Scores{Nodes: awkward, Pairs: links}, all},
		{partition, slices.Concat(all[:3], all[4:])}, // a Pajek project counts its classes from 1,
		{mustRead(t, arrived+"c,a,\nc,b,0.37\nc,d,1.52\nc,e,1.5201", cascades), tables},
		{&data.Table{Columns: []data.Column{data.Texts("id", " x ", "", "007"), data.Numbers("x", math.Inf(1), math.NaN(), 1e300)}}, tables},
		{&data.Table{Columns: []data.Column{data.Texts("only one", "a b", "", "c")}}, tables},
		{&data.Table{Columns: []data.Column{data.Texts("a"), data.Numbers("b")}}, tables},
	} {
		for _, format := range c.formats {
			text := written(t, format, c.value)
			v, _, err := ReadStrict("input", []byte(text), c.value.Kind(), Options{})
			if err != nil {
				t.Fatal(err)
			}
			if got, want := show(v), show(c.value); got != want {
				t.Errorf("%s as %s: got %q, want %q", c.value.Kind(), format, got, want)
			}
			if text != written(t, format, c.value) {
				t.Errorf("%s as %s: the bytes vary", c.value.Kind(), format)
			}
		}
	}
}

func TestCSVAgreesWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	ids := data.Column{Name: "id", IsText: true, Texts: append([]string{"", "fourteen bytes", "a longer name than fits"}, awkward.IDs...)}
	numbers := data.Numbers("x")
	for range 2*parallel.BlockRows + 77 {
		ids.Index = append(ids.Index, random.Int32N(int32(len(ids.Texts))))
		numbers.Numbers = append(numbers.Numbers, -1/float64(1+random.IntN(9000)))
	}
	rows, err := csv.NewReader(strings.NewReader(written(t, "csv", &data.Table{Columns: []data.Column{ids, numbers}}))).ReadAll()
	if err != nil || len(rows) != ids.Len()+1 {
		t.Fatalf("read %d rows: %v", len(rows), err)
	}
	for i, row := range rows[1:] {
		if x, _ := strconv.ParseFloat(row[1], 64); row[0] != ids.Text(i) || x != numbers.Numbers[i] {
			t.Fatalf("row %d is %q", i, row)
		}
	}
}

func TestWriteCommunities(t *testing.T) {
	network := mustRead(t, "a,b\nb,c\nd,e", "").(*data.Network)
	partition := data.NewPartition(network.Nodes, []int32{0, 0, 0, 1, 1})
	for _, format := range []string{"graphml", "gexf", "pajek", "paj"} {
		var out strings.Builder
		if _, err := (Output{Format: format, Links: network}).Write(&out, partition); err != nil {
			t.Fatal(err)
		}
		if got := show(mustRead(t, out.String(), data.KindNetwork)); got != show(network) {
			t.Errorf("%s: got the links %s", format, got)
		}
		got := mustRead(t, out.String(), data.KindPartition).(*data.Partition)
		if !slices.Equal(got.Nodes.IDs, network.Nodes.IDs) || !slices.Equal(got.Community, partition.Community) {
			t.Errorf("%s: got the partition %s", format, show(got))
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("disk full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteReportsFailure(t *testing.T) {
	for _, format := range extensions {
		if err := Write(fullDisk{}, format, data.NewPartition(data.Numbered(1), []int32{0})); !errors.Is(err, errFull) {
			t.Errorf("%s: got the error %v", format, err)
		}
	}
}

func TestDamagedColumnarFiles(t *testing.T) {
	for _, format := range []string{"parquet", "arrow"} {
		whole := []byte(written(t, format, mustRead(t, "a,b\nb,c", "")))
		if _, _, err := Read("input", slices.Clip(whole[:len(whole)-9]), "", Options{}); err == nil {
			t.Errorf("%s: a cut file gives no error", format)
		}
	}
}

// Each writer must either hold all the links or rows of a value, or refuse it.
func TestEveryKindThroughEveryWriter(t *testing.T) {
	nodes := data.Nodes{IDs: []string{"a", "b", "c"}}
	links := data.Links{From: []int32{0, 1}, To: []int32{1, 2}, Weights: []float64{2, 0.5}}
	graphs := []string{"graphml", "gexf", "pajek", "paj"}
	for name, c := range map[string]struct {
		value   data.Value
		rows    int
		holders []string // besides the formats of tables
	}{
		"network":      {&data.Network{Nodes: nodes, Links: links}, 2, graphs},
		"no links":     {&data.Scores{Nodes: nodes}, 0, graphs},
		"two-mode":     {&data.TwoMode{First: nodes, Second: data.Numbered(3), Links: links}, 2, graphs},
		"scores":       {&data.Scores{Nodes: nodes, Pairs: links}, 2, graphs},
		"dense scores": {&data.Scores{Nodes: nodes, Dense: []float32{2, 0, 0.5}}, 2, graphs},
		"cascades":     {mustRead(t, arrived+"x,a,0\nx,b,1\ny,b,4", cascades), 3, graphs[:2]},
		"partition":    {data.NewPartition(nodes, []int32{0, 0, 1}), 3, append(graphs, "clu")},
		"table":        {&data.Table{Columns: []data.Column{data.Texts("id", "a", "b")}}, 2, nil},
	} {
		for _, format := range extensions {
			var out strings.Builder
			err := Write(&out, format, c.value)
			kind := data.KindTable
			if tableWriters[format] == nil {
				kind = c.value.Kind()
			}
			if kind == cascades {
				kind = twoMode
			}
			if holds := tableWriters[format] != nil || slices.Contains(c.holders, format); holds != (err == nil) {
				t.Errorf("%s as %s: got the error %v", name, format, err)
			} else if holds && mustRead(t, out.String(), kind).Table().Len() != c.rows {
				t.Errorf("%s as %s: got %s", name, format, out.String())
			}
		}
	}
}

func TestFormulasStayText(t *testing.T) {
	ids := []string{"=1+1", "@SUM(A1)", "+cmd", "-2+3", " =A1", "@ann", "-1", "+1.5e3", "-", "a=b"}
	table := &data.Table{Columns: []data.Column{{Name: "=id", IsText: true, Texts: ids}}}
	var out strings.Builder
	guarded, err := Output{Format: "csv"}.Write(&out, table)
	want := "'=id\n'=1+1\n'@SUM(A1)\n'+cmd\n'-2+3\n' =A1\n@ann\n-1\n+1.5e3\n-\na=b\n"
	if err != nil || guarded != 6 || out.String() != want {
		t.Errorf("guarded %d cells, with the error %v, in:\n%s", guarded, err, out.String())
	}
	if got := show(mustRead(t, written(t, "csv", table), data.KindTable)); got != show(table) {
		t.Errorf("a program gets %s", got)
	}
	for _, format := range []string{"parquet", "arrow", "xlsx"} {
		out.Reset()
		guarded, err := Output{Format: format}.Write(&out, table)
		if got := show(mustRead(t, out.String(), data.KindTable)); err != nil || guarded > 0 || got != show(table) {
			t.Errorf("%s: got %s, %v", format, got, err)
		}
	}
}
