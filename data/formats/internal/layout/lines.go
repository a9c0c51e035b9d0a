package layout

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// In lines, each line is one cascade: pairs of a node and a time, perhaps after a seed that has no time.
//
//	ann,100 bo,160 cy,220

// A notation says what stands between the pairs of a line, and what stands between the node and the time within each.
type notation struct{ between, within string }

// flat stands between the pairs if nothing marks where one starts, as in "ann 100 bo 160". No line holds it.
const flat = "\n"

var (
	// apart has all the nodes first, and then all the times, as in ann,bo:100,160.
	apart = notation{":", ","}
	// paths gives the path by which each node was reached, as in ann/bo:60.
	// Such a line starts with the cascade's name and some other words, which are ignored.
	paths     = notation{" ", ":"}
	notations = []notation{{",", " "}, {" ", ","}, {";", ","}, paths, {",", ":"}, apart, {flat, " "}, {flat, ","}}
)

// cascadeLine is one line, taken apart.
type cascadeLine struct {
	lead  []string // the words before the first pair
	nodes []string
	times []float64
}

// appendWords splits text at a separator. A space stands for any run of spaces and tabs.
func appendWords(words []string, text, separator string) []string {
	if separator == " " {
		return slices.AppendSeq(words, strings.FieldsSeq(text))
	}
	return appendItems(words, text, separator)
}

// parse takes a line apart, and reports whether it has this notation.
func (n notation) parse(line string) (c cascadeLine, ok bool) {
	var words, times []string
	for i, item := range appendWords(nil, line, n.between) {
		words = appendWords(words[:0], item, n.within)
		switch {
		case n == apart && i == 0:
			c.nodes = slices.Clone(words)
			continue
		case n == apart:
			times = append(times, words...)
			continue
		case c.nodes == nil && len(words)%2 == 1:
			c.lead = append(c.lead, words[0])
			words = words[1:]
		}
		if len(words)%2 == 1 || len(words) > 2 && n.between != flat {
			return cascadeLine{}, false
		}
		for pair := range slices.Chunk(words, 2) {
			c.nodes = append(c.nodes, pair[0])
			times = append(times, pair[1])
		}
	}
	for _, text := range times {
		if time, ok := cell.Point.Plain(text); ok {
			c.times = append(c.times, time)
		}
	}
	if len(c.times) != len(c.nodes) || len(c.lead) > 1 && n != paths {
		return cascadeLine{}, false
	}
	return c, true
}

// findNotation returns the first notation in which most of the first lines have pairs, and some have several.
// It also returns how many nodes each of those lines has, or nil if no notation fits.
func findNotation(text string) (_ notation, sizes []int) {
	isComment := func(line string) bool { return strings.HasPrefix(line, "# ") }
	lines := slices.DeleteFunc(reading.FirstLines(text, 100), isComment)
	for _, n := range notations {
		sizes = make([]int, len(lines))
		// A flat notation fits any list of numbers, so its times must rise, and all or no lines have a seed.
		isFlat, plausible, several := n.between == flat, true, false
		fit, seeded := 0, 0
		for i := 0; i < len(lines) && plausible; i++ {
			if c, _ := n.parse(lines[i]); c.nodes != nil {
				sizes[i] = len(c.lead) + len(c.nodes)
				fit++
				seeded += len(c.lead)
				several = several || len(c.nodes) > 1
				plausible = !isFlat || slices.IsSorted(c.times)
			} else {
				plausible = 2*(i+1-fit) <= len(lines)
			}
		}
		if plausible && several && (!isFlat || seeded%fit == 0) {
			return n, sizes
		}
	}
	return notation{}, nil
}

// IsLines looks for this format's signature: pairs such as "ann,100 bo,160", under no header. Since "Room 1,Room 2"
// could be a link, cascades must have been asked for, or some line must have three nodes. Where no mark shows the
// pairs, the lines must differ in length, and the first must be too long for one arrival.
func IsLines(r *reading.Reading) bool {
	n, sizes := findNotation(r.Text)
	switch {
	case sizes == nil || n.within == ":": // a colon is no sign of pairs, since times of day have one too
		return false
	case n.between == flat || n == apart:
		first, _ := n.parse(reading.FirstLines(r.Text, 1)[0])
		return slices.Min(sizes) < slices.Max(sizes) && len(first.nodes) > 1 && r.Kind != data.KindNetwork
	}
	hasHeader := sizes[0] == 0 && strings.Count(reading.FirstLine(r.Text), ",") > 1
	return !hasHeader && (r.Kind == data.KindCascades || slices.Max(sizes) > 2)
}

// ReadLines reads one cascade from each line.
func ReadLines(r *reading.Reading) data.Value {
	r.Summary.Format = "one cascade a line"
	n, sizes := findNotation(r.Text)
	if sizes == nil {
		r.Failf(`its lines are not pairs of a node and a time, such as "ann,100 bo,160"`)
		return nil
	}
	l := newPairList(r, true, true, 0)
	cascades, skipped := 0, 0
	r.Err = r.EachLine(func(line string) error {
		c, ok := n.parse(line)
		isTitle := cascades == 0 && !r.Strict && strings.ContainsFunc(line, unicode.IsLetter)
		switch {
		case strings.Trim(line, " \t,;") == "":
			return nil
		case c.nodes == nil && (line[0] == '#' || isTitle):
			skipped++
			return nil
		case !ok || c.nodes == nil && strings.Contains(line, " "):
			return errors.New("expected pairs of a node and a time, as on the other lines")
		case cascades == 0 && cell.All(c.nodes, cell.IsUnixTime) && slices.IsSorted(c.nodes) && !slices.IsSorted(c.times):
			return errors.New(`each time seems to come before its node; put the node first, as in "ann,100 bo,160"`)
		}
		cascades++
		name := strconv.Itoa(cascades)
		// A word before the pairs is the seed, unless it is unlike the nodes. It then names the cascade.
		switch {
		case c.lead == nil:
		case n == paths, c.nodes != nil && cell.IsDigits(c.nodes[0]) && !cell.IsDigits(c.lead[0]):
			name = c.lead[0]
		default:
			l.link(name, c.lead[0], math.NaN())
		}
		for i, node := range c.nodes {
			if n == paths {
				node = node[strings.LastIndexByte(node, '/')+1:]
			}
			l.link(name, node, c.times[i])
		}
		return nil
	})
	r.NoteCount("skipped %s of titles and comments", skipped, "line")
	l.finish()
	return l.Cascades()
}
