package reports

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/diff"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/words"
)

// A VerdictChange is a claim whose verdict differs between two reports.
type VerdictChange struct {
	Claim    Claim  // as the newer report has it, if it does
	Old, New string // empty where a report lacks the claim
}

// verdictChanges lists the claims whose verdict differs, or that only one side has.
// It pairs them by name. The newer of a pair comes first, and a lone claim is both first and last.
func verdictChanges(before, after []Claim) (changes []VerdictChange) {
	news := list.Map(after, func(c Claim) VerdictChange { return VerdictChange{Claim: c, New: c.Verdict} })
	olds := list.Map(before, func(c Claim) VerdictChange { return VerdictChange{Claim: c, Old: c.Verdict} })
	name := func(c VerdictChange) string { return c.Claim.Notebook + "/" + c.Claim.ID }
	for _, sides := range groupBy(append(news, olds...), name) {
		change := sides[0]
		if change.Old = sides[len(sides)-1].Old; change.Old != change.New {
			changes = append(changes, change)
		}
	}
	return changes
}

// A Comparison is how the results in two report folders differ.
type Comparison struct {
	Verdicts []VerdictChange
	Moves    []diff.Move // the largest, for their size, first
	Rounded  int         // how many more numbers moved, but within the tolerance
	Others   []string    // in words: files and rows that only one folder has, and changed text and pictures
}

// Same says whether nothing differs by more than the tolerance.
func (c *Comparison) Same() bool { return len(c.Verdicts)+len(c.Moves)+len(c.Others) == 0 }

// Compare compares the claims, values, tables and figures in two report folders. Prose, layout and timings do
// not count, nor does a number that moves by at most the share within of its size, such as [diff.Rounding].
func Compare(oldDir, newDir string, within float64) (*Comparison, error) {
	c := new(Comparison)
	unshared := append(c.noteUnshared(oldDir, newDir), c.noteUnshared(newDir, oldDir)...)
	before, oldErr := readResults(oldDir, unshared)
	after, newErr := readResults(newDir, unshared)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return nil, err
	}
	c.Verdicts = verdictChanges(before.claims, after.claims)
	both := maps.Clone(before.files)
	maps.Copy(both, after.files)
	maps.Copy(before.keys, after.keys)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		switch old, current := before.files[name], after.files[name]; {
		case old == nil:
			c.notef("%s is only in %s", name, newDir)
		case current == nil:
			c.notef("%s is only in %s", name, oldDir)
		case bytes.Equal(old, current):
		case path.Ext(name) == ".csv":
			oldRows, oldErr := readRows(filepath.Join(oldDir, name), old)
			newRows, newErr := readRows(filepath.Join(newDir, name), current)
			if err := cmp.Or(oldErr, newErr); err != nil {
				return nil, err
			}
			c.compareTables(name, oldRows, newRows, before.keys[name], within)
		default:
			c.notef("%s differs", name)
		}
	}
	c.compareTables(claimsFile, before.measured, after.measured, nameColumns, within)
	c.compareTables(valuesFile, before.values, after.values, nameColumns, within)
	slices.SortStableFunc(c.Moves, func(a, b diff.Move) int { return cmp.Compare(b.Size, a.Size) })
	return c, nil
}

func readRows(name string, content []byte) (*data.Table, error) {
	if len(content) == 0 {
		return new(data.Table), nil
	}
	value, _, err := formats.ReadStrict(name, content, data.KindTable, formats.Options{})
	rows, _ := value.(*data.Table)
	return rows, err
}

// compareTables adds the differences of one table.
func (c *Comparison) compareTables(name string, old, now *data.Table, keys []string, within float64) {
	d := diff.Tables(old, now, keys, within)
	c.Rounded += d.Rounded
	for _, move := range d.Moves {
		move.Place = name + ", " + move.Place
		c.Moves = append(c.Moves, move)
	}
	if len(table.Shared(old, now)) < max(len(old.Columns), len(now.Columns)) {
		c.notef("%s has other columns", name)
	}
	if d.Gained+d.Lost > 0 {
		c.notef("%s gained %s and lost %d", name, words.Count(d.Gained, "row"), d.Lost)
	}
	if d.Changed > 0 {
		c.notef("%s has other text, or no number, in %s", name, words.Count(d.Changed, "place"))
	}
}

// noteUnshared notes and returns the notebooks that one folder has and the other lacks.
func (c *Comparison) noteUnshared(dir, other string) (names []string) {
	for _, page := range glob(dir, "*/"+indexFile) {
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
	claims           []Claim
	measured, values *data.Table         // a row for each claim, and for each value
	files            map[string][]byte   // by path: the data of each table and figure, or a picture that has none
	keys             map[string][]string // by path: the columns that tell the rows of that data apart
}

// nameColumns are the keys of the tables that numberRow makes.
var nameColumns = []string{"notebook", "id"}

// numberRow is the row of a claim or a value. The text counts only if there is no number.
func numberRow(notebook, id string, v valueEntry) *data.Table {
	none := new(math.NaN())
	return table.New(data.Texts("notebook", notebook), data.Texts("id", id),
		data.Numbers("mean", *cmp.Or(v.Value, none)), data.Numbers("mean_se", *cmp.Or(v.StandardError, none)),
		data.Texts("text", words.If(v.Value == nil, v.Text)))
}

// readResults reads a report folder, apart from some notebooks.
func readResults(dir string, without []string) (folderResults, error) {
	r := folderResults{files: map[string][]byte{}, keys: map[string][]string{}}
	errs := []error{readJSON(dir, claimsFile, &r.claims)}
	r.claims = list.Without(r.claims, func(c Claim) bool { return slices.Contains(without, c.Notebook) })
	r.measured = table.Concat(list.Map(r.claims, func(c Claim) *data.Table {
		return numberRow(c.Notebook, c.ID, valueEntry{Value: c.Measured, StandardError: c.StandardError})
	})...)
	var values []*data.Table
	names := glob(dir, "*/{values.json,.cells.json,tables/*.csv,figures/**}")
	for _, name := range names {
		notebook, file, _ := strings.Cut(name, "/")
		switch rows := strings.TrimSuffix(name, path.Ext(name)) + ".csv"; {
		case slices.Contains(without, notebook):
		case file == valuesFile:
			var entries map[string]valueEntry
			errs = append(errs, readJSON(dir, name, &entries))
			for _, id := range slices.Sorted(maps.Keys(entries)) {
				values = append(values, numberRow(notebook, id, entries[id]))
			}
		case file == recordFile:
			var kept record
			_ = readJSON(dir, name, &kept) // without a record, diff.Tables chooses the keys
			for _, s := range kept.Sections {
				for file, keys := range s.Keys {
					r.keys[notebook+"/"+file] = keys
				}
			}
		case name == rows || !slices.Contains(names, rows): // a picture that was drawn from rows adds nothing to them
			content, err := os.ReadFile(filepath.Join(dir, name))
			r.files[name] = content
			errs = append(errs, err)
		}
	}
	r.values = table.Concat(values...)
	return r, cmp.Or(errs...)
}

// glob lists the files in a folder that match a pattern.
func glob(dir, pattern string) []string {
	names, _ := doublestar.Glob(os.DirFS(dir), pattern, doublestar.WithFilesOnly()) // only a malformed pattern fails
	return names
}

func readJSON(dir, name string, into any) error {
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err = cmp.Or(err, json.Unmarshal(text, into)); err != nil {
		return fmt.Errorf("%s is not a report folder: %s: %w", dir, name, err)
	}
	return nil
}
