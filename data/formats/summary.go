package formats

import (
	"fmt"
	"strings"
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
	// For arrivals, the first is that of the nodes.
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
