package yamltree

import (
	"reflect"
	"slices"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
)

// A Decoder is a type that reads itself from a node. name is what messages call it.
type Decoder interface {
	DecodeYAML(n *Node, name string)
}

// Decode fills the value that target points to. name is what messages call it, as in "a table".
//
// A struct's keys and their limits are declared as [stages.Field] describes. A field of the type *Node takes its value
// as it was written. The empty text is no item of a list. A list may be written as one value. So may a map type
// that has a name, such as [stages.ByOutput], whose one value then stands under the empty key.
func (n *Node) Decode(name string, target any) {
	n.DecodeValue(stages.Field{Name: name}, reflect.ValueOf(target).Elem())
}

// DecodeValue fills into, which is the field or a part of it, such as an item of its list.
func (n *Node) DecodeValue(field stages.Field, into reflect.Value) {
	switch target := into.Addr().Interface().(type) {
	case Decoder:
		target.DecodeYAML(n, field.Name)
	case **Node:
		*target = n
	case *stages.Definitions:
		for _, e := range n.AsMap(field.Name) {
			*target = append(*target, stages.Fact{Name: e.Key.Text, Value: e.Value.AsText(e.Key.Text)})
		}
	default:
		n.decodeByKind(field, into)
	}
}

func (n *Node) decodeByKind(field stages.Field, into reflect.Value) {
	switch into.Kind() {
	case reflect.Pointer:
		if n.Shape != Empty {
			into.Set(n.decodePart(field, into).Addr())
		}
	case reflect.Slice:
		if !n.isBlank() {
			into.Set(reflect.MakeSlice(into.Type(), 0, 0))
			for _, item := range list.Without(n.AsList(), (*Node).isBlank) {
				into.Set(reflect.Append(into, item.decodePart(field, into)))
			}
		}
	case reflect.Map:
		n.decodeMap(field, into)
	case reflect.Struct:
		n.decodeStruct(field.Name, into)
	default:
		value, err := field.Parse(n.AsText(field.Name))
		n.Blame(err)
		into.Set(value)
	}
}

// decodePart gives one of the values that a pointer, a list or a map holds. The field's limits apply to it.
func (n *Node) decodePart(field stages.Field, whole reflect.Value) reflect.Value {
	part := reflect.New(whole.Type().Elem()).Elem()
	n.DecodeValue(field, part)
	return part
}

func (n *Node) decodeMap(field stages.Field, into reflect.Value) {
	into.Set(reflect.MakeMap(into.Type()))
	if into.Type().Name() != "" && n.Shape == Scalar {
		into.SetMapIndex(reflect.ValueOf(""), n.decodePart(field, into))
		return
	}
	name := field.Name
	for _, e := range n.AsMap(name) {
		field.Name = name + " of " + e.Key.Text
		into.SetMapIndex(reflect.ValueOf(e.Key.Text), e.Value.decodePart(field, into))
	}
}

// decodeStruct fills a struct from a mapping, and fails at the keys that are unknown or missing.
func (n *Node) decodeStruct(name string, into reflect.Value) {
	if located, ok := reflect.TypeAssert[interface{ Locate(*Node) }](into.Addr()); ok {
		located.Locate(n)
	}
	fields := stages.Fields(into.Type())
	known := FieldNames(fields)
	Each(n.AsMap(name), func(e Entry) {
		i := slices.Index(known, e.Key.Text)
		if i < 0 {
			e.Key.Fail("unknown key %q in %s; %s", e.Key.Text, name, spell.Hint(e.Key.Text, known))
		}
		e.Value.DecodeValue(fields[i], into.FieldByIndex(fields[i].Index))
	})
	// This comes second, since a key that seems to be missing may be the one that was misspelt.
	for _, field := range fields {
		if field.Required && n.Get(field.Name).IsEmpty() {
			n.Fail("%s needs %s", name, field.Name)
		}
	}
}

// FieldNames lists the keys under which the fields are written.
func FieldNames(fields []stages.Field) []string {
	return list.Map(fields, func(f stages.Field) string { return f.Name })
}
