package columnar

import (
	"io"
	"math"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/reweave/reweave/data"
)

// WriteArrow writes a table as an Arrow file.
func WriteArrow(w io.Writer, t *data.Table) error {
	schema := arrowSchema(t)
	file, err := ipc.NewFileWriter(&position{Writer: w}, ipc.WithSchema(schema))
	if err != nil {
		return err
	}
	batch := array.NewRecordBuilder(memory.DefaultAllocator, schema)
	for start := 0; start < t.Len(); start += batchRows {
		end := min(start+batchRows, t.Len())
		batch.Reserve(end - start)
		for i := range t.Columns {
			for row := start; row < end; row++ {
				buildCell(batch.Field(i), &t.Columns[i], row)
			}
		}
		if err := file.Write(batch.NewRecord()); err != nil {
			return err
		}
	}
	return file.Close()
}

func arrowSchema(t *data.Table) *arrow.Schema {
	numberTypes := [...]arrow.DataType{
		data.Reals:    arrow.PrimitiveTypes.Float64,
		data.Integers: arrow.PrimitiveTypes.Int64,
		data.Booleans: arrow.FixedWidthTypes.Boolean,
	}
	fields := make([]arrow.Field, len(t.Columns))
	for i, c := range t.Columns {
		fields[i] = arrow.Field{Name: c.Name, Type: arrow.BinaryTypes.String, Nullable: true}
		if !c.IsText {
			fields[i].Type = numberTypes[domainOf(&c)]
		}
	}
	return arrow.NewSchema(fields, nil)
}

func buildCell(cells array.Builder, c *data.Column, row int) {
	if !c.IsText && math.IsNaN(c.Numbers[row]) {
		cells.AppendNull()
		return
	}
	switch cells := cells.(type) {
	case *array.StringBuilder:
		cells.Append(c.Text(row))
	case *array.Int64Builder:
		cells.Append(int64(c.Numbers[row]))
	case *array.BooleanBuilder:
		cells.Append(c.Numbers[row] != 0)
	case *array.Float64Builder:
		cells.Append(c.Numbers[row])
	}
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
