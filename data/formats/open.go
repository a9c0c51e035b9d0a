package formats

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/columnar"
	"github.com/reweave/reweave/data/formats/internal/layout"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/data/formats/internal/unpack"
	"github.com/reweave/reweave/data/formats/internal/workbook"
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

// open unwraps a file. An archive or a workbook may hold a table of nodes beside its links.
func open(r *reading.Reading, content []byte) (main file, nodes *file, err error) {
	content, err = unpack.Decompress(content)
	if err != nil || !unpack.IsZip(content) {
		if err == nil && (r.Sheet != "" || r.Format == "xlsx") {
			err = errors.New("this is no workbook or zip archive, so it has no sheets")
		}
		return file{content: content}, nil, err
	}
	members, err := unpack.Zip(content)
	inWorkbook := errors.Is(err, unpack.ErrWorkbook)
	if inWorkbook {
		members, err = workbook.Sheets(content)
	}
	if err != nil {
		return file{}, nil, err
	}
	read := func(m unpack.Member) (file, error) {
		content, err := m.Read()
		if err == nil {
			content, err = unpack.Decompress(content)
		}
		return file{m.Name, content, inWorkbook}, err
	}
	chosen, nodesAt, err := chooseMembers(r, members)
	if err != nil {
		return file{}, nil, err
	}
	if len(members) > 1 {
		r.Notef("took %s", spell.Quote(members[chosen].Name))
	}
	main, err = read(members[chosen])
	if err != nil || nodesAt < 0 {
		return main, nil, err
	}
	table, err := read(members[nodesAt])
	return main, &table, err
}

// chooseMembers returns the member to read and, if it is named as links are, any that is named as nodes are.
func chooseMembers(r *reading.Reading, members []unpack.Member) (chosen, nodes int, err error) {
	var names []string
	var linksAt, nodesAt []int
	for i, m := range members {
		names = append(names, m.Name)
		if base := path.Base(m.Name); linksMember().MatchString(base) {
			linksAt = append(linksAt, i)
		} else if nodesMember().MatchString(base) {
			nodesAt = append(nodesAt, i)
		}
	}
	chosen = slices.IndexFunc(names, func(name string) bool {
		return strings.EqualFold(name, r.Sheet) || path.Base(name) == r.Sheet
	})
	wantsLinks := r.Kind != data.KindTable && r.Kind != data.KindPartition && r.Kind != data.KindCascades
	switch {
	case len(members) == 0:
		return 0, 0, errors.New("the file holds no data")
	case r.Sheet != "" && chosen < 0:
		return 0, 0, fmt.Errorf("`sheet` (--sheet): there is no %q, but only %s", r.Sheet, spell.List(names, 12))
	case r.Sheet != "":
	case len(members) == 1:
		chosen = 0
	case wantsLinks && len(linksAt) == 1:
		chosen = linksAt[0]
	default:
		return 0, 0, reading.AskWhich(fmt.Sprintf("it holds %d tables or files", len(names)), "sheet", names,
			func(name string) reading.Options { return reading.Options{Sheet: name} })
	}
	if wantsLinks && slices.Equal(linksAt, []int{chosen}) && len(nodesAt) == 1 {
		return chosen, nodesAt[0], nil
	}
	return chosen, -1, nil
}

func (f file) read(r *reading.Reading) (data.Value, error) {
	format := r.Format
	if slices.Contains([]string{"parquet", "arrow", "xlsx"}, format) { // which says nothing of the layout
		r.Format = ""
	}
	if format != "parquet" && format != "arrow" {
		format = columnar.Format(f.content)
	}
	if format != "" {
		t, err := f.table(r, format)
		if err != nil || r.Kind == data.KindTable && r.Keep == "" {
			return t, err
		}
		return layout.Read(sheet.FromTable(r, t))
	}
	if err := f.decode(r); err != nil {
		return nil, err
	}
	if !f.inWorkbook {
		read, err := textReader(r)
		if err != nil {
			return nil, err
		}
		if read != nil {
			return read(r)
		}
	}
	s, err := f.sheet(r)
	if err != nil {
		return nil, err
	}
	return layout.Read(s)
}

// table reads Parquet or Arrow.
func (f file) table(r *reading.Reading, format string) (*data.Table, error) {
	r.Summary.Format = strings.ToUpper(format[:1]) + format[1:]
	t, err := columnar.Read(format, f.content)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot read it as %s: %w", r.Summary.Format, err)
	case len(t.Columns) == 0 && r.Kind != data.KindTable:
		return nil, errors.New("the file has no columns")
	}
	if r.Kind == data.KindTable {
		r.Summary.Records = t.Len()
	}
	return t, nil
}

func (f file) decode(r *reading.Reading) (err error) {
	encoding := r.Encoding
	if f.inWorkbook {
		encoding = ""
	}
	r.Text, err = unpack.Decode(f.content, encoding)
	if err == nil && strings.TrimSpace(r.Text) == "" {
		return errors.New("the file is empty")
	}
	return err
}

// sheet finds the table in text that has been decoded.
func (f file) sheet(r *reading.Reading) (*sheet.Sheet, error) {
	if f.inWorkbook {
		r.Summary.Format = "workbook"
		r.Separator = ","
		r.Decimal = cmp.Or(r.Decimal, "point")
	}
	return sheet.FromText(r)
}
