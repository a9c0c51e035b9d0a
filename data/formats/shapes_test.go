package formats

import (
	"fmt"
	"strings"

	"github.com/reweave/reweave/data"
)

// rowsOf spells n rows.
func rowsOf(n int, row func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(row(i) + "\n")
	}
	return text.String()
}

const twoRelations = "*Vertices 3\n*Edges :1\n1 2\n*Arcs :2 \"in debt\"\n2 3\n"

const unnamedCounts = "bee,fly,ant,moth,wasp,gnat,bug\n9,0,2,0,1,0,4\n3,5,0,0,0,2,0\n7,0,0,6,1,0,3\n"

// publishedShapes are invented files in the shapes in which data sets are published.
var publishedShapes = []fileCase{
	// Contacts, with the time first.
	{kind: network, answer: "source: 2, target: 3", want: "12 nodes",
		text: rowsOf(60, func(i int) string { return fmt.Sprint(20*(i+1), 1500+i%12, 1500+(i*5+1)%12) })},
	{kind: network, answer: "source: 2, target: 3", want: "71-72 72-73 71-73",
		text: "1385982020\t71\t72\tA\tB\n1385982040\t72\t73\tB\tA\n1385982060\t71\t73\tA\tA\n"},
	// Ratings and trust, with the time last.
	{kind: twoMode, text: "7\t1\t3\t881250949\n8\t2\t4\t891717742\n9\t1\t1\t878887116\n",
		answer: "source: 1, target: 2, weight: 3", want: "7=1:3 8=2:4 9=1:1"},
	{kind: twoMode, text: "userId,movieId,rating,timestamp\n1,1,4.0,964982703\n1,3,4.5,964981247\n",
		answer: "source: userId, target: movieId", want: "1=1 1=3"},
	{kind: network, opts: Options{Source: "1", Target: "2", Weight: "3", Keep: "column3 > 0"}, want: "6-2:4 1-2:3",
		text: "6,2,4,1289241911.7\n6,5,-2,1289241941.5\n1,2,3,1289243140.3\n"},
	{kind: network, text: "a b +\nb c -\nc d +\n", opts: Options{Source: "1", Target: "2"},
		answer: `keep: "column3 == \"+\""`, want: "a-b c-d"},
	// A property of the first column is no second set.
	{kind: twoMode, answer: "source: person, target: club", want: "a=x a=y b=x c=y",
		text: "person,sex,club\na,f,x\na,f,y\nb,m,x\nc,f,y\n"},
	{kind: twoMode, text: "member,place,type\na,x,p\na,y,q\nb,x,q\nb,z,p\n", want: "a=x a=y b=x b=z"},
	// All pairs, with a vote.
	{kind: twoMode, answer: `keep: "vote == \"Yea\""`, want: "6 links",
		text: "member,paper,vote\n" + rowsOf(12, func(i int) string {
			return fmt.Sprintf("m%d,b%d,%s", i/3, i%3, []string{"Yea", "Nay"}[i%2])
		})},
	// Lists within a cell.
	{kind: twoMode, text: "film,actors\nf,\"['a', 'b', 'c']\"\ng,\"['b', 'a']\"\nh,['c']\n", answer: `split: ","`,
		want: "f=a f=b f=c g=b g=a h=c"},
	{kind: twoMode, text: "name,club\n\"Lee, Ann\",x\n\"Ray, Lee\",x\n\"Fox, Cy\",y\n", want: "Lee, Ann=x"},
	{kind: cascades, text: "user,hashtag,time\na,x|y,1\nb,y|x,2\nc,x,3\n", answer: `split: "|"`,
		want: "2 cascades with 5 arrivals"},
	{kind: network, text: "1\t2 3\n2\t3\n3\t4 1 2\n", opts: Options{Header: new(false)}, answer: "split: space", want: "1-2 1-3 2-3 3-4"},
	{kind: network, text: "1: 2 3 4\n2: 1\n3: 1\n4: 1\n", want: "1-2 1-3 1-4"},
	{kind: network, answer: "source: 2, target: 3", want: "60 nodes and 30 links",
		text: rowsOf(30, func(i int) string { return fmt.Sprint(i, 100+i*7%30, 200+i*11%30) })},
	{kind: network, text: zipped("knowledge.csv", "1 2", "other.csv.gz", gzipped("3 4")), answer: `sheet: "other.csv.gz"`,
		want: "3-4"},
	// Surveys, filled out with NA or 0.
	{kind: network, opts: Options{Format: "adjlist", Directed: new(true)}, answer: "missing: NA", want: "1>2 1>3 2>1 3>1",
		text: "id,f1,f2,f3,sex\n1,2,3,NA,m\n2,1,NA,NA,f\n3,1,NA,NA,f\n"},
	{kind: network, opts: Options{Format: "adjlist", Directed: new(true)}, answer: "missing: 0", want: "1>2 1>3 2>1 3>1",
		text: "ego,alter1,alter2,alter3\n1,2,3,0\n2,1,0,0\n3,1,0,0\n"},
	{kind: network, answer: "format: adjlist, directed: true", want: "ann>bo ann>cy bo>ann",
		text: "Who,Friend 1,Friend 2\nann,bo,cy\nbo,ann,\n"},
	{kind: network, answer: "format: adjlist, directed: true", want: "21 nodes and 40 links",
		text: "id,f1,f2,f3\n" + rowsOf(20, func(i int) string { return fmt.Sprintf("%d,%d,%d,", i+1, i+2, (i+5)%20+1) })},
	// Baskets of numbers, and of words under numbered headings.
	{kind: twoMode, text: "1 3 4\n2 3\n1 2 3 5\n2 5\n", answer: "format: baskets", want: "5 + 4 nodes and 11 links"},
	{kind: twoMode, text: "Item1,Item2,Item3\ntea,jam,\njam,oats,tea\n", answer: "format: baskets",
		want: "3 + 2 nodes and 5 links"},
	// Matrices.
	{kind: network, text: ",a,b,c\na,0\nb,2,0\nc,0,3,0\n", want: "b-a:2 c-b:3"},
	{kind: network, answer: "directed: true", want: "a directed network of 5 nodes and 6 links",
		text: "0 1 1 0 1\n0 0 1 0 0\n0 0 0 1 0\n0 0 0 0 1\n0 0 0 0 0\n"},
	{kind: network, text: ",a,b,c\na,1,0.5,-0.2\nb,0.5,1,0.1\nc,-0.2,0.1,1\n", answer: `keep: "value > 0"`,
		want: "a-b:0.5 b-c:0.1"},
	{kind: twoMode, want: "rosa=s1:2 rosa=s3:1 iris=s2:4",
		text: "species,family,s1,s2,s3\nrosa,R,2,0,1\niris,I,0,4,0\n"},
	{kind: network, text: "0 5 3 7\n5 0 0 2\n3 0 0 0\n7 2 0 0\n", want: "1-2:5 1-3:3 1-4:7 2-4:2"},
	{kind: network, text: "17 12 31 40\n0 5 0 0\n5 0 0 2\n0 0 0 0\n0 2 0 0\n", opts: Options{Format: "matrix"}, answer: "header: true",
		want: "17-12:5 12-40:2 31"},
	{kind: twoMode, text: "2 0 0 0 4\n1 0 0 0 9\n4 9 0 0 0\n0 6 2 0 0\n", answer: "format: matrix", want: "4 + 5 nodes"},
	// Cascades in another order, or wide.
	{kind: cascades, answer: "cascade: 3, node: 2, time: 1", want: "2 cascades with 4 arrivals at 3 nodes",
		text: "1246573330,11,1\n1246573431,12,1\n1246573532,12,2\n1246573999,13,2\n"},
	{kind: cascades, opts: Options{Format: "matrix", Cascade: "row"}, answer: "missing: -1",
		want: "3 cascades with 7 arrivals at 5 nodes",
		text: "0,1.5,-1,-1,2\n-1,0,3,-1,-1\n-1,-1,0.5,0,-1\n"},
	{kind: cascades, answer: "format: matrix, cascade: law", want: "x,a,0 x,b,1 y,b,0 y,c,2",
		text: "law,a,b,c\nx,2020-01-02,2020-01-03,\ny,,2020-01-02,2020-01-04\n"},
	{kind: cascades, text: "1,0,2,0.5,3,1\n2,0,3,2\n3,0,1,1,2,4\n", want: "3 cascades with 8 arrivals at 3 nodes"},
	{kind: cascades, text: "My cascades\n\na,1 b,2\nb,1 c,2 a,3\n", want: "2 cascades with 5 arrivals at 3 nodes"},
	{kind: cascades, text: "a,1 b,2\nb,1 c,2 a\nc,1 a,2\n", want: "error: line 2: expected pairs"},
	{kind: cascades, text: "oak 1332000000,7 1332000050,3\nelm 1332000010,9 1332000020,7 1332000077,3\n",
		want: "error: line 1: each time seems to come before its node"},
	{kind: cascades, answer: "cascade: policy, node: state, time: adopt_year", want: "2 cascades with 4 arrivals",
		text: "state,policy,adopt_year,first_year,n\nAK,x,1957,1950,2\nAL,x,1958,1950,2\nAK,y,1960,1959,2\nAL,y,1959,1959,2"},
	{kind: cascades, answer: `keep: "adopted == 1"`, want: "x,a,2 x,b,3",
		text: "policy,node,time,adopted\nx,a,1,0\nx,a,2,1\nx,b,1,0\nx,b,2,0\nx,b,3,1\n"},
	// Links whose first row could be their count, or with times from 0, or with a few larger groups among them.
	{kind: network, want: "an undirected network of 12 nodes and 11 links",
		text: "12 11\n" + rowsOf(11, func(i int) string { return fmt.Sprint(i+1, i+2) })},
	{kind: network, opts: Options{Source: "1", Target: "2"}, answer: "weight: none", want: "of 7 nodes and 7 ",
		text: rowsOf(40, func(i int) string { return fmt.Sprint(i%7, (i+1)%7, 13*i) })},
	{kind: twoMode, answer: "format: baskets", want: "13 + 12 nodes and 25 links",
		text: "1,2,3\n" + rowsOf(11, func(i int) string { return fmt.Sprintf("%d,%d", i+2, i+3) })},
	// Votes with no names.
	{kind: twoMode, opts: Options{Format: "matrix", Source: "none", Keep: `value == "y"`}, want: "4 + 4 nodes and 6 links",
		text: "red,y,n,y\nred,y,?,n\nblue,n,y,y\nblue,n,y,n\n"},
	// Matrices whose rows have no names, or may have none.
	{kind: network, text: "id1,id2,id3,id4\n0,1,0,0\n0,0,1,1\n1,0,0,0\n0,0,0,0\n", want: "id1>id2 id2>id3 id2>id4 id3>id1"},
	{kind: twoMode, text: "0,2,1\n3,0,0\n0,5,1\n4,0,2\n", answer: "format: matrix", want: "4 + 3 nodes and 7 weighted"},
	{kind: twoMode, text: "bee,fly,ant\n7,2,0\n3,0,0\n0,5,1\n4,0,2\n", answer: "format: matrix, source: none",
		want: "4 + 3 nodes and 7 weighted"},
	{kind: twoMode, text: unnamedCounts, answer: "format: matrix, source: none", want: "3 + 7 nodes and 11 weighted"},
	{kind: twoMode, text: unnamedCounts, answer: "format: matrix, source: bee", want: "3 + 6 nodes and 8 weighted"},
	{kind: network, text: "0 1 2\n2 0 3\n1 2 1\n0 3 4\n", want: "0-1:2 2-0:3 1-2:1 0-3:4"},
	{kind: cascades, text: "ann,bo,cy,di,ed\n0.5,0.7,,,1\n0.2,,0.1,2,\n", answer: "format: matrix, cascade: row",
		want: "2 cascades with 6 arrivals at 5 nodes"},
	{kind: cascades, text: "ann,bo,cy\n9,7,\n2,,1\n", answer: "format: matrix, cascade: row",
		want: "2 cascades with 4 arrivals at 3 nodes"},
	// Years of adoption beside a region and a code, and as a panel.
	{kind: cascades, opts: Options{Format: "matrix", Node: "state", Keep: `cascade != "code"`},
		want: "2 cascades with 24 arrivals at 12 nodes",
		text: "region,state,code,belts,tax\n" + rowsOf(12, func(i int) string {
			return fmt.Sprintf("r%d,s%d,%d,%d,%d", i%2, i, 2*i+1, 1980+i%7, 1950+i*3%11)
		})},
	{kind: cascades, answer: "format: panel", want: "tax,b,1 belts,a,1 belts,b,2",
		text: "iso,year,gdp,belts,tax\na,1,5,1.0,0.0\na,2,6,1.0,0.0\nb,1,7,0.0,1.0\nb,2,7,1.0,NA\n"},
	{kind: cascades, opts: Options{Format: "panel"}, text: "iso,year,tax\na,1,0\na,2,1\nb,1,1\nb,2,1\n",
		want: "tax,b,1 tax,a,2"},
	// Two types of node, with some links within a type.
	{kind: twoMode, answer: `keep: "source_type != target_type"`, want: "2=3 1=3",
		text: `graph [node [id 1 type "flu"] node [id 2 type "flu"] node [id 3 type "gene"]
			edge [source 1 target 2] edge [source 2 target 3] edge [source 3 target 1]]`},
	// Ratings are no nodes, though each has many partners.
	{kind: cascades, answer: "cascade: 2, node: 1, time: 4", want: "40 cascades with 200 arrivals at 67 nodes",
		text: rowsOf(200, func(i int) string { return fmt.Sprint(i%67, i%40, 1+i%3, 881250949+i) })},
	{kind: cascades, opts: Options{Format: "panel", Node: "iso", Time: "year"},
		text: "iso,year,tax\na,1,0\na,2,l\nb,1,1\n", want: `error: line 3: "l" in column "tax" is neither 0 nor 1`},
	// The cascades and the nodes come after many columns of other words.
	{kind: cascades, answer: "cascade: measure, node: land, time: date", want: "3 cascades with 12 arrivals at 4 nodes",
		text: "key,head,url,text,note,land,measure,date\n" + rowsOf(12, func(i int) string {
			return fmt.Sprintf("k%d,h%[1]d,u%[1]d,t%[1]d,n%d,l%d,m%d,2020-03-1%d", i, i/6, i%4, i/4, i%10)
		})},
	{kind: cascades, text: "4,7,9:10,12,15\n7,4:3,8\n9,4,7,2:1,2,3,9\n", want: "3 cascades with 9 arrivals at 4 nodes"},
	{kind: cascades, text: "4 9 7\n7 4 1 8 3 2 5\n9 4\n", want: "line 2: 7 fields where 3"},
	// Authors who each wrote one paper.
	{kind: twoMode, text: "authors,paper\na; b,x\nc; d; e,y\nf,z\n", answer: `split: ";"`, want: "6 + 3 nodes"},
	{kind: network, text: "a\u00a0b\nb c\nc d\n", want: "is not separated like the others"},
	// JSON from D3, Cytoscape and networkx.
	{text: `{"nodes":[{"name":"a"},{"name":"b"}],"links":[{"source":1,"target":0,"value":2}]}`, want: "b-a:2"},
	{text: `{"nodes":[{"name":"a"},{"name":"b"}],"links":[{"source":1.0,"target":0.0}]}`, want: "b-a"},
	{text: `{"elements":{"nodes":[{"data":{"id":"a"}}],"edges":[{"data":{"source":"a","target":"b"}}]}}`, want: "a-b"},
	{text: `{"directed":true,"graph":{},"nodes":[{"id":1},{"id":0}],"edges":[{"source":1,"target":0}]}`, want: "1>0"},
	{text: "{\"nodes\": [\n{\"id\": 1,}]}", want: "error: line 2: "},
	{text: `{"source":"a","target":"b"}` + "\n" + `{"source":"b","target":"c"}`, want: "a-b b-c"},
	{text: `{"nodes":[{"id":"NaN","x":-Infinity}],"links":[{"source":"NaN","target":"b"}]}`, want: "NaN-b"},
	// Several relations or networks in one file.
	{text: `{"links":[{"source":1,"target":2}]} {"links":[{"source":3,"target":4}]}`, answer: "relation: 2", want: "3-4"},
	{text: `{"graphs":[{"edges":[{"from":1,"to":2}]},{"edges":[{"from":3,"to":4}]}]}`, answer: "relation: 1", want: "1-2"},
	{text: `{"links":[{"source":1,"target":2}],"edges":[{"source":3,"target":4}]}`, want: "error: it holds 2 networks"},
	{text: twoRelations, answer: `relation: "in debt"`, want: "1 link\n2>3"},
	{text: twoRelations, answer: "relation: 1", want: "1 link\n1-2"},
	{text: twoRelations, answer: "relation: all", want: "3 links"},
	{text: twoRelations, opts: Options{Relation: "kin"}, want: `error: no link has the relation "kin"`},
	{text: "*Vertices 3\n*Arcs\n1: 1 2\n2: 2 3\n1: 3 1\n", answer: "relation: 1", want: "1>2 3>1"},
	{text: "dl n=3 nm=2 format=edgelist1\ndata:\n1 2\n!\n2 3\n", answer: "relation: 2", want: "2>3 1"},
	// Files as people pass them on.
	{text: "```csv\nsource,target\na,b\n```\n", want: "of 2 nodes and 1 link"},
	{text: "id,x,\na,1,\n , ,\n  \n", kind: data.KindTable, want: "a table of 1 row and 2 columns"},
	{text: "1,2,#DIV/0!\n2,3,1\n3,1,2\n", kind: network, want: `error: line 1: is "1, 2, #DIV/0!" a header`},
	{text: "plant,a,b,c\nrose,0,2,about 3\niris,4,0,1\nlily,0,0,2", kind: twoMode, want: `line 2: the cell "about 3"`},
	{text: ",id1,id2,id3\nx,0,1,1\ny,1,0,0\n", want: "x=id2 x=id3 y=id1"},
	// Options that apply to every format.
	{text: "from, to\n\"Lee, Ann\", bo\n", opts: Options{Separator: ", "}, want: "Lee, Ann-bo"},
	{text: "*Vertices 3\n*Edges\n1 2 1\n2 3 -1\n", opts: Options{Keep: "weight > 0"}, want: "1-2 3"},
	{text: "0\n1,1\n1,1", opts: Options{Keep: "missing(column2)"}, want: "1 node and 0 links"},
	{text: "a,b\nb,c\n", opts: Options{Keep: "year > 1"}, want: `error: keep: there is no column "year"`},
	{text: "source,target\n\x83\x41,b\n", opts: Options{Encoding: "shift_jis"}, want: "ア-b"},
	{text: "A title,\n\nid,x\na,1\n", kind: data.KindTable, want: "a table of 1 row and 2 columns"},
}
