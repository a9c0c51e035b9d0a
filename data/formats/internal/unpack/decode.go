package unpack

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/reweave/reweave/data/formats/internal/reading"
)

var xmlDeclaration = reading.Pattern(`^<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)

// Decode turns bytes into text. Unless an encoding is named here, by a
// byte-order mark or by an XML declaration, they are UTF-8. To spare a large
// file a copy, the text may share their memory.
func Decode(content []byte, name string) (string, error) {
	if name != "" || !utf8.Valid(content) {
		if declared := xmlDeclaration().FindSubmatch(content); name == "" && declared != nil {
			name = string(declared[1])
		}
		decoder, err := decoderOf(name)
		if err != nil {
			return "", err
		}
		content, _, err = transform.Bytes(transform.Chain(unicode.BOMOverride(decoder), encoding.UTF8Validator), content)
		if err != nil {
			question := reading.Ask("this is not UTF-8 text").
				If("it is Latin-1, as Windows saves Western European text", reading.Options{Encoding: "windows-1252"})
			question.Open = []string{"encoding"}
			return "", reading.ErrorAt(string(content), len(content), question) // content now ends at the bad byte
		}
	}
	text := unsafe.String(unsafe.SliceData(content), len(content))
	if at := strings.IndexByte(text, 0); at >= 0 {
		return "", reading.ErrorAt(text, at,
			errors.New("text cannot hold a NUL byte; unpack an archive, and save anything else as UTF-8 CSV"))
	}
	return strings.TrimPrefix(text, "\ufeff"), nil
}

func decoderOf(name string) (transform.Transformer, error) {
	if name == "" {
		return transform.Nop, nil
	}
	named, err := htmlindex.Get(strings.Replace(name, "latin-", "latin", 1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("unknown encoding %q; some known ones are windows-1252, macintosh, gbk and shift_jis", name)
	case named == unicode.UTF8: // whose decoder would hide a bad byte
		return transform.Nop, nil
	}
	return named.NewDecoder(), nil
}
