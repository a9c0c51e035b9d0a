package pipelines

import (
	"reflect"
	"slices"

	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
)

// decode fills the struct that target points to from a mapping.
func (d *diagnostics) decode(n *node, name string, target any) {
	d.decodeValue(n, stages.Field{Name: name}, reflect.ValueOf(target).Elem())
}

// decodeValue fills into, which is a field or a part of one.
func (d *diagnostics) decodeValue(n *node, field stages.Field, into reflect.Value) {
	switch target := into.Addr().Interface().(type) {
	case *Filter:
		*target = d.decodeFilter(n, field.Name)
		return
	case *raw:
		target.node = n
		return
	}
	switch into.Kind() {
	case reflect.Pointer:
		if into.SetZero(); n.shape != empty {
			into.Set(reflect.New(into.Type().Elem()))
			d.decodeValue(n, field, into.Elem())
		}
	case reflect.Slice:
		items := n.asList()
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
		for i, item := range items {
			d.decodeValue(item, field, into.Index(i))
		}
	case reflect.Map:
		into.Set(reflect.MakeMap(into.Type()))
		for _, e := range d.entries(n, field.Name) {
			value := reflect.New(into.Type().Elem()).Elem()
			d.decodeValue(e.value, stages.Field{Name: e.key.text, Type: value.Type()}, value)
			into.SetMapIndex(reflect.ValueOf(e.key.text).Convert(into.Type().Key()), value)
		}
	case reflect.Struct:
		d.decodeStruct(n, field.Name, into)
	default:
		if !d.expect(n, scalar, field.Name) {
			return
		}
		value, err := field.Parse(n.text)
		if err != nil {
			d.fail(n, "%v", err)
			return
		}
		into.Set(value)
	}
}

func (d *diagnostics) decodeStruct(n *node, name string, into reflect.Value) {
	if target, ok := reflect.TypeAssert[interface{ locate(*node) }](into.Addr()); ok {
		target.locate(n)
	}
	fields, before := stages.Fields(into.Type()), d.failures
	for _, e := range d.entries(n, name) {
		if field, ok := findField(fields, e.key.text); ok {
			d.decodeValue(e.value, field, into.FieldByIndex(field.Index))
		} else {
			d.fail(e.key, "unknown key %q in %s; %s", e.key.text, name, spell.Hint(e.key.text, fieldNames(fields)))
		}
	}
	for _, field := range fields {
		if field.Required && d.failures == before && (n.get(field.Name) == nil || n.get(field.Name).shape == empty) {
			d.fail(n, "%s needs %s", name, field.Name)
		}
	}
}

// raw is a field that is read later, once its type is known.
type raw struct{ node *node }

// entries returns those of a mapping, which may be absent or empty.
func (d *diagnostics) entries(n *node, name string) []entry {
	if n == nil || n.shape == empty || !d.expect(n, mapping, name) {
		return nil
	}
	return n.entries
}

func (d *diagnostics) expect(n *node, want shape, name string) bool {
	if n.shape != want {
		d.fail(n, "%s needs %s, not %s", name, want, n.shape)
	}
	return n.shape == want
}

func findField(fields []stages.Field, name string) (stages.Field, bool) {
	i := slices.IndexFunc(fields, func(f stages.Field) bool { return f.Name == name && !f.Extra })
	if i < 0 {
		return stages.Field{}, false
	}
	return fields[i], true
}

func fieldNames(fields []stages.Field) []string {
	return names(fields, func(f stages.Field) string { return f.Name })
}

func names[T any](items []T, name func(T) string) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = name(item)
	}
	return all
}
