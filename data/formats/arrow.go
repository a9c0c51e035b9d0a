package formats

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/reweave/reweave/data"
)

// batchRows is the size of a record batch. Fixing it fixes the bytes written.
const batchRows = 1 << 16

var errTooManyCells = fmt.Errorf("the table is past the limit of %d cells or %d MiB at a time; split it, or save it as CSV", maxCells, maxUnpackedBytes>>20)

var errDamaged = errors.New("it is damaged or cut short")

func binaryFormat(content []byte) string {
	switch {
	case startsWith(content, "PAR1") && bytes.IndexByte(content, 0) >= 0:
		return "parquet"
	case startsWith(content, "ARROW1\x00"), startsWith(content, "\xff\xff\xff\xff"):
		return "arrow"
	}
	return ""
}

// columnar reads Parquet, or an Arrow file or stream.
func (r *reader) columnar(format string, content []byte) (data.Value, error) {
	r.summary.Format = strings.ToUpper(format[:1]) + format[1:]
	t, err := readColumnar(format, content)
	if err != nil {
		return nil, fmt.Errorf("cannot read it as %s: %w", r.summary.Format, err)
	}
	if len(t.Columns) == 0 && r.kind != data.KindTable {
		return nil, errors.New("the file has no columns")
	}
	if r.kind == data.KindTable {
		r.summary.Records = t.Len()
		return t, nil
	}
	s := &sheet{reader: r, header: []string{}, capacity: t.Len()}
	for _, column := range t.Columns {
		s.header = append(s.header, column.Name)
	}
	fill := func(row []string, i int) []string {
		for j := range t.Columns {
			row = append(row, t.Columns[j].Text(i))
		}
		return row
	}
	for i := range min(t.Len(), sampleRows) {
		s.sample = append(s.sample, fill(nil, i))
	}
	s.rows = func(visit func([]string) error) error {
		var row []string
		for i := range t.Len() {
			row = fill(row[:0], i)
			if err := visit(row); err != nil {
				return fmt.Errorf("row %d: %w", i+1, err)
			}
		}
		return nil
	}
	if m := s.withHeaderRow().asMatrix(); m != nil {
		return m.matrix()
	}
	return s.read()
}

// withHeaderRow returns the sheet as text would have it, with the header as its first row.
func (s *sheet) withHeaderRow() *sheet {
	view := *s
	view.header, view.sample = nil, append([][]string{s.header}, s.sample...)
	view.rows = func(visit func([]string) error) error {
		if err := visit(slices.Clone(s.header)); err != nil {
			return err
		}
		return s.rows(visit)
	}
	return &view
}

func readColumnar(format string, content []byte) (t *data.Table, err error) {
	defer func() { // the library panics on some damaged files
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
			if _, ok := cause.(runtime.Error); ok {
				err = errDamaged
			}
		}
	}()
	schema, next, err := openColumnar(format, content)
	if err != nil {
		return nil, err
	}
	t = new(data.Table)
	for _, field := range schema.Fields() {
		id := field.Type.ID()
		t.Columns = append(t.Columns, data.Column{Name: field.Name, IsText: !arrow.IsInteger(id) && id != arrow.FLOAT32 && id != arrow.FLOAT64})
	}
	for {
		batch, err := next()
		switch {
		case errors.Is(err, io.EOF):
			return t, nil
		case err != nil:
			return nil, err
		case batch.NumRows() > int64(maxCells/max(1, len(t.Columns))-t.Len()):
			return nil, errTooManyCells
		}
		for i, cells := range batch.Columns() {
			if int64(cells.Len()) != batch.NumRows() {
				return nil, errors.New("its columns differ in length")
			}
			appendCells(&t.Columns[i], cells)
		}
	}
}

func openColumnar(format string, content []byte) (*arrow.Schema, func() (arrow.Record, error), error) {
	source, budget := bytes.NewReader(content), new(boundedAllocator)
	budget.left.Store(maxUnpackedBytes + int64(len(content)))
	if format == "parquet" {
		return openParquet(source, budget)
	}
	if !fitsArrow(content) {
		return nil, nil, errDamaged
	}
	if startsWith(content, "ARROW1") {
		batches, err := ipc.NewFileReader(source, ipc.WithAllocator(budget))
		if err != nil {
			return nil, nil, err
		}
		return batches.Schema(), batches.Read, nil
	}
	batches, err := ipc.NewReader(source, ipc.WithAllocator(budget))
	if err != nil {
		return nil, nil, err
	}
	return batches.Schema(), batches.Read, nil
}

// boundedAllocator stops a small file from claiming a vast buffer.
type boundedAllocator struct{ left atomic.Int64 }

func (a *boundedAllocator) Allocate(size int) []byte { return a.Reallocate(size, nil) }
func (a *boundedAllocator) Free(b []byte)            { a.left.Add(int64(len(b))) }

func (a *boundedAllocator) Reallocate(size int, b []byte) []byte {
	if a.left.Add(int64(len(b)-size)) < 0 {
		panic(errTooManyCells)
	}
	return memory.DefaultAllocator.Reallocate(size, b)
}

// appendCells adds to a column. One with an integer too large for a float64 becomes text.
func appendCells(c *data.Column, cells arrow.Array) {
	for i := range cells.Len() {
		if !c.IsText {
			if x, exact := numberAt(cells, i); exact {
				c.Numbers = append(c.Numbers, x)
				continue
			}
			for row := range c.Numbers {
				c.Texts = append(c.Texts, c.Text(row))
			}
			c.IsText, c.Numbers = true, nil
		}
		text := ""
		if cells.IsValid(i) {
			text = strings.Clone(cells.ValueStr(i))
		}
		c.Texts = append(c.Texts, text)
	}
}

func numberAt(cells arrow.Array, i int) (x float64, exact bool) {
	if cells.IsNull(i) {
		return math.NaN(), true
	}
	switch cells := cells.(type) {
	case *array.Float64:
		return cells.Value(i), true
	case *array.Float32:
		return float64(cells.Value(i)), true
	case *array.Int64:
		x = float64(cells.Value(i))
	default:
		x, _ = decimalPoint.plain(cells.ValueStr(i))
	}
	return x, math.Abs(x) < 1<<53
}

// arrowSchema types a column of whole numbers as integers.
func arrowSchema(t *data.Table) *arrow.Schema {
	fields := make([]arrow.Field, len(t.Columns))
	for i, c := range t.Columns {
		fields[i] = arrow.Field{Name: c.Name, Type: arrow.PrimitiveTypes.Float64, Nullable: true}
		if c.IsText {
			fields[i].Type = arrow.BinaryTypes.String
		} else if len(c.Numbers) > 0 && !slices.ContainsFunc(c.Numbers, func(x float64) bool { return x != math.Trunc(x) || math.Abs(x) >= 1<<53 }) {
			fields[i].Type = arrow.PrimitiveTypes.Int64
		}
	}
	return arrow.NewSchema(fields, nil)
}

// writeBatches hands a table to an Arrow or Parquet writer, and closes it.
func writeBatches(t *data.Table, schema *arrow.Schema, write func(arrow.Record) error, finish func() error) error {
	builder := array.NewRecordBuilder(memory.DefaultAllocator, schema)
	for start := 0; start < t.Len(); start += batchRows {
		end := min(start+batchRows, t.Len())
		builder.Reserve(end - start)
		for i := range t.Columns {
			buildCells(builder.Field(i), &t.Columns[i], start, end)
		}
		if err := write(builder.NewRecord()); err != nil {
			return err
		}
	}
	return finish()
}

func buildCells(builder array.Builder, c *data.Column, start, end int) {
	for row := start; row < end; row++ {
		switch b := builder.(type) {
		case *array.StringBuilder:
			b.Append(c.Text(row))
		case *array.Int64Builder:
			b.Append(int64(c.Numbers[row]))
		case *array.Float64Builder:
			if x := c.Numbers[row]; math.IsNaN(x) {
				b.AppendNull()
			} else {
				b.Append(x)
			}
		}
	}
}

func writeArrow(w io.Writer, t *data.Table) error {
	schema := arrowSchema(t)
	out, err := ipc.NewFileWriter(&position{Writer: w}, ipc.WithSchema(schema))
	if err != nil {
		return err
	}
	return writeBatches(t, schema, out.Write, out.Close)
}

// position lets Arrow write to a pipe: it seeks only to ask where it is.
type position struct {
	io.Writer
	offset int64
}

func (p *position) Write(b []byte) (int, error) {
	n, err := p.Writer.Write(b)
	p.offset += int64(n)
	return n, err
}

func (p *position) Seek(int64, int) (int64, error) { return p.offset, nil }
