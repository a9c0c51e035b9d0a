package live

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"unicode/utf8"

	"github.com/reweave/reweave/cli/serve/internal/document"
	"github.com/reweave/reweave/internal/safefile"
	"github.com/reweave/reweave/pipelines"
)

// An Edit says what it replaces as well as with what. It is applied to the file
// as it is on disk, and only if that part still has the text Base.
type Edit struct {
	Action string // file, param, cell, insert, remove or restore
	Key    int    // of the cell; the page chooses that of a new one
	Above  int    // the key of the cell above one to insert, or 0
	Name   string // of the param
	Base   string
	Text   string
}

// Saved tells the page how an edit was written.
type Saved struct {
	Revision    int    `json:"revision"` // the first that has it
	Text        string `json:"text"`
	TookComment bool   `json:"tookComment"` // along with a cell that it removed
}

// ErrConflict is the error for an edit whose base is no longer in the file.
var ErrConflict = errors.New("this has changed on disk since you began to edit it")

// Save writes an edit to the file, and runs what it changed.
func (n *Notebook) Save(edit Edit) (Saved, error) {
	n.turn.Lock()
	defer n.turn.Unlock()
	source, err := pipelines.ReadFile(n.options.Path)
	if err != nil {
		return Saved{}, err
	}
	if !bytes.Equal(source.Text, n.current.text) {
		n.begin(n.read(source.Text, nil))
	}
	if !utf8.Valid(source.Text) {
		return Saved{}, errors.New("the notebook can be edited here only if it is saved as UTF-8")
	}
	changed, err := n.apply(edit)
	if err == nil && !bytes.Equal(changed.text, source.Text) {
		err = replaceFile(n.options.Path, source.Text, changed.text)
	}
	if err != nil {
		return Saved{}, err
	}
	r := n.read(changed.text, nil)
	if changed.from >= 0 {
		carry(r.cells, n.current.cells[:changed.from], n.current.cells[changed.to:], edit.Key)
	}
	n.begin(r)

	saved := Saved{Revision: r.number, Text: edit.Text, TookComment: changed.tookComment}
	param := slices.IndexFunc(r.controls, func(c control) bool { return c.Name == edit.Name })
	switch cell := indexOf(r.cells, edit.Key); {
	case cell >= 0:
		saved.Text = r.cells[cell].Text
	case param >= 0:
		saved.Text = r.controls[param].Value
	case edit.Action == "file":
		saved.Text = r.document.Text()
	}
	return saved, nil
}

// A change is an edit, applied to the text of the current revision.
type change struct {
	text        []byte
	from, to    int // the positions of the cells that it replaced, if it is an edit of a cell
	tookComment bool
}

func (n *Notebook) apply(edit Edit) (c change, err error) {
	cells, d := n.current.cells, n.current.document
	at := indexOf(cells, edit.Key)
	gone := indexOf(n.gone, edit.Key)
	c.from, c.to = at, at+1
	switch action := edit.Action; {
	case action == "param":
		c.text, err = setParam(d, edit, n.options.Compile.Quick)
	case action == "file" && d.Text() == edit.Base:
		c.text = d.Replace(edit.Text)
	case action == "insert" && at < 0:
		c.from = n.below(edit.Above)
		c.to = c.from
		c.text, err = d.InsertCell(c.from, edit.Text)
	case action == "restore" && gone >= 0:
		c.from = n.below(edit.Key)
		c.to = c.from
		c.text, err = d.RestoreCell(c.from, n.gone[gone].removal)
	case action == "restore" && at >= 0: // it has come back in another way
		c.text = n.current.text
	case at < 0 || cells[at].Text != edit.Base:
		err = ErrConflict
	case !cells[at].HasLines():
		err = errors.New("the cell has no lines of its own in the file; edit the whole file")
	case action == "cell":
		c.text, err = d.ReplaceCell(at, edit.Text)
	case action == "remove":
		c.text, cells[at].removal = d.RemoveCell(at)
		c.tookComment = cells[at].removal.HasComment
	default:
		err = ErrConflict
	}
	return c, err
}

func setParam(d *document.Document, edit Edit, quick bool) ([]byte, error) {
	params, parses := d.Params(quick)
	if !parses {
		return nil, errors.New("the notebook has a syntax error outside its cells; mend that first")
	}
	i := slices.IndexFunc(params, func(p document.Param) bool { return p.Name == edit.Name })
	switch {
	case i < 0:
		return nil, fmt.Errorf("the file no longer has the param %s", edit.Name)
	case params[i].Text != edit.Base:
		return nil, ErrConflict
	}
	return d.SetParam(params[i], edit.Text)
}

// replaceFile writes a text in place of a file, unless that no longer holds the old text.
func replaceFile(path string, old, text []byte) error {
	// A rename would replace a read-only file too.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error {
		if _, err := w.Write(text); err != nil {
			return err
		}
		// The slow part comes before the last look, so that the rename follows it closely.
		if temporary, ok := w.(*os.File); ok {
			if err := temporary.Sync(); err != nil {
				return err
			}
		}
		// This reads it all, so a file past the size limit is never cut short.
		now, err := os.ReadFile(path)
		if err == nil && !bytes.Equal(now, old) {
			return ErrConflict
		}
		return err
	})
}
