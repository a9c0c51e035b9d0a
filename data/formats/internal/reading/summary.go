package reading

import (
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/spell"
)

// Summary has the fields of formats.Summary, which documents them and converts from this type.
type Summary struct {
	Name, Format, Contents     string
	Records, Merged, SelfLoops int
	TwoWay                     []int32
	Ends                       [2]string
	Notes, Doubts              []string
}

// Notef adds a note, unless the summary has it already.
func (r *Reading) Notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.Summary.Notes, note) {
		r.Summary.Notes = append(r.Summary.Notes, note)
	}
}

// NoteCount notes a count of things, in place of the %s in format, unless there are none.
func (r *Reading) NoteCount(format string, n int, thing string) {
	if n > 0 {
		r.Notef(format, spell.Count(n, thing))
	}
}

// Doubtf adds a doubt: something that was read as written, but may be a slip. Users see it after "check:".
func (r *Reading) Doubtf(format string, args ...any) {
	r.Summary.Doubts = append(r.Summary.Doubts, fmt.Sprintf(format, args...))
}

// Contents describes a value in a few words.
func Contents(v data.Value) string {
	nodes := func(n data.Nodes) string { return spell.Count(n.Len(), "node") }
	links := func(l data.Links) string {
		if l.Weights != nil {
			return spell.Count(l.Len(), "weighted link")
		}
		return spell.Count(l.Len(), "link")
	}
	switch v := v.(type) {
	case *data.Network:
		direction := "an undirected"
		if v.Directed {
			direction = "a directed"
		}
		return fmt.Sprintf("%s network of %s and %s", direction, nodes(v.Nodes), links(v.Links))
	case *data.TwoMode:
		return fmt.Sprintf("a two-mode network of %d + %d nodes and %s", v.First.Len(), v.Second.Len(), links(v.Links))
	case *data.Cascades:
		arrivals := spell.Count(len(v.Node), "arrival")
		return fmt.Sprintf("%s with %s at %s", spell.Count(v.Len(), "cascade"), arrivals, nodes(v.Nodes))
	case *data.Scores:
		return fmt.Sprintf("scores for %s among %s", spell.Count(v.Pairs.Len(), "pair"), nodes(v.Nodes))
	case *data.Partition:
		return fmt.Sprintf("a partition of %s into %s", nodes(v.Nodes), spell.Count(v.Len(), "group"))
	}
	t := v.Table()
	return fmt.Sprintf("a table of %s and %s", spell.Count(t.Len(), "row"), spell.Count(len(t.Columns), "column"))
}
