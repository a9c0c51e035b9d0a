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
		"Contents":  contents(p.Sections),
		"Missing":   missingData(sources),
		"Sources":   sources,
	})
}

// A chapter is a line of the contents: a heading, and the figures and tables below it.
type chapter struct {
	Heading, Anchor string
	Shown           []*Section
}

// contents is nil for a page that is short enough to do without.
func contents(sections []*Section) []chapter {
	const fewestEntries = 12
	chapters := []chapter{{}} // for what comes before the first heading
	entries := 0
	for _, s := range sections {
		for _, heading := range s.Headings {
			chapters = append(chapters, chapter{Heading: heading, Anchor: s.Anchor})
			entries++
		}
		if last := &chapters[len(chapters)-1]; s.Title != "" {
			last.Shown = append(last.Shown, s)
			entries++
		}
	}
	if entries < fewestEntries {
		return nil
	}
	return chapters
}

// sourcesOf lists each source of some sections once.
func sourcesOf(sections []*Section) []Source {
	all := flatMap(sections, func(s *Section) []Source { return s.Sources })
	return distinct(all, func(s Source) Source { return s })
}

func ofKind(sources []Source, kind string) []Source {
	return list.Only(sources, func(s Source) bool { return s.Kind == kind })
}

// missingData lists every data set that was unavailable, once for each file.
func missingData(sources []Source) []Source {
	missing := list.Only(ofKind(sources, "data set"), func(s Source) bool { return s.Hash == "" })
	return distinct(missing, func(s Source) string { return cmp.Or(s.File, s.Name) })
}
