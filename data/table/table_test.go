package table_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
)

var nan = math.NaN()

// spell writes a table as "a,b 1,x 2,y".
func spell(t *data.Table) string {
	return strings.Join(append([]string{strings.Join(t.Names(), ",")}, lines(t)...), " ")
}

func lines(t *data.Table) []string {
	all := make([]string, t.Len())
	for row := range all {
		var cells []string
		for _, c := range t.Columns {
			cells = append(cells, c.Text(row))
		}
		all[row] = strings.Join(cells, ",")
	}
	return all
}

func filter(t *data.Table, c table.Condition) *data.Table { return table.Pick(t, table.Where(t, c)) }

func expect(t *testing.T, got *data.Table, want string) {
	t.Helper()
	if spell(got) != want {
		t.Errorf("got  %s\nwant %s", spell(got), want)
	}
}

func TestALevelMatchesItsNumberButAnIDOnlyItsText(t *testing.T) {
	texts := []string{"007", "7", "x"}
	both := table.New(table.Axis("level", texts, nil), data.Texts("id", texts...), data.Numbers("n", 7, 8, nan))
	seven := []table.Level{table.NewLevel("7")}
	expect(t, filter(both, table.Condition{Name: "level", Values: seven}), "level,id,n 7,7,8")
	expect(t, filter(both, table.Condition{Name: "level", Values: []table.Level{table.NewLevel("7e0")}}), "level,id,n 007,007,7 7,7,8")
	expect(t, filter(both, table.Condition{Name: "id", Values: seven}), "level,id,n 7,7,8")
	expect(t, filter(both, table.Condition{Name: "n", Low: 8, High: math.Inf(1)}), "level,id,n 7,7,8")
}

func TestConcatFillsGapsAndWidensTypes(t *testing.T) {
	all := table.Concat(
		table.New(data.Texts("a")),
		table.New(data.Numbers("a", 1), data.Numbers("b", 2)),
		nil,
		table.New(data.Texts("b", "x"), data.Numbers("c", 3)),
	)
	expect(t, all, "a,b,c 1,2, ,x,3")
	if all.Column("a").IsText || !all.Column("b").IsText {
		t.Errorf("a table without rows decided a type: %+v", all)
	}
}

func TestAColumnKeepsItsNameBesideAnAxisThatDisagrees(t *testing.T) {
	points := table.New(table.Axis("beta", []string{"0.10", "2", "3"}, nil), table.Axis("k", []string{"1", "2", "3"}, nil))
	stacked := table.Stack(table.Plain(points), []*data.Table{
		table.New(data.Numbers("beta", 0.1, 0.1), data.Numbers("k", 1, 5)),
		table.New(data.Numbers("beta", 2), data.Numbers("k", 2)),
		table.New(data.Numbers("k")),
	})
	expect(t, stacked, "beta,k_,k 0.10,1,1 0.10,1,5 2,2,2")
	expect(t, stacked.Gaps, "beta,k_,k 3,3,")
	if stacked.Column("beta").IsText {
		t.Errorf("an axis of numbers became text: %+v", stacked)
	}
}

// typed is a column of numbers as a file spells them.
func typed(name string, texts ...string) data.Column {
	column := data.Numbers(name, make([]float64, len(texts))...)
	for row, text := range texts {
		column.Numbers[row] = table.NewLevel(text).Number
		column.Spell(row, text)
	}
	return column
}

func TestKeysGoByHowTheyWereTyped(t *testing.T) {
	rooms := table.New(typed("room", "1.10", "1.1", "7.0", "7", "NA", "", "0.50"))
	expect(t, table.GroupBy(rooms, "room").Keys(), "room NA 0.50 1.10 1.1 7.0")
	floors := table.New(typed("room", "1.1", "7", ""), data.Numbers("floor", 1, 2, 3))
	expect(t, table.Match(rooms, floors, "room").Inner(), "room,floor 1.1,1 7.0,2 7,2")
	for value, want := range map[string]string{"1.10": "room 1.10", "1.1": "room 1.1", "0.5": "room 0.50", "NA": "room NA"} {
		expect(t, filter(rooms, table.Condition{Name: "room", Values: []table.Level{table.NewLevel(value)}}), want)
	}
}

func TestSortPutsMissingValuesLast(t *testing.T) {
	rows := table.New(data.Numbers("x", 2, nan, 10, 2), data.Texts("s", "b", "c", "", "a"))
	expect(t, table.Sort(rows, table.ParseOrder("-x"), table.ParseOrder("s")), "x,s 10, 2,a 2,b ,c")
	expect(t, table.Sort(rows, table.ParseOrder("x")), "x,s 2,b 2,a 10, ,c")
	expect(t, table.Sort(rows, table.ParseOrder("-s")), "x,s ,c 2,b 2,a 10,")
}

func randomTable(r *rand.Rand, own string) *data.Table {
	rows, values := r.IntN(40), 1+r.IntN(30)
	texts := make([]string, values)
	for i := range texts {
		texts[i] = fmt.Sprint("v", r.IntN(values)) // with repeats, as labels have
	}
	number, index, id := make([]float64, rows), make([]int32, rows), make([]float64, rows)
	for row := range rows {
		number[row] = float64(r.IntN(values))
		index[row] = r.Int32N(int32(values))
		id[row] = float64(row)
	}
	return table.New(data.Numbers("a", number...), table.Axis("b", texts, index), data.Numbers(own, id...))
}

func TestJoinsAndGroupsAgreeWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		left, right := randomTable(r, "l"), randomTable(r, "r")
		leftKeys, rightKeys := lines(table.Select(left, "a", "b")), lines(table.Select(right, "a", "b"))
		var inner, outer []string
		for i, key := range leftKeys {
			for j, other := range rightKeys {
				if key == other {
					inner = append(inner, fmt.Sprint(key, ",", i, ",", j))
					outer = append(outer, inner[len(inner)-1])
				}
			}
			if !slices.Contains(rightKeys, key) {
				outer = append(outer, fmt.Sprint(key, ",", i, ","))
			}
		}
		m := table.Match(left, right, "a", "b")
		if !slices.Equal(lines(m.Inner()), inner) || !slices.Equal(lines(m.Left()), outer) || m.Pairs() != len(inner) {
			t.Fatalf("%s\n%s\ngave %s", spell(left), spell(right), spell(m.Left()))
		}
		groups := table.GroupBy(left, "a", "b")
		keys := lines(groups.Keys())
		for row, group := range groups.Of {
			if keys[group] != leftKeys[row] || slices.Index(keys, leftKeys[row]) != int(group) {
				t.Fatalf("row %d of %s is in the group %s", row, spell(left), keys[group])
			}
		}
		if !slices.IsSorted(groups.Keys().Column("a").Numbers) {
			t.Fatalf("the groups are out of order: %v", keys)
		}
	}
}

func TestExpressions(t *testing.T) {
	rows := table.New(
		data.Numbers("count", 3, nan), data.Texts("party", "Green", ""), data.Numbers("% gone", 10, 20),
		table.Axis("k", []string{"4", "9"}, nil), typed("code", "1.10", "NA"),
	)
	for source, want := range map[string]string{
		`1 - count / 2`:                     "y -0.5 ",
		`sqrt(k) + k % 2 + 2^3`:             "y 10 12",
		`$env["% gone"] / 10`:               "y 1 2",
		`party == "Green" && count > 1`:     "y true ",
		`missing(count) ? "?" : party`:      "y Green ?",
		`k in [1, 4]`:                       "y true false",
		`let half = k / 2; max(half, 3)`:    "y 3 4.5",
		`missing(count) ? "none" : count`:   "y 3 none",
		`count ?? 0`:                        "y 3 0",
		`count > 1 ? 1 : 0`:                 "y 1 ",
		`count > 1 || k > 5`:                "y true true",
		`count > 1 && k > 5`:                "y false ",
		`party == "" || count == nil`:       "y false true",
		`count ^ 0`:                         "y 1 ",
		`4000000000 * 4000000000`:           "y 1.6e+19 1.6e+19",
		`ceil(log10(0.1))`:                  "y -1 -1",
		`code`:                              "y 1.10 NA",
		`code == "1.10" || code == "NA"`:    "y true true",
		`code * 10`:                         "y 11 ",
		`k in 1..5`:                         "y true false",
		`1 < k <= 4`:                        "y true false",
		`k not in [4]`:                      "y false true",
		`"Müller"[1:3] + "Müller"[:2]`:      "y ülMü ülMü",
		`party in split("Red-Green", "-")`:  "y true ",
		`split(party, "r")[-1] + party[:1]`: "y eenG ",
		`party matches "^G" and (party | lower()) contains "ee"`: "y true ",
		`cuont`:                `did you mean "count"`,
		`party > 1`:            `"Green" is text`,
		`now()`:                "no function now",
		`count / max(count)`:   "belongs directly under summarise",
		`count()`:              "belongs directly under summarise",
		`split(party, "r")`:    "is a list",
		`split(party, "r")[5]`: "out of range",
	} {
		var column data.Column
		expression, err := table.Parse(source)
		if err == nil {
			column, err = expression.Derive(rows, "y")
		}
		if err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", source, err, want)
		} else if err == nil {
			expect(t, table.New(column), want)
		}
	}
}

func TestAPieceWithoutValuesLeavesTheTypeToTheOthers(t *testing.T) {
	flags := data.Numbers("x", 1)
	flags.Domain = data.Booleans
	for _, blank := range []data.Column{data.Numbers("x", math.NaN()), data.Texts("x", "")} {
		column := table.Concat(table.New(blank), table.New(flags), table.New(blank)).Column("x")
		if column.IsText || column.Domain != data.Booleans || column.Text(1) != "true" || column.Text(2) != "" {
			t.Errorf("got %+v", column)
		}
	}
}
