package reports

import (
	"bytes"
	"embed"
	"html/template"
	"net/url"
	"strings"
	"sync"

	"github.com/reweave/reweave/reports/internal/markup"
	"github.com/reweave/reweave/views/words"
)

// The folder templates has cells.html for single cells, and pages.html for the pages around them. Its
// folder explore has the script that sorts and filters tables, and lets a reader move about in networks.
//
//go:embed templates
var templateFiles embed.FS

// joinFiles joins some files of the folder templates.
func joinFiles(names string) (text string) {
	for name := range strings.FieldsSeq(names) {
		content, _ := templateFiles.ReadFile("templates/" + name) // the tests of pages would miss one
		text += string(content)
	}
	return text
}

// Stylesheet is the CSS that every page holds.
var Stylesheet = joinFiles("style.css explore/style.css")

// Script is the JavaScript that every notebook's page holds. It lets a reader explore the tables and networks
// of a [Section], also one that is added to the page later. It defines no global name.
var Script = "'use strict';\n{\n" +
	joinFiles("explore/table.js explore/view.js explore/network.js explore/attach.js arrive.js names.js") + "}\n"

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"stylesheet":  func() template.CSS { return template.CSS(Stylesheet) },
		"script":      func() template.JS { return template.JS(Script) },
		"markdown":    markup.Markdown,
		"claimAnchor": claimAnchor,
		"verdict":     verdictName,
		"tally":       tally,
		"byReason":    byReason,
		"ofKind":      ofKind,
		"count":       words.Count,
		"upper":       strings.ToUpper,
		"link":        link,
	}).ParseFS(templateFiles, "templates/*.html"))
})

// executeTemplate fills in the template of that name.
func executeTemplate(name string, view any) ([]byte, error) {
	var out bytes.Buffer
	err := templates().ExecuteTemplate(&out, name, view)
	return out.Bytes(), err
}

// link joins the parts of a path, and escapes it as an address.
func link(parts ...string) string { return (&url.URL{Path: strings.Join(parts, "")}).String() }
