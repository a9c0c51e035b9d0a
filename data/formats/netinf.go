package formats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
)

// NetInf and InfoPath files start with a block of "id,name" lines and a blank
// line. Then each line is a cascade, "[name;]id,time,id,time,…", or an arc, "id,id[,…]".

var errNotNetInf = errors.New("not NetInf")

// netInfKind tells what such a file holds, or returns "" if it is not one. A
// CSV file with a blank row passes only if all its later ids come from above it.
func (r *reader) netInfKind() data.Kind {
	var nodes idSet
	kind, inBody := data.Kind(""), false
	err := r.eachRawLine(func(line string) error {
		_, line, isNamed := cutName(line, inBody)
		id, rest, _ := strings.Cut(line, ",")
		second, _, _ := strings.Cut(rest, ",")
		known := nodes.len()
		switch {
		case line == "":
			inBody = known > 0
		case rest == "" || !isDigits(id) || (int(nodes.number(id)) < known) != inBody:
			return errNotNetInf
		case !inBody:
			if rest != id && isNumber(second) { // a link, not a name
				return errNotNetInf
			}
		case !isNumber(second):
			return errNotNetInf
		case isNamed || !isDigits(second) || !nodes.has(second):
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

func cutName(line string, inBody bool) (name, rest string, found bool) {
	if name, rest, found = strings.Cut(line, ";"); found && inBody {
		return name, rest, true
	}
	return "", line, false
}

func (r *reader) netInf() (data.Value, error) {
	r.summary.Format = "NetInf"
	holdsCascades := r.kind == data.KindCascades || r.netInfKind() == data.KindCascades
	a, g, inBody := new(arrivals), new(graph), false
	var words []string
	node := func(id string) (int32, error) {
		if a.nodes.has(id) {
			return a.nodes.number(id), nil
		}
		return 0, fmt.Errorf("node %s is not in the list of nodes", quote(id))
	}
	err := r.eachRawLine(func(line string) error {
		name, line, isNamed := cutName(line, inBody)
		switch splitWords(&words, line, ", \t"); {
		case len(words) == 0:
			inBody = a.nodes.len() > 0
			return nil
		case !inBody:
			id, label, _ := strings.Cut(line, ",")
			a.nodes.label(a.nodes.number(id), strings.TrimSpace(label))
			return nil
		case len(words) < 2 || holdsCascades && len(words)%2 == 1:
			return errors.New("expected pairs of a node and a time, or two nodes")
		case isNamed || len(words) > 2 && !holdsCascades:
			r.summary.Format = "InfoPath"
		}
		if !holdsCascades {
			from, err := node(words[0])
			to, toErr := node(words[1])
			g.add(from, to, 1, true)
			return cmp.Or(err, toErr)
		}
		if !isNamed {
			name = strconv.Itoa(a.cascades.len() + 1)
		}
		return a.addPairs(a.cascades.number(name), words, node)
	})
	switch {
	case err != nil:
		return nil, err
	case holdsCascades:
		return r.assemble(a)
	case r.summary.Format == "InfoPath":
		r.summary.notef("ignored the rates")
	}
	g.nodes = a.nodes.nodes()
	return r.value(g)
}

// addPairs adds the arrivals that words list as node, time, node, time, ….
func (a *arrivals) addPairs(cascade int32, words []string, node func(id string) (int32, error)) error {
	for ; len(words) > 0; words = words[2:] {
		i, err := node(words[0])
		if err != nil {
			return err
		}
		time, err := decimalPoint.parse(words[1])
		if err != nil {
			return fmt.Errorf("the time %w", err)
		}
		a.add(cascade, i, time)
	}
	return nil
}

// cascadeLine matches "[seed ]node time,node time,…".
var cascadeLine = regexp.MustCompile(`^\s*([^\s,]+ +)?[^\s,]+ +[-+\d.eE]+(, ?[^\s,]+ +[-+\d.eE]+)*,?\s*$`)

// isCascadeLines tells whether each line is a cascade. Lines of one length could
// be rows, "Room 1,Room 2", so they count only if cascades were asked for.
func (r *reader) isCascadeLines(start string) bool {
	lines := strings.FieldsFunc(start, func(c rune) bool { return c == '\n' || c == '\r' })
	if len(start) < len(r.text) && len(lines) > 0 { // the last is cut short
		last := &lines[len(lines)-1]
		*last = (*last)[:strings.LastIndexByte(*last, ',')+1]
	}
	lines = slices.DeleteFunc(lines[:min(len(lines), sampleRows)], func(line string) bool { return !strings.Contains(line, ",") })
	if len(lines) == 0 || !cascadeLine.MatchString(lines[0]) || 2*howMany(lines, cascadeLine.MatchString) < len(lines) {
		return false
	}
	return r.kind == data.KindCascades || r.kind == "" && strings.HasSuffix(lines[0], ",") ||
		slices.ContainsFunc(lines, func(line string) bool { return strings.Count(line, ",") != strings.Count(lines[0], ",") })
}

// cascadeLines reads one cascade from each line. A first node with no time is its seed.
func (r *reader) cascadeLines() (data.Value, error) {
	r.summary.Format = "one cascade a line"
	a := new(arrivals)
	var words []string
	err := r.eachRawLine(func(line string) error {
		pairs := splitWords(&words, line, ", \t")
		if len(pairs) == 0 {
			return nil
		}
		cascade := a.cascades.number(strconv.Itoa(a.cascades.len() + 1))
		if first, _, _ := strings.Cut(line, ","); len(strings.Fields(first))%2 == 1 {
			a.add(cascade, a.nodes.number(pairs[0]), math.NaN())
			pairs = pairs[1:]
		}
		if len(pairs)%2 == 1 {
			return errors.New("expected pairs of a node and a time")
		}
		return a.addPairs(cascade, pairs, func(id string) (int32, error) { return a.nodes.number(id), nil })
	})
	if err != nil {
		return nil, err
	}
	return r.assemble(a)
}
