package reports

import (
	"bytes"
	"embed"
	"html/template"
	"net/url"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

//go:embed templates/*.html
var templateFiles embed.FS

// Stylesheet is the CSS that every page holds.
//
//go:embed templates/style.css
var Stylesheet string

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"stylesheet": func() template.CSS { return template.CSS(Stylesheet) },
		"markdown":   markdown,
		"inline":     inlineMarkdown,
		"verdict":    verdictName,
		"count":      count,
		"upper":      strings.ToUpper,
		"link":       func(parts ...string) string { return (&url.URL{Path: strings.Join(parts, "")}).String() },
	}).ParseFS(templateFiles, "templates/*.html"))
})

func execute(name string, view any) ([]byte, error) {
	var out bytes.Buffer
	err := templates().ExecuteTemplate(&out, name, view)
	return out.Bytes(), err
}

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

// A Page is the shell around a notebook's sections.
type Page struct {
	Sections []*Section
	Files    []string      // the paths to offer for download
	Index    bool          // link to the index page, one folder up
	Head     template.HTML // added to the head, as for a script
	Toolbar  template.HTML // added above the title
}

// Page renders a whole page, with the provenance of its sections.
func (r *Renderer) Page(p Page) ([]byte, error) {
	return execute("page", map[string]any{
		"Page": p, "Title": r.plan.Title, "Plan": r.plan, "Command": r.options.Command,
		"Tally": tallyOf(claimsOf(p.Sections)), "Sources": provenance(p.Sections),
	})
}
