package transform

import (
	"fmt"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
)

// maxJoinedRows is above the size of any table that fits a usual machine's memory.
const maxJoinedRows = 200_000_000

// join adds the columns of other to the rows that agree with it in the columns on. No row is lost:
// one without a partner gets missing values, and one with several is repeated for each.
func join(env *stages.Env, rows, other *data.Table, on []string) (*data.Table, error) {
	if len(on) == 0 && other.Len() > 1 {
		return nil, fmt.Errorf("other has %d rows, so name the columns to join by; the two tables share [%s]",
			other.Len(), strings.Join(table.Shared(rows, other), ", "))
	}
	if err := table.Require(rows, on...); err != nil {
		return nil, fmt.Errorf("in table, %w", err)
	}
	if err := table.Require(other, on...); err != nil {
		return nil, fmt.Errorf("in other, %w", err)
	}
	matching := table.Match(rows, other, on...)
	if matching.Pairs() > maxJoinedRows {
		return nil, fmt.Errorf("the join would have %d rows, past the limit of %d; join by more columns",
			matching.Pairs(), maxJoinedRows)
	}
	joined := matching.Left()
	if lone := matching.Unmatched(); lone > 0 {
		env.Notef("%d of %d rows have no partner in other, and get missing values", lone, rows.Len())
	}
	if joined.Len() > rows.Len() {
		env.Notef("some rows have several partners in other, so %d rows became %d", rows.Len(), joined.Len())
	}
	for _, name := range table.Shared(rows, table.Without(other, on...)) {
		env.Notef("both tables have a column %s, so that of other is named %[1]s_", name)
	}
	return joined, nil
}
