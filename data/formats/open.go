package formats

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/columnar"
	"github.com/reweave/reweave/data/formats/internal/layout"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/data/formats/internal/unpack"
	"github.com/reweave/reweave/data/formats/internal/workbook"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
)

// file is a file out of its wrapping: not compressed, and not an archive.
type file struct {
	name       string // of the member of an archive, or the sheet of a workbook
	content    []byte
	inWorkbook bool
}

var (
	linksMember = reading.Pattern(`(^|[^a-z])(?i:edge|link)s?(list)?([^a-z]|$)|[a-z](Edge|Link)s?([^a-z]|$)`)
	nodesMember = reading.Pattern(`(?i)node|vert(ex|ices)`)
)

// open unwraps a file. It returns the one to read, and after it any table of nodes that an archive or a workbook
// holds beside its links. If it fails, it may return none.
func open(r *reading.Reading, content []byte) []file {
	content, err := unpack.Decompress(content)
	r.Fail(err)
	if !unpack.IsZip(content) {
		if r.Sheet != "" || r.Format == "xlsx" {
			r.Failf("this is no workbook or zip archive, so it has no sheets")
		}
		return []file{{content: content}}
	}
	members, err := unpack.Zip(content)
	inWorkbook := errors.Is(err, unpack.ErrWorkbook)
	if inWorkbook {
		members, err = workbook.Sheets(content)
	}
	r.Fail(err)
	return list.Map(chooseMembers(r, members), func(m unpack.Member) file {
		content, err := m.Read()
		r.Fail(err)
		content, err = unpack.Decompress(content)
		r.Fail(err)
		return file{m.Name, content, inWorkbook}
	})
}

// chooseMembers returns the member to read. If its name says links, and one other's says nodes, that one follows.
func chooseMembers(r *reading.Reading, members []unpack.Member) []unpack.Member {
	var names []string
	var chosen, links, nodes []unpack.Member
	for _, m := range members {
		names = append(names, m.Name)
		base := path.Base(m.Name)
		if strings.EqualFold(m.Name, r.Sheet) || base == r.Sheet {
			chosen = append(chosen, m)
		}
		if linksMember().MatchString(base) {
			links = append(links, m)
		} else if nodesMember().MatchString(base) {
			nodes = append(nodes, m)
		}
	}
	readsLinks := len(links) == 1 &&
		r.Kind != data.KindTable && r.Kind != data.KindPartition && r.Kind != data.KindCascades
	switch {
	case members == nil:
		r.Failf("the file holds no data")
	case chosen != nil:
	case r.Sheet != "":
		r.Failf("`sheet` (--sheet): there is no %q, but only %s", r.Sheet, spell.List(names, 12))
	case len(members) == 1:
		chosen = members
	case readsLinks:
		chosen = links
	default:
		r.Fail(reading.AskWhich(fmt.Sprintf("it holds %d tables or files", len(names)), "sheet", names,
			func(name string) reading.Options { return reading.Options{Sheet: name} }))
	}
	if r.Err != nil {
		return nil
	}
	if len(members) > 1 {
		r.Notef("took %s", spell.Quote(chosen[0].Name))
	}
	if readsLinks && chosen[0].Name == links[0].Name && len(nodes) == 1 {
		return append(links, nodes...)
	}
	return chosen[:1]
}

// read reads the file. If it is text, and no sheet of a workbook, it leaves that to readText.
func (f file) read(r *reading.Reading, readText reader) data.Value {
	format := columnar.Format(f.content)
	switch r.Format { // these three say nothing of the layout, so they are cleared
	case "parquet", "arrow":
		format, r.Format = r.Format, ""
	case "xlsx":
		r.Format = ""
	}
	if format != "" {
		return f.readColumnar(r, format)
	}
	if f.inWorkbook { // whose sheet has become CSV
		r.Summary.Format = "workbook"
		r.Encoding, r.Separator = "", ","
		r.Decimal = cmp.Or(r.Decimal, "point")
	}
	r.Text, r.Err = unpack.Decode(f.content, r.Encoding)
	switch {
	case strings.TrimSpace(r.Text) == "":
		r.Failf("the file is empty")
		return nil
	case f.inWorkbook:
		return readRows(r)
	}
	return readText(r)
}

// readColumnar reads Parquet or Arrow.
func (f file) readColumnar(r *reading.Reading, format string) data.Value {
	r.Summary.Format = strings.ToUpper(format[:1]) + format[1:]
	t, err := columnar.Read(format, f.content)
	switch {
	case err != nil:
		r.Failf("cannot read it as %s: %w", r.Summary.Format, err)
	case r.Kind == data.KindTable && r.Keep == "":
		r.Summary.Records = t.Len()
	case len(t.Columns) == 0:
		r.Failf("the file has no columns")
	default:
		return layout.Read(sheet.FromTable(r, t))
	}
	return t
}
