package artifact

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/stages"
)

// New starts an artifact of the notebooks at some paths. Its top is the innermost folder that holds them all.
func New(notebooks []string) *Artifact {
	a := &Artifact{Files: map[string]string{}}
	a.top, _ = filepath.Abs(filepath.Dir(notebooks[0])) // it fails only if the working folder has gone
	for _, notebook := range notebooks {
		for !filepath.IsLocal(a.Place(notebook)) && a.top != filepath.Dir(a.top) {
			a.top = filepath.Dir(a.top)
		}
	}
	return a
}

// Place gives the path from the artifact's top to a file.
func (a *Artifact) Place(file string) string { return reports.Relative(a.top, file) }

// Collect lists the notebooks, their files and some added ones, and says why they could not be packed as out.
// An added file from outside the artifact's top goes there under its own name.
func (a *Artifact) Collect(added []string, out string) error {
	var errs []error
	for _, n := range a.Notebooks {
		names := []string{filepath.Base(n.Path)}
		for _, file := range n.InputFiles() {
			names = append(names, string(file))
		}
		if err := a.AddFiles(n.Plan, names); err != nil {
			return err
		}
		errs = append(errs, checkLinks(n.Project))
	}
	for _, file := range added {
		name := a.Place(file)
		if !filepath.IsLocal(name) {
			name = path.Base(name)
		}
		errs = append(errs, a.add(name, file))
	}
	if _, err := os.Stat(filepath.Dir(out)); err != nil {
		return fmt.Errorf("cannot write %s: %w", out, err)
	}
	target, _ := os.Stat(out)
	for name, file := range a.Files {
		if input, _ := os.Stat(file); os.SameFile(input, target) {
			return fmt.Errorf("the artifact would replace %s, which it is made from; choose another --out", name)
		}
	}
	return cmp.Or(errors.Join(errs...), a.checkPatterns())
}

// AddFiles adds files that a notebook reads, as it names them.
func (a *Artifact) AddFiles(plan *pipelines.Plan, names []string) error {
	for _, name := range names {
		if !filepath.IsLocal(name) || slices.Contains(strings.Split(name, "/"), "..") {
			return fmt.Errorf("%s lies outside the notebook's folder, or has an absolute path; "+
				"put it, or a symbolic link to it, in that folder, and name it there", name)
		}
		err := a.add(path.Join(path.Dir(a.Place(plan.Path)), name), filepath.Join(plan.Project.Folder, name))
		if err != nil {
			return err
		}
	}
	return nil
}

// add gives a file on this machine a path in the artifact.
func (a *Artifact) add(name, file string) error {
	top, _, _ := strings.Cut(name, "/")
	info, err := os.Stat(file)
	other, _ := os.Stat(cmp.Or(a.Files[name], file))
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a plain file", file)
	case !os.SameFile(info, other):
		return fmt.Errorf("both %s and %s would be packed as %s; rename one", a.Files[name], file, name)
	case slices.Contains([]string{CacheFolder, ReportFolder, metadataFile}, strings.ToLower(top)):
		return fmt.Errorf("it would hold %s, but the artifact needs %s/, %s/ and %s for itself; "+
			"move the file, or name the notebook's files more narrowly", name, CacheFolder, ReportFolder, metadataFile)
	}
	a.Files[name] = file
	return nil
}

// checkPatterns refuses a folder or a glob that, once unpacked, would take in a file which it does not now.
// The keys would change, and the jobs would run again.
func (a *Artifact) checkPatterns() error {
	newcomers := []string{metadataFile}
	if !a.hasReadme() {
		newcomers = append(newcomers, readmeFile)
	}
	for name, file := range a.Files {
		if !strings.Contains(name, "/") && a.Place(file) != name {
			newcomers = append(newcomers, name)
		}
	}
	for _, n := range a.Notebooks {
		for _, pattern := range n.Project.Patterns() {
			whole := path.Join(path.Dir(a.Place(n.Path)), pattern)
			for _, name := range newcomers {
				if whole == "." || doublestar.MatchUnvalidated(whole, name) {
					return fmt.Errorf("once unpacked, the notebook's %q would also match %s; "+
						"put its files in a folder of their own, and name that", pattern, name)
				}
			}
		}
	}
	return nil
}

// hasReadme reports whether the author gave a README. It ignores case, as some file systems do.
func (a *Artifact) hasReadme() bool {
	return slices.ContainsFunc(a.fileNames(), func(name string) bool { return strings.EqualFold(name, readmeFile) })
}

// checkLinks refuses a symbolic link out of the notebook's folder, if a folder or a glob took it in and none names it.
// It may lead to far more than its author means to share.
func checkLinks(project *stages.Project) error {
	patterns := project.Patterns()
	isNamed := func(link string) bool {
		return slices.ContainsFunc(patterns, func(p string) bool { return strings.HasPrefix(path.Clean(p)+"/", link+"/") })
	}
	home, _ := filepath.EvalSymlinks(project.Folder) // the notebook was just read there
	for _, pattern := range patterns {
		files, _ := project.Match(pattern) // planning has reported any error
		for _, file := range files {
			for name := path.Clean(string(file)); name != "." && !isNamed(name); name = path.Dir(name) {
				_, notALink := os.Readlink(filepath.Join(home, name))
				target, _ := filepath.EvalSymlinks(filepath.Join(home, name))
				if inside, _ := filepath.Rel(home, target); notALink == nil && !filepath.IsLocal(inside) {
					return fmt.Errorf("%s holds %s, a link to %s, which lies outside the notebook's folder; "+
						"to pack it, name %[2]s itself in the notebook, and otherwise remove it", pattern, name, target)
				}
			}
		}
	}
	return nil
}
