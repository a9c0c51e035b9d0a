package reports

import (
	"bytes"
	"embed"
	"html/template"
	"net/url"
	"strings"
	"sync"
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
