package reports

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"reflect"
	"strconv"
)

// fingerprint hashes plain data by its types and contents. Neither JSON nor
// gob would do: one refuses NaN, and the other's bytes depend on what came before.
func fingerprint(value any) []byte {
	hash := sha256.New()
	w := hasher{bufio.NewWriter(hash)}
	w.value(reflect.ValueOf(value))
	_ = w.Flush()
	return hash.Sum(nil)
}

// A hasher writes a value as bytes, with a length before each text and list, so that no two values give
// the same.
type hasher struct{ *bufio.Writer }

func (w hasher) word(x uint64) {
	_, _ = w.Write(binary.LittleEndian.AppendUint64(w.AvailableBuffer(), x))
}

func (w hasher) text(s string) {
	w.word(uint64(len(s)))
	_, _ = w.WriteString(s)
}

func (w hasher) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			w.text("")
		} else {
			w.text(v.Elem().Type().String())
			w.value(v.Elem())
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			w.value(field)
		}
	case reflect.Slice:
		w.word(uint64(v.Len()))
		for i := range v.Len() {
			w.value(v.Index(i))
		}
	case reflect.String:
		w.text(v.String())
	case reflect.Bool:
		w.text(strconv.FormatBool(v.Bool()))
	case reflect.Float64:
		w.word(math.Float64bits(v.Float()))
	default:
		w.word(uint64(v.Int()))
	}
}
