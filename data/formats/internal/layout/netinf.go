package layout

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// NetInf and InfoPath files (netinf) start with a block of "id,name" lines and a blank
// line. Then each line is a cascade, "[name;]id,time,id,time,…", or an arc, "id,id[,…]".
//
// Their evidence is that block, and that every later line starts with one of its ids.

var errNotNetInf = errors.New("not NetInf")

// IsNetInf tells whether the text is evidently NetInf's.
func IsNetInf(r *reading.Reading) bool { return netInfKind(r) != "" }

// netInfKind tells what such a file holds, or returns nothing if it is not one.
func netInfKind(r *reading.Reading) (kind data.Kind) {
	var nodes ids.Set
	inBody := false
	err := r.EachLine(func(line string) error {
		name, line := cutName(line, inBody)
		id, rest, _ := strings.Cut(line, ",")
		second, _, _ := strings.Cut(rest, ",")
		switch {
		case line == "":
			inBody = nodes.Len() > 0
		case rest == "" || !cell.IsDigits(id) || nodes.Has(id) != inBody:
			return errNotNetInf
		case !inBody && rest != id && cell.IsNumber(second): // a link, not a name
			return errNotNetInf
		case !inBody:
			nodes.Number(id)
		case !cell.IsNumber(second):
			return errNotNetInf
		case name != "" || !cell.IsDigits(second) || !nodes.Has(second):
			kind = data.KindCascades
		case kind == "":
			kind = data.KindNetwork
		}
		return nil
	})
	if err != nil {
		return ""
	}
	return kind
}

func cutName(line string, inBody bool) (name, rest string) {
	if name, rest, found := strings.Cut(line, ";"); found && inBody {
		return name, rest
	}
	return "", line
}

// netInf is the state of reading such a file.
type netInf struct {
	*reading.Reading
	arrivals      assemble.Arrivals // whose nodes a network has too
	graph         assemble.Graph
	holdsCascades bool
	inBody        bool
}

// ReadNetInf reads the cascades or the network in a NetInf or InfoPath file.
func ReadNetInf(r *reading.Reading) (data.Value, error) {
	r.Summary.Format = "NetInf"
	n := &netInf{Reading: r, holdsCascades: r.Kind == data.KindCascades || netInfKind(r) == data.KindCascades}
	if err := r.EachLine(n.line); err != nil {
		return nil, err
	}
	if n.holdsCascades {
		return n.arrivals.Value(r)
	}
	if r.Summary.Format == "InfoPath" {
		r.Notef("ignored the rates")
	}
	n.graph.Nodes = n.arrivals.Nodes.Nodes()
	return n.graph.Value(r)
}

func (n *netInf) line(line string) error {
	nodes := &n.arrivals.Nodes
	name, line := cutName(line, n.inBody)
	words := strings.FieldsFunc(line, func(c rune) bool { return c == ',' || c == ' ' || c == '\t' })
	switch {
	case len(words) == 0:
		n.inBody = nodes.Len() > 0
		return nil
	case !n.inBody:
		id, label, _ := strings.Cut(line, ",")
		nodes.Label(nodes.Number(id), strings.TrimSpace(label))
		return nil
	case len(words) < 2 || n.holdsCascades && len(words)%2 == 1:
		return errors.New("expected pairs of a node and a time, or two nodes")
	case name != "" || len(words) > 2 && !n.holdsCascades:
		n.Summary.Format = "InfoPath"
	}
	if !n.holdsCascades {
		if err := cmp.Or(n.checkListed(words[0]), n.checkListed(words[1])); err != nil {
			return err
		}
		n.graph.Add(nodes.Number(words[0]), nodes.Number(words[1]), 1, true)
		return nil
	}
	if name == "" {
		name = strconv.Itoa(n.arrivals.Cascades.Len() + 1)
	}
	cascade := n.arrivals.Cascades.Number(name)
	for pair := range slices.Chunk(words, 2) {
		if err := n.checkListed(pair[0]); err != nil {
			return err
		}
		time, err := cell.Point.Parse(pair[1])
		if err != nil {
			return fmt.Errorf("the time %w", err)
		}
		n.arrivals.Add(cascade, nodes.Number(pair[0]), time)
	}
	return nil
}

func (n *netInf) checkListed(id string) error {
	if !n.arrivals.Nodes.Has(id) {
		return fmt.Errorf("node %s is not in the list of nodes", spell.Quote(id))
	}
	return nil
}
