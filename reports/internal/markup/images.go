package markup

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// Only pictures are copied, so that a notebook cannot slip another file into a report.
var imageExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif"}

// imagePaths maps the address of each picture on disk that Markdown shows to its path.
func imagePaths(text string) map[string]string {
	paths := map[string]string{}
	for _, image := range find[*ast.Image](parse(text)) {
		address, err := url.Parse(string(image.Destination))
		if err != nil || address.Scheme != "" || address.Host != "" {
			continue
		}
		if slices.Contains(imageExtensions, strings.ToLower(path.Ext(address.Path))) {
			paths[string(image.Destination)] = address.Path
		}
	}
	return paths
}

// CopyImages reads the pictures that Markdown shows. It returns their copies by path, and the
// Markdown that shows those copies. An address that names no file stays as it is, since it may
// name one of the report's own figures.
func CopyImages(text string, files fs.FS) (string, map[string][]byte) {
	copies := map[string][]byte{}
	if files == nil {
		return text, copies
	}
	for address, name := range imagePaths(text) {
		content, err := fs.ReadFile(files, name)
		if err != nil {
			continue
		}
		copied := fmt.Sprintf("images/%.8x%s", sha256.Sum256(content), strings.ToLower(path.Ext(name)))
		copies[copied] = content
		// An address follows "](", or "]:" in the definition of a reference.
		use := regexp.MustCompile(`(\][(:]\s*<?)` + regexp.QuoteMeta(address) + `([\s>)]|$)`)
		text = use.ReplaceAllString(text, "${1}"+copied+"${2}")
	}
	return text, copies
}
