package layout

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// NetInf and InfoPath files (netinf) list the nodes as "id,label", and then have a blank line. After that
// each line is a cascade, "id,time,id,time,…", or an arc, "id,id". InfoPath adds "name;" before a cascade,
// and rates after an arc.

var errNotNetInf = errors.New("not NetInf")

// scanNetInf visits the lines of such a file. It adds the listed nodes to a set, and gives body each later line.
func scanNetInf(r *reading.Reading, nodes *ids.Set, body func(name string, words []string) error) error {
	inBody := false
	return r.EachLine(func(line string) error {
		id, label, _ := strings.Cut(line, ",")
		second, _, _ := strings.Cut(label, ",")
		switch {
		case line == "":
			inBody = nodes.Len() > 0
		case inBody:
			name := line[:strings.IndexByte(line, ';')+1]
			words := strings.FieldsFunc(line[len(name):], func(c rune) bool { return c == ',' || c == ' ' || c == '\t' })
			if len(words) < 2 {
				return errors.New("expected pairs of a node and a time, or two nodes")
			}
			return body(strings.TrimSuffix(name, ";"), words)
		// Unless the option format says otherwise, a line such as 1,2 is a link, and not a node with its label.
		case r.Format == "" && (label == "" || !cell.IsDigits(id) || nodes.Has(id) || label != id && cell.IsNumber(second)):
			return errNotNetInf
		default:
			nodes.Label(nodes.Number(id), strings.TrimSpace(label))
		}
		return nil
	})
}

// netInfKind tells what a file holds if it has NetInf's signature: the list of nodes, and then lines that each start
// with one of them and a number. They are arcs if that number is always a node too.
func netInfKind(r *reading.Reading) (kind data.Kind) {
	var nodes ids.Set
	err := scanNetInf(r, &nodes, func(name string, words []string) error {
		switch {
		case !nodes.Has(words[0]) || !cell.IsNumber(words[1]):
			return errNotNetInf
		case name != "" || !nodes.Has(words[1]):
			kind = data.KindCascades
		}
		kind = cmp.Or(kind, data.KindNetwork)
		return nil
	})
	if err != nil {
		return ""
	}
	return kind
}

// IsNetInf looks for NetInf's signature.
func IsNetInf(r *reading.Reading) bool { return netInfKind(r) != "" }

// ReadNetInf reads the cascades or the network in a NetInf or InfoPath file.
func ReadNetInf(r *reading.Reading) data.Value {
	r.Summary.Format = "NetInf"
	holdsCascades := r.Kind == data.KindCascades || netInfKind(r) == data.KindCascades
	l := newPairList(r, holdsCascades, holdsCascades, 0)
	nodes := l.sets[1]
	checkListed := func(node string) error {
		if !nodes.Has(node) {
			return fmt.Errorf("node %s is not in the list of nodes", spell.Quote(node))
		}
		return nil
	}
	cascades := 0
	r.Err = scanNetInf(r, nodes, func(name string, words []string) error {
		if name != "" || len(words) > 2 && !holdsCascades {
			r.Summary.Format = "InfoPath"
		}
		if !holdsCascades {
			err := cmp.Or(checkListed(words[0]), checkListed(words[1]))
			l.add(pair{ends: [2]string(words), arc: true})
			return err
		}
		if len(words)%2 == 1 {
			return errors.New("expected pairs of a node and a time")
		}
		cascades++
		name = cmp.Or(name, strconv.Itoa(cascades))
		for arrival := range slices.Chunk(words, 2) {
			time, err := timeParser(cell.Point.Parse).read(arrival[1], "")
			if err = cmp.Or(err, checkListed(arrival[0])); err != nil {
				return err
			}
			l.link(name, arrival[0], time)
		}
		return nil
	})
	l.finish()
	if holdsCascades {
		return l.Cascades()
	}
	if r.Summary.Format == "InfoPath" {
		r.Notef("ignored the rates")
	}
	return l.Value()
}
