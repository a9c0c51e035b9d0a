package reports

import (
	"html/template"

	"github.com/reweave/reweave/views"
)

// A Section is a rendered cell. Report folders store sections as JSON, so the names of the fields, and
// of those of the types in them, are a file format.
type Section struct {
	Anchor   string              // the id of its element, which is unique in the page
	Title    string              `json:",omitempty"` // of a figure or a table, as in "Figure 4"
	Headings []string            `json:",omitempty"` // of prose
	HTML     template.HTML       // one element, in which users' text is escaped
	Files    map[string][]byte   `json:"-"`          // by the paths that HTML gives them
	Keys     map[string][]string `json:",omitempty"` // for its CSV file, the columns that tell the rows apart
	Claims   []Claim
	Values   []Value `json:",omitempty"`

	// The rest lets a partial run keep the section as it was.

	// NotebookHash covers the text, params and seed of its run. It is empty if the section shows no results.
	NotebookHash string        `json:"Edition"`
	Earlier      bool          // kept from a run that differed
	Sources      []Source      // what its results depend on
	Jupyter      []JupyterCell // what stands for it in the .ipynb
}

// A Value is a named number that prose and manuscripts quote.
type Value struct {
	Name string
	views.Number
}

// A Source is something that results depend on.
type Source struct {
	Kind          string // data set, file or stage
	Name, Hash    string // the hash of a data set is empty if it is unavailable
	Credit, Terms string `json:",omitempty"`
	File, URL     string `json:",omitempty"` // of a data set: the file to supply if it is unavailable, and its address
}

// A JupyterCell is a cell of the .ipynb: Markdown, or else Python with its output.
type JupyterCell struct {
	Markdown   string `json:",omitempty"`
	Code       string `json:",omitempty"`
	Text, HTML string `json:",omitempty"`
	Picture    string `json:",omitempty"` // the path of a PNG file
}

// render gives a section its HTML, from the template of that name.
func (s *Section) render(name string, view any) error {
	html, err := executeTemplate(name, object{"Anchor": s.Anchor, "View": view})
	s.HTML = template.HTML(html)
	return err
}

// claimsOf lists the claims of some sections, in order.
func claimsOf(sections []*Section) []Claim {
	return flatMap(sections, func(s *Section) []Claim { return s.Claims })
}
