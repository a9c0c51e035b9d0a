// Package unpack takes a file from bytes to text: it removes compression, lists
// the members of a zip archive, and decodes characters.
package unpack

import (
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/reading"
)

var errTooLarge = fmt.Errorf("it unpacks to more than the limit of %d MiB; unpack it yourself, and give the plain file",
	reading.MaxUnpackedBytes>>20)

func startsWith(content []byte, magic string) bool { return bytes.HasPrefix(content, []byte(magic)) }

// Decompress removes gzip or bzip2 compression, if there is any.
func Decompress(content []byte) ([]byte, error) {
	switch {
	case startsWith(content, "\x1f\x8b"):
		return readAll(func() (io.Reader, error) { return gzip.NewReader(bytes.NewReader(content)) })
	case startsWith(content, "BZh") && startsWith(content[min(4, len(content)):], "1AY&SY"):
		return readAll(func() (io.Reader, error) { return bzip2.NewReader(bytes.NewReader(content)), nil })
	case startsWith(content, "\xfd7zXZ"), startsWith(content, "\x28\xb5\x2f\xfd"), startsWith(content, "7z\xbc\xaf"):
		return nil, errors.New("only gzip, bzip2 and zip can be unpacked; unpack it yourself, and give the plain file")
	case startsWith(content, "\xd0\xcf\x11\xe0"):
		return nil, errors.New("this is an old or encrypted workbook; save it as .xlsx or CSV")
	}
	return content, nil
}

// readAll unpacks twice. The first pass only measures, so that a refusal costs no memory.
func readAll(open func() (io.Reader, error)) ([]byte, error) {
	packed, err := open()
	if err != nil {
		return nil, err
	}
	size, err := io.Copy(io.Discard, io.LimitReader(packed, reading.MaxUnpackedBytes+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("the compressed data is damaged: %w", err)
	case size > reading.MaxUnpackedBytes:
		return nil, errTooLarge
	}
	packed, err = open()
	if err != nil {
		return nil, err
	}
	unpacked := make([]byte, size)
	_, err = io.ReadFull(packed, unpacked)
	return unpacked, err
}

// Member is a file in an archive, or a sheet of a workbook.
type Member struct {
	Name string
	Read func() ([]byte, error)
}

// IsZip tells whether a file is a zip archive, as a workbook also is.
func IsZip(content []byte) bool { return startsWith(content, "PK\x03\x04") }

// ErrWorkbook says that a zip archive is an Excel workbook.
var ErrWorkbook = errors.New("this is a workbook")

// incidental matches the files that accompany data.
var incidental = reading.Pattern(`(?i)^(\.|readme|licen[cs]e|meta\.)`)

// Zip lists the data files in an archive.
func Zip(content []byte) ([]Member, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, err
	}
	var members []Member
	for _, f := range archive.File {
		switch {
		case strings.HasPrefix(f.Name, "xl/"):
			return nil, ErrWorkbook
		case f.Name == "content.xml":
			return nil, errors.New("this is an OpenDocument workbook; save it as .xlsx or CSV")
		case f.FileInfo().IsDir() || incidental().MatchString(path.Base(f.Name)):
			continue
		}
		members = append(members, Member{f.Name, func() ([]byte, error) {
			if f.UncompressedSize64 > reading.MaxUnpackedBytes {
				return nil, errTooLarge
			}
			return readAll(func() (io.Reader, error) { return f.Open() })
		}})
	}
	return members, nil
}
