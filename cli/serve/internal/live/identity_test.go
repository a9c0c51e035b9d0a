package live

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/runner/store"
)

// An entry is a cell as the user thinks of it.
type entry struct {
	key  int
	text string
}

// A user changes a notebook at random, in the page and in another editor, and knows which cell is which.
type user struct {
	*testing.T
	*rand.Rand
	notebook *Notebook
	cells    []entry
	undoings [][]entry // the cells before each removal since the last other change
	keys     map[int]bool
	history  []string
}

// commonText is one of few, so that many cells have the same.
func (u *user) commonText() string { return "text: " + []string{"TODO", "TODO", "a", "b"}[u.IntN(4)] }

func (u *user) newText() string { return fmt.Sprint("text: t", len(u.history)) }

func (u *user) save(edit Edit) {
	u.history = append(u.history, fmt.Sprintf("%+v", edit))
	if _, err := u.notebook.Save(edit); err != nil {
		u.Fatalf("%v after %q", err, u.history)
	}
}

func (u *user) file() string {
	text := "cells:\n"
	for _, c := range u.cells {
		text += "  - " + c.text + "\n\n"
	}
	return text
}

// saveElsewhere writes the whole file, and learns the key of any new cell, which no cell may ever have had.
func (u *user) saveElsewhere() {
	u.history = append(u.history, u.file())
	if err := os.WriteFile(u.notebook.options.Path, []byte(u.file()), 0o666); err != nil {
		u.Fatal(err)
	}
	u.notebook.Resume()
	for i, c := range u.notebook.current.cells {
		if u.cells[i].key == 0 && !u.keys[c.key] {
			u.cells[i].key = c.key
		}
	}
	u.check()
}

func (u *user) check() {
	var got []entry
	for _, c := range u.notebook.current.cells {
		got = append(got, entry{c.key, c.Text})
		u.keys[c.key] = true
	}
	if !slices.Equal(got, u.cells) {
		u.Fatalf("the cells are %v, want %v, after %q", got, u.cells, u.history)
	}
}

// isPlain says whether the file alone shows which cell left, if the ith does: no neighbour has its text.
func (u *user) isPlain(i int) bool {
	return (i == 0 || u.cells[i-1].text != u.cells[i].text) && (i == len(u.cells)-1 || u.cells[i+1].text != u.cells[i].text)
}

func (u *user) step() {
	undoings := u.undoings
	u.undoings = nil
	gap := u.IntN(len(u.cells) + 1)
	i := min(gap, len(u.cells)-1)
	switch move := u.IntN(10); {
	case move < 2 || i < 0:
		added := Edit{Action: "insert", Key: 1000 + len(u.history), Text: u.commonText()}
		if gap > 0 {
			added.Above = u.cells[gap-1].key
		}
		u.save(added)
		u.cells = slices.Insert(u.cells, gap, entry{added.Key, added.Text})
	case move == 2:
		text := u.commonText()
		u.save(Edit{Action: "cell", Key: u.cells[i].key, Base: u.cells[i].text, Text: text})
		u.cells[i].text = text
	case move < 6:
		u.undoings = slices.Concat(undoings, [][]entry{slices.Clone(u.cells)})
		u.save(Edit{Action: "remove", Key: u.cells[i].key, Base: u.cells[i].text})
		u.cells = slices.Delete(u.cells, i, i+1)
	case move == 6:
		for _, before := range slices.Backward(undoings) {
			removed := slices.IndexFunc(before, func(c entry) bool { return !slices.Contains(u.cells, c) })
			u.save(Edit{Action: "restore", Key: before[removed].key})
			u.cells = before
			u.check()
		}
	case move == 7 && u.IntN(2) == 0:
		u.cells[i].text = u.newText()
		u.saveElsewhere()
	case move == 7:
		u.cells = slices.Insert(u.cells, gap, entry{0, u.newText()})
		u.saveElsewhere()
	case u.isPlain(i):
		cut := u.cells[i]
		u.cells = slices.Delete(u.cells, i, i+1)
		u.saveElsewhere()
		to := u.IntN(len(u.cells) + 1)
		u.cells = slices.Insert(u.cells, to, cut)
		if !u.isPlain(to) {
			u.cells = slices.Insert(slices.Delete(u.cells, to, to+1), i, cut)
		}
		u.saveElsewhere()
	}
	u.check()
}

func TestACellKeepsItsKeyThroughAnyEdits(t *testing.T) {
	cache, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer cache.Close()
	for seed := range uint64(12) {
		ctx, cancel := context.WithCancel(t.Context())
		u := &user{T: t, Rand: rand.New(rand.NewPCG(seed, 0)), keys: map[int]bool{}}
		u.notebook = Open(ctx, Options{
			Path: filepath.Join(t.TempDir(), "n.yaml"), Run: runner.Options{Store: cache},
			Command: func(*pipelines.Plan) string { return "" },
		}, reports.Page{})
		for range 8 {
			u.cells = append(u.cells, entry{0, u.commonText()})
		}
		u.saveElsewhere()
		for range 40 {
			u.step()
		}
		cancel()
		u.notebook.Follow()
	}
}
