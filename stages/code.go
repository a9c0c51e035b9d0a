package stages

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"path"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal"
	"github.com/reweave/reweave/internal/executable"
)

// The program carries its own source, since under go run it has no other
// record of what it was built from.
//
//go:embed [a-z]*.go [a-z]*/[a-z]*
var source embed.FS

const module = "github.com/reweave/reweave/"

// Code is a hash of the code that a stage runs.
//
// For a built-in stage it covers the source of its package and of every
// package of this module that it imports, the versions of the other modules
// that those import, and the Go release and architecture. For any other stage
// it covers the whole executable.
func (s *Stage) Code() (string, error) {
	slash := strings.LastIndexByte(s.function, '/') + 1
	name, _, _ := strings.Cut(s.function[slash:], ".")
	if code, err := builtinCode().hash(s.function[:slash] + name); err == nil {
		return code, nil
	}
	return executable.Hash()
}

var builtinCode = sync.OnceValue(func() *codebase {
	c := &codebase{trees: map[string]fs.FS{"stages": source, "data": data.Source, "internal": internal.Source}}
	if build, ok := debug.ReadBuildInfo(); ok {
		c.modules = build.Deps
	}
	return c
})

// codebase hashes the packages whose source the program carries.
type codebase struct {
	trees   map[string]fs.FS // by top-level folder
	modules []*debug.Module
	hashes  sync.Map
}

var errNoSource = errors.New("the program does not carry this source")

// hash covers a package and all that it imports.
func (c *codebase) hash(importPath string) (string, error) {
	if known, ok := c.hashes.Load(importPath); ok {
		return known.(string), nil
	}
	relative, ours := strings.CutPrefix(importPath, module)
	top, dir, _ := strings.Cut(relative, "/")
	if !ours || c.trees[top] == nil {
		return "", errNoSource
	}
	h := sha256.New()
	fmt.Fprintln(h, runtime.Version(), runtime.GOARCH)
	imports, err := readPackage(h, c.trees[top], path.Clean(dir))
	if err != nil {
		return "", err
	}
	for _, imported := range imports {
		version, err := c.version(imported)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(h, imported, version)
	}
	sum := hex.EncodeToString(h.Sum(nil))
	c.hashes.Store(importPath, sum)
	return sum, nil
}

// version identifies the contents of an imported package.
func (c *codebase) version(importPath string) (string, error) {
	if strings.HasPrefix(importPath, module) {
		return c.hash(importPath)
	}
	var versions []string
	for _, m := range c.modules {
		if below, found := strings.CutPrefix(importPath, m.Path); found && (below == "" || below[0] == '/') {
			if m.Replace != nil {
				return "", errNoSource
			}
			versions = append(versions, m.Version)
		}
	}
	// A standard package is in no module, and nor is one that only another platform imports.
	return strings.Join(versions, " "), nil
}

// readPackage writes a package's files, tests aside, to w and returns its imports.
func readPackage(w io.Writer, tree fs.FS, dir string) ([]string, error) {
	entries, err := fs.ReadDir(tree, dir)
	if err != nil {
		return nil, err
	}
	var imports []string
	for _, entry := range entries {
		if entry.IsDir() || strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		text, err := fs.ReadFile(tree, path.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(w, "%s %d\n%s", entry.Name(), len(text), text)
		if path.Ext(entry.Name()) != ".go" {
			continue
		}
		const mode = parser.ImportsOnly | parser.SkipObjectResolution
		parsed, err := parser.ParseFile(token.NewFileSet(), entry.Name(), text, mode)
		if err != nil {
			return nil, err
		}
		for _, imported := range parsed.Imports {
			imports = append(imports, strings.Trim(imported.Path.Value, "\"`"))
		}
	}
	return imports, nil
}
