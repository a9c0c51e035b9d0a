package formats

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/reweave/reweave/data"
)

// showAttributes spells each attribute of a value's nodes as "name type cell,cell".
func showAttributes(v data.Value) string {
	var sets []data.Nodes
	switch v := v.(type) {
	case *data.Network:
		sets = append(sets, v.Nodes)
	case *data.TwoMode:
		sets = append(sets, v.First, v.Second)
	case *data.Cascades:
		sets = append(sets, v.Nodes)
	case *data.Scores:
		sets = append(sets, v.Nodes)
	case *data.Partition:
		sets = append(sets, v.Nodes)
	}
	var parts []string
	for _, nodes := range sets {
		for _, c := range nodes.Attributes {
			typeName := map[data.Domain]string{data.Reals: "real", data.Integers: "int", data.Booleans: "bool"}[c.Domain]
			if c.IsText {
				typeName = "text"
			}
			c.Spelling = nil
			var cells []string
			for row := range c.Len() {
				cells = append(cells, c.Text(row))
			}
			parts = append(parts, fmt.Sprint(c.Name, " ", typeName, " ", strings.Join(cells, ",")))
		}
		parts = append(parts, "|")
	}
	return strings.Join(parts[:len(parts)-1], " ")
}

func TestAttributesKeepTheirTypes(t *testing.T) {
	const want = "age int 34, code text 007,12 member bool true,false share real 1,0.5"
	for name, text := range map[string]string{
		"GraphML": `<graphml><key id="a" for="node" attr.name="age" attr.type="int"/>
			<key id="c" for="node" attr.name="code" attr.type="string"/>
			<key id="m" for="node" attr.name="member" attr.type="boolean"><default>false</default></key>
			<key id="s" for="node" attr.name="share" attr.type="double"/><graph>
			<node id="a"><data key="a">34</data><data key="c">007</data><data key="m">True</data><data key="s">1</data></node>
			<node id="b"><data key="c">12</data><data key="s">0.5</data></node></graph></graphml>`,
		"JSON": `{"links": [], "nodes": [{"id": "a", "age": 34, "code": "007", "member": true, "share": 1.0},
			{"id": "b", "code": "12", "member": false, "share": 0.5, "pos": [1, 2]}]}`,
		"GML": `graph [ node [ id 1 label "a" age 34 code "007" member true share 1.0 ]
			node [ id 2 label "b" code "12" member false share 0.5 graphics [ x 1 ] ] ]`,
		"zip": zipped("edges.csv", "source,target\na,\n", "nodes.csv",
			"id,age,code,member,share\na,34,007,TRUE,1.0\nb,NA,12,FALSE,0.5\n"),
	} {
		v := mustRead(t, text, network)
		if got := showAttributes(v); got != want {
			t.Errorf("%s: got %s", name, got)
		}
		for _, format := range []string{"graphml", "gexf"} {
			if got := showAttributes(mustRead(t, written(t, format, v), network)); got != want {
				t.Errorf("%s through %s: got %s", name, format, got)
			}
		}
	}
}

func TestPajekPartitionsAndVectorsAreAttributes(t *testing.T) {
	const project = "*Network n\n*Vertices 2\n1 a\n2 b\n*Edges\n1 2\n" +
		"*Partition party.clu\n*Vertices 2\n2\n1\n*Vector wealth.vec\n*Vertices 2\n0.5\n3\n"
	if got := showAttributes(mustRead(t, project, network)); got != "party int 2,1 wealth real 0.5,3" {
		t.Errorf("got %s", got)
	}
	if got := show(mustRead(t, project, data.KindPartition)); got != "a,2 b,1" {
		t.Errorf("got the partition %s", got)
	}
}

func TestReadAttributes(t *testing.T) {
	const ties = "source,target\nann,bo\nbo,cy\n"
	for _, c := range []struct {
		text, nodes string
		kind        data.Kind
		want        string // the attributes, a part of the summary, or of the error
	}{
		{text: ties, nodes: "People;\n\nage;Name\n1,5;cy\n2;ann\n", want: "age real 2,,1.5"},
		{text: ties, nodes: "id,age\nann,1\nzed,2\n", want: "no row for 2 nodes\ncheck: left out 1 row"},
		{text: ties, nodes: "id,age\nann,1\nann,2\n", want: `nodes.csv: two different rows describe the node "ann"`},
		{text: ties, nodes: "id,age\nx,1\n", want: "nodes.csv: no column of ids names any of the nodes"},
		{text: "1 2\n2 3\n", nodes: "age,id\n1,2\n2,3\n3,9\n", want: "age int ,1,2"},
		{text: arrived + "x,bo,1\nx,cy,2", nodes: "id,age\ncy,3\nbo,4", want: "age int 4,3"},
		{text: ties, kind: twoMode, nodes: "id,age\nann,1\nbo,2\ncy,3", want: "age int 1,2 | age int ,3"},
		{text: "user,film\n1,2\n2,1", kind: twoMode, nodes: "film,year\n1,1990\n2,2000", want: "| year int 2000,1990"},
		{text: "node,community\nann,x\nbo,y", nodes: "id,age\nbo,1\nann,2", want: "age int 2,1"},
		{text: "*Vertices 2\n*Edges\n1 2", nodes: "*Vertices 2\n4\n5\n", want: "nodes int 4,5"},
		{text: ties, nodes: "*Vertices 3\n4\n5\n6\n", want: "can only describe a Pajek network"},
	} {
		v, summary, err := Read("input", []byte(c.text), c.kind, Options{})
		if err != nil {
			t.Fatal(err)
		}
		err = ReadAttributes(v, &summary, "nodes.csv", []byte(c.nodes), Options{})
		if got := fmt.Sprintln(showAttributes(v), summary, err); !strings.Contains(got, c.want) {
			t.Errorf("got %swant %s", got, c.want)
		}
	}
}

func TestDetailsReachGraphFormats(t *testing.T) {
	nodes := data.Numbered(2)
	links := data.Links{From: []int32{0}, To: []int32{1}, Weights: []float64{0.5}}
	partition := &data.Partition{Nodes: nodes, Community: []int32{0, 0}, Confidence: []float64{1, 0.25}}
	for name, v := range map[string]data.Value{
		"rate":       &data.Scores{Nodes: nodes, Pairs: links, Rates: []float64{0.25}},
		"p_value":    &data.Network{Nodes: nodes, Links: links, PValues: []float64{0.25}},
		"confidence": partition,
	} {
		for _, format := range []string{"graphml", "gexf", "csv"} {
			for _, details := range []bool{true, false} {
				var out strings.Builder
				_, err := Output{Format: format, Details: details}.Write(&out, v)
				has := strings.Contains(out.String(), name) && strings.Contains(out.String(), "0.25")
				if err != nil || has != details {
					t.Errorf("%s as %s, with details %t: %v\n%s", name, format, details, err, out.String())
				}
			}
		}
	}
}

func TestWorkbookSheetsAndDates(t *testing.T) {
	book := excelize.NewFile()
	date, _ := book.NewStyle(&excelize.Style{NumFmt: 14})
	fill := func(sheet string, rows ...[]any) {
		_, _ = book.NewSheet(sheet)
		for i, row := range rows {
			_ = book.SetSheetRow(sheet, fmt.Sprint("B", i+2), &row)
		}
	}
	fill("Onsets", []any{"Cases, 2024"}, []any{"outbreak", "user", "date"}, []any{"x", "a", 45292}, []any{"x", 7, 45323})
	fill("Wide", []any{"state", "x", "y", "z"}, []any{"a", 1, 2, 4}, []any{"b", 1, 3, 4}, []any{"c", 2}, []any{"d", 3})
	fill("Edges", []any{"Source", "Target", "Weight"}, []any{1, 2, 1.234})
	fill("Nodes", []any{"Id", "Label", "seen"}, []any{1, "Ann", true}, []any{2, "Bo", false}, []any{3, "Cy"})
	_ = book.SetCellStyle("Onsets", "D4", "D5", date)
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	v := mustRead(t, content.String(), network)
	if got := show(v) + " " + showAttributes(v); got != "Ann-Bo:1.234 Cy seen bool true,false," {
		t.Errorf("got %s", got)
	}
	onsets := fileCase{text: content.String(), kind: cascades, answer: "sheet: Onsets"}.follow(t)
	v, _, err = Read("input", content.Bytes(), cascades, onsets.opts)
	if err != nil || show(v) != "x,a,648 x,7,649 steps" { // which are months
		t.Errorf("got %v, %v", v, err)
	}
	_, summary, err := Read("input", content.Bytes(), cascades, Options{Sheet: "Wide", Format: "matrix"})
	if err != nil || summary.Contents != "3 cascades with 8 arrivals at 4 nodes" {
		t.Errorf("got %v, %v", summary, err)
	}
}

func TestStrictRowsMustBeWhole(t *testing.T) {
	for _, kind := range []data.Kind{data.KindTable, data.KindCascades} {
		_, _, err := ReadStrict("input", []byte("cascade,node,time\nx,a,1\nx,b"), kind, Options{})
		if err == nil || !strings.Contains(err.Error(), "line 3: 2 fields where the header has 3") {
			t.Errorf("%s: got the error %v", kind, err)
		}
	}
}

func TestStrictTablesKeepTheirFirstLine(t *testing.T) {
	for text, want := range map[string]string{
		"% removed,giant\n0,1\n":           "[% removed giant] 0,1",
		"# a,b\n1.0e+00,2\n#,3\n":          "[# a b] 1.0e+00,2 #,3",
		"x,y,ok\nNA,1,True\nNA,NA,FALSE\n": "[x y ok] NA,1,True NA,NA,FALSE",
		"x\nNA\n":                          "[x] NA",
		"ok\ntrue\nTRUE\nNA\nFalse\n":      "[ok] true TRUE NA False",
		"1,2\n3,4\n":                       "[1 2] 3,4",
		"title\nx\n":                       "[title] x",
		"#a,b\n":                           "[#a b] ",
	} {
		v, _, err := ReadStrict("input", []byte(text), data.KindTable, Options{})
		if err != nil || fmt.Sprint(v.Table().Names(), " ", show(v)) != want {
			t.Errorf("%q: got %v, %v", text, v, err)
		}
	}
}

func TestStrictRowsAreNeverSkippedOrQuestioned(t *testing.T) {
	for text, want := range map[string]string{
		"source,target\n#a,b\n%c,d\n":             "#a-b %c-d",
		"#tea ida\n# b\nida jo\n":                 "#tea-ida #-b ida-jo",
		"# Directed graph\n1 2\n":                 "1>2",
		"source,target\na,b\nsource,target\n":     "a-b source-target",
		"source,target\nNA,a\nNA,b\nNA,cd e\n":    "NA-a NA-b NA-cd e",
		"source,target\na;b,c\nb;a,c\n":           "a;b-c b;a-c",
		"source,target,weight\na,b,-1\n":          "a-b:-1",
		"1 2 1999\n2 3 2000\n":                    "1-2:1999 2-3:2000",
		",x,Total\nx,0,1\nTotal,0,1\n":            "x>Total",
		"source,target,weight\na,b,2\nTotal,,2\n": "line 3: the link lacks",
		"source,target\na,b\n# done\n":            "line 3: the row",
		"My links\nsource,target\na,b\n":          "line ",
		"source;target;weight\na;b;0,5\n":         `line 2: the weight "0,5"`,
		"a b c\nb c\nc\n":                         "write UTF-8 CSV under the header source,target,weight",
		"left,right\nann,bob\n":                   "write UTF-8 CSV under the header source,target,weight",
	} {
		v, _, err := ReadStrict("input", []byte(text), network, Options{})
		if err == nil && show(v) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v, want %s", text, v, err, want)
		}
	}
}

func TestNestedColumnsHaveTheirOwnNames(t *testing.T) {
	v := mustRead(t, string(testFile(t, "nested.parquet")), data.KindTable)
	if got := fmt.Sprint(v.Table().Names(), show(v)); got != "[id ties.to ties.n tags place.x place.y]a,b; c,1; 2,x; y,1,2 b,,,z,3,4" {
		t.Errorf("got %s", got)
	}
}

func TestKeepCountsEachRowOfAColumnarTableOnce(t *testing.T) {
	v, summary, err := Read("input", testFile(t, "lz4.parquet"), data.KindTable, Options{Keep: "column3 > 1.5"})
	if err != nil || v.Table().Len() != 2 || summary.Records != 2 {
		t.Errorf("got %d records: %v, %v", summary.Records, summary, err)
	}
}
