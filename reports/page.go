package reports

import (
	"cmp"
	"html/template"

	"github.com/reweave/reweave/internal/list"
)

// A Page is what [Renderer.Page] puts together: a notebook's sections, and anything to add around them.
type Page struct {
	Sections []*Section
	Head     template.HTML // added to the head, as for a script
	Toolbar  template.HTML // added above the title

	downloads []string // the files beside it; nil unless it lies in a report folder
}

// Page renders a whole page, with the provenance of its sections.
func (r *Renderer) Page(p Page) ([]byte, error) {
	sources := sourcesOf(p.Sections)
	return executeTemplate("page", object{
		"Page":      p,
		"Title":     r.plan.Title,
		"Plan":      r.plan,
		"Command":   r.options.Command,
		"Downloads": p.downloads,
		"Claims":    claimsOf(p.Sections),
		"IsLong":    isLong(p.Sections),
		"Missing":   missingData(sources),
		"Sources":   sources,
	})
}

// isLong says whether a page has enough headings, figures and tables to need a list of its contents.
func isLong(sections []*Section) bool {
	const fewestEntries = 12
	return len(flatMap(sections, func(s *Section) []string { return list.AddNew(s.Headings, s.Title) })) >= fewestEntries
}

// sourcesOf lists each source of some sections once.
func sourcesOf(sections []*Section) []Source {
	all := flatMap(sections, func(s *Section) []Source { return s.Sources })
	return list.Map(groupBy(all, func(s Source) Source { return s }), func(same []Source) Source { return same[0] })
}

func ofKind(sources []Source, kind string) []Source {
	return list.Only(sources, func(s Source) bool { return s.Kind == kind })
}

// missingData lists the file of each data set that was unavailable, with its address.
func missingData(sources []Source) (missing []Source) {
	for _, s := range ofKind(sources, "data set") {
		if s.Hash == "" {
			missing = list.AddNew(missing, Source{File: cmp.Or(s.File, s.Name), URL: s.URL})
		}
	}
	return missing
}
