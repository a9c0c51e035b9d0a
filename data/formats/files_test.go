package formats

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
)

// fileCase is a file in testdata, or else the text of one.
type fileCase struct {
	file, text string
	kind       data.Kind
	opts       Options
	// answer is the answer to follow, as a notebook spells it, if the file must give a question.
	answer string
	// want is the Contents of the summary, or what show gives, or after "error: " a part of the message.
	want string
}

const (
	shortChain   = "ann-bob:1.5 bob-cy:2 cy-dee:3"
	threeSpreads = "3 cascades with 9 arrivals at 4 nodes"
	twoTriangles = "ann-bo bo-cy cy-ann di-ed ed-fay fay-di"
)

var fileCases = []fileCase{
	{file: "truncated-valid.parquet", want: "90000 weighted links"},
	{file: "truncated-damaged.parquet", want: "error: cannot read it as Parquet"},
	{file: "binary-ids.parquet", kind: network, want: "ann-bob bob-cy"},
	{file: "uuid-ids.parquet", kind: network, want: "00000000-0000-4000-8000-000000000001"},
	{file: "pandas-index.parquet", kind: twoMode, want: "ann=p1 bob=p1 bob=p2 cy=p2"},
	{file: "byte-stream-split.parquet", want: shortChain},
	{file: "lz4.parquet", want: shortChain},
	{file: "polars-lz4.arrow", want: shortChain},
	{file: "delta-70000.parquet", kind: data.KindTable, want: " 69998,489989 69999,489996"},
	{file: "duration.feather", want: "x,a,0 x,b,5 y,b,0 y,a,7"},
	{file: "workbook.xlsx", want: "network of 3 nodes and 2 "},
	{file: "nodelink.json", want: "ann-bo bo-cy"},
	{file: "tables.csv.zip", want: "Ann-Bo Bo-Cy"},
	{file: "latin1.net", answer: "encoding: windows-1252", want: "Müller=Board A Renée=Board A Renée=Board B"},
	{file: "latin1.graphml", want: "José-b"},
	{file: "attributes.graphml", want: "ann-bo"},
	{file: "pajek-title.net", want: "ann>bob bob>cy"},
	{file: "bipartite.net", want: "Ann=choir Bo=choir Bo=chess Cy=chess"},
	{file: "dl-case-matrix.dl", want: "ann-bob ann-cy"},

	{file: "colons.dat", want: "7=101:4 7=102:5 8=101:3 9=102:2"},
	{file: "formulas.csv", want: "=1+1-b b-@SUM(A1) +cmd-b"},
	{file: "words.csv", kind: network, want: "red-fox fox-runs runs-from from-to to-red"},
	{file: "tuples.edgelist", kind: network, want: "(0, 0)-(0, 1):2 (0, 1)-(1, 1):1"},
	{file: "ragged.tsv", kind: network, answer: "source: 1, target: 2", want: "1-2 2-3 3-1"},
	{file: "grades.csv", kind: twoMode, answer: "source: pupil, target: lesson", want: "ann=101 bo=101 cy=102"},
	{file: "dyads.csv", kind: network, answer: `keep: "help_tie == 1"`, want: "network of 6 nodes and 7 links"},
	{file: "sign.csv", kind: network, answer: `keep: "sign == 1"`, want: twoTriangles},
	{file: "signed.csv", kind: network, answer: `keep: "weight > 0"`, want: twoTriangles},
	{file: "na-event.csv", kind: twoMode, answer: "missing: NA", want: "+ 12 nodes and 104 links"},
	{file: "authors.csv", kind: twoMode, answer: `source: Authors, target: Title, split: ","`,
		want: "5 + 4 nodes and 10 links"},
	{file: "authors.csv", kind: twoMode, opts: Options{Format: "baskets", Source: "Authors", Split: ","},
		want: "5 + 4 nodes and 10 links"},

	{file: "matrix-id1.csv", kind: network, want: "an undirected network of 6 nodes and 7 links"},
	{file: "triangle.csv", kind: network, want: "an undirected network of 16 nodes and 120 weighted links"},
	{file: "rounding.csv", kind: network, want: "an undirected network of 6 nodes and 15 weighted links"},
	{file: "votes.csv", kind: twoMode, opts: Options{Format: "matrix", Header: new(true)}, want: `as in value == "n"`},
	{file: "votes.csv", kind: twoMode, opts: Options{Format: "matrix", Header: new(true), Keep: `value == "y"`},
		want: "4 + 4 nodes and 8 links"},

	{file: "regular.adjlist", kind: network, answer: "format: adjlist", want: "an undirected network of 8 nodes and 12 links"},
	{file: "names.adjlist", kind: network, want: "an undirected network of 8 nodes and 13 links"},
	{file: "nominations.csv", kind: network, answer: "format: adjlist, directed: true",
		want: "a directed network of 8 nodes and 23 links"},
	{file: "baskets.csv", kind: twoMode, answer: "format: baskets", want: "8 + 7 nodes and 20 links"},

	{file: "pairs.txt", want: threeSpreads},
	{file: "spaces.txt", want: threeSpreads},
	{file: "wide.csv", kind: cascades, answer: "format: matrix", want: "3 cascades with 12 arrivals at 5 nodes"},
	{file: "paths.txt", kind: cascades, answer: "format: lines", want: "501,10,0 501,11,8 501,12,19 502,11,0"},
	{file: "no-times.csv", kind: cascades, want: "2 cascades with 4 arrivals at 3 nodes\nflu,bo, flu,ann, cold,bo, cold,cy,"},
	{file: "one-cascade.csv", kind: cascades, answer: "cascade: none, node: user_id, time: time",
		want: "1 cascade with 4 arrivals at 4 nodes"},

	{file: "id-first.csv", kind: network, want: "41 nodes and 40 weighted links\n1-0:2 2-1:2 3-1:8"},
	{file: "first-link.txt", kind: network, want: "11 links\n12-10 1-2"},
	{file: "hashtags.txt", kind: twoMode, want: "#tea=ida #tea=jo #tea=kim jam=jo jam=lu"},
	{file: "time-first.csv", kind: network, answer: "source: 2, target: 3", want: "60 nodes and 645 "},
	{file: "layer-first.edges", kind: network, answer: "source: 2, target: 3", want: "298 nodes and 1587 "},
	{file: "start-end.txt", kind: network, answer: "source: 1, target: 2", want: "\n501-503:2 501-506:4 "},
	{file: "two-relations.dat", kind: network, answer: "relation: FOND", want: "12 nodes and 30 links\n1-2 1-3"},
	{file: "contacts.csv", kind: network, want: "24 nodes and 276 weighted links"},
	{file: "one-name-differs.csv", kind: network, want: `the row "Holt Quay" stands in the place of the column "Holt"`},
	{file: "one-name-differs.csv", kind: network, answer: "format: matrix, source: none",
		want: "an undirected network of 8 nodes and 28 weighted links"},
	{file: "one-name-differs.csv", kind: network, answer: "format: matrix, source: town", want: "of 9 nodes"},
	{file: "names-overlap.csv", kind: network, want: "8 nodes and 19 links\nArle>Brum Arle>Cask Arle>Elva Arle>Fenn Arle>Holt"},
	{file: "numbered-votes.csv", kind: twoMode, want: "40 + 8 nodes and 155 weighted links\nmaa=3:1 maa=7:1"},
	{file: "wide-records.csv", kind: twoMode, answer: "source: bugName, target: plantName", want: "54 + 12 nodes"},
	{file: "first-records.csv", kind: cascades, answer: "cascade: Taxon, node: Island, time: FirstRecord",
		want: "588 arrivals at 15 nodes"},
	{file: "dated-title.xlsx", kind: network, want: "3 links\n1-2 2-3 3-1"},
	{file: "dated-headings.xlsx", kind: twoMode, want: "4 + 3 nodes and 7 links\nann=2020-02-01 ann=2020-03-01"},
	{file: "merged.xlsx", kind: network, want: "a-b a-c a-d e-f e-g"},
	{file: "tenths.xlsx", kind: cascades, want: "c,a,0 c,b,1 c,c,2 c,d,3 steps"},
	{file: "hours.xlsx", kind: cascades, want: "c,a,0 c,b,5 c,c,24 c,d,30 steps"},
	{file: "float16.parquet", kind: network, want: "a-b:0.5 "},
	{file: "duration.parquet", want: "x,a,0 x,b,5 y,b,0 y,a,7"},
	{file: "links-only.json", kind: network, want: "a-b b-c a-c"},
	{file: "nan.json", kind: network, want: "3 nodes and 2 links\na-b b-c"},
	{file: "flat.json", kind: network, want: "2 nodes and 1 link\na-b"},
}

func testFile(t testing.TB, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func (c fileCase) content(t testing.TB) []byte {
	if c.file == "" {
		return []byte(c.text)
	}
	return testFile(t, c.file)
}

// follow checks that the file gives a question, and returns the case with its answer given.
// That is one which the question spells out, or else one that fills in its open options.
func (c fileCase) follow(t *testing.T) fileCase {
	t.Helper()
	_, summary, err := Read("input", c.content(t), c.kind, c.opts)
	question, ok := errors.AsType[*Question](err)
	if !ok {
		t.Fatalf("got %v, %v, want a question", summary, err)
	}
	for _, a := range question.Answers {
		if parameters(a.Kind, a.With.Settings()) == "with: {"+c.answer+"}" {
			c.kind = cmp.Or(a.Kind, c.kind)
			c.opts = c.opts.With(a.With)
			return c
		}
	}
	// The advice may name further options.
	for setting := range strings.SplitSeq(c.answer, ", ") {
		name, value, _ := strings.Cut(setting, ": ")
		if !slices.Contains(question.Open, name) && !strings.Contains(question.Advice, "`"+name+"`") {
			t.Fatalf("no answer is {%s} in: %v", c.answer, question)
		}
		if unquoted, err := strconv.Unquote(value); err == nil {
			value = unquoted
		}
		reflect.ValueOf(&c.opts).Elem().FieldByName(strings.ToUpper(name[:1]) + name[1:]).SetString(value)
	}
	return c
}

func TestFiles(t *testing.T) {
	for _, c := range slices.Concat(fileCases, publishedShapes) {
		t.Run(cmp.Or(c.file, fmt.Sprintf("%.30s", c.text)), func(t *testing.T) {
			if c.answer != "" {
				c = c.follow(t)
			}
			v, summary, err := Read("input", c.content(t), c.kind, c.opts)
			got := "error: " + strings.TrimPrefix(fmt.Sprint(err), "input: ")
			if err == nil {
				got = summary.Contents + "\n" + show(v)
			}
			if !strings.Contains(got, c.want) {
				t.Errorf("got %.2000s\nwant %s", got, c.want)
			}
		})
	}
}

// describe reads with no kind, and each command with its own.
func TestTheKindThatAFileShowsChangesNothing(t *testing.T) {
	cases := slices.Concat(fileCases, publishedShapes)
	for _, c := range slices.Concat(readCases, savedCases) {
		cases = append(cases, fileCase{text: c.text, opts: c.opts})
	}
	for _, c := range cases {
		v, summary, err := Read("input", c.content(t), "", c.opts)
		if err != nil {
			continue
		}
		again, said, err := Read("input", c.content(t), v.Kind(), c.opts)
		if err != nil || show(again) != show(v) || said.String() != summary.String() {
			t.Errorf("%s%q:\n%s\nbut as %s:\n%s %v", c.file, c.text, summary, v.Kind(), said, err)
		}
	}
}
