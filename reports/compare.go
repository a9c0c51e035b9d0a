package reports

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A VerdictChange is a claim whose verdict differs between two reports.
type VerdictChange struct {
	Claim    Claim  // as the newer report has it, if it does
	Old, New string // empty where a report lacks the claim
}

// verdictChanges lists the claims whose verdict differs, or that only one side has.
func verdictChanges(before, after []Claim) []VerdictChange {
	type key struct{ notebook, id string }
	unmatched := map[key]string{}
	for _, c := range before {
		unmatched[key{c.Notebook, c.ID}] = c.Verdict
	}
	var changes []VerdictChange
	for _, c := range after {
		if old := unmatched[key{c.Notebook, c.ID}]; old != c.Verdict {
			changes = append(changes, VerdictChange{Claim: c, Old: old, New: c.Verdict})
		}
		delete(unmatched, key{c.Notebook, c.ID})
	}
	for _, c := range before {
		if unmatched[key{c.Notebook, c.ID}] != "" {
			changes = append(changes, VerdictChange{Claim: c, Old: c.Verdict})
		}
	}
	return changes
}

// A Comparison is how the results in two report folders differ.
type Comparison struct {
	Verdicts []VerdictChange
	Moves    []Move   // the largest, for their size, first
	Others   []string // in words: files and rows that only one folder has, and changed text and pictures
}

// A Move is a number that differs between two reports.
type Move struct {
	Place    string // in words, as in "study, claim links"
	Old, New float64
}

// size is the change as a share of the larger number, so that numbers in any unit can be ranked together.
func (m Move) size() float64 { return math.Abs(m.New-m.Old) / max(math.Abs(m.Old), math.Abs(m.New)) }

// Same says whether nothing differs.
func (c *Comparison) Same() bool { return len(c.Verdicts)+len(c.Moves)+len(c.Others) == 0 }

// Compare compares the claims, values, tables and figures in two report folders.
// Prose, layout and timings do not count.
func Compare(oldDir, newDir string) (*Comparison, error) {
	c := new(Comparison)
	unshared := slices.Concat(c.noteUnshared(oldDir, newDir), c.noteUnshared(newDir, oldDir))
	before, err := readResults(oldDir, unshared)
	if err != nil {
		return nil, err
	}
	after, err := readResults(newDir, unshared)
	if err != nil {
		return nil, err
	}
	c.Verdicts = verdictChanges(before.claims, after.claims)
	both := maps.Clone(before.files)
	maps.Copy(both, after.files)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		old, wasThere := before.files[name]
		current, isThere := after.files[name]
		switch {
		case !wasThere:
			c.notef("%s is only in %s", name, newDir)
		case !isThere:
			c.notef("%s is only in %s", name, oldDir)
		case bytes.Equal(old, current):
		case path.Ext(name) == ".csv":
			if err := c.compareTables(name, old, current); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		default:
			c.notef("%s differs", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(after.numbers)) {
		if old, shared := before.numbers[name]; shared && old != after.numbers[name] {
			c.Moves = append(c.Moves, Move{name, old, after.numbers[name]})
		}
	}
	slices.SortStableFunc(c.Moves, func(a, b Move) int { return cmp.Compare(b.size(), a.size()) })
	return c, nil
}

// noteUnshared notes and returns the notebooks that one folder has and the other lacks.
func (c *Comparison) noteUnshared(dir, other string) []string {
	var names []string
	for _, page := range glob(os.DirFS(dir), "*/"+indexFile) {
		if _, err := os.Stat(filepath.Join(other, page)); err != nil {
			names = append(names, path.Dir(page))
			c.notef("the notebook %s is only in %s", path.Dir(page), dir)
		}
	}
	return names
}

func (c *Comparison) notef(format string, args ...any) {
	c.Others = append(c.Others, fmt.Sprintf(format, args...))
}

// folderResults is what Compare reads of a report folder.
type folderResults struct {
	claims  []Claim
	numbers map[string]float64 // of the claims and the values, by where they stand
	files   map[string][]byte  // by path: the data of each table and figure, or a picture that has none
}

// readResults leaves out some notebooks.
func readResults(dir string, without []string) (folderResults, error) {
	r := folderResults{numbers: map[string]float64{}, files: map[string][]byte{}}
	root := os.DirFS(dir)
	if err := readJSON(root, claimsFile, &r.claims); err != nil {
		return r, fmt.Errorf("%s is not a report folder: %w", dir, err)
	}
	isLeftOut := func(name string) bool {
		notebook, _, _ := strings.Cut(name, "/")
		return slices.Contains(without, notebook)
	}
	r.claims = slices.DeleteFunc(r.claims, func(c Claim) bool { return isLeftOut(c.Notebook) })
	for _, c := range r.claims {
		if c.Measured != nil {
			r.numbers[c.Notebook+", claim "+c.ID] = *c.Measured
		}
	}
	for _, name := range slices.DeleteFunc(glob(root, "*/"+valuesFile), isLeftOut) {
		if err := r.addValues(root, name); err != nil {
			return r, fmt.Errorf("%s: %w", filepath.Join(dir, name), err)
		}
	}
	names := slices.Concat(glob(root, "*/tables/*.csv"), glob(root, "*/figures/*"), glob(root, "*/figures/*/*"))
	names = slices.DeleteFunc(names, isLeftOut)
	for _, name := range names {
		rows := strings.TrimSuffix(name, path.Ext(name)) + ".csv"
		isDrawnFromRows := name != rows && slices.Contains(names, rows)
		info, err := fs.Stat(root, name)
		if isDrawnFromRows || err == nil && info.IsDir() {
			continue
		}
		content, err := fs.ReadFile(root, name)
		if err != nil {
			return r, fmt.Errorf("%s: %w", dir, err)
		}
		r.files[name] = content
	}
	return r, nil
}

// addValues also lists each value among the files, by its text or a stand-in for its number,
// so that one which comes, goes or loses its number is noticed.
func (r folderResults) addValues(root fs.FS, name string) error {
	var values map[string]valueEntry
	err := readJSON(root, name, &values)
	for id, v := range values {
		place := path.Dir(name) + ", value " + id
		r.files[place] = []byte(v.Text)
		if v.Value != nil {
			r.numbers[place] = *v.Value
			r.files[place] = []byte("a number")
		}
	}
	return err
}

func glob(root fs.FS, pattern string) []string {
	names, _ := fs.Glob(root, pattern) // only a malformed pattern fails
	return names
}

func readJSON(root fs.FS, name string, into any) error {
	text, err := fs.ReadFile(root, name)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}
