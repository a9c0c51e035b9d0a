package pipelines

import (
	"io/fs"
	"path/filepath"

	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/yamltree"
)

// onDisk is a [Folder], or something that embeds one.
type onDisk interface{ Path(name string) string }

// readProject describes what surrounds the notebook, and checks the environment that is written at a node.
func (c *compiler) readProject(environment stages.Environment, written *yamltree.Node) {
	c.plan.Project = &stages.Project{Files: c.plan.Files, Environment: environment}
	if folder, ok := c.plan.Files.(onDisk); ok {
		c.plan.Project.Folder, _ = filepath.Abs(folder.Path(".")) // without it, a command says that it has no folder
	}
	if written == nil || written.Get("files") == nil {
		return
	}
	for _, pattern := range written.Get("files").AsList() {
		for _, file := range c.matchFiles(pattern) {
			c.plan.files[file] = true
		}
	}
}

// noFiles stands in for the folder of a notebook that has none.
type noFiles struct{}

func (noFiles) Open(name string) (fs.File, error) {
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}
