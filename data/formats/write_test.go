package formats

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"io/fs"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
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
	all := append([]string{"graphml", "pajek"}, tables...)
	for _, c := range []struct {
		value   data.Value
		formats []string
	}{
		{&data.Network{Nodes: awkward, Links: links}, all},
		{&data.Network{Nodes: awkward, Links: links, Directed: true}, all[:2]},
		{&data.TwoMode{First: awkward, Second: awkward, Links: links}, all},
		{&data.Scores{Nodes: awkward, Pairs: links}, all},
		{partition, all},
		{mustRead(t, arrived+"c,a,\nc,b,0.37\nc,d,1.52\nc,e,1.5201", cascades), tables},
		{&data.Table{Columns: []data.Column{data.Texts("id", " x ", "", "007"), data.Numbers("x", math.Inf(1), math.NaN(), 1e300)}}, tables},
		{&data.Table{Columns: []data.Column{data.Texts("only one", "a b", "", "c")}}, tables},
		{&data.Table{Columns: []data.Column{data.Texts("a"), data.Numbers("b")}}, tables},
	} {
		for _, format := range c.formats {
			text := written(t, format, c.value)
			if got, want := show(mustRead(t, text, c.value.Kind())), show(c.value); got != want {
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
	for range 2*blockRows + 77 {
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
	for _, format := range []string{"graphml", "pajek"} {
		var out strings.Builder
		if err := WriteCommunities(&out, format, network, partition); err != nil {
			t.Fatal(err)
		}
		for _, want := range []data.Value{network, partition} {
			if got := show(mustRead(t, out.String(), want.Kind())); got != show(want) {
				t.Errorf("%s: got %s, want %s", format, got, show(want))
			}
		}
	}
}

func TestWholeNumbersAreIntegers(t *testing.T) {
	schema := arrowSchema(&data.Table{Columns: []data.Column{data.Numbers("a", 0, 7), data.Numbers("b", 0, 0.5), data.Numbers("c", 0, math.NaN())}})
	for i, want := range []string{"int64", "float64", "float64"} {
		if got := schema.Field(i).Type.Name(); got != want {
			t.Errorf("column %d is %s, want %s", i, got, want)
		}
	}
}

func TestWorkbookKeepsText(t *testing.T) {
	book := []byte(written(t, "xlsx", &data.Table{Columns: []data.Column{data.Texts("id", "=1+1"), data.Numbers("x", 2)}}))
	archive, err := zip.NewReader(bytes.NewReader(book), int64(len(book)))
	if err != nil {
		t.Fatal(err)
	}
	sheet, err := fs.ReadFile(archive, "xl/worksheets/sheet1.xml")
	if want := `<c t="inlineStr"><is><t xml:space="preserve">=1+1</t></is></c><c><v>2</v></c>`; !bytes.Contains(sheet, []byte(want)) {
		t.Errorf("the sheet is %s (%v)", sheet, err)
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
