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

// CopyImages reads the pictures that Markdown shows. It returns their copies by path, and the
// Markdown that shows those copies. An address that names no file stays as it is, since it may
// name one of the report's own figures.
func CopyImages(text string, files fs.FS) (string, map[string][]byte) {
	copies := map[string][]byte{}
	for _, image := range find[*ast.Image](parse(text)) {
		address, err := url.Parse(string(image.Destination))
		if err != nil || files == nil || address.Scheme != "" || address.Host != "" {
			continue
		}
		extension := strings.ToLower(path.Ext(address.Path))
		if !slices.Contains(imageExtensions, extension) {
			continue
		}
		if content, err := fs.ReadFile(files, address.Path); err == nil {
			copied := fmt.Sprintf("images/%.8x%s", sha256.Sum256(content), extension)
			copies[copied] = content
			// An address follows "](", or "]:" in the definition of a reference.
			use := regexp.MustCompile(`(\][(:]\s*<?)` + regexp.QuoteMeta(string(image.Destination)) + `([\s>)]|$)`)
			text = use.ReplaceAllString(text, "${1}"+copied+"${2}")
		}
	}
	return text, copies
}
