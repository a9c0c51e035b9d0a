package live

import (
	"bytes"
	"errors"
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
	text, at, err := n.apply(edit)
	if err == nil && !bytes.Equal(text, source.Text) {
		err = replaceFile(n.options.Path, source.Text, text)
	}
	if err != nil {
		return Saved{}, err
	}
	r := n.read(text, nil)
	if at >= 0 {
		carry(r.cells, n.current.cells, at, edit.Key)
	}
	n.begin(r)

	saved := Saved{Revision: r.number, Text: edit.Text}
	if edit.Action == "file" {
		saved.Text = r.document.Text()
	}
	for _, c := range r.controls {
		if c.Name == edit.Name {
			saved.Text = c.Value
		}
	}
	for _, c := range slices.Concat(r.cells, n.gone) {
		if c.key == edit.Key {
			saved.Text = c.Text
			saved.TookComment = c.removal.HasComment
		}
	}
	return saved, nil
}

// apply gives the current text with an edit made, and the position of the edited cell, or else −1.
func (n *Notebook) apply(edit Edit) (text []byte, at int, err error) {
	cells, d := n.current.cells, n.current.document
	at = indexOf(cells, edit.Key)
	gone := indexOf(n.gone, edit.Key)
	switch action := edit.Action; {
	case action == "param":
		text, err = d.SetParam(edit.Name, n.options.Compile.Quick, edit.Base, edit.Text)
	case action == "file" && d.Text() == edit.Base:
		text = d.Replace(edit.Text)
	case action == "insert" && at < 0:
		at = n.below(edit.Above)
		text, err = d.InsertCell(at, edit.Text)
	case action == "restore" && gone >= 0:
		at = n.below(edit.Key)
		text, err = d.RestoreCell(at, n.gone[gone].removal)
	case action == "restore" && at >= 0: // it has come back in another way
		text = n.current.text
	case at < 0 || cells[at].Text != edit.Base:
		err = document.ErrConflict
	case !cells[at].HasLines():
		err = errors.New("the cell has no lines of its own in the file; edit the whole file")
	case action == "cell":
		text, err = d.ReplaceCell(at, edit.Text)
	case action == "remove":
		text, cells[at].removal = d.RemoveCell(at)
	default:
		err = document.ErrConflict
	}
	return text, at, err
}

// replaceFile writes a text in place of a file, unless that no longer holds the old text.
func replaceFile(path string, old, text []byte) error {
	// A rename would replace a read-only file too.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_ = file.Close() // nothing was written
	return safefile.Write(path, func(w io.Writer) error {
		_, err := w.Write(text)
		if draft, ok := w.(*os.File); ok && err == nil {
			err = draft.Sync() // the slow part comes before the last look, so that the rename follows that closely
		}
		now, readErr := os.ReadFile(path)
		if readErr == nil && !bytes.Equal(now, old) {
			return document.ErrConflict
		}
		return errors.Join(err, readErr)
	})
}
