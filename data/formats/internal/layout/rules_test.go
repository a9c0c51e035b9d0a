package layout

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// read spells the rows that a text gives and then the notes, or else the problem. A slash stands for a line break.
func read(t *testing.T, text string, kind data.Kind, options reading.Options) (string, *reading.Ambiguity) {
	r := &reading.Reading{Context: t.Context(), Options: options, Kind: kind, Text: strings.ReplaceAll(text, "/", "\n")}
	v := Read(sheet.FromText(r))
	err := r.Err
	if question, ok := errors.AsType[*reading.Ambiguity](err); ok {
		return "ask: " + err.Error(), question
	}
	if err != nil {
		return "error: " + err.Error(), nil
	}
	var rows []string
	table := v.Table()
	for row := range table.Len() {
		var cells []string
		for _, column := range table.Columns {
			cells = append(cells, column.Text(row))
		}
		rows = append(rows, strings.Join(cells, ","))
	}
	return strings.Join(rows, "/") + "; " + strings.Join(r.Summary.Notes, "; "), nil
}

func TestRules(t *testing.T) {
	const network, twoMode, cascades = data.KindNetwork, data.KindTwoMode, data.KindCascades
	for _, c := range []struct {
		rule, text string
		kind       data.Kind
		options    reading.Options
		want       string // how the result starts
	}{
		{"1: options overrule headings", "source,target,x/a,b,c", network, reading.Options{Target: "x"}, "a,c,1;"},
		{"1: options guess no weight", "1 2 30 40/2 3 50 60", network, reading.Options{Source: "1", Target: "2"}, "1,2,1/2,3,1;"},
		{rule: "1: KONECT's signature", text: "% sym/1 2 5 99/2 3 6 98", kind: network, want: "1,2,5/2,3,6;"},
		{rule: "1: an adjacency list's signature", text: "a b c/b c/c", kind: network, want: "a,b,1/a,c,1/b,c,1;"},
		{rule: "2: links", text: "year,to,note,from,count/1999,b,x,a,4", kind: network, want: "a,b,4;"},
		{rule: "2: arrivals", text: "date,x,user,meme/3,y,ann,cat", kind: cascades, want: "cat,ann,3;"},
		{rule: "3: an empty corner", text: ",bee,fly/rose,1,3/iris,2,1", kind: twoMode, want: "rose,bee,1/rose,fly,3/"},
		{rule: "3: columns that describe the rows", text: "who,bloc,e,f,g/a,G,0,2,1/b,P,1,0,0", kind: twoMode,
			want: "a,f,2/a,g,1/b,e,1; ignored 1 column"},
		{rule: "3: edges that share most names", text: "x,b,c,d/a,1,0,0/b,0,2,0/c,0,0,3", kind: network,
			want: "a,b,1/b,c,2/c,d,3;"},
		{rule: "3: a bare square", text: "0 2 0 0/2 0 0 0/0 0 0 3/0 0 3 0", kind: network, want: "1,2,2/3,4,3;"},
		{rule: "3: a bare square with any diagonal", text: "5 2 0 0/2 3 0 0/0 0 4 3/0 0 3 7", kind: network, want: "1,2,2/3,4,3;"},
		{rule: "1: networkx's adjacency list", text: "#x.py/# GMT Mon/# /1 2 3/2 3/3", kind: network, want: "1,2,1/1,3,1/2,3,1;"},
		{rule: "4: words beside ends that share names", text: "a,b,kin/b,c,work", kind: network, want: "a,b,1/b,c,1;"},
		{"check: a matrix whose names come last", "x,y,who/1,2,ann/3,1,bo", cascades, reading.Options{Format: "matrix"}, "ask: line 1: it is not clear"},
		{"check: a panel whose nodes come last", "x,y,year,who/0,1,1990,a/1,1,1991,a", cascades, reading.Options{Format: "panel"}, "ask: line 1"},
		{rule: "4: NA among codes is a name", text: "DE,NA,1/FR,NA,2/ZA,NA,3", kind: network, want: "DE,NA,1/"},
		{rule: "4: two columns", text: "1 2/2 3", kind: network, want: "1,2,1/2,3,1;"},
		{rule: "4: three columns", text: "a,b,2/b,c,3", kind: network, want: "a,b,2/b,c,3;"},
		{rule: "4: an index is not counted", text: ",u,v,weight/0,7,8,2/1,8,9,3", kind: network, want: "7,8,2/8,9,3;"},
		{rule: "4: arrivals", text: "flu,ann,1/flu,bo,2", kind: cascades, want: "flu,ann,1/flu,bo,2;"},
		{rule: "5: four columns", text: "1 2 3 4/2 3 4 5", kind: network, want: "ask: line 1: no known headings"},
		{rule: "5: four columns and four rows", text: "1 2 1 7/2 3 1 8/3 4 1 9/4 1 1 9", kind: network, want: "ask: line 1"},
		{rule: "5: arrivals", text: "flu,ann,1,x/flu,bo,2,y", kind: cascades, want: "ask: line 1: no known headings"},
		{rule: "5: records are no matrix", text: "who,age,kg,cm/ann,30,60,170/bo,40,70,180", kind: twoMode, want: "ask: line 1"},

		{rule: "check: uneven rows", text: "1 2 5/2 3/3 4 1", kind: network, want: "ask: line 2: 2 fields where 3"},
		{rule: "check: ends are names", text: "0.5,1,2/0.7,2,3", kind: network, want: "ask: line 1: the first two columns"},
		{rule: "check: a third end", text: "a likes b/b likes c", kind: network, want: "ask: line 1: column 3 could as well"},
		{rule: "check: a narrow matrix", text: "name,e,f/ann,1,0/bo,0,1", kind: twoMode, want: "ask: line 1: the rows could"},
		{rule: "check: weights are no times", text: "a b 1999/b c 2001", kind: network, want: "ask: line 1: column 3 may hold"},
		{rule: "check: a matrix that is cut short", text: ",a,b,c/a,0,1,1/b,1,0,0", kind: network, want: "ask: line 1: the rows and"},

		{rule: "skipped lines are counted", kind: network,
			text: "# one/My links/source,target,weight/a,b,1/# two/source,target,weight/b,c,2/Total,,3",
			want: "a,b,1/b,c,2; skipped 1 row below the data; skipped 1 title row above the data; " +
				"skipped 1 repeated header; skipped 2 comments"},
		{rule: "a row with no node is counted", text: "cascade,node,time/x,a,1/x,,soon/x,b,2", kind: cascades,
			want: "x,a,1/x,b,2; skipped 1 row with no node"},
		{rule: "a cascade must be named on all its rows", text: "cascade,node,time/x,a,1/,b,2/y,a,1", kind: cascades,
			want: "error: line 1: each cascade is named in one row alone"},
		{rule: "a line like the data is data", text: "#tea ida/# a remark/jam ida", kind: twoMode, want: "#tea,ida,1/jam,ida,1;"},
		{rule: "a line unlike the data is a comment", text: "#nodes 3/1 2/2 3", kind: network, want: "1,2,1/2,3,1;"},
	} {
		if got, _ := read(t, c.text, c.kind, c.options); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %s\nwant %s", c.rule, got, c.want)
		}
	}
}

func TestAQuestionShowsEveryColumn(t *testing.T) {
	const width = 500
	var text strings.Builder
	for row := range 4 {
		for column := range width {
			fmt.Fprint(&text, []any{fmt.Sprint("heading ", column), "oak", "oak", "elm"}[row], ",")
		}
		text.WriteString([]string{"year/", "1990/", "1991/", "1992/"}[row])
	}
	_, question := read(t, text.String(), data.KindTwoMode, reading.Options{})
	if question == nil || len(question.Columns) != width+1 || question.Rows != 3 {
		t.Fatalf("got the question %+v", question)
	}
	if got := fmt.Sprint(question.Columns[width-1:], question.Open); got !=
		"[{500 heading 499 text 2 oak} {501 year number 3 1990}] [source target]" {
		t.Errorf("got %s", got)
	}
}
