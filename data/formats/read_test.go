package formats

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// show spells a value compactly: "a-b:2 b>c | lone" for links, and rows for the rest.
func show(v data.Value) string {
	var parts []string
	links := func(from, to data.Nodes, l data.Links, sign string) {
		for e := range l.From {
			part := from.IDs[l.From[e]] + sign + to.IDs[l.To[e]]
			if l.Weights != nil {
				part += fmt.Sprint(":", l.Weights[e])
			}
			parts = append(parts, part)
		}
	}
	switch v := v.(type) {
	case *data.Network:
		links(v.Nodes, v.Nodes, v.Links, map[bool]string{false: "-", true: ">"}[v.Directed])
		for i, neighbours := 0, data.NewAdjacency(v.Nodes.Len(), v.Links, true); i < v.Nodes.Len(); i++ {
			if neighbours.Degree(int32(i)) == 0 {
				parts = append(parts, v.Nodes.IDs[i])
			}
		}
	case *data.TwoMode:
		links(v.First, v.Second, v.Links, "=")
	default:
		t := v.Table()
		for row := range t.Len() {
			var cells []string
			for _, c := range t.Columns {
				cells = append(cells, c.Text(row))
			}
			parts = append(parts, strings.Join(cells, ","))
		}
		if c, ok := v.(*data.Cascades); ok && c.Steps {
			parts = append(parts, "steps")
		}
	}
	return strings.Join(parts, " ")
}

type readCase struct {
	name, text string
	kind       data.Kind
	opts       Options
	want       string // what show gives or, after "error: ", part of the message
}

const (
	twoMode  = data.KindTwoMode
	cascades = data.KindCascades
	arrived  = "cascade,node,time\n"
)

var readCases = []readCase{
	{name: "ids are text", text: "source,target\n007,7\nNA,7\n#tag,7", want: "007-7 NA-7 #tag-7"},
	{name: "as Excel saves it",
		text: "\ufeffMy links;;\r\n\r\nSOURCE;Target;WEIGHT\r\na;b;1.000,5\r\n;;\r\nb;c;0,25\r\n",
		want: "a-b:1000.5 b-c:0.25"},
	{name: "UTF-16", text: "\xff\xfe1\x00,\x00\xe9\x00", want: "1-é"},
	{name: "declared separator", text: "sep=|\na|b\rb|c", want: "a-b b-c"},
	{name: "columns in any order", text: "weight,to,from\n2,a,b", want: "b-a:2"},
	{name: "data frame index", text: ",source,target\n0,a,b\n1,b,c", want: "a-b b-c"},
	{name: "R row names", text: "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"", want: "a-b b-c"},
	{name: "quotes", text: "source,target\n\"a,\"\"x\"\"\" , b \n", want: `a,"x"-b`},
	{name: "a year is no weight", text: "source,target,year\na,b,1999", want: "a-b"},
	{name: "named columns", text: "x,y,z\n3,a,b", opts: Options{Source: "y", Target: "3", Weight: "X"}, want: "a-b:3"},
	{name: "Gephi types", text: "Source,Target,Type\na,b,Directed\nb,c,Undirected", want: "a>b b>c c>b"},
	{name: "words above numbers", text: "left,right\n1,2\n2,3", want: "1-2 2-3"},
	{name: "first ids recur", text: "ann,bob\nbob,cy", want: "ann-bob bob-cy"},
	{name: "lone node", text: "source,target\na,b\nc,", want: "a-b c"},
	{name: "spaces and decimal commas", text: "a b 0,5\nb c 1,5", want: "a-b:0.5 b-c:1.5"},
	{name: "unweighted repeats", text: "a b\nb a\na b\nc c", want: "a-b:3 c"},
	{name: "links listed both ways", text: "a b\nb a\nb c", want: "a-b b-c"},
	{name: "repeats listed both ways", text: "a b\nb a\nb c\nc b\na b\nb a", want: "a-b:2 b-c:1"},
	{name: "weighted repeats", text: "a b 2\na b 3", want: "a-b:5"},
	{name: "mirrored weights", text: "a b 2\nb a 2\nb c 3", want: "a-b:2 b-c:3"},
	{name: "unequal directions", text: "a b 2\nb a 1\nb c 3\nc b 3", want: "a-b:3 b-c:6"},
	{name: "directed", text: "a b 2\nb a 2", opts: Options{Directed: new(true)}, want: "a>b:2 b>a:2"},
	{name: "no weights", text: "a b 2\nb c x", opts: Options{Weight: "none"}, want: "a-b b-c"},
	{name: "one id on both sides", text: "1,1\n2,1\n2,2\n3,2", kind: twoMode, want: "1=1 2=1 2=2 3=2"},
	{name: "two-mode weights", text: "author,paper,weight\na,p,2\na,p,1", kind: twoMode, want: "a=p:3"},
	{name: "networkx", text: "a b {}\nb c {'colour': 'red', 'weight': 2.5}", want: "a-b:1 b-c:2.5"},
	{name: "KONECT", text: "% asym posweighted\n% 2 3 3\n1 2 4 99\n2 3 1 99", want: "1>2:4 2>3:1"},
	{name: "SNAP", text: "# Directed graph\n# FromNodeId\tToNodeId\n1\t2", want: "1>2"},

	{name: "header or link", text: "ann,bob\ncy,dan", want: "error: line 1: is \"ann, bob\" a header"},
	{name: "settled header", text: "ann,bob\ncy,dan", opts: Options{Header: new(true)}, want: "cy-dan"},
	{name: "thousands or decimals", text: "source;target;weight\na;b;2\nb;c;1,234",
		want: "error: line 3: \"1,234\" may have decimals or thousands"},
	{name: "settled mark", text: "a;b;1,234", opts: Options{Decimal: "point"}, want: "a-b:1234"},
	{name: "weights or times", text: "1 2 1084560796", want: "error: with: {weight: none}"},
	{name: "ragged row", text: "a,b,1\r\nb,c,0,5", want: "error: line 2: 4 fields where 3"},
	{name: "bad weight", text: "a,b,1\nb,c,NaN", want: "error: line 2: the weight \"NaN\""},
	{name: "open quote", text: "a,b\nb,\"c\n", want: "error: line 2: a quotation mark is never closed"},
	{name: "unknown column", text: "x,y\n1,2", opts: Options{Source: "z"},
		want: `error: there is no column "z"`},
	{name: "Latin-1", text: "a,b\nZo\xeb,b", want: "error: line 2: this is not UTF-8"},
	{name: "web page", text: "<!DOCTYPE html>\n<html>", want: "error: web page"},
	{name: "workbook", text: zipped("xl/workbook.xml", ""), want: "error: cannot read it as a workbook"},
	{name: "zip", text: zipped("README", "hello", "a/links", "1 2"), want: "1-2"},
	{name: "crowded zip", text: zipped("a", "1 2", "b", "1 2"), want: "error: with: {sheet: b}"},
	{name: "gzip", text: gzipped("1 2"), want: "1-2"},
	{name: "cut gzip", text: gzipped("1 2\n2 3")[:20], want: "error: damaged"},

	{name: "incidence matrix", text: ",bee,fly\nrose,1,\niris,2,1", want: "rose=bee:1 iris=bee:2 iris=fly:1"},
	{name: "matrix with totals", text: "plant,bee,fly,Total\nrose,1,0,1\niris,1,1,2\nTotal,2,1,3",
		want: "rose=bee iris=bee iris=fly"},
	{name: "a firm called Total", text: ",x,y\nShell,1,0\nTotal,1,1", want: "Shell=x Total=x Total=y"},
	{name: "symmetric matrix", text: ",b,a\na,2,0\nb,0,2", want: "a-b:2"},
	{name: "bare matrix", text: "0 1 0 0\n0 0 1 0\n0 0 0 1\n0 0 0 0", want: "1>2 2>3 3>4"},
	{name: "three columns may be links", text: "0 1 0\n0 0 1\n0 0 0", want: "error: with: {format: matrix}"},
	{name: "bad cell", text: ",bee,fly\nrose,1,0\niris,0,1\nlily,1,some", want: "error: line 4: the cell \"some\""},

	{name: "GML",
		text: "# c\nCreator \"x\" graph [ node [id 1 label \"A &#38; B\" graphics [id 9]] " +
			"node [id 2 label \"R&D\"]\nedge [source 1 target 2 value 3] directed 1]", want: "A & B>R&D:3"},
	{name: "GML with equal labels",
		text: `graph [node [id 1 label "x"] node [id 2 label "x"] edge [source 1 target 2]]`, want: "1-2"},
	{name: "GML from networkx",
		text: `graph [node [id 0 label "e" bipartite 1] node [id 1 label "p" bipartite 0] edge [source 0 target 1]]`,
		want: "p=e"},
	{name: "cut GML", text: "graph [\nnode [ id 1", want: "error: line 2: the file ends inside"},
	{name: "deep GML", text: "graph [" + strings.Repeat(" a [", 200), want: "error: nesting"},
	{name: "GraphML", text: `<graphml><key id="w" for="edge" attr.name="Weight"><default>2</default></key><graph edgedefault="directed">
		<node id="a"/><node id="b"/><node id="c"/><edge source="a" target="b"/><edge source="b" target="c" directed="false"><data key="w">5</data></edge>
		</graph></graphml>`, want: "a>b:2 b>c:5 c>b:5"},
	{name: "GraphML from igraph",
		text: `<graphml><key id="v" for="node" attr.name="name"/><graph><node id="n0"><data key="v">x</data></node>` +
			`</graph></graphml>`, want: "x"},
	{name: "XML entity", text: `<!DOCTYPE g [<!ENTITY e "x">]><graphml><graph><node id="&e;"/></graph></graphml>`,
		want: "error: bad XML"},
	{name: "deep XML", text: "<gexf>" + strings.Repeat("<a>", 200), want: "error: nesting"},
	{name: "GEXF",
		text: `<gexf><graph defaultedgetype="directed"><nodes><node id="a"/><node id="b"/></nodes><edges>` +
			`<edge source="a" target="b" weight="2"/></edges></graph></gexf>`, want: "a>b:2"},
	{name: "Pajek", text: "% c\n*Vertices 4\n1 \"A a\" 0.1\n2 B\n*Arcs\n1 2 2 c Blue\n*Edgeslist\n2 3",
		want: "A a>B:2 B>3:1 3>B:1 4"},
	{name: "two-mode Pajek", text: "*vertices 3 1\n1 x\n2 x\n3 y\n*edges\n2 1\n1 3 c Red", want: "x=x x=y"},
	{name: "Pajek matrix", text: "*Vertices 2\n*Matrix\n0 3\n3 0", want: "1-2:3"},
	{name: "Pajek partition", text: "*Vertices 3\n2\n1\n1", kind: data.KindPartition, want: "1,2 2,1 3,1"},
	{name: "two modes as one", text: "*Vertices 2 1\n*Edges\n1 2", kind: data.KindNetwork,
		want: "error: this file holds a two-mode network"},
	{name: "Pajek range", text: "*Vertices 2\n*Edges\n1 3",
		want: "error: line 3: expected the number of a node, from 1 to 2"},
	{name: "vast Pajek", text: "*Vertices 2000000000", want: "error: past the limit"},
	{name: "DL half", text: "dl n=3 format=lowerhalf diagonal absent\nlabels:\na,b,\"c c\"\ndata:\n1\n0 2",
		want: "b-a:1 c c-b:2"},
	{name: "DL upper half", text: "dl n=2 format=upperhalf\ndata:\n0 4\n0", want: "1-2:4"},
	{name: "DL embedded", text: "DL N = 2\nLABELS EMBEDDED\nDATA:\na b\nb 1 0\na 0 0", want: "b>a"},
	{name: "DL without a diagonal", text: "dl n 3 diagonal=absent data: 1 0 0 1 0 0", want: "1>2 2>3"},
	{name: "DL node list", text: "dl n=4, format=nodelist1\nlabels embedded:\ndata:\na b c", want: "a>b a>c 4"},
	{name: "DL two-mode list",
		text: "dl nr=1 nc=2 format=edgelist2\nrow labels:\np\ncol labels embedded\ndata:\n1 e 2", want: "p=e:2"},
	{name: "short DL", text: "dl n=2\ndata:\n0 1 0", want: "error: line 3: the file ends before the matrix does"},
	{name: "Matrix Market", text: "%%MatrixMarket matrix coordinate real general\n2 3 1\n2 3 1.5", want: "2=3:1.5"},
	{name: "dense Matrix Market", text: "%%MatrixMarket matrix array real symmetric\n3 3\n0\n2\n0\n0\n3\n0",
		want: "2-1:2 3-2:3"},
	{name: "cut Matrix Market", text: "%%MatrixMarket matrix coordinate pattern general\n2 2 5\n1 2",
		want: "error: ends after 1 of the 5"},

	{name: "earliest arrival", text: arrived + "c,b,5\nc,a,\nc,b,1\nc,d,2\nc,d,NA", want: "c,a, c,b,1 c,d,2 steps"},
	{name: "equal times", text: "c1,a,0\nc1,c,1\nc1,b,1", kind: cascades, want: "c1,a,0 c1,b,1 c1,c,1 steps"},
	{name: "tenths", text: "Time,User,Cascade\n0.3,c,x\n0.1,a,x\n0.2,b,x", want: "x,a,0 x,b,1 x,c,2 steps"},
	{name: "days", text: arrived + "c,a,28/02/2020\nc,b,01/03/2020\nc,d,02/03/2020", want: "c,a,0 c,b,2 c,d,3 steps"},
	{name: "zones", text: arrived + "c,a,1970-01-01T01:00:07+01:00\nc,b,\"Jan 1, 1970 1:00 PM\"",
		opts: Options{Steps: new(false)}, want: "c,a,7 c,b,46800"},
	{name: "seconds over years", text: arrived + "c,a,1\nc,b,2\nc,d,3\nc,e,90000000",
		want: "c,a,1 c,b,2 c,d,3 c,e,90000000"},
	{name: "real times", text: arrived + "c,a,0\nc,b,0.37\nc,d,1.52", want: "c,a,0 c,b,0.37 c,d,1.52"},
	{name: "forced steps", text: arrived + "c,a,0\nc,b,37\nc,d,152", opts: Options{Steps: new(true)},
		want: "c,a,0 c,b,37 c,d,152 steps"},
	{name: "day or month", text: arrived + "c,a,03/04/2020",
		want: "error: line 2: the time \"03/04/2020\" does not show which is the day and which the month"},
	{name: "settled date", text: arrived + "c,a,04/03/2020\nc,b,03/04/2020", opts: Options{DateOrder: "mdy"},
		want: "c,b,0 c,a,1 steps"},
	{name: "no such day", text: arrived + "c,a,2021-02-29", want: "error: is not a date"},
	{name: "unknown headings", text: "who,what,when\na,c,1", kind: cascades,
		want: "error: with: {cascade: who, node: what, time: when}"},
	{name: "NetInf", text: "0,a\n1,b\n2,c\n\n1,2.5,0,0.5", want: "1,0,0,a 1,1,1,b steps"},
	{name: "NetInf in steps", text: "0,0\n1,1\n\n0,0,1,1", kind: cascades, want: "1,0,0 1,1,1 steps"},
	{name: "InfoPath", text: "0,0\n1,1\n\nx;0,0,1,1", want: "x,0,0 x,1,1 steps"},
	{name: "NetInf network", text: "0,0\n1,1\n2,2\n\n1,0", want: "1>0 2"},
	{name: "a blank row is not NetInf", text: "1,2\n2,3\n\n1,2\n2,1", want: "1-2:3 2-3:1"},
	{name: "cascade lines", text: "a b 1,c 2,\nb 1,a 2,c 3", want: "1,a, 1,b,1 1,c,2 2,b,1 2,a,2 2,c,3 steps"},

	{name: "scores keep zeros", text: "source,target,score\na,b,0\nb,c,-1", kind: data.KindScores, want: "a,b,0 b,c,-1"},
	{name: "table", text: "a;b\nx;0,5", kind: data.KindTable, want: "x,0.5"},
	{name: "partition", text: "node,community\na,x\nb,y\nc,y", want: "a,x b,y c,y"},
	{name: "overlap", text: "node,community\na,x\na,y", want: "error: line 3: node \"a\" is in two communities"},
}

func zipped(namesAndTexts ...string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(namesAndTexts); i += 2 {
		member, _ := archive.Create(namesAndTexts[i])
		fmt.Fprint(member, namesAndTexts[i+1])
	}
	archive.Close()
	return packed.String()
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	fmt.Fprint(w, text)
	w.Close()
	return packed.String()
}

func TestRead(t *testing.T) {
	for _, c := range slices.Concat(readCases, savedCases) {
		t.Run(c.name, func(t *testing.T) {
			content := []byte(c.text)
			v, _, err := Read("input", content, c.kind, c.opts)
			clear(content) // the value must not share it
			message, wantError := strings.CutPrefix(c.want, "error: ")
			switch {
			case err != nil && (!wantError || !strings.HasPrefix(err.Error(), "input: ") || !strings.Contains(err.Error(), message)):
				t.Errorf("got the error %v, want %s", err, c.want)
			case err == nil && show(v) != c.want:
				t.Errorf("got %s, want %s", show(v), c.want)
			}
		})
	}
}

func mustRead(t *testing.T, text string, kind data.Kind) data.Value {
	t.Helper()
	v, _, err := Read("input", []byte(text), kind, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestColumnsAreNumericOnlyIfNothingIsLost(t *testing.T) {
	table := mustRead(t, "n,x,code,id,name\n1,0.50,007,12345678901234567890,Al\n,1e-3,1,1,1\n", data.KindTable).Table()
	for i, c := range table.Columns {
		if c.IsText != (i >= 2) {
			t.Errorf("column %s: IsText = %t", c.Name, c.IsText)
		}
	}
	for text, rows := range map[string]int{"a,b\n": 0, "full name\nAnn Lee\nBob\n": 2} {
		if table := mustRead(t, text, data.KindTable).Table(); table.Len() != rows || len(table.Columns) != 2-rows/2 {
			t.Errorf("%q gives %+v", text, table)
		}
	}
}

func TestUnpackedSizeIsLimited(t *testing.T) {
	bomb := strings.Repeat(gzipped(strings.Repeat("0", 1<<20)), reading.MaxUnpackedBytes>>20+1)
	if _, _, err := Read("input", []byte(bomb), "", Options{}); err == nil || !strings.Contains(err.Error(), "unpack it yourself") {
		t.Errorf("got the error %v", err)
	}
}
