package reports

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/folder"
)

// A record is what a notebook's folder keeps for later runs: for the index,
// and for the cells that a partial run skips.
type record struct {
	Name     string `json:"-"`
	Title    string
	Sections []*Section
	Extras   []string // the paths given to Add
}

const recordFile = ".cells.json"

// Write puts reports in a folder, with run as its run.json, and makes an index
// of every notebook there. It replaces and removes only files that it wrote,
// and removes none for a report that skipped cells.
func Write(dir string, run []byte, reports ...*Report) error {
	return folder.Update(dir, func(out *folder.Folder) (folder.Change, error) { return prepare(out, run, reports) })
}

func prepare(out *folder.Folder, run []byte, reports []*Report) (change folder.Change, err error) {
	records, whole := readRecords(out), map[string]bool{}
	change.Files = map[string][]byte{}
	change.Stale = func(p string) bool {
		name, rest, _ := strings.Cut(p, "/")
		return whole[name] && !slices.Contains(records[name].Extras, rest)
	}
	for _, r := range reports {
		plan := r.renderer.plan
		name := plan.Name()
		if _, twice := whole[name]; twice {
			return change, fmt.Errorf("two notebooks are named %s, and would share a folder in the report; rename one", name)
		}
		if slices.Contains([]string{"index.html", "claims.json", "run.json", ".reweave"}, strings.ToLower(name)) {
			return change, fmt.Errorf("the report needs the name %s for itself; rename %s", name, plan.Path)
		}
		whole[name] = !slices.ContainsFunc(plan.Cells, func(c *pipelines.Cell) bool { return c.Skipped })
		if records[name], err = r.publish(records[name], out, change.Files); err != nil {
			return change, err
		}
	}
	if run != nil {
		change.Files["run.json"] = run
	}
	return change, index(collect(slices.Sorted(maps.Keys(records)), func(name string) record { return records[name] }), change.Files)
}

// readRecords passes over a damaged record, which its notebook's next run replaces.
func readRecords(out *folder.Folder) map[string]record {
	records := map[string]record{}
	for _, p := range out.Paths() {
		name, rest, _ := strings.Cut(p, "/")
		if r := (record{Name: name}); rest == recordFile && json.Unmarshal(out.Read(p), &r) == nil && !slices.Contains(r.Sections, nil) {
			records[name] = r
		}
	}
	return records
}

// publish adds a notebook's files to those of the folder.
func (r *Report) publish(earlier record, out *folder.Folder, files map[string][]byte) (record, error) {
	plan := r.renderer.plan
	name := plan.Name()
	current, own := record{name, plan.Title, r.merge(earlier.Sections), slices.Sorted(maps.Keys(r.extras))}, map[string][]byte{}
	if len(r.extras) == 0 { // they may well be the notebook that is being run, and its input
		current.Extras = earlier.Extras
	}
	shown := slices.Clone(current.Sections)
	for i, s := range shown {
		maps.Copy(own, s.Files)
		if s.Earlier {
			shown[i] = new(*s)
			if err := shown[i].render("earlier", s.HTML); err != nil {
				return current, err
			}
		}
	}
	read := func(p string) []byte {
		if content, ok := own[p]; ok {
			return content
		}
		return out.Read(name + "/" + p)
	}
	var errs [3]error
	own[name+".ipynb"], errs[0] = jupyter(plan.Title, shown, read)
	own["index.html"], errs[1] = r.renderer.Page(Page{Sections: shown, Index: true, Files: append([]string{name + ".ipynb"}, current.Extras...)})
	own[recordFile], errs[2] = encodeJSON(current)
	for p, content := range r.extras {
		if _, taken := own[p]; taken || p != path.Clean(p) {
			return current, fmt.Errorf("the report of %s cannot take another file named %q", name, p)
		}
		own[p] = content
	}
	for p, content := range own {
		files[name+"/"+p] = content
	}
	return current, errors.Join(errs[:]...)
}

// merge fills in the cells that were skipped from an earlier run. They are
// marked if the notebook, or any data or code that this run read, has changed since.
func (r *Report) merge(earlier []*Section) []*Section {
	sections, old := slices.Clone(r.sections), map[string]*Section{}
	for _, s := range earlier {
		old[s.Anchor] = s
	}
	changed := slices.ContainsFunc(sections, func(s *Section) bool {
		return s.Edition != "" && old[s.Anchor] != nil && old[s.Anchor].Edition != "" && !slices.Equal(s.Sources, old[s.Anchor].Sources)
	})
	for i, s := range sections {
		if kept := old[s.Anchor]; s.Edition == "" && kept != nil && kept.Edition != "" {
			kept.Earlier = kept.Earlier || changed || kept.Edition != r.renderer.edition
			for j := range kept.Claims {
				kept.Claims[j].Earlier = kept.Earlier
			}
			sections[i] = kept
		}
	}
	return sections
}
