package formats

import (
	"fmt"
	"strings"

	"github.com/reweave/reweave/data"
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
	// Notes say what was chosen, merged or dropped.
	Notes []string
}

// String puts the summary on one line.
func (s Summary) String() string {
	line := fmt.Sprintf("read %s (%s) as %s", s.Name, s.Format, s.Contents)
	return strings.Join(append([]string{line}, s.Notes...), "; ")
}

func (s *Summary) notef(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

// tally notes a count of things, in place of the %s in format, unless there are none.
func (s *Summary) tally(format string, n int, thing string) {
	if n > 0 {
		s.notef(format, count(n, thing))
	}
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

func contents(v data.Value) string {
	links := func(l data.Links) string {
		if l.Weights != nil {
			return count(l.Len(), "weighted link")
		}
		return count(l.Len(), "link")
	}
	switch v := v.(type) {
	case *data.Network:
		direction := "an undirected"
		if v.Directed {
			direction = "a directed"
		}
		return fmt.Sprintf("%s network of %s and %s", direction, count(v.Nodes.Len(), "node"), links(v.Links))
	case *data.TwoMode:
		return fmt.Sprintf("a two-mode network of %d + %d nodes and %s", v.First.Len(), v.Second.Len(), links(v.Links))
	case *data.Cascades:
		return fmt.Sprintf("%s with %s at %s", count(v.Len(), "cascade"), count(len(v.Node), "arrival"), count(v.Nodes.Len(), "node"))
	case *data.Scores:
		return fmt.Sprintf("scores for %s among %s", count(v.Pairs.Len(), "pair"), count(v.Nodes.Len(), "node"))
	case *data.Partition:
		return fmt.Sprintf("a partition of %s into %s", count(v.Nodes.Len(), "node"), count(v.Len(), "group"))
	}
	return fmt.Sprintf("a table of %s and %s", count(v.Table().Len(), "row"), count(len(v.Table().Columns), "column"))
}
