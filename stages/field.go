package stages

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reweave/reweave/internal/spell"
)

// Field describes one field of a parameter struct.
//
// Its type is a string, bool, int, float64, time.Duration, [File] or
// [Dataset], a slice of one, or a pointer to one where "not set" matters. It
// may also be a [ByOutput] or [Definitions].
// Embedded structs add their own fields. The tags are:
//
//	doc:"…"          one sentence for help and the reference
//	name:"urls"      its name, if not the field's in snake_case
//	oneof:"a,b,c"    the allowed values of a string
//	min:"0" max:"1"  the inclusive range of a number
//	required:"true"  there is no default
//	unkeyed:"true"   cannot change a result, as with a time limit
//	unseeded:"true"  is in the key, but leaves the random draws alone, as a cut-off does
//	extra:"true"     a map[string]string that takes all unknown parameters
type Field struct {
	Name     string
	Doc      string
	Type     reflect.Type
	Index    []int // as in [reflect.StructField]
	OneOf    []string
	Min, Max float64
	Required bool
	Unkeyed  bool
	Unseeded bool
	Extra    bool
}

// ByOutput is a parameter that a notebook gives as one value, or as a mapping
// from the names of a cell's outputs. One value stands under the empty name.
type ByOutput map[string]string

// Definitions is a parameter that a notebook gives as a mapping whose order matters.
type Definitions []Fact

// Fields describes the exported fields of a struct type.
func Fields(t reflect.Type) []Field {
	var fields []Field
	for _, f := range reflect.VisibleFields(t) {
		if f.Anonymous || !f.IsExported() {
			continue
		}
		field := Field{
			Name:     cmp.Or(f.Tag.Get("name"), spell.SnakeCase(f.Name)),
			Doc:      f.Tag.Get("doc"),
			Type:     f.Type,
			Index:    f.Index,
			Min:      bound(f, "min", "-Inf"),
			Max:      bound(f, "max", "+Inf"),
			Unseeded: f.Tag.Get("unseeded") == "true",
			Required: f.Tag.Get("required") == "true",
			Unkeyed:  f.Tag.Get("unkeyed") == "true",
			Extra:    f.Tag.Get("extra") == "true",
		}
		if choices := f.Tag.Get("oneof"); choices != "" {
			field.OneOf = strings.Split(choices, ",")
		}
		fields = append(fields, field)
	}
	return fields
}

func bound(f reflect.StructField, tag, otherwise string) float64 {
	x, err := strconv.ParseFloat(cmp.Or(f.Tag.Get(tag), otherwise), 64)
	if err != nil {
		panic(fmt.Sprintf("stages: the %s tag of %s: %v", tag, f.Name, err))
	}
	return x
}

// Scalar is the type of the field, or of what it lists, maps or points to.
func (f Field) Scalar() reflect.Type {
	t := f.Type
	for t.Kind() == reflect.Slice || t.Kind() == reflect.Map || t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

// Parse reads one value of the field's scalar type from text as the user
// typed it, so that 010 is ten, 1.10 stays "1.10", and 0.5 is no integer.
func (f Field) Parse(text string) (reflect.Value, error) {
	v := reflect.New(f.Scalar()).Elem()
	switch {
	case v.Type() == reflect.TypeFor[time.Duration]():
		d, err := time.ParseDuration(text)
		if err != nil || d < 0 {
			return v, fmt.Errorf("%s needs a duration such as 30s or 2h, not %q", f.Name, text)
		}
		v.SetInt(int64(d))
	case v.Kind() == reflect.String:
		if f.OneOf != nil && !slices.Contains(f.OneOf, text) {
			return v, fmt.Errorf("unknown %s %q; %s", f.Name, text, spell.Hint(text, f.OneOf))
		}
		v.SetString(text)
	case v.Kind() == reflect.Bool:
		truth, ok := booleans[strings.ToLower(text)]
		if !ok {
			return v, fmt.Errorf("%s needs true or false, not %q", f.Name, text)
		}
		v.SetBool(truth)
	default:
		return v, f.parseNumber(text, v)
	}
	return v, nil
}

var booleans = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

func (f Field) parseNumber(text string, into reflect.Value) error {
	x, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	switch {
	case err != nil || math.IsNaN(x) || math.IsInf(x, 0):
		return fmt.Errorf("%s needs a number, not %q", f.Name, text)
	case into.CanInt() && (x != math.Trunc(x) || math.Abs(x) >= 1<<53):
		return fmt.Errorf("%s needs a whole number, not %s", f.Name, text)
	case x < f.Min:
		return fmt.Errorf("%s must be at least %s, not %s", f.Name, decimal(f.Min), text)
	case x > f.Max:
		return fmt.Errorf("%s must be at most %s, not %s", f.Name, decimal(f.Max), text)
	case into.CanInt():
		into.SetInt(int64(x))
	default:
		into.SetFloat(x)
	}
	return nil
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
