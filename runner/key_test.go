package runner_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

// Each case runs a notebook, changes one thing, and counts the jobs that run again.
func TestWhatAKeyHolds(t *testing.T) {
	const notebook = `cells:
- {id: one, stage: sum, with: {add: 1, file: f}}
- {id: two, stage: sum, with: {add: 2, random: true}}
- {id: last, stage: sum, from: {a: one, b: two}}
- {id: tool, stage: fork}`
	file := func(text string, change func(*fstest.MapFile)) func(*lab) {
		return func(l *lab) {
			l.files["f"] = &fstest.MapFile{Data: []byte(text)}
			change(l.files["f"])
		}
	}
	for name, c := range map[string]struct {
		old, now string
		change   func(*lab)
		reruns   int
	}{
		"a parameter":                    {old: "add: 1", now: "add: 3", reruns: 2},
		"a parameter that has no effect": {old: "add: 1", now: "add: 1, spare: 1", reruns: 1},
		"the seed, if the job is random": {old: "cells:", now: "seed: 5\ncells:", reruns: 2},
		"which input is which":           {old: "a: one, b: two", now: "a: two, b: one", reruns: 1},
		"a file's contents":              {change: file("2", func(*fstest.MapFile) {}), reruns: 2},
		"a file's executable bit":        {change: file("1", func(f *fstest.MapFile) { f.Mode = 0o700 }), reruns: 1},
		"the installed software":         {change: func(l *lab) { l.software = "newer" }, reruns: 1},

		"not a cell's name":            {old: "one", now: "first"},
		"not the spelling of a number": {old: "add: 1", now: "add: 1.0"},
		"not a default written out":    {old: "add: 1", now: "add: 1, spare: 0"},
		"not the order of parameters":  {old: "add: 1, file: f", now: "file: f, add: 1"},
		"not what a job needs":         {old: "stage: fork", now: "stage: fork, needs: {threads: 2}"},
		"not a file's time":            {change: file("1", func(f *fstest.MapFile) { f.ModTime = time.Unix(1e9, 0) })},
		"not the number of threads":    {change: func(l *lab) { l.options.Threads = 1 }},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			l.files["f"] = &fstest.MapFile{Data: []byte("1")}
			l.expect(4, notebook)
			if c.change != nil {
				c.change(l)
			}
			l.expect(c.reruns, strings.ReplaceAll(notebook, c.old, c.now))
		})
	}
}
