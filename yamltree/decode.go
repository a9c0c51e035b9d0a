package yamltree

import (
	"reflect"
	"slices"

	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
)

// A Decoder is a type that reads itself from a node. name is what messages call it.
type Decoder interface {
	DecodeYAML(r *Reader, n *Node, name string)
}

// Raw is a field that is read later, once its type is known. Node is nil if it was left out.
type Raw struct{ Node *Node }

// DecodeYAML keeps the node.
func (raw *Raw) DecodeYAML(_ *Reader, n *Node, _ string) { raw.Node = n }

// Decode fills the value that target points to. A struct's keys and their limits are
// declared as [stages.Field] describes. name is what messages call the whole, as in "a table".
func (r *Reader) Decode(n *Node, name string, target any) {
	r.DecodeValue(n, stages.Field{Name: name}, reflect.ValueOf(target).Elem())
}

// DecodeValue fills into, which is the field or a part of it, such as an item of its list.
func (r *Reader) DecodeValue(n *Node, field stages.Field, into reflect.Value) {
	if decoder, ok := reflect.TypeAssert[Decoder](into.Addr()); ok {
		decoder.DecodeYAML(r, n, field.Name)
		return
	}
	if definitions, ok := reflect.TypeAssert[*stages.Definitions](into.Addr()); ok {
		r.decodeDefinitions(n, field.Name, definitions)
		return
	}
	switch into.Kind() {
	case reflect.Pointer:
		into.SetZero()
		if n.Shape != Empty {
			into.Set(reflect.New(into.Type().Elem()))
			r.DecodeValue(n, field, into.Elem())
		}
	case reflect.Slice:
		items := n.AsList()
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
		for i, item := range items {
			r.DecodeValue(item, field, into.Index(i))
		}
	case reflect.Map:
		r.decodeMap(n, field, into)
	case reflect.Struct:
		r.decodeStruct(n, field.Name, into)
	default:
		r.decodeScalar(n, field, into)
	}
}

func (r *Reader) decodeScalar(n *Node, field stages.Field, into reflect.Value) {
	if !r.Expect(n, Scalar, field.Name) {
		return
	}
	value, err := field.Parse(n.Text)
	if err != nil {
		r.Fail(n, "%v", err)
		return
	}
	into.Set(value)
}

// decodeMap holds each of a map's values to the limits of the field.
func (r *Reader) decodeMap(n *Node, field stages.Field, into reflect.Value) {
	into.Set(reflect.MakeMap(into.Type()))
	field.Type = into.Type().Elem()
	set := func(key string, n *Node) {
		value := reflect.New(field.Type).Elem()
		r.DecodeValue(n, field, value)
		into.SetMapIndex(reflect.ValueOf(key).Convert(into.Type().Key()), value)
	}
	if into.Type() == reflect.TypeFor[stages.ByOutput]() && n.Shape == Scalar {
		set("", n)
		return
	}
	for _, e := range r.Entries(n, field.Name) {
		field.Name = e.Key.Text
		set(e.Key.Text, e.Value)
	}
}

func (r *Reader) decodeDefinitions(n *Node, name string, into *stages.Definitions) {
	for _, e := range r.Entries(n, name) {
		if r.Expect(e.Value, Scalar, e.Key.Text) {
			*into = append(*into, stages.Fact{Name: e.Key.Text, Value: e.Value.Text})
		}
	}
}

// decodeStruct fills a struct from a mapping, and reports the keys that are unknown or missing.
func (r *Reader) decodeStruct(n *Node, name string, into reflect.Value) {
	if located, ok := reflect.TypeAssert[interface{ locate(*Node) }](into.Addr()); ok {
		located.locate(n)
	}
	before := r.failures
	fields := stages.Fields(into.Type())
	for _, e := range r.Entries(n, name) {
		key := e.Key.Text
		i := slices.IndexFunc(fields, func(f stages.Field) bool { return f.Name == key && !f.Extra })
		if i < 0 {
			r.Fail(e.Key, "unknown key %q in %s; %s", key, name, spell.Hint(key, FieldNames(fields)))
			continue
		}
		r.DecodeValue(e.Value, fields[i], into.FieldByIndex(fields[i].Index))
	}
	// A key that seems to be missing may be the one that was misspelt.
	for _, field := range fields {
		value := n.Get(field.Name)
		if field.Required && r.failures == before && (value == nil || value.Shape == Empty) {
			r.Fail(n, "%s needs %s", name, field.Name)
		}
	}
}

// Entries returns the entries of a mapping, which may be absent or empty.
func (r *Reader) Entries(n *Node, name string) []Entry {
	if n == nil || n.Shape == Empty || !r.Expect(n, Mapping, name) {
		return nil
	}
	return n.Entries
}

// Expect says whether a node has a shape, and records a mistake if it has not.
func (r *Reader) Expect(n *Node, want Shape, name string) bool {
	if n.Shape != want {
		r.Fail(n, "%s needs %s, not %s", name, want, n.Shape)
	}
	return n.Shape == want
}

// FieldNames lists the keys under which the fields are written.
func FieldNames(fields []stages.Field) []string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.Name
	}
	return names
}
