package pipelines

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/yamltree"
)

// addFiles counts some files among those that the notebook reads.
func (c *compiler) addFiles(files ...stages.File) {
	for _, file := range files {
		c.files[file] = true
	}
}

// checkFile makes sure that a file is there, and counts it among the notebook's.
func (c *compiler) checkFile(n *yamltree.Node) stages.File {
	name := stages.File(n.Text)
	if !c.files[name] {
		info, err := fs.Stat(c.Files, n.Text)
		if errors.Is(err, fs.ErrNotExist) {
			n.Fail("there is no file %s; paths are relative to the notebook", name)
		}
		n.Blame(err)
		if !info.Mode().IsRegular() {
			n.Fail("%s is not a plain file; name each file that is needed", name)
		}
		c.addFiles(name)
	}
	return name
}

// readFile reads a small file that the notebook names, and gives its path as messages show it.
func (c *compiler) readFile(name *yamltree.Node) (path string, content []byte) {
	c.checkFile(name)
	content, err := readText(c.Files, name.Text)
	name.Blame(err)
	if len(content) > yamltree.MaxBytes {
		name.Fail("this file is past the limit of 1 MiB; split it")
	}
	return filepath.Join(filepath.Dir(c.Path), name.Text), content
}

// matchFiles lists the files that a file's name, a folder's name or a glob stands for. There must be some.
func (c *compiler) matchFiles(pattern *yamltree.Node) []stages.File {
	files, err := c.Project.Match(pattern.Text)
	if !errors.Is(err, fs.ErrNotExist) {
		pattern.Blame(err)
	}
	if len(files) == 0 {
		pattern.Fail("no file matches %s; paths are relative to the notebook", pattern.Text)
	}
	return files
}
