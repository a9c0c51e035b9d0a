package columnar

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strings"
	"sync/atomic"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// batches is what the readers of an Arrow file and of an Arrow stream have in common.
type batches interface {
	Schema() *arrow.Schema
	Read() (arrow.Record, error)
}

func openArrow(content []byte) (batches, error) {
	if !fitsArrow(content) {
		return nil, errDamaged
	}
	budget := new(boundedAllocator)
	budget.left.Store(reading.MaxUnpackedBytes + int64(len(content)))
	if bytes.HasPrefix(content, []byte("ARROW1")) {
		return ipc.NewFileReader(bytes.NewReader(content), ipc.WithAllocator(budget))
	}
	return ipc.NewReader(bytes.NewReader(content), ipc.WithAllocator(budget))
}

func readArrow(content []byte) (*data.Table, error) {
	file, err := openArrow(content)
	if err != nil {
		return nil, err
	}
	t := new(data.Table)
	for _, field := range file.Schema().Fields() {
		t.Columns = append(t.Columns, data.Numbers(field.Name))
	}
	for {
		batch, err := file.Read()
		switch {
		case errors.Is(err, io.EOF):
			pandas, _ := file.Schema().Metadata().GetValue("pandas")
			indexFirst(t, pandas)
			return t, nil
		case err != nil:
			return nil, err
		case batch.NumRows() > int64(reading.MaxCells/max(1, len(t.Columns))-t.Len()):
			return nil, errTooManyCells
		}
		for i, cells := range batch.Columns() {
			if int64(cells.Len()) != batch.NumRows() {
				return nil, errors.New("its columns differ in length")
			}
			for row := range cells.Len() {
				addArrowCell(builder{&t.Columns[i]}, cells, row)
			}
		}
	}
}

func addArrowCell(b builder, cells arrow.Array, row int) {
	if cells.IsNull(row) || cells.DataType().ID() == arrow.NULL {
		b.addNumber(math.NaN())
		return
	}
	switch cells := cells.(type) {
	case *array.Float64:
		b.addNumber(cells.Value(row))
	case *array.Float32:
		b.addNumber(float64(cells.Value(row)))
	case *array.Int64:
		addInteger(b, cells.Value(row))
	case *array.Uint64:
		addInteger(b, cells.Value(row))
	case *array.Boolean:
		b.addBoolean(cells.Value(row))
	case *array.Duration:
		unit := cells.DataType().(*arrow.DurationType).Unit.Multiplier()
		b.addNumber(float64(cells.Value(row)) * float64(unit) / 1e9)
	default:
		text, id := spellArrowCell(cells, row), cells.DataType().ID()
		switch x, ok := cell.Point.Plain(text); {
		case arrow.IsInteger(id):
			addInteger(b, int64(x))
		case ok && (arrow.IsFloating(id) || arrow.IsDecimal(id) && math.Abs(x) < 1<<53):
			b.addNumber(x)
		default:
			b.addText(text)
		}
	}
}

func spellArrowCell(cells arrow.Array, row int) string {
	switch cells := cells.(type) {
	case *array.Dictionary:
		return spellArrowCell(cells.Dictionary(), cells.GetValueIndex(row))
	case *array.FixedSizeBinary:
		if value := cells.Value(row); len(value) == 16 {
			return spellUUID(value)
		}
		return spellBytes(cells.Value(row))
	case interface{ Value(int) []byte }:
		return spellBytes(cells.Value(row))
	case array.ListLike:
		var items []string
		start, end := cells.ValueOffsets(row)
		for i := int(start); i < int(end); i++ {
			if cells.ListValues().IsValid(i) {
				items = append(items, spellArrowCell(cells.ListValues(), i))
			}
		}
		return strings.Join(items, listSeparator)
	}
	return strings.Clone(cells.ValueStr(row))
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
