package markup

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"

	"github.com/reweave/reweave/views/words"
)

// formula matches a formula at the start of a text.
var formula = regexp.MustCompile(`^` + words.Formula)

// An inlineFormula parses a formula within a paragraph into raw text, in which
// underscores, asterisks and backslashes have no meaning.
type inlineFormula struct{}

func (inlineFormula) Trigger() []byte { return []byte{'$'} }

func (inlineFormula) Parse(parent ast.Node, block gmtext.Reader, _ parser.Context) ast.Node {
	_, here := block.PeekLine()
	lines := parent.Lines()
	rest := block.Source()[here.Start:lines.At(lines.Len()-1).Stop]
	match := formula.FindSubmatch(rest)
	if match == nil {
		return nil
	}
	end := here.Start + len(match[1]) + len(match[2])
	for here.Stop < end {
		block.AdvanceLine()
		_, here = block.PeekLine()
	}
	block.Advance(end - here.Start)
	return ast.NewRawTextSegment(gmtext.NewSegment(end-len(match[1])-len(match[2]), end))
}

// A displayedFormula parses the lines from one $$ to the next as a single paragraph,
// even if some of them begin as a list or a heading would.
type displayedFormula struct{}

var displayMark = []byte("$$")

func (displayedFormula) Trigger() []byte             { return []byte{'$'} }
func (displayedFormula) CanInterruptParagraph() bool { return true }
func (displayedFormula) CanAcceptIndentedLine() bool { return false }

func (displayedFormula) Close(ast.Node, gmtext.Reader, parser.Context) {}

func (displayedFormula) Open(_ ast.Node, reader gmtext.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if !bytes.Equal(bytes.TrimSpace(line), displayMark) {
		return nil, parser.NoChildren
	}
	node := ast.NewTextBlock()
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func (displayedFormula) Continue(node ast.Node, reader gmtext.Reader, _ parser.Context) parser.State {
	line, segment := reader.PeekLine()
	if len(bytes.TrimSpace(line)) == 0 {
		return parser.Close
	}
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	if bytes.Contains(line, displayMark) {
		return parser.Close
	}
	return parser.Continue | parser.NoChildren
}
