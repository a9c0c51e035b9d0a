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
	Action  string           `json:"action"` // file, param, cell, insert, remove or restore
	Key     int              `json:"key"`    // of the cell, or of the one above a cell to insert or restore
	Name    string           `json:"name"`   // of the param
	Base    string           `json:"base"`
	Text    string           `json:"text"`
	Removal document.Removal `json:"removal"` // to restore
}

// Saved tells the page how an edit was written.
type Saved struct {
	Revision int              `json:"revision"` // the first that has it
	Key      int              `json:"key"`      // of the cell that holds it
	Text     string           `json:"text"`
	Removal  document.Removal `json:"removal"`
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
	if err != nil {
		return Saved{}, err
	}
	if !bytes.Equal(changed.text, source.Text) {
		if err := replaceFile(n.options.Path, source.Text, changed.text); err != nil {
			return Saved{}, err
		}
	}
	r := n.read(changed.text, nil)
	n.begin(r)

	saved := Saved{Revision: r.number, Text: edit.Text, Removal: changed.removal}
	param := slices.IndexFunc(r.controls, func(c control) bool { return c.Name == edit.Name })
	switch {
	case edit.Action == "file":
		saved.Text = r.document.Text()
	case edit.Action == "param" && param >= 0:
		saved.Text = r.controls[param].Value
	case changed.cell >= 0 && changed.cell < len(r.cells):
		saved.Key = r.cells[changed.cell].key
		saved.Text = r.cells[changed.cell].Text
	}
	return saved, nil
}

// A change is an edit, applied to the text of the current revision.
type change struct {
	text    []byte
	cell    int // the position of the cell that was written, or −1
	removal document.Removal
}

func (n *Notebook) apply(edit Edit) (c change, err error) {
	r := n.current
	d := r.document
	c.cell = -1
	at := r.indexOf(edit.Key)
	switch edit.Action {
	case "file":
		if d.Text() != edit.Base {
			return c, ErrConflict
		}
		c.text = d.Replace(edit.Text)
	case "param":
		c.text, err = setParam(d, edit, n.options.Compile.Quick)
	case "cell":
		c.cell = at
		if err := r.checkBase(at, edit.Base); err != nil {
			return c, err
		}
		c.text, err = d.ReplaceCell(at, edit.Text)
	case "remove":
		if err := r.checkBase(at, edit.Base); err != nil {
			return c, err
		}
		c.text, c.removal = d.RemoveCell(at)
	case "insert":
		c.cell = r.below(edit.Key)
		c.text, err = d.InsertCell(c.cell, edit.Text)
	case "restore":
		c.cell = r.below(edit.Key)
		c.text, err = d.RestoreCell(c.cell, edit.Removal)
	default:
		err = fmt.Errorf("there is no edit called %q", edit.Action)
	}
	return c, err
}

// checkBase makes sure that the cell at a position can be edited, and has a text.
func (r *revision) checkBase(at int, base string) error {
	switch {
	case at < 0 || r.cells[at].Text != base:
		return ErrConflict
	case !r.cells[at].HasLines():
		return errors.New("the cell has no lines of its own in the file; edit the whole file")
	}
	return nil
}

// below is the position after the cell with a key. That is the top for the key 0, and the end if the cell has gone.
func (r *revision) below(key int) int {
	at := r.indexOf(key)
	if key != 0 && at < 0 {
		return len(r.document.Cells)
	}
	return min(at+1, len(r.document.Cells))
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
