package transform_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages/transform"
)

// columns are those of a random table: for each its name, its type in SQL, and the cells that it may hold.
var columns = []struct {
	name, sqlType string
	cells         []string
}{
	{"n", "REAL", []string{"", "0", "1", "2", "3", "-4"}},
	{"x", "REAL", []string{"", "NaN", "0.5", "0.25", "-1.75", "3", "1e3"}},
	{"s", "TEXT", []string{"", "ann", "bo", "Bo", "007", "2.b"}},
	{"b", "INTEGER", []string{"", "true", "False"}},
}

// randomCSV gives the lines of a file, whose first column numbers its rows.
func randomCSV(r *rand.Rand) []string {
	lines := []string{"i,n,x,s,b"}
	for i := range r.IntN(12) {
		line := strconv.Itoa(i)
		for _, c := range columns {
			line += "," + c.cells[r.IntN(len(c.cells))]
		}
		lines = append(lines, line)
	}
	return lines
}

func read(t *testing.T, lines []string) *data.Table {
	t.Helper()
	value, _, err := formats.ReadStrict("t.csv", []byte(strings.Join(lines, "\n")+"\n"), data.KindTable, formats.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return value.Table()
}

// create is the SQL that makes a table of those lines.
func create(name string, lines []string) string {
	sql := fmt.Sprintf("DROP TABLE IF EXISTS %s; CREATE TABLE %[1]s (i REAL, n REAL, x REAL, s TEXT, b INTEGER);\n", name)
	for _, line := range lines[1:] {
		cells := strings.Split(line, ",")
		for i, cell := range cells {
			if cell == "" || cell == "NaN" {
				cells[i] = "NULL"
			} else if i > 0 && columns[i-1].sqlType == "TEXT" {
				cells[i] = "'" + cell + "'"
			}
		}
		sql += fmt.Sprintf("INSERT INTO %s VALUES (%s);\n", name, strings.Join(cells, ","))
	}
	return sql
}

// A formula is the same expression in both languages.
type formula struct{ ours, sql string }

// grammar has the forms of a number (N), a test (T) and a text (S). The first few of each hold no other form.
var grammar = map[byte][]formula{
	'N': {
		{"n", "n"}, {"x", "x"}, {"2", "2.0"},
		{"(N + N)", "(N + N)"}, {"(N - N)", "(N - N)"}, {"(N * N)", "(N * N)"}, {"(N / 4)", "(N / 4.0)"}, {"abs(N)", "abs(N)"},
		{"(N ?? N)", "coalesce(N, N)"}, {"max(N, N)", "max(N, N)"}, {"min(N, N)", "min(N, N)"}, {"len(S)", "length(S)"},
		{"(T ? N : N)", "(case T when 1 then N when 0 then N end)"},
	},
	'T': {
		{"b", "b"}, {"missing(x)", "(x is null)"}, {"(n in [1, 3])", "(n in (1, 3))"},
		{"(N < N)", "(N < N)"}, {"(N >= N)", "(N >= N)"}, {"(N == N)", "(N = N)"}, {"(N != N)", "(N <> N)"},
		{"(S == S)", "(S = S)"}, {"(S < S)", "(S < S)"}, {"(N in [N, N])", "(N in (N, N))"}, {"missing(S)", "(S is null)"},
		{"(T && T)", "(T and T)"}, {"(T || T)", "(T or T)"}, {"(!T)", "(not T)"}, {"(T ?? T)", "coalesce(T, T)"},
	},
	'S': {
		{"s", "s"}, {`"bo"`, "'bo'"}, {"lower(s)", "lower(s)"},
		{"(S + S)", "(S || S)"}, {"(S ?? S)", "coalesce(S, S)"},
	},
}

func randomFormula(r *rand.Rand, kind byte, depth int) formula {
	forms := grammar[kind]
	if depth == 0 {
		forms = forms[:3]
	}
	f := forms[r.IntN(len(forms))]
	for _, slot := range []byte(f.ours) {
		if grammar[slot] != nil {
			part := randomFormula(r, slot, depth-1)
			f = formula{strings.Replace(f.ours, string(slot), part.ours, 1), strings.Replace(f.sql, string(slot), part.sql, 1)}
		}
	}
	return f
}

// randomStep gives one step of a transform, and the query that does the same. The rows of a query
// that has no order by may come in any order.
func randomStep(r *rand.Rand) (transform.Params, string) {
	keys := []string{"n", "x", "s", "b"}
	r.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	rest := keys[1+r.IntN(2):]
	keys = keys[:len(keys)-len(rest)]
	list := strings.Join(keys, ", ")
	switch r.IntN(5) {
	case 0:
		test := randomFormula(r, 'T', 3)
		return transform.Params{Keep: test.ours}, "select * from t where " + test.sql + " order by i"
	case 1:
		y := randomFormula(r, "NTS"[r.IntN(3)], 3)
		return transform.Params{Derive: define("y", y.ours)}, "select *, " + y.sql + " from t order by i"
	case 2:
		added := "u.i"
		for _, c := range columns {
			if slices.Contains(rest, c.name) {
				added += ", u." + c.name
			}
		}
		return transform.Params{On: keys}, "select t.*, " + added + " from t left join u using (" + list + ") order by t.i, u.i"
	case 3:
		p := transform.Params{Sort: []string{"-" + keys[0], rest[0]}, Top: 1 + r.IntN(12)}
		return p, fmt.Sprintf("select * from t order by %s desc nulls last, %s nulls last, i limit %d", keys[0], rest[0], p.Top)
	}
	of := randomFormula(r, 'N', 1)
	p := transform.Params{By: keys, Summarise: define("rows", "count()")}
	aggregates := "count(*)"
	for _, f := range []formula{
		{"count(N)", "count(N)"}, {"sum(N)", "sum(N)"}, {"mean(N)", "avg(N)"}, {"max(N) - min(N)", "max(N) - min(N)"},
		{"sd(N) ^ 2", "(sum(N * N) - sum(N) * avg(N)) / (count(N) - 1)"},
	} {
		p.Summarise = append(p.Summarise, define(f.ours, strings.ReplaceAll(f.ours, "N", of.ours))...)
		aggregates += ", " + strings.ReplaceAll(f.sql, "N", of.sql)
	}
	if r.IntN(4) == 0 {
		p.By = nil
		return p, "select " + aggregates + " from t"
	}
	return p, "select " + list + ", " + aggregates + " from t group by " + list
}

// spellCell spells numbers alike, to seven digits, whichever engine gave them.
func spellCell(text string) string {
	x, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || strings.HasPrefix(text, "00"):
		return text
	case math.IsNaN(x):
		return ""
	}
	return strconv.FormatFloat(x+0, 'g', 7, 64) // adding 0 takes the sign off −0
}

func spellRows(t *data.Table) (rows []string) {
	for row := range t.Len() {
		var cells []string
		for _, c := range t.Columns {
			if c.IsText {
				cells = append(cells, spellCell(c.Text(row)))
			} else {
				cells = append(cells, spellCell(fmt.Sprint(c.Numbers[row])))
			}
		}
		rows = append(rows, strings.Join(cells, ","))
	}
	return rows
}

func TestTheStepsAgreeWithSQLite(t *testing.T) {
	if _, err := exec.LookPath("sqlite3"); err != nil {
		t.Skip("needs the program sqlite3")
	}
	const trials, end = 1500, "end of the answer"
	r := rand.New(rand.NewPCG(1, 2))
	var script strings.Builder
	var queries []string
	var ours [][]string
	for range trials {
		left, right := randomCSV(r), randomCSV(r)
		p, query := randomStep(r)
		sql := create("t", left)
		var other data.Value
		if p.On != nil {
			other = read(t, right)
			sql += create("u", right)
		}
		result, err := transform.Apply(read(t, left), other, p)
		if err != nil {
			t.Fatalf("%+v: %v", p, err)
		}
		ours = append(ours, spellRows(result))
		queries = append(queries, sql+query)
		fmt.Fprintf(&script, "%s%s; select '%s';\n", sql, query, end)
	}
	sqlite := exec.Command("sqlite3", "-csv", "-bail")
	sqlite.Stdin = strings.NewReader(script.String())
	output, err := sqlite.CombinedOutput()
	answers := strings.Split(string(output), `"`+end+"\"\n")
	if err != nil || len(answers) != trials+1 {
		t.Fatalf("%v: %s", err, answers[len(answers)-1])
	}
	for i, query := range queries {
		records, err := csv.NewReader(strings.NewReader(answers[i])).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		var want []string
		for _, record := range records {
			for k := range record {
				record[k] = spellCell(record[k])
			}
			want = append(want, strings.Join(record, ","))
		}
		if !strings.Contains(query, "order by") {
			slices.Sort(want)
			slices.Sort(ours[i])
		}
		if !slices.Equal(ours[i], want) {
			t.Fatalf("%s\ngot  %q\nwant %q", query, ours[i], want)
		}
	}
}

// SQLite has no median, so these are worked by hand.
func TestMedian(t *testing.T) {
	rows := read(t, []string{"k,x", "a,9", "a,1", "a,", "a,2", "b,4", "b,1", "c,"})
	result, err := transform.Apply(rows, nil, transform.Params{By: []string{"k"}, Summarise: define("m", "median(x)")})
	if got := strings.Join(spellRows(result), " "); err != nil || got != "a,2 b,2.5 c," {
		t.Error(got, err)
	}
}

func TestDividingRowsAmongOtherJobsNeverChangesAGatheredTable(t *testing.T) {
	cells := []string{"", "NA", "None", "1", "1.0", "1.1", "1.10", "1e-3", "007", "2.b", "true", "False", "inf", "12345678901234567890"}
	r := rand.New(rand.NewPCG(3, 4))
	for range 1500 {
		some := []string{cells[r.IntN(len(cells))], cells[r.IntN(len(cells))], cells[r.IntN(len(cells))]}
		whole := []string{"i,code"}
		jobs := [][]string{{"i,code"}}
		for i := range 1 + r.IntN(6) {
			for r.IntN(3) == 0 {
				jobs = append(jobs, []string{"i,code"})
			}
			line := fmt.Sprint(i, ",", some[r.IntN(3)])
			whole = append(whole, line)
			jobs[len(jobs)-1] = append(jobs[len(jobs)-1], line)
		}
		var results []*data.Table
		for _, lines := range jobs {
			stored, err := data.Decode(data.Encode(read(t, lines)))
			if err != nil {
				t.Fatal(err)
			}
			results = append(results, stored.Table())
		}
		got := table.Stack(table.New(data.Numbers("job", make([]float64, len(jobs))...)), results).Column("code")
		want := read(t, whole).Column("code")
		same := got.IsText == want.IsText && got.Domain == want.Domain && fmt.Sprint(got.Numbers) == fmt.Sprint(want.Numbers)
		for row, line := range whole[1:] {
			same = same && line == fmt.Sprint(row, ",", got.Text(row))
		}
		if !same {
			t.Fatalf("%q\ngot  %+v\nwant %+v", jobs, got, want)
		}
	}
}
