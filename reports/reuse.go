package reports

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"strings"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/views"
)

// reuseTable renders a table, unless an earlier run of the same notebook had the same results to show in it.
// A table that also reads a file, of published values or for a picture in its caption, is always rendered.
func (r *Renderer) reuseTable(ctx context.Context, cell *pipelines.Cell, view *views.Table, s *Section) error {
	digest := r.results.Digest(cell.Reads)
	if digest == nil || view.Published != "" || strings.Contains(view.Caption, "![") {
		return r.table(ctx, cell, view, s)
	}
	key := fmt.Appendf(digest, "%q %s %t", r.command(cell), r.notebookHash, r.plan.Quick)
	memo, err := r.results.Memo(key, func() ([]byte, error) {
		var memo bytes.Buffer
		err := cmp.Or(r.table(ctx, cell, view, s), gob.NewEncoder(&memo).Encode(s))
		return memo.Bytes(), err
	})
	// A new section is decoded too, so that it cannot differ from one that is reused.
	return cmp.Or(err, gob.NewDecoder(bytes.NewReader(memo)).Decode(s))
}
