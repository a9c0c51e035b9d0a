package reports

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// An Origin is what a page was made from. A page replaces only one of the same origin, so that two
// notebooks of one name, or two files given to one command, each keep theirs.
type Origin struct {
	// File is the path of the notebook, or of the data that a notebook was written for.
	File string
	// Name stands in for File where there is none. Without either, a page is known by its title.
	Name string
}

// key is a hash of the origin and the notebook's name, so that a report does not tell where a file lies.
// It stays the same when the file and the report folder move together.
func (o Origin) key(dir, notebook string) string {
	text := o.Name
	if o.File != "" {
		text = "file " + Relative(dir, o.File)
	}
	if text == "" {
		return ""
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(notebook+"/"+text)))
}

// Relative is the path from a folder to a file, with slashes. Neither need exist.
func Relative(dir, file string) string {
	file = filepath.Join(resolve(filepath.Dir(file)), filepath.Base(file))
	if near, err := filepath.Rel(resolve(dir), file); err == nil { // there is none to another Windows drive
		file = near
	}
	return filepath.ToSlash(file)
}

// resolve makes a folder's path absolute, and follows the symbolic links in as much of it as exists.
func resolve(dir string) string {
	dir, _ = filepath.Abs(dir) // it fails only if the working folder has gone
	if target, err := filepath.EvalSymlinks(dir); err == nil || filepath.Dir(dir) == dir {
		return cmp.Or(target, dir)
	}
	return filepath.Join(resolve(filepath.Dir(dir)), filepath.Base(dir))
}

// place chooses a notebook's folder, and the origin to record there. That is the folder which
// it had before, or else the first of NAME, NAME-2 and so on that is free.
func (u *update) place(report *Report) (name, origin string) {
	// A shortcut such as cluster saves its notebook beside its page. Running that notebook updates that page.
	home, file, _ := strings.Cut(Relative(u.dir, report.Origin.File), "/")
	if r := u.records[home]; r != nil && len(report.extras) == 0 && slices.Contains(r.Extras, file) {
		return home, r.Origin
	}
	name = report.plan.Name()
	origin = report.Origin.key(u.dir, name)
	for _, r := range u.sortedRecords() {
		if u.mayReplace(r, report, origin) {
			return r.Name, origin
		}
	}
	for i := 2; u.isTaken(name); i++ {
		name = fmt.Sprintf("%s-%d", report.plan.Name(), i)
	}
	return name, origin
}

// mayReplace says whether a notebook may take over the folder of an earlier record.
func (u *update) mayReplace(r *record, report *Report, origin string) bool {
	same := r.Origin == origin
	if r.Origin == "" || origin == "" { // the first release recorded none
		same = r.Name == report.plan.Name() && r.Title == report.plan.Title
	}
	if !same || slices.Contains(u.Folders, r.Name) {
		return false
	}
	// If a user has edited the notebook that a shortcut saved, the page belongs to that notebook now, and the
	// shortcut must not replace it.
	for p, content := range report.extras {
		if u.out.WouldLose(r.Name+"/"+p, content) {
			return false
		}
	}
	return true
}

// isTaken says whether the report folder already uses a name. It ignores case, as some file systems do.
func (u *update) isTaken(name string) bool {
	taken := slices.AppendSeq([]string{indexFile, claimsFile, runFile, ".reweave"}, maps.Keys(u.records))
	return slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(other, name) })
}
