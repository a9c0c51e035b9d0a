package columnar

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"math"
	"math/big"
	"runtime"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/float16"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/parallel"
)

func readParquet(content []byte) (*data.Table, error) {
	file, err := parquet.OpenFile(bytes.NewReader(content), int64(len(content)),
		parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, err
	}
	leaves := leavesOf(file.Root())
	if file.NumRows() > int64(reading.MaxCells/max(1, len(leaves))) {
		return nil, errTooManyCells
	}
	if err := checkPages(file, content); err != nil {
		return nil, err
	}
	// The library's own types omit float16, but cover the annotations of older files.
	isGroup := func(e format.SchemaElement) bool { return !e.Type.Valid }
	stored := list.Without(file.Metadata().Schema, isGroup)
	units := durationUnits(file)
	columns := make([]data.Column, len(leaves))
	errs := make([]error, len(leaves))
	_ = parallel.For(context.Background(), runtime.GOMAXPROCS(0), len(leaves), func(_, i int) { // it is never cancelled
		defer survive(&errs[i])
		logical := cmp.Or(leaves[i].Type().LogicalType(), &stored[i].LogicalType)
		columns[i], errs[i] = leaf{leaves[i], logical.Value, units[leaves[i].Path()[0]]}.read(file)
	})
	t := new(data.Table)
	t.Add(columns...)
	pandas, _ := file.Lookup("pandas")
	indexFirst(t, pandas)
	return t, cmp.Or(errs...)
}

// leavesOf lists the columns that hold values, at any depth below a group.
func leavesOf(c *parquet.Column) []*parquet.Column {
	var leaves []*parquet.Column
	for _, child := range c.Columns() {
		if child.Leaf() {
			leaves = append(leaves, child)
		} else {
			leaves = append(leaves, leavesOf(child)...)
		}
	}
	return leaves
}

// durationUnits returns the unit of each column of durations. Parquet has no such type,
// so they are integers, and Arrow's writers add their own schema to say what they are.
func durationUnits(file *parquet.File) map[string]time.Duration {
	encoded, _ := file.Lookup("ARROW:schema")
	schema, _ := base64.StdEncoding.DecodeString(encoded)
	stream, err := openArrow(schema)
	if err != nil {
		return nil
	}
	units := map[string]time.Duration{}
	for _, field := range stream.Schema().Fields() {
		if duration, ok := field.Type.(*arrow.DurationType); ok {
			units[field.Name] = duration.Unit.Multiplier()
		}
	}
	return units
}

// read reads a column, and checks that it has as many rows as the footer says.
func (l leaf) read(file *parquet.File) (column data.Column, err error) {
	column.Name = listLevels.Replace(strings.Join(l.Path(), "."))
	var starts []int // where each row starts, if it is a list
	add := parquet.ValueWriterFunc(func(values []parquet.Value) (int, error) {
		for _, v := range values {
			if l.MaxRepetitionLevel() > 0 && v.RepetitionLevel() == 0 {
				starts = append(starts, column.Len())
			}
			l.add(builder{&column}, v)
		}
		if column.Len() > reading.MaxCells {
			return 0, errTooManyCells
		}
		return len(values), nil
	})
	for _, group := range file.RowGroups() {
		values := parquet.NewColumnChunkValueReader(group.ColumnChunks()[l.Index()])
		_, failed := parquet.CopyValues(add, values)
		if err = cmp.Or(failed, values.Close()); err != nil {
			return column, err
		}
	}
	if starts != nil {
		items := cell.Texts(&column)
		column = data.Texts(column.Name)
		for row, end := range append(starts[1:], len(items)) {
			column.Texts = append(column.Texts, strings.Join(items[starts[row]:end], listSeparator))
		}
	}
	if rows := int(file.NumRows()); column.Len() != rows {
		err = fmt.Errorf("%w: the column %q has %d of its %d rows", errDamaged, column.Name, column.Len(), rows)
	}
	return column, err
}

// listLevels drops from a column's path the levels that Parquet adds to a list or a map.
var listLevels = strings.NewReplacer(".list.element", "", ".list.item", "", ".key_value", "")

// leaf is a column that holds values. A nested field has one for each of its parts.
type leaf struct {
	*parquet.Column
	logical format.LogicalTypeValue // what the values stand for, if the schema says
	unit    time.Duration           // if they are durations, which are read in seconds
}

func (l leaf) add(b builder, v parquet.Value) {
	if v.IsNull() {
		b.addNumber(math.NaN())
		return
	}
	switch logical := l.logical.(type) {
	case *format.UUIDType:
		b.addText(spellUUID(v.ByteArray()))
	case *format.DateType:
		b.addText(after1970(v, 24*time.Hour).Format(time.DateOnly))
	case *format.TimestampType:
		b.addText(after1970(v, logical.Unit.Value.Duration()).Format(time.RFC3339Nano))
	case *format.TimeType:
		b.addText(after1970(v, logical.Unit.Value.Duration()).Format("15:04:05.999999999"))
	case *format.Float16Type:
		b.addNumber(float64(float16.FromLEBytes(v.ByteArray()).Float32()))
	case *format.DecimalType:
		addDecimal(b, v, int(logical.Scale))
	default:
		l.addStored(b, v)
	}
}

// addStored adds a value that means no more than its type in the file says.
func (l leaf) addStored(b builder, v parquet.Value) {
	integer, isInteger := l.logical.(*format.IntType)
	switch kind := v.Kind(); {
	case l.unit != 0:
		b.addNumber(float64(v.Int64()) * float64(l.unit) / 1e9)
	case isInteger && !integer.IsSigned:
		addInteger(b, v.Uint64()&(1<<integer.BitWidth-1))
	case kind == parquet.Int32, kind == parquet.Int64:
		addInteger(b, signed(v))
	case kind == parquet.Boolean:
		b.addBoolean(v.Boolean())
	case kind == parquet.Float:
		b.addNumber(float64(v.Float()))
	case kind == parquet.Double:
		b.addNumber(v.Double())
	case kind == parquet.Int96:
		b.addText(spellJulianTime(v))
	default:
		b.addText(spellBytes(v.ByteArray()))
	}
}

func signed(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

// after1970 returns the time that lies so many units after the start of 1970.
func after1970(v parquet.Value, unit time.Duration) time.Time {
	n, perSecond := signed(v), max(1, int64(time.Second/unit))
	return time.Unix(n/perSecond*max(1, int64(unit/time.Second)), n%perSecond*int64(unit)).UTC()
}

// spellJulianTime spells Spark's timestamps, which are nanoseconds into a Julian day.
func spellJulianTime(v parquet.Value) string {
	const julianDayOf1970 = 2440588
	days := int64(v.Int96()[2]) - julianDayOf1970
	return time.Unix(days*cell.SecondsPerDay, v.Int96().Int64()).UTC().Format(time.RFC3339Nano)
}

// addDecimal adds an integer times 10^−scale. As bytes the integer is big-endian, in two's complement.
func addDecimal(b builder, v parquet.Value, scale int) {
	n := new(big.Int)
	if v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64 {
		n.SetInt64(signed(v))
	} else {
		digits := v.ByteArray()
		n.SetBytes(digits)
		if len(digits) > 0 && digits[0] >= 0x80 {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(digits))))
		}
	}
	if scale == 0 && n.BitLen() > 53 {
		b.addText(n.String())
		return
	}
	x, _ := cell.Point.Plain(fmt.Sprintf("%de%d", n, -scale))
	b.addNumber(x)
}
