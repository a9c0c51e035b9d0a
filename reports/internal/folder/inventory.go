package folder

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// An inventory gives each path that was written the hashes that the file may have: one, or two while it is
// being replaced. A path with no hash may be replaced whatever it holds; the first release wrote
// only those.
type inventory map[string][]string

func (l inventory) has(p string) bool {
	_, listed := l[p]
	return listed
}

func hash(content []byte) string { return fmt.Sprintf("%.16x", sha256.Sum256(content)) }

// WouldLose says whether writing content at a path would replace changes that a user made there.
// An empty file has nothing to lose, and a hidden one is not the user's to change.
func (f *Folder) WouldLose(p string, content []byte) bool {
	if len(f.listed[p]) == 0 || strings.HasPrefix(path.Base(p), ".") {
		return false
	}
	current := f.Read(p)
	return len(current) > 0 && !bytes.Equal(current, content) && !slices.Contains(f.listed[p], hash(current))
}

// Assume gives a listed path that has no hash the hash of what written returns, so that edits to it are noticed.
func (f *Folder) Assume(p string, written func() []byte) {
	if f.listed.has(p) && len(f.listed[p]) == 0 {
		f.listed[p] = []string{hash(written())}
	}
}

func (f *Folder) readList() error {
	text, err := f.root.ReadFile(listFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var paths []string // the first release wrote a plain array of them
	if err == nil && json.Unmarshal(text, &paths) != nil {
		err = json.Unmarshal(text, &f.listed)
	}
	if err != nil {
		return fmt.Errorf("cannot read %s, the list of what reweave wrote (%w); "+
			"move the folder away, or choose another for the report", f.name(listFile), err)
	}
	for _, p := range paths {
		f.listed[p] = nil
	}
	maps.DeleteFunc(f.listed, func(p string, _ []string) bool { return !writable(p) })
	return nil
}

// writeList replaces the list, if it has changed.
func (f *Folder) writeList(listed inventory) error {
	if maps.EqualFunc(listed, f.listed, slices.Equal) {
		return nil
	}
	f.listed = listed
	text, _ := json.MarshalIndent(listed, "", " ") // text always encodes
	return f.write(listFile, append(text, '\n'))
}
