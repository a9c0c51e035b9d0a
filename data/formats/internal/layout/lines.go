package layout

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// In lines, each line is one cascade: pairs of a node and a time, perhaps after a seed that has no time.
//
//	ann,100 bo,160 cy,220

// spelling is what stands between the pairs of a line, and within each.
type spelling struct {
	between, within string
	timeFirst       bool
	apart           bool // all the nodes come first, and then all the times, as in ann,bo:100,160
}

var spellings = []spelling{
	{between: ",", within: " "},
	{between: " ", within: ","},
	{between: ";", within: ","},
	{between: " ", within: ":"},
	{between: ",", within: ":"},
	{between: ",", within: ":", apart: true},
	{between: " ", within: " "},
	{between: ",", within: ","},
}

// isFlat says that nothing marks where a pair starts.
func (sp spelling) isFlat() bool { return sp.between == sp.within }

// cascadeLine is one line, taken apart.
type cascadeLine struct {
	name, seed string // either may be empty
	nodes      []string
	times      []float64
}

func appendPieces(pieces []string, text, separator string) []string {
	if separator == " " {
		return slices.AppendSeq(pieces, strings.FieldsSeq(text))
	}
	for piece := range strings.SplitSeq(text, separator) {
		piece = strings.TrimSpace(piece)
		if piece != "" {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// parse takes a line apart into c, and reports whether it has this spelling.
func (sp spelling) parse(line string, c *cascadeLine) bool {
	*c = cascadeLine{nodes: c.nodes[:0], times: c.times[:0]}
	if sp.apart {
		return sp.parseApart(line, c)
	}
	items := appendPieces(nil, line, sp.between)
	var lead, words []string // the words before the first pair, and those of the pairs
	if sp.isFlat() {
		lead, words = items[:len(items)%2], items[len(items)%2:]
		items = nil
	}
	for _, item := range items {
		before := len(words)
		words = appendPieces(words, item, sp.within)
		switch n := len(words) - before; {
		case before == 0 && (n == 1 || n == 3):
			lead = append(lead, words[0])
			words = words[1:]
		case n != 2:
			return false
		}
	}
	switch {
	case len(lead) > 0 && sp.within == ":": // as DeepHawkes has it: a name, facts that we do not need, and paths
		c.name = lead[0]
	case len(lead) > 1:
		return false
	case len(lead) == 1 && (sp.timeFirst || len(words) > 0 && cell.IsDigits(words[0]) && !cell.IsDigits(lead[0])):
		c.name = lead[0] // such as a hashtag, which is unlike the nodes
	case len(lead) == 1:
		c.seed = lead[0]
	}
	for pair := range slices.Chunk(words, 2) {
		if sp.timeFirst {
			slices.Reverse(pair)
		}
		time, ok := cell.Point.Plain(pair[1])
		if !ok {
			return false
		}
		node := pair[0]
		if sp.within == ":" { // a path such as ann/bo/cy ends in the node that it reaches
			node = node[strings.LastIndexByte(node, '/')+1:]
		}
		c.nodes = append(c.nodes, node)
		c.times = append(c.times, time)
	}
	return len(c.nodes) > 0 || c.seed != "" && len(strings.Fields(c.seed)) == 1
}

func (sp spelling) parseApart(line string, c *cascadeLine) bool {
	nodes, times, _ := strings.Cut(line, sp.within)
	c.nodes = appendPieces(c.nodes, nodes, sp.between)
	for _, text := range appendPieces(nil, times, sp.between) {
		time, ok := cell.Point.Plain(text)
		if !ok {
			return false
		}
		c.times = append(c.times, time)
	}
	return len(c.nodes) > 0 && len(c.nodes) == len(c.times)
}

// findSpelling returns the first spelling that most of the first lines have, some with several pairs. The sizes
// count the pairs of each line, or are 0 for one that lacks the spelling. They are nil if no spelling fits.
func findSpelling(text string) (_ spelling, sizes []int) {
	lines := slices.DeleteFunc(reading.FirstLines(text, 100), func(line string) bool { return strings.HasPrefix(line, "# ") })
	for _, sp := range spellings {
		var c, first cascadeLine // the first with several pairs, which shows whether each time comes before its node
		sizes = make([]int, len(lines))
		unfit, seeded, rising := 0, 0, true
		for i := 0; i < len(lines) && 2*unfit <= len(lines); i++ {
			if !sp.parse(lines[i], &c) || len(c.nodes) == 0 {
				unfit++
				continue
			}
			sizes[i] = len(c.nodes)
			rising = rising && slices.IsSorted(c.times)
			if c.seed != "" {
				seeded++
			}
			if len(first.nodes) < 2 {
				sp.parse(lines[i], &first)
			}
		}
		// A flat spelling fits any list of numbers, so its times must rise, and all or no lines have a seed.
		if 2*unfit <= len(lines) && len(first.nodes) > 1 && (!sp.isFlat() || rising && seeded%(len(lines)-unfit) == 0) {
			sp.timeFirst = cell.All(first.nodes, cell.IsUnixTime) && slices.IsSorted(first.nodes) && !slices.IsSorted(first.times)
			return sp, sizes
		}
	}
	return spelling{}, nil
}

// IsLines looks for this format's signature: pairs such as "ann,100 bo,160", under no header. Since "Room 1,Room 2"
// could be a link, cascades must have been asked for, or some line must have three pairs. Where no mark shows the
// pairs, the lines must differ in length, and the first must be too long for one arrival.
func IsLines(r *reading.Reading) bool {
	sp, sizes := findSpelling(r.Text)
	switch {
	case sizes == nil || sp.within == ":" && !sp.apart: // which times of day have too
		return false
	case sp.isFlat() || sp.apart:
		return slices.Min(sizes) < slices.Max(sizes) && sizes[0] > 1 && r.Kind != data.KindNetwork
	}
	hasHeader := sizes[0] == 0 && strings.Count(reading.FirstLine(r.Text), ",") > 1
	return !hasHeader && (r.Kind == data.KindCascades || slices.Max(sizes) > 2)
}

// ReadLines reads one cascade from each line.
func ReadLines(r *reading.Reading) (data.Value, error) {
	r.Summary.Format = "one cascade a line"
	sp, sizes := findSpelling(r.Text)
	if sizes == nil {
		return nil, errors.New(`its lines are not pairs of a node and a time, such as "ann,100 bo,160"`)
	}
	a := new(assemble.Arrivals)
	var c cascadeLine
	titles, comments := 0, 0
	err := r.EachLine(func(line string) error {
		ok := sp.parse(line, &c)
		switch {
		case strings.Trim(line, " \t,;") == "":
			return nil
		case line[0] == '#' && (!ok || len(c.nodes) == 0):
			comments++
			return nil
		case (!ok || len(c.nodes) == 0) && a.Cascades.Len() == 0 && !r.Strict && strings.ContainsFunc(line, unicode.IsLetter):
			titles++
			return nil
		case !ok:
			return errors.New("expected pairs of a node and a time, as on the other lines")
		case c.name == "":
			c.name = strconv.Itoa(a.Cascades.Len() + 1)
		}
		cascade := a.Cascades.Number(c.name)
		if c.seed != "" {
			a.Add(cascade, a.Nodes.Number(c.seed), math.NaN())
		}
		for i, node := range c.nodes {
			a.Add(cascade, a.Nodes.Number(node), c.times[i])
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if sp.timeFirst {
		r.Notef("each time comes before its node")
	}
	r.Tally("skipped %s above the data", titles, "title row")
	r.Tally("skipped %s", comments, "comment")
	return a.Value(r)
}
