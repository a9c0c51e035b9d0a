package reports

import (
	"html/template"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// prose has no parser for raw HTML, which therefore stays text.
var prose = sync.OnceValue(func() goldmark.Markdown {
	blocks := without(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewHTMLBlockParser() })
	inlines := without(parser.DefaultInlineParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewRawHTMLParser() })
	return goldmark.New(goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)), goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))))
})

func markdown(text string) (template.HTML, error) {
	if text == "" {
		return "", nil
	}
	var out strings.Builder
	err := prose().Convert([]byte(text), &out)
	return template.HTML(out.String()), err
}

// inlineMarkdown lets a lone paragraph run on from what comes before.
func inlineMarkdown(text string) (template.HTML, error) {
	html, err := markdown(text)
	if inner, ok := strings.CutPrefix(string(html), "<p>"); ok && strings.Index(inner, "</p>") == len(inner)-len("</p>\n") {
		return template.HTML(strings.TrimSuffix(inner, "</p>\n")), err
	}
	return html, err
}

// escapeHTML is for Markdown that another program will render, such as Jupyter.
// It escapes each < that could begin a tag, except in code and in <links>.
func escapeHTML(text string) string {
	var out strings.Builder
	done := 0
	_ = ast.Walk(prose().Parser().Parse(gmtext.NewReader([]byte(text))), func(n ast.Node, _ bool) (ast.WalkStatus, error) {
		if n.Kind() == ast.KindCodeSpan {
			return ast.WalkSkipChildren, nil
		}
		if words, ok := n.(*ast.Text); ok {
			for i := max(words.Segment.Start, done); i < words.Segment.Stop; i++ {
				if text[i] == '<' && (i-len(strings.TrimRight(text[:i], `\`)))%2 == 0 && opensTag.MatchString(text[i:]) {
					out.WriteString(text[done:i] + "&lt;")
					done = i + 1
				}
			}
		}
		return ast.WalkContinue, nil
	})
	return out.String() + text[done:]
}

// opensTag leaves alone a formula such as $a<b$, which Jupyter typesets.
var opensTag = regexp.MustCompile(`^<([!?/]|[a-zA-Z][a-zA-Z0-9-]*([\s/>]|$))`)
