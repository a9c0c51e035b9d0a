package transform_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/transform"
)

var (
	people = &data.Table{Columns: []data.Column{
		data.Texts("node", "ann", "bo", "cy", "7"), data.Numbers("age", 34, 51, 29, 60),
	}}
	votes = &data.Table{Columns: []data.Column{data.Texts("node", "bo", "ann", "di"), data.Numbers("age", 5, 3, 9)}}
)

func run(env *stages.Env, p transform.Params, inputs ...data.Value) string {
	result, err := transform.Stage.Run(env, p, inputs...)
	if err != nil {
		return err.Error()
	}
	var text strings.Builder
	if err := formats.Write(&text, "csv", result); err != nil {
		return err.Error()
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

func TestTheStepsApplyInTheirOrder(t *testing.T) {
	env := &stages.Env{Point: []stages.Fact{{Name: "year", Value: "2000"}}}
	got := run(env, transform.Params{
		On:     []string{"node"},
		Derive: stages.Definitions{{Name: "born", Value: "year - age"}, {Name: "late", Value: "born > 1950"}},
		Keep:   "!missing(age_)",
		Sort:   []string{"-age_"},
		Top:    1,
	}, people, votes)
	if want := "node,age,age_,born,late bo,51,5,1949,false"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if notes := strings.Join(env.Notes, "\n"); !strings.Contains(notes, "2 of 4 rows have no partner") {
		t.Errorf("the notes hide the rows without a partner: %s", notes)
	}
}

func TestANumberJoinsTheIDThatSpellsIt(t *testing.T) {
	other := &data.Table{Columns: []data.Column{data.Numbers("node", 7), data.Texts("party", "Gold")}}
	got := run(new(stages.Env), transform.Params{On: []string{"node"}, Keep: `party != ""`}, people, other)
	if want := "node,age,party 7,60,Gold"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMistakesNameTheirParameter(t *testing.T) {
	for want, p := range map[string]transform.Params{
		`sort: there is no column "aeg"; did you mean "age"?`: {Sort: []string{"-aeg"}, On: []string{"node"}},
		"keep: 34 is neither true nor false":                  {Keep: "age", On: []string{"node"}},
		"on: other has 3 rows, so name the columns":           {},
	} {
		if got := run(new(stages.Env), p, people, votes); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestMissingValuesStayMissing(t *testing.T) {
	rows := &data.Table{Columns: []data.Column{data.Numbers("x", 1, math.NaN(), 5)}}
	got := run(new(stages.Env), transform.Params{Derive: stages.Definitions{
		{Name: "low", Value: "min(3, x)"},
		{Name: "high", Value: "max(3, 2, x)"},
		{Name: "word", Value: `x > 2 ? "large" : nil`},
		{Name: "test", Value: "missing(x) ? nil : x > 2"},
	}}, rows)
	if want := "x,low,high,word,test 1,1,3,,false ,,,, 5,3,5,large,true"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAColumnOfMissingValuesPassesNoTestButMissing(t *testing.T) {
	rows := &data.Table{Columns: []data.Column{data.Numbers("n", 1), data.Numbers("x", math.NaN()), data.Texts("s", "")}}
	for test, want := range map[string]string{
		`x != "a"`: "n,x,s", "!x": "n,x,s", "!(s > 1)": "n,x,s", "missing(x) && missing(s)": "n,x,s 1,,",
	} {
		if got := run(new(stages.Env), transform.Params{Keep: test}, rows); got != want {
			t.Errorf("%s: got %s", test, got)
		}
	}
}

func define(name, expression string) stages.Definitions {
	return stages.Definitions{{Name: name, Value: expression}}
}

func TestWhatIsDroppedForBeingMissingLeavesAGap(t *testing.T) {
	rows := &data.Table{
		Columns: []data.Column{data.Numbers("k", 1, 1, 2), data.Numbers("x", 5, math.NaN(), 7)},
		Gaps:    &data.Table{Columns: []data.Column{data.Numbers("k", 3)}},
	}
	for _, c := range []struct {
		transform.Params
		want string // the gaps' values of k
	}{
		{transform.Params{}, "3"},
		{transform.Params{Keep: "x > 6"}, "3 1"},
		{transform.Params{Keep: "k == 2 && x > 6"}, ""},
		{transform.Params{Keep: "!missing(x)"}, ""},
		{transform.Params{Derive: define("k", "2 * k")}, "6"},
		{transform.Params{Sort: []string{"x"}, Top: 1}, "3 1"},
		{transform.Params{By: []string{"k"}, Summarise: define("m", "mean(x)")}, "3 1"},
		{transform.Params{By: []string{"k"}, Summarise: define("n", "count()")}, "3"},
	} {
		result, err := transform.Apply(rows, nil, c.Params)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Trim(fmt.Sprint(result.Gaps.Column("k").Numbers), "[]"); got != c.want {
			t.Errorf("%+v: gaps at %q, want %q", c.Params, got, c.want)
		}
	}
}

func TestASummaryMayUseKeysAxesAndEarlierSummaries(t *testing.T) {
	env := &stages.Env{Point: []stages.Fact{{Name: "year", Value: "2000"}}}
	p := transform.Params{Summarise: stages.Definitions{{Name: "age", Value: "max(age)"}, {Name: "born", Value: "year - age"}}}
	if got := run(env, p, people); got != "age,born 60,1940" {
		t.Error(got)
	}
	for expression, want := range map[string]string{
		"age - mean(age)":      "age has a value in each row",
		"mean(age - min(age))": "min takes a whole column",
		"mean(node)":           `"ann" is text`,
	} {
		if got := run(env, transform.Params{Summarise: define("y", expression)}, people); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", expression, got, want)
		}
	}
}

func TestAJoinOfTooManyCellsIsRefused(t *testing.T) {
	same := &data.Table{Columns: []data.Column{data.Numbers("id", make([]float64, 10_000)...)}}
	same.Add(same.Columns[0])
	if got := run(new(stages.Env), transform.Params{On: []string{"id"}}, same, same); !strings.Contains(got, "100000000 rows of 3 columns") {
		t.Error(got)
	}
}
