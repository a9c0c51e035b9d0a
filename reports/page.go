package reports

import (
	"cmp"
	"html/template"
	"slices"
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
	html, err := executeTemplate("page", map[string]any{
		"Page":      p,
		"Title":     r.plan.Title,
		"Plan":      r.plan,
		"Command":   r.options.Command,
		"Downloads": p.downloads,
		"Tally":     tallyOf(claimsOf(p.Sections)),
		"Contents":  contents(p.Sections),
		"Missing":   missingData(p.Sections),
		"Sources":   sourcesByKind(p.Sections),
	})
	return []byte(html), err
}

// A chapter is a line of the contents: a heading, and the figures and tables below it.
type chapter struct {
	Heading, Anchor string
	Shown           []*Section
}

// contents is nil for a page that is short enough to do without.
func contents(sections []*Section) []chapter {
	const fewestEntries = 12
	var chapters []chapter
	entries := 0
	for _, s := range sections {
		for _, heading := range s.Headings {
			chapters = append(chapters, chapter{Heading: heading, Anchor: s.Anchor})
			entries++
		}
		if s.Title == "" {
			continue
		}
		if chapters == nil {
			chapters = []chapter{{}}
		}
		last := &chapters[len(chapters)-1]
		last.Shown = append(last.Shown, s)
		entries++
	}
	if entries < fewestEntries {
		return nil
	}
	return chapters
}

// sourcesByKind lists each source of some sections once, under its kind.
func sourcesByKind(sections []*Section) map[string][]Source {
	byKind := map[string][]Source{}
	seen := map[Source]bool{}
	for _, s := range sections {
		for _, source := range s.Sources {
			if !seen[source] {
				seen[source] = true
				byKind[source.Kind] = append(byKind[source.Kind], source)
			}
		}
	}
	return byKind
}

// missingData lists every data set that was unavailable, once for each file.
func missingData(sections []*Section) []Source {
	var missing []Source
	for _, source := range sourcesByKind(sections)["data set"] {
		source.File = cmp.Or(source.File, source.Name)
		if source.Hash == "" && !slices.ContainsFunc(missing, func(other Source) bool { return other.File == source.File }) {
			missing = append(missing, source)
		}
	}
	return missing
}
