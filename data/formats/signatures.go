package formats

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/graphfile"
	"github.com/reweave/reweave/data/formats/internal/layout"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
)

// A reader makes a value of the text of a reading.
type reader func(*reading.Reading) data.Value

// readRows reads text that is a table.
func readRows(r *reading.Reading) data.Value { return layout.Read(sheet.FromText(r)) }

// A textFormat is a format of text that is not a table. Its name is its value of the option format,
// and evident looks for its signature: something that no other format has.
type textFormat struct {
	name    string
	evident func(*reading.Reading) bool
	read    reader
}

var isPajek = startsLike(`(?i)^((\s*[%#][^\r\n]*[\r\n])*\s*\*(vertices|network|partition|vector|arcs|edges)\b` +
	`|([^\r\n]*[\r\n]+){1,5}\*vertices[ \t]+\d)`) // or after a title

var textFormats = []textFormat{
	{"mtx", startsLike(`(?i)^\s*%+ ?MatrixMarket\s`), graphfile.MatrixMarket},
	{"pajek", isPajek, graphfile.Pajek},
	{"dl", startsLike(`(?i)^\s*dl[\s,]+((n|nr|nc|nm)[\s=,]+\d|format\b)`), graphfile.DL},
	{"gml", startsLike(`^(\s*(#[^\r\n]*[\r\n]|\w+\s+("[^"]*"|[\d.]+\s)))*\s*graph\s*\[`), graphfile.GML},
	{"graphml", startsLike(`(?s)^\s*(<[?!].*?)?<(\w+:)?graphml[\s>]`), graphfile.GraphML},
	{"gexf", startsLike(`(?s)^\s*(<[?!].*?)?<(\w+:)?gexf[\s>]`), graphfile.GEXF},
	{"json", startsLike(`^\s*((\[\s*)?\{\s*"[^"]*"\s*:|\[\s*[\[(]\s*["'\d])`), graphfile.JSON},
	{"netinf", mayBeCascades(layout.IsNetInf), layout.ReadNetInf},
	{"lines", mayBeCascades(layout.IsLines), layout.ReadLines},
}

// foreignFormats cannot be read. They are recognised so that they are not misread as tables.
var foreignFormats = []struct {
	name    string
	evident func(*reading.Reading) bool
}{
	{"a web page or XML", startsLike(`(?i)^\s*(<\?xml|<!doctype|<html)`)},
	{"Graphviz DOT", startsLike(`^(\s*(/\*.*\*/|//.*))*\s*(strict +)?(di)?graph( +\w+| +"[^"]*")?\s*\{`)},
	{"GDF", startsLike(`^nodedef>`)},
	{"LEDA", startsLike(`^(#.*\n)*LEDA\.GRAPH`)},
	{"DIMACS", startsLike(`^(c( .*|\r)?\n)*p [a-z]+ +\d+ +\d+\s`)},
	{"LGL", startsLike(`^((# \d+\r?\n(\d+( [-\d.e]+)?\r?\n)+){2}` +
		`|(# \S+\r?\n([A-Za-z][^\s,;]*( [-\d][-\d.e]*)?\r?\n)+){2})`)},
	{"networkx's multi-line adjacency list", startsLike(`^(#.*\n)*\S+ \d+\r?\n\S+ \{`)},
	{"TGF", startsLike(`^(\d+( \D.*|\r)?\n)+#\r?\n\d+ \d`)},
	{"a Markdown table", startsLike(`^\s*\|.*\n\| ?:?--`)},
	{"a Git LFS pointer", startsLike(`^version https://git-lfs`)},
}

// startsLike returns a test of whether the start of the text matches a regular expression.
func startsLike(expression string) func(*reading.Reading) bool {
	const enough = 1 << 16
	pattern := reading.Pattern(expression)
	return func(r *reading.Reading) bool { return pattern().MatchString(r.Text[:min(len(r.Text), enough)]) }
}

// mayBeCascades looks for a signature only if neither the kind nor an option says that the file is a table of columns.
func mayBeCascades(evident func(*reading.Reading) bool) func(*reading.Reading) bool {
	return func(r *reading.Reading) bool {
		mayBe := r.Kind != data.KindTable && r.Kind != data.KindPartition && r.Kind != data.KindTwoMode
		return mayBe && r.Separator+r.Source+r.Cascade+r.Node+r.Time == "" && evident(r)
	}
}

// readAnyFormat reads text in the format that the option names, or else in the one whose signature it has.
// Text that has no signature is a table.
func readAnyFormat(r *reading.Reading) data.Value {
	for _, f := range textFormats {
		if f.name == r.Format || r.Format == "" && f.evident(r) {
			return f.read(r)
		}
	}
	for _, f := range foreignFormats {
		if r.Format == "" && f.evident(r) {
			r.Failf("this looks like %s, which cannot be read; "+
				"save the data as CSV or GraphML, or say `format: csv` (--format csv) if it is that", f.name)
		}
	}
	if !slices.Contains([]string{"", "csv", "matrix", "adjlist", "baskets", "panel"}, r.Format) {
		r.Failf("unknown format %q", r.Format)
	}
	return readRows(r)
}
