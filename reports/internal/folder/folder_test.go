package folder

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func update(dir string, paths ...string) error {
	files := map[string][]byte{}
	for _, p := range paths {
		name, content, _ := strings.Cut(p, "=")
		files[name] = []byte(content)
	}
	change := Change{Files: files, Stale: func(string) bool { return true }}
	_, err := Update(dir, func(*Folder) (Change, error) { return change, nil })
	return err
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func put(dir, name, content string) error {
	path := filepath.Join(dir, name)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666))
}

// holds checks files, where "gone" stands for none.
func holds(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	for name, content := range want {
		got, err := os.ReadFile(filepath.Join(dir, name))
		if errors.Is(err, os.ErrNotExist) {
			got = []byte("gone")
		}
		if string(got) != content {
			t.Errorf("%s holds %q (%v), want %q", name, got, err, content)
		}
	}
}

func TestOnlyOwnFilesChange(t *testing.T) {
	dir := t.TempDir()
	must(t, update(dir, "same=1", "a/old=1", "b/c/old=1", "changed=1"), put(dir, "a/mine", "user"))
	before, _ := os.Stat(filepath.Join(dir, "same"))
	must(t, update(dir, "same=1", "changed=2"))
	holds(t, dir, map[string]string{"a/old": "gone", "a/mine": "user", "b": "gone", "changed": "2"})
	if after, _ := os.Stat(filepath.Join(dir, "same")); !os.SameFile(before, after) {
		t.Error("an unchanged file was rewritten")
	}
	must(t, put(dir, "a/old", "user"), update(dir))
	holds(t, dir, map[string]string{"a/old": "user"})
}

func TestObstacleStopsEverything(t *testing.T) {
	for _, obstacle := range []string{"z/new", "z", "z/new/deeper"} {
		dir := t.TempDir()
		must(t, update(dir, "a=1", "stale=1"), put(dir, obstacle, "user"))
		if err := update(dir, "a=2", "z/new=2"); err == nil || !strings.Contains(err.Error(), "in the way") {
			t.Errorf("%s: %v", obstacle, err)
		}
		holds(t, dir, map[string]string{"a": "1", "stale": "1", obstacle: "user"})
	}
}

func TestRefusalLeavesNoTrace(t *testing.T) {
	dir := t.TempDir()
	must(t, put(dir, "index.html", "user"))
	err := update(dir, "index.html=ours", "a/b=ours")
	if entries, _ := os.ReadDir(dir); err == nil || len(entries) != 1 {
		t.Errorf("%v, leaving %v", err, entries)
	}
}

func TestNothingLeadsOutside(t *testing.T) {
	outside := t.TempDir()
	dir := filepath.Join(outside, "out")
	must(t, put(outside, "secret", "user"))
	must(t, put(dir, listFile, `["../secret", "link/secret", "file", ".reweave/lock", "/"]`))
	err := errors.Join(os.Symlink(outside, dir+"/link"), os.Symlink("../secret", dir+"/file"))
	if err != nil {
		t.Skip(err)
	}
	for _, p := range []string{"../secret", "link/secret", "link/new", "file", ".reweave/files.json"} {
		if update(dir, p+"=ours") == nil {
			t.Errorf("%s was written", p)
		}
	}
	must(t, update(dir))
	holds(t, outside, map[string]string{"secret": "user", "new": "gone", "out/file": "user"})
}

func TestEditsAreNeverReplaced(t *testing.T) {
	dir := t.TempDir()
	must(t, update(dir, "a.txt=1", "stale=1", "emptied=1"))
	must(t, put(dir, "a.txt", "user"), put(dir, "stale", "user"), put(dir, "emptied", ""))
	must(t, update(dir, "a.txt=2", "emptied=2"))
	holds(t, dir, map[string]string{"a.txt": "user", "a.new.txt": "2", "stale": "user", "emptied": "2"})

	must(t, put(dir, "a.new.txt", "user too"), update(dir, "a.txt=3"))
	holds(t, dir, map[string]string{"a.txt": "user", "a.new.txt": "user too", "a.new.new.txt": "3"})

	must(t, os.Remove(filepath.Join(dir, "a.txt")), update(dir, "a.txt=4"))
	holds(t, dir, map[string]string{"a.txt": "4", "a.new.txt": "user too", "a.new.new.txt": "gone"})
}

func TestRecoveryFromAKill(t *testing.T) {
	dir := t.TempDir()
	during := fmt.Sprintf(`{"old": [%q], "renamed": [%[1]q, %q], "waiting": [%[1]q, %[2]q], "new": [%[2]q]}`,
		hash([]byte("1")), hash([]byte("2")))
	must(t, put(dir, listFile, during), put(dir, draftFile, "half"))
	must(t, put(dir, "old", "1"), put(dir, "renamed", "2"), put(dir, "waiting", "1"))
	must(t, update(dir, "renamed=3", "waiting=3", "new=3"))
	holds(t, dir, map[string]string{"old": "gone", "renamed": "3", "waiting": "3", "new": "3", draftFile: "gone"})
}
