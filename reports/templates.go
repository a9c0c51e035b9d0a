package reports

import (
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
//go:embed templates/*.html
var templateFiles embed.FS

var (
	//go:embed templates/style.css
	pageStyle string
	//go:embed templates/arrive.js
	arriveScript string
	//go:embed templates/names.js
	namesScript string
	//go:embed templates/explore/style.css
	exploreStyle string
	//go:embed templates/explore/table.js
	tableScript string
	//go:embed templates/explore/network.js
	networkScript string
	//go:embed templates/explore/view.js
	viewScript string
	//go:embed templates/explore/attach.js
	attachScript string
)

// Stylesheet is the CSS that every page holds.
var Stylesheet = pageStyle + exploreStyle

// Script is the JavaScript that every notebook's page holds. It lets a reader explore the tables and networks
// of a [Section], also one that is added to the page later. It defines no global name.
var Script = "'use strict';\n{\n" + tableScript + viewScript + networkScript + attachScript +
	arriveScript + namesScript + "}\n"

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"stylesheet":  func() template.CSS { return template.CSS(Stylesheet) },
		"script":      func() template.JS { return template.JS(Script) },
		"markdown":    markup.Markdown,
		"inline":      markup.Inline,
		"claimAnchor": claimAnchor,
		"verdict":     verdictName,
		"count":       words.Count,
		"upper":       strings.ToUpper,
		"link":        link,
	}).ParseFS(templateFiles, "templates/*.html"))
})

// executeTemplate fills in the template of that name.
func executeTemplate(name string, view any) (template.HTML, error) {
	var out strings.Builder
	err := templates().ExecuteTemplate(&out, name, view)
	return template.HTML(out.String()), err
}

// link joins the parts of a path, and escapes it as an address.
func link(parts ...string) string { return (&url.URL{Path: strings.Join(parts, "")}).String() }
