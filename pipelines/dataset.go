package pipelines

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"path/filepath"
	"strings"

	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/yamltree"
)

// A Dataset pins a public file by its hash, so that everyone who runs the notebook gets the same bytes.
type Dataset struct {
	File     string   `required:"true" doc:"The file's name, under which REWEAVE_DATA is searched."`
	URLs     []string `name:"urls" doc:"Where to download it, tried in order."`
	SHA256   string   `doc:"The SHA-256 of its bytes. Only an optional data set may go without."`
	Credit   string   `doc:"Who made it."`
	Terms    string   `doc:"Its licence or terms of use."`
	Optional bool     `doc:"It has no public copy, so --strict does not ask for it."`
	yamltree.Located
}

// readDatasets reads the value of datasets: a mapping, or the path of a file that holds one.
func (c *compiler) readDatasets(n *yamltree.Node) {
	if n != nil && n.Shape == yamltree.Scalar {
		text, err := readText(c.plan.Files, n.Text)
		if err != nil {
			c.Fail(n, "%v", err)
			return
		}
		c.plan.files[stages.File(n.Text)] = true
		n = c.Parse(filepath.Join(filepath.Dir(c.plan.Path), n.Text), text)
	}
	c.plan.Datasets = map[stages.Dataset]*Dataset{}
	for _, e := range c.Entries(n, "datasets") {
		d := new(Dataset)
		c.Decode(e.Value, "a data set", d)
		d.SHA256 = strings.ToLower(d.SHA256)
		digest, err := hex.DecodeString(d.SHA256)
		switch {
		case d.SHA256 == "" && (!d.Optional || d.URLs != nil):
			c.Fail(e.Key, "this data set needs a sha256, so that everyone gets the same bytes")
		case d.SHA256 != "" && (err != nil || len(digest) != sha256.Size):
			c.Fail(d.At("sha256"), "sha256 needs 64 hexadecimal digits")
		case d.File != "" && (path.Base(d.File) != d.File || !filepath.IsLocal(d.File)):
			c.Fail(d.At("file"), "file needs a bare file name, with no folder")
		}
		c.plan.Datasets[stages.Dataset(e.Key.Text)] = d
	}
}
