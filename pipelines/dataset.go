package pipelines

import (
	"path"
	"path/filepath"
	"regexp"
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

var sha256Hex = regexp.MustCompile(`^[0-9a-f]{64}$`)

// readDatasets reads the value of datasets: a mapping, or the path of a file that holds one.
func (c *compiler) readDatasets(n *yamltree.Node) {
	if n != nil && n.Shape == yamltree.Scalar {
		n = yamltree.Read(c.readFile(n))
	}
	c.Datasets = map[stages.Dataset]*Dataset{}
	yamltree.Each(n.AsMap("datasets"), func(e yamltree.Entry) {
		d := new(Dataset)
		e.Value.Decode("a data set", d)
		d.SHA256 = strings.ToLower(d.SHA256)
		switch {
		case d.SHA256 == "" && (!d.Optional || d.URLs != nil):
			e.Key.Fail("this data set needs a sha256, so that everyone gets the same bytes")
		case d.SHA256 != "" && !sha256Hex.MatchString(d.SHA256):
			d.At("sha256").Fail("sha256 needs 64 hexadecimal digits")
		case path.Base(d.File) != d.File || !filepath.IsLocal(d.File):
			d.Fail("file", "file needs a bare file name, with no folder")
		}
		c.Datasets[stages.Dataset(e.Key.Text)] = d
	})
}
