package charts

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/reweave/reweave/figure"
)

func TestBins(t *testing.T) {
	for _, c := range []struct {
		axis         figure.Axis
		bins         int
		values, want []float64
	}{
		{figure.Axis{}, 0, []float64{1, 1, 2, 4, math.NaN()}, []float64{2, 1, 0, 1}},
		{figure.Axis{}, 2, []float64{0, 0.4, 0.5, 1}, []float64{2, 2}},
		{figure.Axis{Log: true}, 3, []float64{0, 1, 9, 10, 100, 1000}, []float64{2, 1, 2}},
		{figure.Axis{Max: new(2.0)}, 0, []float64{1, 2, 2, 9}, []float64{1, 2}},
	} {
		s := figure.NewScale(c.axis)
		s.Include(c.values...)
		if err := s.Fit(0, 0); err != nil {
			t.Fatal(err)
		}
		if got := chooseBins(s, c.bins, len(c.values)).count(s, c.values); !slices.Equal(got, c.want) {
			t.Errorf("%v: %v, want %v", c.values, got, c.want)
		}
	}
}

func TestLinesAreSortedAndBreakAtGaps(t *testing.T) {
	points := []point{{x: 4}, {x: 1}, {x: 3, y: math.NaN()}, {x: 2}, {x: 5}}
	if got, want := newChart(figure.Panel{}).segments(points), [][]point{{{x: 1}, {x: 2}}, {{x: 4}, {x: 5}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
}
