package reports

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reweave/reweave/reports/internal/folder"
)

// A Part is a heading of the index, under which the claims of some notebooks are counted apart from the rest.
type Part struct {
	Heading string
	Rank    int // the lowest comes first
}

// An Outcome says what publishing did.
type Outcome struct {
	Folders []string        // the name of each notebook's folder
	Spared  []string        // those that kept earlier results, for which this run lacked the data
	Changes []VerdictChange // since the folder was last written
	// Kept has the files that were left alone because a user had changed them, each with the file that holds
	// the new version. The paths lie within the report folder, and use slashes.
	Kept map[string]string
}

const (
	indexFile  = "index.html"
	claimsFile = "claims.json"
	runFile    = "run.json"
)

// Write puts reports in a folder, with run as its run.json, and makes an index of every notebook
// there. It replaces and removes only files that it wrote and that nobody has changed since, and
// removes none for a report that skipped cells. Results that had their data outlast a report that lacks it.
func Write(dir string, run []byte, reports ...*Report) error {
	_, err := Publish(dir, run, reports...)
	return err
}

// Publish is like [Write], and also says what it did.
func Publish(dir string, run []byte, reports ...*Report) (Outcome, error) {
	u := &update{dir: dir, files: map[string][]byte{}}
	kept, err := folder.Update(dir, func(out *folder.Folder) (folder.Change, error) {
		u.out, u.records = out, readRecords(out)
		for _, report := range reports {
			if err := u.add(report); err != nil {
				return folder.Change{}, err
			}
		}
		if run != nil {
			u.files[runFile] = run
		}
		return folder.Change{Files: u.files, Stale: u.isStale, Volatile: runFile}, u.addIndex()
	})
	u.Kept = kept
	return u.Outcome, err
}

// An update gathers the files that one call of Publish writes.
type update struct {
	dir     string
	out     *folder.Folder
	records map[string]*record // by the name of their folder
	files   map[string][]byte
	Outcome
}

// isStale picks what a whole run of a notebook no longer makes. A partial run removes nothing.
func (u *update) isStale(p string) bool {
	name, rest, _ := strings.Cut(p, "/")
	r := u.records[name]
	return r != nil && r.whole && !slices.Contains(r.Extras, rest)
}

// add makes the files of one notebook, in the folder that place chooses.
func (u *update) add(report *Report) error {
	name, origin := u.place(report)
	earlier := cmp.Or(u.records[name], &record{})
	current := newRecord(report, name, origin, earlier)
	files, err := u.notebookFiles(report, current)
	for p, content := range files {
		u.files[name+"/"+p] = content
	}
	u.records[name] = current
	if current.spared {
		u.Spared = append(u.Spared, name)
	}
	u.Folders = append(u.Folders, name)
	for _, change := range verdictChanges(earlier.Claims(), current.Claims()) {
		if change.Old != "" && change.New != "" {
			u.Changes = append(u.Changes, change)
		}
	}
	return err
}

// notebookFiles makes the files of one notebook's folder.
func (u *update) notebookFiles(report *Report, r *record) (map[string][]byte, error) {
	files := valueFiles(r)
	jupyterFile := report.plan.Name() + ".ipynb"
	downloads := slices.Concat([]string{jupyterFile}, slices.Sorted(maps.Keys(files)), r.Extras)
	for _, s := range r.Sections {
		maps.Copy(files, s.Files)
	}
	files[jupyterFile] = jupyter(r, func(p string) []byte {
		if content, fresh := files[p]; fresh {
			return content
		}
		return u.out.Read(r.Name + "/" + p)
	})
	files[recordFile] = encodeJSON(r)
	page, err := report.renderer.Page(Page{Sections: r.Sections, downloads: downloads})
	files[indexFile] = page
	for p, content := range report.extras {
		if _, taken := files[p]; taken {
			return nil, fmt.Errorf("the report of %s cannot take another file named %q", r.Name, p)
		}
		files[p] = content
	}
	return files, err
}

// encodeJSON is for this package's own types, which hold only text and finite numbers and so cannot fail.
func encodeJSON(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return out.Bytes()
}
