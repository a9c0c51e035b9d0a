package formats

import (
	"bytes"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
)

const network = data.KindNetwork

// savedCases are files as people and programs save them.
var savedCases = []readCase{
	{name: "names that end in numbers", kind: network,
		text: "source,target,weight\nNorth 1,North 2,3\nNorth 1,North 5,5\n",
		want: "North 1-North 2:3 North 1-North 5:5"},
	{name: "the same with no header", kind: network, text: "North 1,North 2,3\nNorth 1,North 5,5\n",
		want: "North 1-North 2:3 North 1-North 5:5"},
	{name: "cascades whose names end in numbers", kind: cascades,
		text: "cascade,node,time\nwave 1,Farm 2,3\nwave 1,Farm 5,5\n", want: "wave 1,Farm 2,0 wave 1,Farm 5,1 steps"},
	{name: "R's made-up headings", kind: network, text: "\"V1\",\"V2\",\"V3\"\n1,2,5\n2,3,1\n3,4,1\n4,1,1\n",
		want: "1-2:5 2-3:1 3-4:1 4-1:1"},
	{name: "R's row numbers beside numbers", kind: network,
		text: "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,2,5\n\"2\",2,3,1\n\"3\",3,4,1\n\"4\",4,1,1\n",
		want: "1-2:5 2-3:1 3-4:1 4-1:1"},
	{name: "R's rows of a subset", kind: network,
		text: "\"from\" \"to\" \"weight\"\n\"2\" \"a\" \"b\" 1\n\"5\" \"b\" \"c\" 2\n", want: "a-b:1 b-c:2"},
	{name: "R without quotes", kind: network, text: "from\tto\tweight\n1\ta\tb\t1\n2\tb\tc\t2\n", want: "a-b:1 b-c:2"},
	{name: "R's matrix", kind: network, text: "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",1,0,1\n\"3\",0,1,0\n",
		opts: Options{Format: "matrix"}, want: "1-2 2-3"},
	{name: "R's respelt names", kind: network, text: "\"\",\"Ann.Lee\",\"Bob\"\n\"Ann Lee\",0,1\n\"Bob\",1,0\n",
		want: "Ann Lee-Bob"},
	{name: "pandas' made-up headings", kind: network, text: "0,1,2\nann,bob,4\nbob,cy,5\n", want: "ann-bob:4 bob-cy:5"},
	{name: "an index saved twice", kind: network, text: "Unnamed: 0,u,v\n0,a,b\n1,b,c\n", want: "a-b b-c"},
	{name: "pandas' matrix with no index", kind: network, text: "0,1,2\n0,1,0\n1,0,1\n0,1,0\n",
		opts: Options{Format: "matrix"}, want: "0-1 1-2"},
	{name: "numbered rows", kind: twoMode, text: "id,student,course\n1,a,x\n2,b,x\n3,b,y\n",
		want: `error: line 1: column "course" could as well hold an end`},
	{name: "the weight first", kind: network, text: "weight,a,b\n3,ann,bob\n4,bob,cy\n", want: "ann-bob:3 bob-cy:4"},
	{name: "a unit in a heading", kind: network, text: "From,To,Weight (kg)\na,b,2\nb,c,3\n", want: "a-b:2 b-c:3"},
	{name: "a date first", kind: twoMode, text: "date,person,event\n2020-01-01,a,x\n2020-01-01,b,x\n2020-01-02,b,y\n",
		want: "error: line 1: the first two columns do not both hold names"},
	{name: "a verb between the ends", kind: network, text: "a\tpp\tb\nb\tpp\tc\nc\tpd\td\n",
		want: "error: line 1: column 3 could as well hold an end"},
	{name: "a source that is no end", kind: twoMode, text: "plant,pollinator,source\na,b,Smith\na,d,Smith\nc,b,Smith\n",
		want: "a=b a=d c=b"},
	{name: "an adjacency list", kind: network, text: "#x.py\n# GMT Mon\n# \na b c\nb c\nc d\nd\n",
		want: "a-b a-c b-c c-d"},
	{name: "networkx with tabs", kind: network, text: "a x\tb\t{'weight': 2}\nb\tc\t{'weight': 3, 'k': 1}\n",
		want: "a x-b:2 b-c:3"},
	{name: "networkx with numpy", kind: network, text: "a b {'weight': np.float64(2.5)}\n", want: "a-b:2.5"},
	{name: "networkx with spaces in names", kind: network, text: "Bob Cy {}\nAnn Lee Bob {}\n",
		want: "error: a name may hold the separator"},
	{name: "a commented header", kind: cascades, text: "# node cascade time\n1 7 0\n2 7 1\n", want: "7,1,0 7,2,1 steps"},
	{name: "an empty margin", kind: network, text: ",,,\n,Giver,Taker,Times\n,a,b,2\n,b,c,3\n", want: "a-b b-c"},
	{name: "an empty margin and no header", kind: network, text: ",a,b\n,b,c\n,c,d\n", want: "a-b b-c c-d"},
	{name: "a matrix in from the edge", kind: network, text: ",,,,\n,,a,b,c\n,a,0,1,0\n,b,1,0,1\n,c,0,1,0\n",
		want: "a-b b-c"},
	{name: "a remark below", kind: network, text: "source,target\na,b\nb,c\n\nSource: survey of 2020\n", want: "a-b b-c"},
	{name: "a total below", kind: network, text: "source,target,weight\na,b,2\nb,c,3\nTotal,,5\n", want: "a-b:2 b-c:3"},
	{name: "a bad last row is no remark", kind: network, text: "source,target\n5\" disk,O'Neil\n\"Big\" Al,b\n",
		want: "error: line 3: text follows"},
	{name: "row names last", kind: network, text: "a,b,c,name\n0,1,0,a\n1,0,1,b\n0,1,0,c\n",
		opts: Options{Format: "matrix", Source: "name"}, want: "a-b b-c"},
	{name: "row names after an index", kind: twoMode, text: ",name,e1,e2,e3\n0,a,0,1,0\n1,b,1,0,1\n2,c,0,1,1\n",
		want: "a=e2 b=e1 b=e3 c=e2 c=e3"},
	{name: "headings and no row names", kind: network, text: "a,b,c,d\n0,2,0,1\n2,0,3,0\n0,3,0,1\n1,0,1,0\n",
		want: "a-b:2 a-d:1 b-c:3 c-d:1"},
	{name: "ticks", kind: twoMode, text: "name,e1,e2,e3\na,x,,x\nb,,x,\nc,x,x,\n", want: "a=e1 a=e3 b=e2 c=e1 c=e2"},
	{name: "truth values", kind: twoMode, text: "name,e1,e2,e3\na,TRUE,FALSE,TRUE\nb,FALSE,TRUE,TRUE\n",
		want: "a=e1 a=e3 b=e2 b=e3"},
	{name: "years as headings", kind: twoMode, text: "name,2019,2020,2021\na,1,0,1\nb,0,1,1\n",
		want: "a=2019 a=2021 b=2020 b=2021"},
	{name: "dashes on the diagonal", kind: network, text: ",a,b,c\na,-,1,0\nb,1,-,2\nc,0,2,-\n", want: "a-b:1 b-c:2"},
	{name: "DOT", kind: network, text: "digraph G {\n 0 -> 1\n 1 -> 2\n}\n", want: "error: Graphviz DOT"},
	{name: "LGL", kind: network, text: "# a\nb 2\nc 3\n# b\nc 1\n", want: "error: LGL"},
	{name: "TGF", kind: network, text: "1 Ann\n2 Bob\n3 Cy\n#\n1 2\n2 3\n", want: "error: TGF"},
	{name: "JSON", kind: network, text: "[\n[1,2],\n[2,3]\n]", want: "error: JSON"},
	{name: "yEd's groups", kind: network,
		text: "<?xml version=\"1.0\"?><graphml xmlns:y=\"y\">" +
			"<key for=\"node\" id=\"d6\" yfiles.type=\"nodegraphics\"/><graph edgedefault=\"directed\">" +
			"<node id=\"n0\"><data key=\"d6\"><y:ShapeNode><y:NodeLabel>Ann<y:LabelModel>\n</y:LabelModel>" +
			"</y:NodeLabel></y:ShapeNode></data></node><node id=\"n1\" yfiles.foldertype=\"group\">" +
			"<data key=\"d6\"><y:NodeLabel>G</y:NodeLabel></data><graph edgedefault=\"directed\">" +
			"<node id=\"n1::n0\"><data key=\"d6\"><y:NodeLabel>Bob</y:NodeLabel></data></node></graph></node>" +
			"<edge source=\"n0\" target=\"n1::n0\"/></graph></graphml>", want: "Ann>Bob G"},
	{name: "outbreaks", kind: cascades, text: "Date,Farm,Outbreak\n2024-01-01,a,1\n2024-01-02,b,1\n",
		want: "1,a,0 1,b,1 steps"},
	{name: "outbreaks in German", kind: cascades,
		text: "Ausbruch;Hof;Datum\n1;Lake 1;01.01.2024\n1;Lake 2;02.01.2024\n",
		want: "error: {cascade: Ausbruch, node: Hof"},
	{name: "links for cascades", kind: cascades, text: "source,target,time\na,b,1\nb,c,2\n",
		want: "error: with: {kind: network}"},
	{name: "date and time apart", kind: cascades,
		text: "cascade,node,date,time\nx,a,2024-01-01,23:00\nx,b,2024-01-02,01:00\n", want: "x,a,0 x,b,1 steps"},
	{name: "dates as eight digits", kind: cascades,
		text: "cascade,node,date\nx,a,20240131\nx,b,20240201\nx,c,20240202\n", want: "x,a,0 x,b,1 x,c,2 steps"},
	{name: "months", kind: cascades,
		text: "cascade,node,date\nx,a,2023-11\nx,b,2023-12\nx,c,2024-01\nx,d,2024-02\nx,e,2024-03\n",
		want: "x,a,646 x,b,647 x,c,648 x,d,649 x,e,650 steps"},
	{name: "weeks", kind: cascades, text: "cascade,node,date\nx,a,2023-W52\nx,b,2024-W01\n", want: "x,a,0 x,b,1 steps"},
	{name: "noon and midnight", kind: cascades,
		text: "cascade,node,time\nx,a,1/13/2024 12:05 AM\nx,b,1/13/2024 12:05:00 p.m.\nx,c,1/13/2024 3 PM\n",
		want: "x,a,1705104300 x,b,1705147500 x,c,1705158000"},
	{name: "hours past a day", kind: cascades, text: "cascade,node,time\nx,a,9:05\nx,b,13:10\nx,c,36:10:00\n",
		want: "x,a,32700 x,b,47400 x,c,130200"},
	{name: "dates in words", kind: cascades,
		text: "cascade,node,time\nx,a,\"Mon, 01 Jan 2024 10:00:00 GMT\"\nx,b,Mon Jan  1 11:00:00 2024\n" +
			"x,c,\"Monday, 1 January 2024\"\nx,d,1st Feb 2024\n", want: "x,c,0 x,a,10 x,b,11 x,d,744 steps"},
	{name: "a named zone", kind: cascades,
		text: "cascade,node,time\nx,a,2024-01-01 10:00:00 EST\nx,b,2024-01-01 10:00:00 CET\n",
		want: "error: write a zone as UTC or +01:00"},
	{name: "a time of day among dates", kind: cascades, text: "cascade,node,time\nx,a,2024-01-01 10:00\nx,b,11:00\n",
		want: "error: line 3: the time \"11:00\" is not a date"},
	{name: "a timestamp beside its time of day", kind: cascades,
		text: "cascade,node,date,time\nx,a,2024-01-01 23:00,23:00\nx,b,2024-01-02 01:00,01:00",
		want: "x,a,0 x,b,1 steps"},
	{name: "a duration is no time of day", kind: cascades,
		text: "cascade,node,date,length\nx,a,2024-01-02,5:30\nx,b,2024-01-03,1:00\nx,c,2024-01-04,2:00",
		want: "x,a,0 x,b,1 x,c,2 steps"},
	{name: "ids that look like headings", kind: network, text: "node1,node2\nnode2,node3",
		want: "node1-node2 node2-node3"},
	{name: "comments are not LGL", kind: network, text: "# ring\n1 2\n# bridge\n2 3\n", want: "1-2 2-3"},
	{name: "a matrix with a bad cell", kind: twoMode, text: "name,e,f,g\na,1,0,1\nb,0,oops,1",
		want: "error: line 3: the cell \"oops\""},
	{name: "a matrix with a repeated name", kind: twoMode, text: "name,e,f,g\na,1,0,1\na,0,1,1",
		opts: Options{Format: "matrix"}, want: "error: line 3: each row and each column of a matrix"},
	{name: "a first column that counts by chance", kind: network, text: "id,friend,weight\n1,2,5\n2,3,1",
		want: "1-2:5 2-3:1"},
	{name: "networkx's escapes in Pajek", kind: network, text: "*vertices 1\n1 \"a \\\"b\\\"\" 0.0", want: `a "b"`},
	{name: "cascade lines for a network", kind: network, text: "a b 1,c 2\nb 1,a 2,c 3",
		want: "error: with: {kind: cascades}"},
}

func TestSummaryRemarksOnLikelyMistakes(t *testing.T) {
	for _, c := range []readCase{
		{kind: network, text: "source,target\nAnn,b\nann,c", want: `such as "Ann" and "ann"`},
		{kind: network, text: "source,target\n1,2.0\n2,3.0", want: `such as "2.0" and "2"`},
		{kind: cascades, text: arrived + "c,Zo\u00e9,1\nc,Zoe\u0301,2", want: "kept apart 1 id"},
		{kind: network, text: "a,x\na,y\nb,x\nb,y\nc,x\nc,y", want: "`kind: two-mode`"},
		{kind: twoMode, text: "a,b\nb,c\nc,a", want: "`kind: network`"},
		{kind: network, text: "source,target\nid,\n1,2\n2,3", want: `numbers but for 1, such as "id"`},
		{kind: network, text: "source,target,calls\na,b,2", want: "`weight` (--weight) makes"},
	} {
		if _, summary, err := Read("input", []byte(c.text), c.kind, Options{}); err != nil || !strings.Contains(summary.String(), c.want) {
			t.Errorf("%q: got %v, %v; want %s", c.text, summary, err, c.want)
		}
	}
}

func TestStepsAreSpeltInTheirUnit(t *testing.T) {
	for times, want := range map[[2]string]string{
		{"2024-01-03", "2024-01-10"}: "steps of 7 days",
		{"2024-01-01", "2024-02-01"}: "steps of 1 month",
		{"10:00", "10:01"}:           "steps of 60 seconds",
		{"1", "1.5"}:                 "steps of 0.5",
	} {
		_, summary, err := Read("input", []byte(arrived+"c,a,"+times[0]+"\nc,b,"+times[1]), cascades, Options{})
		if err != nil || !strings.HasSuffix(summary.String(), want) {
			t.Errorf("got %v, %v, want %s", summary, err, want)
		}
	}
}

func TestMatrixInParquet(t *testing.T) {
	var file bytes.Buffer
	frame := &data.Table{Columns: []data.Column{
		data.Texts("__index_level_0__", "a", "b", "c"), data.Numbers("a", 0, 2, 0), data.Numbers("b", 2, 0, 3), data.Numbers("c", 0, 3, 0),
	}}
	if err := Write(&file, "parquet", frame); err != nil {
		t.Fatal(err)
	}
	if got := show(mustRead(t, file.String(), network)); got != "a-b:2 b-c:3" {
		t.Errorf("got %s", got)
	}
}

func TestCascadesKeepLabels(t *testing.T) {
	var file bytes.Buffer
	if err := Write(&file, "csv", mustRead(t, "0,Ann\n1,Bob\n\n0,0,1,1", cascades)); err != nil {
		t.Fatal(err)
	}
	if got := show(mustRead(t, file.String(), cascades)); got != "1,0,0,Ann 1,1,1,Bob steps" {
		t.Errorf("got %s", got)
	}
}
