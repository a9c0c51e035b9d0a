package figure

import (
	"slices"
	"testing"
)

func TestSeriesKeepTheirPenAndAreListedOnceIfShown(t *testing.T) {
	l := &Legend{names: []string{"unused", "b"}}
	pens := []Pen{l.Pen("a", nil), l.Pen("b", nil), l.Pen("b", nil)}
	if !slices.Equal(pens, []Pen{2, 1, 1}) || len(l.entries) != 2 {
		t.Errorf("pens %v, %d entries", pens, len(l.entries))
	}
}
