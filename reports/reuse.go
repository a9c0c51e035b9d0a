package reports

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/views"
)

// A digester is [Results] that can tell whether the results of some steps are those of an earlier run.
type digester interface {
	// Digest is nil if any of their jobs has no result.
	Digest(steps []*pipelines.Step) []byte
}

// reuseTable renders a table, unless an earlier run of the same notebook had the same results to show in it.
// A table that also reads a file, of published values or for a picture in its caption, is always rendered.
func (r *Renderer) reuseTable(ctx context.Context, cell *pipelines.Cell, view *views.Table, s *Section) error {
	var digest []byte
	if results, ok := r.results.(digester); ok {
		digest = results.Digest(cell.Reads)
	}
	if digest == nil || view.Published != "" || strings.Contains(view.Caption, "![") {
		return r.table(ctx, cell, view, s)
	}
	key := fmt.Appendf(digest, "%q %q %q %v %v %v", cell.ID, r.options.Command, r.plan.Text, r.plan.Params, r.plan.Seed, r.plan.Quick)
	// The memo is the section as JSON, which leaves out its files, and then those.
	memo, err := r.results.Memo(key, func() ([]byte, error) {
		if err := r.table(ctx, cell, view, s); err != nil {
			return nil, err
		}
		var memo bytes.Buffer
		err := cmp.Or(json.NewEncoder(&memo).Encode(s), gob.NewEncoder(&memo).Encode(s.Files))
		return memo.Bytes(), err
	})
	if err != nil || s.HTML != "" { // or else it was not rendered just now
		return err
	}
	section, files, _ := bytes.Cut(memo, []byte("\n"))
	return cmp.Or(json.Unmarshal(section, s), gob.NewDecoder(bytes.NewReader(files)).Decode(&s.Files))
}
