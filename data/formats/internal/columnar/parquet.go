package columnar

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"runtime"
	"strings"
	"time"
	"unsafe"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/float16"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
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
	types := logicalTypes(file)
	units := durationUnits(file)
	columns := make([]data.Column, len(leaves))
	errs := make([]error, len(leaves))
	_ = parallel.For(context.Background(), runtime.GOMAXPROCS(0), len(leaves), func(_, i int) { // it is never cancelled
		defer survive(&errs[i])
		columns[i], errs[i] = readLeaf(leaves[i], types[i], units[leaves[i].Path()[0]], int(file.NumRows()))
	})
	t := new(data.Table)
	t.Add(columns...)
	pandas, _ := file.Lookup("pandas")
	indexFirst(t, pandas)
	return t, cmp.Or(errs...)
}

// leavesOf lists the columns that hold values. A nested field has one for each of its parts.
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

// logicalTypes lists what the values of each leaf stand for, if the schema says. The library's own types omit float16.
func logicalTypes(file *parquet.File) (types []format.LogicalTypeValue) {
	for _, element := range file.Metadata().Schema {
		if element.Type.Valid {
			types = append(types, element.LogicalType.Value)
		}
	}
	return types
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

// readLeaf reads a column, and checks that it has as many rows as the footer says.
func readLeaf(leaf *parquet.Column, logical format.LogicalTypeValue, unit time.Duration, rows int) (data.Column, error) {
	column, add := converter(leaf.Type(), logical, unit)
	column.Name = listLevels.Replace(strings.Join(leaf.Path(), "."))
	isList := leaf.MaxRepetitionLevel() > 0
	var starts []int // where each row's list starts
	b := builder{&column}
	err := eachValue(leaf, func(v parquet.Value) error {
		if isList && v.RepetitionLevel() == 0 {
			starts = append(starts, column.Len())
		}
		if v.IsNull() {
			b.addNull()
		} else {
			add(b, v)
		}
		if column.Len() > reading.MaxCells {
			return errTooManyCells
		}
		return nil
	})
	if isList {
		column = joinItems(column.Name, &column, starts)
	}
	if err == nil && column.Len() != rows {
		err = fmt.Errorf("%w: the column %q has %d of its %d rows", errDamaged, column.Name, column.Len(), rows)
	}
	return column, err
}

// listLevels drops from a column's path the levels that Parquet adds to a list or a map.
var listLevels = strings.NewReplacer(".list.element", "", ".list.item", "", ".key_value", "")

func joinItems(name string, items *data.Column, starts []int) data.Column {
	lists := make([]string, len(starts))
	starts = append(starts, items.Len())
	for row := range lists {
		var texts []string
		for i := starts[row]; i < starts[row+1]; i++ {
			texts = append(texts, items.Text(i))
		}
		lists[row] = strings.Join(texts, listSeparator)
	}
	return data.Texts(name, lists...)
}

func eachValue(leaf *parquet.Column, visit func(parquet.Value) error) error {
	pages := leaf.Pages()
	defer pages.Close()
	batch := make([]parquet.Value, 256)
	for {
		page, err := pages.ReadPage()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		values := page.Values()
		for err == nil {
			var n int
			n, err = values.ReadValues(batch)
			for _, v := range batch[:n] {
				if err := visit(v); err != nil {
					return err
				}
			}
		}
		if !errors.Is(err, io.EOF) {
			return err
		}
		parquet.Release(page)
	}
}

// converter returns an empty column for a Parquet type, and the function that adds a value to it.
// A duration has a unit, and is read in seconds.
func converter(t parquet.Type, logical format.LogicalTypeValue, unit time.Duration) (data.Column, func(builder, parquet.Value)) {
	if t.LogicalType() != nil { // which also covers the types of older files
		logical = t.LogicalType().Value
	}
	asText := func(spell func(parquet.Value) string) (data.Column, func(builder, parquet.Value)) {
		return data.Texts(""), func(b builder, v parquet.Value) { b.addText(spell(v)) }
	}
	asReal := func(number func(parquet.Value) float64) (data.Column, func(builder, parquet.Value)) {
		return data.Numbers(""), func(b builder, v parquet.Value) { b.addNumber(number(v)) }
	}
	if unit != 0 {
		return asReal(func(v parquet.Value) float64 { return float64(signed(v)) * float64(unit) / 1e9 })
	}
	integers := data.Column{Domain: data.Integers}
	switch logical := logical.(type) {
	case *format.UUIDType:
		return asText(func(v parquet.Value) string { return spellUUID(v.ByteArray()) })
	case *format.DateType:
		return asText(func(v parquet.Value) string { return after1970(signed(v), 24*time.Hour).Format(time.DateOnly) })
	case *format.TimestampType:
		unit := logical.Unit.Value.Duration()
		return asText(func(v parquet.Value) string { return after1970(signed(v), unit).Format(time.RFC3339Nano) })
	case *format.TimeType:
		unit := logical.Unit.Value.Duration()
		return asText(func(v parquet.Value) string { return after1970(signed(v), unit).Format("15:04:05.999999999") })
	case *format.Float16Type:
		return asReal(func(v parquet.Value) float64 { return float64(float16.FromLEBytes(v.ByteArray()).Float32()) })
	case *format.DecimalType:
		return data.Numbers(""), func(b builder, v parquet.Value) { addDecimal(b, v, int(logical.Scale)) }
	case *format.IntType:
		if !logical.IsSigned && logical.BitWidth == 64 {
			return integers, func(b builder, v parquet.Value) { addInteger(b, v.Uint64()) }
		}
		if !logical.IsSigned {
			return integers, func(b builder, v parquet.Value) { addInteger(b, uint64(v.Uint32())) }
		}
	}
	switch t.Kind() {
	case parquet.Boolean:
		return data.Column{Domain: data.Booleans}, func(b builder, v parquet.Value) { b.addBoolean(v.Boolean()) }
	case parquet.Int32, parquet.Int64:
		return integers, func(b builder, v parquet.Value) { addInteger(b, signed(v)) }
	case parquet.Float:
		return asReal(func(v parquet.Value) float64 { return float64(v.Float()) })
	case parquet.Double:
		return asReal(parquet.Value.Double)
	case parquet.Int96:
		return asText(spellJulianTime)
	}
	return asText(func(v parquet.Value) string { return spellBytes(v.ByteArray()) })
}

func signed(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

// after1970 returns the time that lies n units after the start of 1970.
func after1970(n int64, unit time.Duration) time.Time {
	if unit >= time.Second {
		return time.Unix(n*int64(unit/time.Second), 0).UTC()
	}
	perSecond := int64(time.Second / unit)
	return time.Unix(n/perSecond, n%perSecond*int64(unit)).UTC()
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
		defined := 1
		if v.IsNull() {
			defined = 0
		}
		batch = append(batch, v.Level(0, defined, column))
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
	case data.Reals:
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
