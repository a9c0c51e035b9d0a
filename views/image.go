package views

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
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
	if p.Kind != "" || len(from) == 0 {
		return false
	}
	source := n.Source(from[0])
	return source != nil && source.Kind == data.KindFile
}

// checkImage makes sure that each panel has one file.
func (p *Plot) checkImage(n *tidy.Notebook) {
	if v := n.Scope(&p.Selection, p.Written("from"), true); v != nil && v.Gives(p.At("from"), "file") {
		p.checkJobs("picture", v)
	}
}

func (p *Plot) drawImages(_ context.Context, run *tidy.Run, d *Drawing) error {
	for _, panel := range table.Split(p.Jobs(), p.Panels...) {
		title := p.title(d.labels, panel)
		value, err := p.Result(run, panel.Column(tidy.Job).Numbers[0])
		if errors.Is(err, stages.ErrUnavailable) {
			d.note(words.Sentence(words.Join(": ", title, words.Unavailable)))
			d.note(words.Sentences([]string{err.Error()})...)
			continue
		}
		if err != nil {
			return err
		}
		image, err := readImage(value.(*data.File))
		if err != nil {
			return err
		}
		image.Title = title
		d.Images = append(d.Images, image)
	}
	return nil
}

func readImage(file *data.File) (Image, error) {
	format := strings.ToLower(strings.TrimPrefix(path.Ext(file.Name), "."))
	if !slices.Contains(imageFormats, format) {
		return Image{}, fmt.Errorf("%s is no picture; its name must end in one of %s",
			file.Name, strings.Join(imageFormats, ", "))
	}
	if file.Size > maxImageBytes {
		return Image{}, fmt.Errorf("%s is past the limit of %d MiB for a picture", file.Name, maxImageBytes>>20)
	}
	content, err := io.ReadAll(file.Reader())
	return Image{Format: format, Content: content}, err
}
