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
	r.keepSkipped(earlier, report, lostData(earlier, report))
	return r
}

// lostData gives the anchors of the cells that need a data set which this run lacked, and an earlier one had.
func lostData(earlier *record, report *Report) map[string]bool {
	had := ofKind(earlier.sources(), "data set")
	isLost := func(s Source) bool {
		return s.Hash == "" && slices.ContainsFunc(had, func(old Source) bool { return old.Name == s.Name && old.Hash != "" })
	}
	lost := map[string]bool{}
	readsLost := func(step *pipelines.Step) bool { return lost[report.renderer.anchor(step.Cell())] }
	// A view may stand before the cell that it reads, so one pass is not enough.
	for known := -1; known < len(lost); {
		known = len(lost)
		for i, s := range report.sections {
			if slices.ContainsFunc(s.Sources, isLost) || slices.ContainsFunc(report.plan.Cells[i].Reads, readsLost) {
				lost[s.Anchor] = true
			}
		}
	}
	return lost
}

// keepSkipped fills in from an earlier run the cells that were skipped, and those that lost their data. They are
// marked if the notebook, or any data or code that this run read, has changed since,
// or if results were replaced by force.
func (r *record) keepSkipped(earlier *record, report *Report, lost map[string]bool) {
	finished := map[string]*Section{}
	for _, s := range earlier.Sections {
		if s.NotebookHash != "" {
			finished[s.Anchor] = s
		}
	}
	sourcesChanged := slices.ContainsFunc(r.Sections, func(s *Section) bool {
		before := finished[s.Anchor]
		return s.NotebookHash != "" && before != nil && !lost[s.Anchor] && !slices.Equal(s.Sources, before.Sources)
	})
	for i, s := range r.Sections {
		kept, wasSkipped := finished[s.Anchor], s.NotebookHash == ""
		if kept == nil || !wasSkipped && !lost[s.Anchor] {
			continue
		}
		r.Sections[i] = kept
		kept.Earlier = kept.Earlier || !wasSkipped || sourcesChanged || report.Forced ||
			kept.NotebookHash != report.renderer.notebookHash
		r.spared = r.spared || !wasSkipped
		r.Quick = r.Quick || earlier.Quick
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
	for _, p := range out.Paths() {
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
