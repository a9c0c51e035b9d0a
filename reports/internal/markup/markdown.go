// Package markup turns a notebook's Markdown into HTML, and escapes users' text
// so that it stays text in Markdown and in LaTeX. Start at [Markdown].
package markup

import (
	"html/template"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/reweave/reweave/internal/list"
)

// dialect is CommonMark with tables. It has no parser for raw HTML, which therefore stays text.
var dialect = sync.OnceValue(func() goldmark.Markdown {
	isHTML := func(p util.PrioritizedValue) bool {
		return p.Value == parser.NewHTMLBlockParser() || p.Value == parser.NewRawHTMLParser()
	}
	prose := parser.NewParser(
		parser.WithBlockParsers(slices.DeleteFunc(parser.DefaultBlockParsers(), isHTML)...),
		parser.WithInlineParsers(slices.DeleteFunc(parser.DefaultInlineParsers(), isHTML)...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)
	tables := extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))
	return goldmark.New(goldmark.WithParser(prose), goldmark.WithExtensions(tables))
})

// Markdown renders prose. HTML in it stays text, and $formulas$ stay as they were typed.
func Markdown(text string) (template.HTML, error) {
	text, formulas := hideFormulas(text)
	var out strings.Builder
	err := dialect().Convert([]byte(text), &out)
	return template.HTML(formulas.Replace(out.String())), err
}

func parse(text string) ast.Node { return dialect().Parser().Parse(gmtext.NewReader([]byte(text))) }

// find lists the nodes of one type below a node, in reading order.
func find[T ast.Node](parent ast.Node) (found []T) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		if node, ok := child.(T); ok {
			found = append(found, node)
		}
		found = append(found, find[T](child)...)
	}
	return found
}

// Headings lists the words of the first- and second-level headings.
func Headings(text string) (headings []string) {
	for _, heading := range find[*ast.Heading](parse(text)) {
		pieces := list.Map(find[*ast.Text](heading), func(t *ast.Text) string { return text[t.Segment.Start:t.Segment.Stop] })
		if heading.Level <= 2 {
			headings = append(headings, strings.Join(pieces, ""))
		}
	}
	return headings
}

// opensTag matches the start of a tag, but no formula such as $a<b$, which Jupyter typesets.
// It also matches an escaped character, which begins none.
var opensTag = regexp.MustCompile(`\\.|<(?:[!?/]|[a-zA-Z][a-zA-Z0-9-]*(?:[\s/>]|$))`)

// EscapeTags is for Markdown that another program will render, such as Jupyter.
// It escapes each < that could begin a tag, except in code and in <links>.
func EscapeTags(text string) string {
	pieces := find[*ast.Text](parse(text))
	for _, match := range slices.Backward(opensTag.FindAllStringIndex(text, -1)) {
		at := match[0]
		isProse := func(t *ast.Text) bool {
			return t.Segment.Start <= at && at < t.Segment.Stop && t.Parent().Kind() != ast.KindCodeSpan
		}
		if text[at] == '<' && slices.ContainsFunc(pieces, isProse) {
			text = text[:at] + "&lt;" + text[at+1:]
		}
	}
	return text
}

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`,
	"<", `\<`, ">", `\>`, "|", `\|`, "&", `\&`, "~", `\~`, "$", `\$`,
)

// EscapeMarkdown spells text so that Markdown shows it as it is, on one line.
func EscapeMarkdown(text string) string {
	if isPlain(text) {
		return text
	}
	return markdownEscaper.Replace(oneLine(text))
}

// isPlain says whether text is a simple word or number, as nearly all of a large table is. Those need no escaping.
func isPlain(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && r != '.'
	})
}

// oneLine replaces control characters by spaces.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
