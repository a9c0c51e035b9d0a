package reports

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/internal/folder"
)

// A record is what a notebook's folder keeps for later runs.
type record struct {
	Name     string `json:"-"` // of the folder
	Title    string
	Origin   string `json:",omitempty"` // as Origin.key gives it
	Part     Part   `json:",omitzero"`
	Quick    bool   `json:",omitempty"` // some of its results come from a quick run
	Sections []*Section
	Extras   []string // the paths that were given to Report.Add

	whole  bool // this run made every section
	spared bool // this run lacked data, and kept the results that had it
}

const recordFile = ".cells.json"

// newRecord describes a notebook's folder after this run, given its record from before.
func newRecord(report *Report, name, origin string, earlier *record) *record {
	r := &record{
		Name: name, Title: report.plan.Title, Origin: origin, Part: report.Part, Quick: report.plan.Quick,
		Sections: slices.Clone(report.sections), Extras: slices.Sorted(maps.Keys(report.extras)),
	}
	if r.Extras == nil { // the earlier ones stay, since they may be the notebook that is being run, and its input
		r.Extras = earlier.Extras
	}
	r.keepSkipped(earlier, report)
	r.whole = !r.spared && !slices.ContainsFunc(report.plan.Cells, func(c *pipelines.Cell) bool { return c.Skipped })
	return r
}

// lostData says of each cell whether it needs a data set which this run lacked, and an earlier one had.
func lostData(earlier *record, report *Report) []bool {
	had := ofKind(earlier.sources(), "data set")
	isLost := func(s Source) bool {
		return s.Hash == "" && slices.ContainsFunc(had, func(old Source) bool { return old.Name == s.Name && old.Hash != "" })
	}
	lost := map[*pipelines.Step]bool{}
	needsLost := func(cell *pipelines.Cell) bool {
		return slices.ContainsFunc(report.sections[slices.Index(report.plan.Cells, cell)].Sources, isLost) ||
			slices.ContainsFunc(cell.Reads, func(step *pipelines.Step) bool { return lost[step] })
	}
	for _, step := range report.plan.Steps { // each comes after those that it reads
		lost[step] = needsLost(step.Cell())
	}
	return list.Map(report.plan.Cells, needsLost)
}

// keepSkipped fills in from an earlier run the cells that were skipped, and those that lost their data. They are
// marked if the notebook, or any data or code that this run read, has changed since,
// or if results were replaced by force.
func (r *record) keepSkipped(earlier *record, report *Report) {
	finished := map[string]*Section{}
	for _, s := range earlier.Sections {
		if s.NotebookHash != "" {
			finished[s.Anchor] = s
		}
	}
	changed := report.Forced
	var kept []*Section
	for i, isLost := range lostData(earlier, report) {
		s := r.Sections[i]
		switch before, wasSkipped := finished[s.Anchor], s.NotebookHash == ""; {
		case before == nil:
		case wasSkipped || isLost:
			before.Earlier = before.Earlier || !wasSkipped
			r.Sections[i] = before
			kept = append(kept, before)
			r.spared = r.spared || !wasSkipped
			r.Quick = r.Quick || earlier.Quick
		case !slices.Equal(s.Sources, before.Sources):
			changed = true
		}
	}
	for _, s := range kept {
		s.Earlier = s.Earlier || changed || s.NotebookHash != report.renderer.notebookHash
	}
}

// Claims lists the notebook's claims as the index does, under the name of the folder that they are published in.
func (r *record) Claims() []Claim {
	return flatMap(r.Sections, func(s *Section) []Claim {
		return list.Map(s.Claims, func(c Claim) Claim {
			_, anchor, _ := strings.Cut(c.Link, "#")
			c.Link = link(r.Name, "/", indexFile) + "#" + anchor
			c.Notebook, c.Earlier = r.Name, s.Earlier
			return c
		})
	})
}

func (r *record) sources() []Source { return sourcesOf(r.Sections) }

// readRecords passes over a damaged record, which its notebook's next run replaces.
func readRecords(out *folder.Folder) map[string]*record {
	records := map[string]*record{}
	for p := range out.Paths() {
		name, rest, _ := strings.Cut(p, "/")
		r := &record{Name: name}
		if rest != recordFile || json.Unmarshal(out.Read(p), r) != nil || slices.Contains(r.Sections, nil) {
			continue
		}
		records[name] = r
		r.supplyHashes(out)
	}
	return records
}

// supplyHashes upgrades a folder of the first release, whose list of files has no hashes, so that
// users' edits to the .ipynb and to extra files are noticed. The .ipynb is made again from the record to
// compare with. An extra file cannot be, and so counts as edited.
func (r *record) supplyHashes(out *folder.Folder) {
	out.Assume(r.Name+"/"+r.Name+".ipynb", func() []byte {
		return jupyter(r, func(p string) []byte { return out.Read(r.Name + "/" + p) })
	})
	for _, p := range r.Extras {
		out.Assume(r.Name+"/"+p, func() []byte { return nil })
	}
}

// sortedRecords is in the order of the index.
func (u *update) sortedRecords() []*record {
	return slices.SortedFunc(maps.Values(u.records), func(a, b *record) int {
		return cmp.Or(a.Part.Rank-b.Part.Rank, cmp.Compare(a.Part.Heading, b.Part.Heading), cmp.Compare(a.Name, b.Name))
	})
}
