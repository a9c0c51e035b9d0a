package claims_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/transform"
	"github.com/reweave/reweave/views/verdict"
)

// At k = 1 the mean is 12.5 ± 0.65, so its 90% interval runs from 10.98 to 14.02. Each further k adds exactly 10.
var line = sweep("y", "11|12|13|14", "21|22|23|24", "31|32|33|34")

func TestEachTestHasItsEdgeWhereTheManualSays(t *testing.T) {
	hill := sweep("y", "1|1", "5|5", "2|2")
	for _, c := range []struct {
		cell                  cell
		common, holds, breaks string
	}{
		{line, "where: {k: 1}", "at_least: 10.9", "at_least: 14.5"},
		{line, "where: {k: 1}", "at_most: 14.1", "at_most: 10.5"},
		{line, "where: {k: 1}", "equals: 12, within: 2.1", "equals: 9, within: 1"},
		{line, "where: {k: 2}", "above: {k: 1}, margin: 9.9", "above: {k: 1}, margin: 10"},
		{line, "where: {k: 2}", "below: {k: 3}", "below: {k: [3, 2]}"},
		{line, "where: {k: 2}", "matches: {k: [1, 3]}, within: 10", "matches: {k: 3}, within: 9.9"},
		{line, "where: {k: 2}", "not_below: {k: [1, 2]}", "not_below: {k: 3}, within: 9.9"},
		{line, "where: {k: 2}", "not_above: {k: [2, 3]}", "not_above: {k: 1}, within: 9.9"},
		{line, "over: k", "trend: rising, margin: 19.9", "trend: rising, margin: 20"},
		{line, "over: k", "trend: flat, within: 10", "trend: flat, within: 9.9"},
		{line, "over: k", "peak: 3", "peak: 1, within: 1"},
		{line, "over: k", "take: min, at_least: 10", "take: min, at_least: 20"},
		{line, "over: k", "take: max, at_least: 30", "take: max, at_most: 30"},
		{line, "over: k", "take: argmin, equals: 1", "take: argmax, equals: 1"},
		{hill, "over: k", "trend: rising, within: 1.5", "trend: rising, within: 1.4"},
		{hill, "over: k", "trend: peaked, margin: 2.9", "trend: peaked, margin: 3"},
		{hill, "over: k", "peak: 2", "peak: 3"},
		{sweep("y", "5", "1", "4"), "over: k", "trend: dipped", "trend: peaked"},
		{sweep("y", "5", "4", "1"), "over: k", "trend: falling", "trend: rising"},
	} {
		for test, want := range map[string]string{c.holds: verdict.Reproduced, c.breaks: verdict.Differs} {
			if got := c.cell.show("claim measure: y, " + c.common + ", " + test); !strings.HasPrefix(got, want) {
				t.Errorf("%s, %s: got %s, want %s", c.common, test, got, want)
			}
		}
	}
}

func TestRules(t *testing.T) {
	plain := transform.Params{}
	for _, c := range []struct {
		rule       string
		cell       cell
		view, want string
	}{
		{"noise decides nothing", line, "claim measure: y, where: {k: 1}, at_least: 11", "inconclusive: y came to 12.50 ± 0.65; about 5 repeats"},
		{"in either direction", line, "claim measure: y, where: {k: 1}, at_least: 14.4", "inconclusive"},
		{"the worst case is shown", line, "claim measure: y, each: k, at_most: 25", "differs: the claim holds in 2 of 3 cases and fails in 1; in the worst (k = 3)"},
		{"a peak needs a point near it", line, "claim measure: y, over: k, peak: 2.5", "not-checked"},
		{"and one that is not", line, "claim measure: y, over: k, peak: 2, within: 1", "not-checked"},
		{"missing data leaves a claim unchecked", sweep("y", "1", "?"), "claim measure: y, each: k, equals: 1", "not-checked"},
		{"unless the rest refutes it", sweep("y", "2", "?"), "claim measure: y, each: k, equals: 1", "differs"},
		{"a rival's gap counts too", sweep("y", "2|2|2", "1|NaN|1"), "claim measure: y, where: {k: 1}, above: {k: 2}", "inconclusive"},

		{"one missing row is a gap", sweep("y", "1 NaN 1"), "claim measure: y, equals: 1", "inconclusive: y came to 1; on average over several rows of a result; 1 of 3 rows"},
		{"a gap opens only its own case", sweep("y", "1", ""), "claim measure: y, where: {k: 1}, equals: 1", "reproduced"},
		{"so it does after a gather", sweep("y", "1", "").gathered(plain), "claim measure: y, where: {k: 1}, equals: 1", "reproduced"},
		{"another case may still refute", sweep("y", "2", ""), "claim measure: y, each: k, equals: 1", "differs"},
		{"a blank might have passed the filter", sweep("g,y", "a,1 ,9"), "claim measure: y, where: {g: a}, equals: 1", "inconclusive"},
		{"a point that the filter empties is a gap", sweep("g,y", "a,1", "b,1"), "claim measure: y, where: {g: a}, each: [k, g], equals: 1", "inconclusive"},
		{"a blank key might be any", sweep("g,y", "a,1 b,1 ,1"), "claim measure: y, each: g, equals: 1", "inconclusive: the claim holds in 0 of 2"},
		{"drop_nan leaves out a whole case", sweep("y", "1", ""), "claim measure: y, each: k, equals: 1, drop_nan: true", "reproduced: in the only case (k = 1), y came to 1; 1 of 2 results"},
		{"but never all", sweep("y", "", ""), "claim measure: y, each: k, equals: 1, drop_nan: true", "not-checked"},
		{"each published value is a claim", sweep("g,y", "a,1 b,9"), "table by: g, published: p, within: 0", "a,1,,1,reproduced b,9,,2,differs z,,,3,not-checked "},
		{"and a gap may be any of them", sweep("g,y", "a,1|a,1|"), "table by: g, published: p, within: 0", "a,1,0,1,inconclusive "},
	} {
		if got := c.cell.show(c.view); !strings.Contains(got, c.want) {
			t.Errorf("%s: %s\ngot  %s\nwant %s", c.rule, c.view, got, c.want)
		}
	}
}

// Each claim is tried on random results, and then with one job's rows, or one cell of them, taken away.
func TestBlankingAResultNeverHelpsAClaim(t *testing.T) {
	define := func(name, expression string) stages.Definitions {
		return stages.Definitions{{Name: name, Value: expression}}
	}
	transforms := []*transform.Params{
		nil, nil, {},
		{Derive: define("y", "y > 1 && x > 0 ? 2 : y")},
		{Keep: "x < 2"},
		{Sort: []string{"-x"}, Top: 9},
		{By: []string{"k", "g"}, Summarise: slices.Concat(define("y", "max(y)"), define("x", "count()"))},
	}
	tests := []string{
		"each: k, at_most: 1", "each: [k, g], at_most: 1", "average: k, each: g, at_least: 1", "each: k, where: {g: a}, at_most: 1",
		"each: k, where: {x: {to: 1}}, at_least: 1", "over: k, take: min, at_least: 1", "over: k, trend: flat, within: 0.5",
		"where: {k: 1}, each: g, not_above: {k: 2}", "each: k, where: {g: a}, not_below: {g: b}", "each: k, over: x, take: max, at_most: 1",
	}
	r := rand.New(rand.NewPCG(1, 2))
	verdicts := map[string]int{}
	for range 1500 {
		var jobs [4][2][]string // two repeats at each of two values of k, with two rows each
		for job := range jobs {
			for row, g := range []string{"a", "b"} {
				jobs[job][row] = []string{g, strconv.Itoa(r.IntN(3)), []string{"1", "1", "1", "1", "1", "0", "9"}[r.IntN(7)]}
			}
		}
		p, test := transforms[r.IntN(len(transforms))], tests[r.IntN(len(tests))]
		if p != nil {
			test = strings.Replace(test, "average: k, ", "", 1)
		}
		judge := func() string {
			var texts []string
			for _, rows := range jobs {
				texts = append(texts, strings.Join(rows[0], ",")+" "+strings.Join(rows[1], ","))
			}
			c := sweep("g,x,y", texts[0]+"|"+texts[1], texts[2]+"|"+texts[3])
			if p != nil {
				c = c.gathered(*p)
			}
			judged, _, _ := strings.Cut(c.show("claim measure: y, "+test), ":")
			return judged
		}
		before := judge()
		if job := r.IntN(4); r.IntN(3) == 0 {
			jobs[job] = [2][]string{}
		} else {
			jobs[job][r.IntN(2)][r.IntN(3)] = "" // the commas keep the row
		}
		verdicts[before]++
		if before != verdict.Reproduced && judge() == verdict.Reproduced {
			t.Fatalf("%s, after %+v, was %s and is reproduced with %q", test, p, before, jobs)
		}
	}
	for _, name := range []string{verdict.Reproduced, verdict.Differs, verdict.Inconclusive} {
		if verdicts[name] < 100 {
			t.Errorf("the trials are one-sided: %v", verdicts)
		}
	}
}
