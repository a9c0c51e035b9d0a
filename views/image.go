package views

import (
	"io"
	"path"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/words"
)

// An Image is a picture that a stage drew.
type Image struct {
	Title   string // names its panel, if the figure has several
	Format  string // one of imageFormats
	Content []byte
}

var imageFormats = []string{"svg", "png", "jpg", "jpeg", "gif", "webp", "pdf"}

const maxImageBytes = 100 << 20

// readsFiles says whether a plot that names no kind has files as its source.
func (p *Plot) readsFiles(n *tidy.Notebook) bool {
	from := p.Written("from")
	return p.Kind == "" && len(from) > 0 && n.Source(from[0]).Kind == data.KindFile
}

// addImage adds the picture of the first of some jobs.
func (p painter) addImage(jobs *data.Table) {
	value, why := p.Result(p.run, jobs.Column(tidy.Job).Numbers[0])
	if why != "" {
		p.into.note(words.Sentences(words.Join(": ", p.title(jobs), words.Unavailable), why)...)
		return
	}
	file := value.(*data.File)
	format := strings.ToLower(strings.TrimPrefix(path.Ext(file.Name), "."))
	if !slices.Contains(imageFormats, format) {
		p.Fail("from", "%s is no picture; its name must end in one of %s", file.Name, strings.Join(imageFormats, ", "))
	}
	if file.Size > maxImageBytes {
		p.Fail("from", "%s is past the limit of %d MiB for a picture", file.Name, maxImageBytes>>20)
	}
	content, err := io.ReadAll(file.Reader())
	p.At("from").Blame(err)
	p.into.Images = append(p.into.Images, Image{p.title(jobs), format, content})
}
