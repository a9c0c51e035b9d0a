package diff_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/diff"
	"github.com/reweave/reweave/data/table"
)

func TestRowsAreFoundByTheirKeys(t *testing.T) {
	old := table.New(data.Numbers("beta", 0.1, 0.1, 0.2), data.Numbers("y", 1, 2, 3), data.Numbers("z", 0, 0, 1))
	now := table.New(data.Numbers("beta", 0.3, 0.2, 0.1, 0.1), data.Numbers("y", 9, 3+1e-12, 1, 4), data.Numbers("z", 0, math.Inf(1), 0, 0))
	for within, want := range map[float64]string{
		diff.Rounding: "{Moves:[{Place:beta 0.1, row 2, y Old:2 New:4 Size:0.5}] Rounded:1 Changed:1 Gained:1 Lost:0}",
		0.5:           "{Moves:[] Rounded:2 Changed:1 Gained:1 Lost:0}",
	} {
		if got := fmt.Sprintf("%+v", diff.Tables(old, now, []string{"beta"}, within)); got != want {
			t.Errorf("within %g: got %s", within, got)
		}
	}
}
