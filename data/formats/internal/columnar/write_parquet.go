package columnar

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"runtime"
	"unsafe"

	"github.com/parquet-go/parquet-go"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/portable"
)

// WriteParquet writes a table as Parquet, compressed by Snappy.
func WriteParquet(w io.Writer, t *data.Table) error {
	const groupRows = 16 * batchRows
	if most := parquet.MaxColumnIndex + 1; len(t.Columns) > most {
		return fmt.Errorf("%d columns are past the limit of %d in Parquet; keep fewer", len(t.Columns), most)
	}
	named := new(data.Table)
	named.Add(t.Columns...) // since a schema cannot repeat a name
	root := orderedGroup{Group: parquet.Group{}}
	cells := make([]func(row int) parquet.Value, len(named.Columns))
	for i := range named.Columns {
		name := named.Columns[i].Name
		root.Group[name], cells[i] = parquetColumn(&named.Columns[i])
		root.fields = append(root.fields, parquet.Group{name: root.Group[name]}.Fields()...)
	}
	file := parquet.NewWriter(w, parquet.NewSchema("schema", root), parquet.Compression(&parquet.Snappy),
		parquet.DataPageVersion(1), parquet.CreatedBy("reweave", "", ""))
	errs := make([]error, len(cells))
	for start := 0; start < t.Len(); start += groupRows {
		_ = parallel.For(context.Background(), runtime.GOMAXPROCS(0), len(cells), func(_, i int) { // never cancelled
			errs[i] = writeColumn(file.ColumnWriters()[i], i, cells[i], start, min(start+groupRows, t.Len()))
		})
		if err := cmp.Or(errs...); err != nil {
			return err
		}
		if err := file.Flush(); err != nil {
			return err
		}
	}
	return file.Close()
}

func writeColumn(w *parquet.ColumnWriter, column int, cellAt func(row int) parquet.Value, start, end int) error {
	batch := make([]parquet.Value, 0, min(1024, end-start))
	for row := start; row < end; row++ {
		v := cellAt(row)
		batch = append(batch, v.Level(0, portable.OneIf(!v.IsNull()), column))
		if len(batch) == cap(batch) || row == end-1 {
			if _, err := w.WriteRowValues(batch); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	return nil
}

// parquetColumn returns a column's type and its cells. Only text has a
// dictionary, since numbers seldom repeat enough to repay one.
func parquetColumn(c *data.Column) (parquet.Node, func(row int) parquet.Value) {
	if c.IsText {
		return parquet.Optional(parquet.Encoded(parquet.String(), &parquet.RLEDictionary)), func(row int) parquet.Value {
			text := c.Text(row)
			return parquet.ByteArrayValue(unsafe.Slice(unsafe.StringData(text), len(text))) // the writer copies it
		}
	}
	node := parquet.Leaf(parquet.DoubleType)
	value := parquet.DoubleValue
	switch domainOf(c) {
	case data.Integers:
		node = parquet.Int(64)
		value = func(x float64) parquet.Value { return parquet.Int64Value(int64(x)) }
	case data.Booleans:
		node = parquet.Leaf(parquet.BooleanType)
		value = func(x float64) parquet.Value { return parquet.BooleanValue(x != 0) }
	}
	return parquet.Optional(node), func(row int) parquet.Value {
		if math.IsNaN(c.Numbers[row]) {
			return parquet.NullValue()
		}
		return value(c.Numbers[row])
	}
}

// orderedGroup keeps a table's order of columns, which the library would sort by name.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }
