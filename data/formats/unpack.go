package formats

import (
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	errWorkbook = errors.New("this is a workbook; save it as CSV")
	errTooLarge = fmt.Errorf("it unpacks to more than the limit of %d MiB; unpack it yourself, and give the plain file", maxUnpackedBytes>>20)
)

func startsWith(content []byte, magic string) bool { return bytes.HasPrefix(content, []byte(magic)) }

// unpack removes one layer of compression, if there is one.
func unpack(content []byte) ([]byte, error) {
	var packed io.Reader
	var err error
	switch {
	case startsWith(content, "\x1f\x8b"):
		packed, err = gzip.NewReader(bytes.NewReader(content))
	case startsWith(content, "BZh") && len(content) > 4 && startsWith(content[4:], "1AY&SY"):
		packed = bzip2.NewReader(bytes.NewReader(content))
	case startsWith(content, "PK\x03\x04"):
		packed, err = openZip(content)
	case startsWith(content, "\xd0\xcf\x11\xe0"):
		return nil, errWorkbook
	default:
		return content, nil
	}
	if err != nil {
		return nil, err
	}
	// Pieces are joined only at the end, so that a refusal costs no copy.
	var pieces [][]byte
	for total, size := 0, 1<<16; total <= maxUnpackedBytes; total, size = total+size, min(2*size, 1<<24) {
		piece := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		n, err := io.CopyN(piece, packed, int64(size))
		pieces = append(pieces, piece.Bytes())
		switch {
		case err == nil:
		case !errors.Is(err, io.EOF):
			return nil, fmt.Errorf("the compressed data is damaged: %w", err)
		case total+int(n) <= maxUnpackedBytes:
			return bytes.Join(pieces, nil), nil
		}
	}
	return nil, errTooLarge
}

var incidental = regexp.MustCompile(`(?i)^(\.|readme|licen[cs]e|meta\.)`)

// openZip opens the one data file in an archive.
func openZip(content []byte) (io.Reader, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, err
	}
	var member *zip.File
	var names []string
	for _, f := range archive.File {
		if strings.HasPrefix(f.Name, "xl/") || f.Name == "content.xml" {
			return nil, errWorkbook
		}
		if !f.FileInfo().IsDir() && !incidental.MatchString(path.Base(f.Name)) {
			member, names = f, append(names, f.Name)
		}
	}
	switch {
	case len(names) != 1:
		return nil, fmt.Errorf("the archive holds %s (%s); unpack it and give one", count(len(names), "data file"), list(names))
	case member.UncompressedSize64 > maxUnpackedBytes:
		return nil, errTooLarge
	}
	return member.Open()
}

// decode turns bytes into text.
func decode(content []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return "", err
	}
	text := unsafe.String(unsafe.SliceData(decoded), len(decoded)) // decoded is our own copy
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		bad := strings.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 })
		return "", fmt.Errorf("line %d: this is not UTF-8 text; save the file as UTF-8", lineAt(text, bad))
	}
	return text, nil
}
