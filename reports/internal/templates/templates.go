// Package templates holds the HTML and the style sheet of a report: cells.html
// for single cells, and pages.html for the pages around them. The folder explore
// has the script that sorts and filters tables, and lets a reader move about in networks.
package templates

import (
	"embed"
	"html/template"
	"net/url"
	"strings"
	"sync"

	"github.com/reweave/reweave/reports/internal/markup"
	"github.com/reweave/reweave/reports/internal/section"
	"github.com/reweave/reweave/views/words"
)

//go:embed *.html
var files embed.FS

var (
	//go:embed style.css
	pageStyle string
	//go:embed explore/style.css
	exploreStyle string
	//go:embed explore/table.js
	tableScript string
	//go:embed explore/network.js
	networkScript string
	//go:embed explore/view.js
	viewScript string
	//go:embed explore/attach.js
	attachScript string
)

// Stylesheet is the CSS that every page holds.
var Stylesheet = pageStyle + exploreStyle

// Script lets a reader explore the tables and networks of a page. Its names stay within a block.
var Script = "'use strict';\n{\n" + tableScript + viewScript + networkScript + attachScript + "}\n"

var parsed = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"stylesheet": func() template.CSS { return template.CSS(Stylesheet) },
		"script":     func() template.JS { return template.JS(Script) },
		"markdown":   markup.Markdown,
		"inline":     markup.Inline,
		"verdict":    section.VerdictName,
		"count":      words.Count,
		"upper":      strings.ToUpper,
		"link":       func(parts ...string) string { return (&url.URL{Path: strings.Join(parts, "")}).String() },
	}).ParseFS(files, "*.html"))
})

// Render fills in the template of that name.
func Render(name string, view any) (template.HTML, error) {
	var out strings.Builder
	err := parsed().ExecuteTemplate(&out, name, view)
	return template.HTML(out.String()), err
}
