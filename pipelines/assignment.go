package pipelines

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/yamltree"
)

// An assignment gives one parameter a value: its default, one under with, or one from a sweep.
type assignment struct {
	Value
	field    *stages.Field
	value    reflect.Value
	at       *yamltree.Node // nil for a default
	files    []stages.File
	datasets []stages.Dataset
}

// apply sets the parameter in a stage's struct of parameters.
func (a *assignment) apply(params reflect.Value) {
	field := params.FieldByIndex(a.field.Index)
	switch {
	case !a.field.Extra:
		field.Set(a.value)
	case field.IsNil():
		field.Set(reflect.ValueOf(map[string]string{a.Name: a.Text}))
	default:
		field.Interface().(map[string]string)[a.Name] = a.Text
	}
}

// defaults assigns every parameter of a stage its default, in order of name.
func defaults(stage *stages.Stage) []*assignment {
	var all []*assignment
	for i, field := range stage.Params {
		if !field.Extra {
			value := reflect.ValueOf(stage.Defaults).FieldByIndex(field.Index)
			all = append(all, &assignment{Value: Value{field.Name, Spell(value), true}, field: &stage.Params[i], value: value})
		}
	}
	return override(nil, all)
}

// override puts changes in the place of the assignments of the same name, and keeps base in order of name.
func override(base, changes []*assignment) []*assignment {
	byName := func(a *assignment, name string) int { return strings.Compare(a.Name, name) }
	for _, change := range changes {
		i, found := slices.BinarySearchFunc(base, change.Name, byName)
		if found {
			base[i] = change
		} else {
			base = slices.Insert(base, i, change)
		}
	}
	return base
}

func (c *compiler) readAssignments(stage *stages.Stage, n *yamltree.Node, name string) []*assignment {
	var all []*assignment
	yamltree.Each(n.AsMap(name), func(e yamltree.Entry) {
		all = append(all, c.readAssignment(stage, findParam(stage, e.Key), e))
	})
	return all
}

// findParam finds the parameter of that name, or else the one that takes any name.
func findParam(stage *stages.Stage, name *yamltree.Node) *stages.Field {
	known := yamltree.FieldNames(stage.Params)
	extra := slices.IndexFunc(stage.Params, func(f stages.Field) bool { return f.Extra })
	if extra >= 0 && !slices.Contains(known, name.Text) {
		return &stage.Params[extra]
	}
	return &stage.Params[name.Among(known, "stage "+stage.Name+" has no parameter")]
}

// readAssignment checks the value that an entry gives a parameter, and finds the files and data sets that it names.
func (c *compiler) readAssignment(stage *stages.Stage, field *stages.Field, e yamltree.Entry) *assignment {
	a := &assignment{field: field, at: e.Value}
	a.Name = e.Key.Text
	if field.Extra {
		a.Text = e.Value.AsText(a.Name)
		return a
	}
	a.value = reflect.New(field.Type).Elem()
	e.Value.DecodeValue(*field, a.value)
	a.Text = Spell(a.value)
	a.Default = a.Text == Spell(reflect.ValueOf(stage.Defaults).FieldByIndex(field.Index))
	switch field.Scalar() {
	case reflect.TypeFor[stages.File]():
		a.files = list.Map(e.Value.AsList(), c.checkFile)
	case reflect.TypeFor[stages.Dataset]():
		a.datasets = list.Map(e.Value.AsList(), c.checkDataset)
	}
	return a
}

func (c *compiler) checkDataset(n *yamltree.Node) stages.Dataset {
	known := list.Map(slices.Sorted(maps.Keys(c.Datasets)), func(d stages.Dataset) string { return string(d) })
	n.Among(known, "the notebook pins no data set")
	return stages.Dataset(n.Text)
}

// Spell gives the one spelling of a parameter's value, which is empty if it is not set.
func Spell(v reflect.Value) string {
	var parts []string
	switch value := v.Interface().(type) {
	case float64:
		return string(data.AppendNumber(nil, value))
	case stages.Definitions:
		for _, f := range value {
			parts = append(parts, yamltree.Quote(f.Name)+": "+yamltree.Quote(f.Value))
		}
		return enclose("{", parts, "}")
	case stages.ByOutput:
		if one, ok := value[""]; ok && len(value) == 1 {
			return one
		}
		for _, name := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, yamltree.Quote(name)+": "+yamltree.Quote(value[name]))
		}
		return enclose("{", parts, "}")
	}
	switch {
	case v.Kind() == reflect.Slice:
		for _, item := range v.Seq2() {
			parts = append(parts, yamltree.Quote(Spell(item)))
		}
		return enclose("[", parts, "]")
	case v.Kind() != reflect.Pointer:
		return fmt.Sprint(v.Interface())
	case v.IsNil():
		return ""
	case v.Elem().Kind() == reflect.String:
		return strconv.Quote(v.Elem().String())
	}
	return Spell(v.Elem())
}

func enclose(left string, parts []string, right string) string {
	if parts == nil {
		return ""
	}
	return left + strings.Join(parts, ", ") + right
}
