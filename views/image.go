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
	"github.com/reweave/reweave/stages"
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
func (p *Plot) readsFiles(n *Notebook) bool {
	from := written(p.Located, "from")
	if p.Kind != "" || len(from) == 0 {
		return false
	}
	source := n.Source(from[0])
	return source != nil && source.Kind == data.KindFile
}

// checkImage makes sure that each panel has one file.
func (p *Plot) checkImage(n *Notebook) {
	v := n.newScope(&p.Selection, written(p.Located, "from"), true)
	if v == nil || !v.gives(p.At("from"), data.KindFile) {
		return
	}
	if !n.areAxes(p.namedKeys(), p.axes) || !v.filter(p.Where) {
		return
	}
	p.checkPanels(v, 1)
	if axis := v.looseAxis(p.Panels, nil); axis != "" {
		n.Fail(p.At("from"), "a panel shows one picture, but these differ in %s; "+
			"pick one with where, or add it to panels", v.describe(axis))
	}
}

func (p *Plot) drawImages(_ context.Context, run *Run, d *Drawing) error {
	panels := p.jobs().by(p.Panels...)
	for i := range panels.len() {
		title := words.Join(", ", p.Title, d.labels.Point(p.Panels, panels.key(i)))
		value, err := panels.rows(i).value(run)
		if errors.Is(err, stages.ErrUnavailable) {
			d.note(words.Sentence(words.Join(": ", title, words.Unavailable)))
			d.note(reasons(err.Error())...)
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
