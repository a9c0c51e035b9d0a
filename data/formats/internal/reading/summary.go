package reading

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/spell"
)

// Summary says how a file was read.
type Summary struct {
	Name, Format string
	// Contents describes the result, as in "an undirected network of 3 nodes and 2 links".
	Contents string
	// Records counts the links, arrivals or rows as the file stores them.
	Records int
	// Merged counts the records that repeat an earlier one, and SelfLoops those that link a node to itself.
	Merged, SelfLoops int
	// TwoWay holds one end of each undirected link that a directed network keeps as two arcs.
	TwoWay []int32
	// Ends are the headings of the columns of sources and of targets, if the file has any.
	Ends [2]string
	// Notes say what was chosen, merged or dropped.
	Notes []string
	// Doubts say what was read as written, but may not be what was meant.
	Doubts []string
}

// Lines gives one line that says how the file was read, and then one for each doubt.
func (s Summary) Lines() []string {
	read := fmt.Sprintf("read %s (%s) as %s", s.Name, s.Format, s.Contents)
	lines := []string{strings.Join(append([]string{read}, s.Notes...), "; ")}
	for _, doubt := range s.Doubts {
		lines = append(lines, "check: "+doubt)
	}
	return lines
}

// String joins the Lines.
func (s Summary) String() string { return strings.Join(s.Lines(), "\n") }

// Notef adds a note, unless the summary has it already.
func (r *Reading) Notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.Summary.Notes, note) {
		r.Summary.Notes = append(r.Summary.Notes, note)
	}
}

// Tally notes a count of things, in place of the %s in format, unless there are none.
func (r *Reading) Tally(format string, n int, thing string) {
	if n > 0 {
		r.Notef(format, spell.Count(n, thing))
	}
}

// Doubtf adds a doubt.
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
