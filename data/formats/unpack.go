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

	"golang.org/x/text/encoding"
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
	var open func([]byte) (io.Reader, error)
	switch {
	case startsWith(content, "\x1f\x8b"):
		open = func(content []byte) (io.Reader, error) { return gzip.NewReader(bytes.NewReader(content)) }
	case startsWith(content, "BZh") && startsWith(content[min(4, len(content)):], "1AY&SY"):
		open = func(content []byte) (io.Reader, error) { return bzip2.NewReader(bytes.NewReader(content)), nil }
	case startsWith(content, "\xfd7zXZ"), startsWith(content, "\x28\xb5\x2f\xfd"), startsWith(content, "7z\xbc\xaf"):
		return nil, errors.New("only gzip, bzip2 and zip can be unpacked; unpack it yourself, and give the plain file")
	case startsWith(content, "PK\x03\x04"):
		open = openZip
	case startsWith(content, "\xd0\xcf\x11\xe0"):
		return nil, errWorkbook
	default:
		return content, nil
	}
	// A first pass only measures, so that a refusal costs no memory.
	packed, err := open(content)
	if err != nil {
		return nil, err
	}
	size, err := io.Copy(io.Discard, io.LimitReader(packed, maxUnpackedBytes+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("the compressed data is damaged: %w", err)
	case size > maxUnpackedBytes:
		return nil, errTooLarge
	}
	if packed, err = open(content); err != nil {
		return nil, err
	}
	unpacked := make([]byte, size)
	_, err = io.ReadFull(packed, unpacked)
	return unpacked, err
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

// decode turns bytes into text. To spare a large file a copy, the text may share
// their memory, so a value must clone any piece of it that it keeps.
func decode(content []byte) (text string, err error) {
	if !utf8.Valid(content) {
		if content, _, err = transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), content); err != nil {
			return "", fmt.Errorf("line %d: this is not UTF-8 text; save the file as UTF-8", lineAt(string(content), len(content)))
		}
	}
	text = unsafe.String(unsafe.SliceData(content), len(content))
	if at := strings.IndexByte(text, 0); at >= 0 {
		return "", fmt.Errorf("line %d: text cannot hold a NUL byte; unpack an archive, and save anything else as UTF-8 CSV", lineAt(text, at))
	}
	return strings.TrimPrefix(text, "\ufeff"), nil
}
