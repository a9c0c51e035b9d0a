package reports

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
)

// appendContents spells plain data by its types and contents, so that no two values give the same bytes.
// Neither JSON nor gob would do: one refuses NaN, and the other's bytes depend on what came before.
func appendContents(b []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return append(b, 0)
		}
		return appendContents(fmt.Appendln(b, v.Elem().Type()), v.Elem())
	case reflect.Struct:
		for _, field := range v.Fields() {
			b = appendContents(b, field)
		}
		return b
	case reflect.Slice:
		b = binary.AppendVarint(b, int64(v.Len()))
		for i := range v.Len() {
			b = appendContents(b, v.Index(i))
		}
		return b
	case reflect.String, reflect.Bool:
		return fmt.Appendf(b, "%#v", v)
	case reflect.Float64:
		return binary.AppendUvarint(b, math.Float64bits(v.Float()))
	}
	return binary.AppendVarint(b, v.Int())
}
