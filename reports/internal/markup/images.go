package markup

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// Only pictures are copied, so that a notebook cannot slip another file into a report.
var imageExtension = regexp.MustCompile(`(?i)\.(png|jpe?g|gif|svg|webp|avif)$`)

// CopyImages reads the pictures that Markdown shows. It adds them to copies, by path, and returns the
// Markdown that shows those. An address that names no file stays as it is, since it may
// name one of the report's own figures.
func CopyImages(text string, files fs.FS, copies map[string][]byte) string {
	for _, image := range find[*ast.Image](parse(text)) {
		address, err := url.Parse(string(image.Destination))
		if err != nil || files == nil || address.Scheme != "" || address.Host != "" ||
			!imageExtension.MatchString(address.Path) {
			continue
		}
		if content, err := fs.ReadFile(files, address.Path); err == nil {
			copied := fmt.Sprintf("images/%.8x%s", sha256.Sum256(content), strings.ToLower(path.Ext(address.Path)))
			copies[copied] = content
			// An address follows "](", or "]:" in the definition of a reference.
			use := regexp.MustCompile(`(\][(:]\s*<?)` + regexp.QuoteMeta(string(image.Destination)) + `([\s>)]|$)`)
			text = use.ReplaceAllString(text, "${1}"+copied+"${2}")
		}
	}
	return text
}
