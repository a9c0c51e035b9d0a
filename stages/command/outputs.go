package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
)

// outputNames lists the command's outputs in order. A lone output has the empty name.
func (p Params) outputNames() []string { return slices.Sorted(maps.Keys(p.Writes)) }

var imageExtensions = []string{".eps", ".gif", ".jpeg", ".jpg", ".pdf", ".png", ".svg", ".tif", ".tiff", ".webp"}

// kindOf says what an output holds. One kind for all the outputs leaves an image a file.
func (p Params) kindOf(output string) data.Kind {
	usual := cmp.Or(data.Kind(p.Kind[""]), data.KindTable)
	if slices.Contains(imageExtensions, strings.ToLower(filepath.Ext(p.Writes[output]))) {
		usual = data.KindFile
	}
	return cmp.Or(data.Kind(p.Kind[output]), usual)
}

func (p Params) checkOutputs() error {
	if len(p.Writes) == 0 {
		return stages.Blame("writes", "needs a file, such as out.csv")
	}
	for name, file := range p.Writes {
		if strings.Contains(name, ".") || name == "" && len(p.Writes) > 1 {
			return stages.Blame("writes", "an output needs a name without '.', since cells read it as CELL.NAME")
		}
		if !filepath.IsLocal(file) {
			return stages.Blame("writes", "needs a file within the scratch folder, such as out.csv, not %q", file)
		}
	}
	for name := range p.Kind {
		if name != "" && p.Writes[name] == "" {
			return stages.Blame("kind", "needs one kind, or one for each output, and writes has no output %q; %s",
				name, spell.Hint(name, p.outputNames()))
		}
	}
	return nil
}

// results reads the command's lone output, or a bundle of its outputs.
func (f folder) results(env *stages.Env, p Params, in inputs) (data.Value, error) {
	bundle := data.Bundle{}
	for _, output := range p.outputNames() {
		value, err := f.result(env, p, in, output)
		if err != nil || output == "" {
			return value, err
		}
		bundle[output] = value
	}
	return bundle, nil
}

// largestParsed bounds a result that is read into memory, in bytes. The kind file has no bound.
const largestParsed = 1 << 30

func (f folder) result(env *stages.Env, p Params, in inputs, output string) (data.Value, error) {
	name := p.Writes[output]
	kind := p.kindOf(output)
	file, err := os.OpenFile(f.path(name), os.O_RDONLY|syscall.O_NONBLOCK, 0) // a named pipe would block
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("the command did not write %s", name)
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("the command's %s is not a regular file", name)
	case kind == data.KindFile:
		return data.NewFile(filepath.Base(name), file, env.Chunks)
	case info.Size() > largestParsed:
		return nil, fmt.Errorf("the command's %s has %d bytes, over the limit of %d; write Parquet, or use kind: file",
			name, info.Size(), largestParsed)
	}
	content := make([]byte, info.Size())
	if _, err := io.ReadFull(file, content); err != nil {
		return nil, err
	}

	options := formats.Options{Directed: p.Directed}
	if p.Directed == nil && filepath.Ext(name) == "."+p.InputFormat && in.directed(kind) {
		options.Directed = new(true)
		env.Notef("%s: taken as directed, like the input; directed: false says otherwise", name)
	}
	value, summary, err := formats.ReadStrict(name, content, kind, options)
	if err != nil {
		return nil, err
	}
	for _, note := range summary.Notes {
		env.Notef("%s: %s", name, note)
	}
	return in.complete(value), nil
}
