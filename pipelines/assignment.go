package pipelines

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/yamltree"
)

// assignment gives one parameter a value.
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

// readWith assigns every parameter its default, or its value under with.
func (c *compiler) readWith(s *Step) []*assignment {
	var defaults []*assignment
	for i, field := range s.Stage.Params {
		if !field.Extra {
			value := reflect.ValueOf(s.Stage.Defaults).FieldByIndex(field.Index)
			spelt := Value{Name: field.Name, Text: Spell(value), Default: true}
			defaults = append(defaults, &assignment{Value: spelt, field: &s.Stage.Params[i], value: value})
		}
	}
	sorted := override(nil, defaults)
	return override(sorted, c.readAssignments(s, s.written.With.Node, "with"))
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

func (c *compiler) readAssignments(s *Step, n *yamltree.Node, name string) []*assignment {
	var all []*assignment
	for _, e := range c.Entries(n, name) {
		if a, ok := c.readAssignment(s, e); ok {
			all = append(all, a)
		}
	}
	return all
}

// findParam returns the parameter of that name, or else the one that takes any name, or else nil.
func findParam(stage *stages.Stage, name string) *stages.Field {
	var extra *stages.Field
	for i := range stage.Params {
		field := &stage.Params[i]
		switch {
		case field.Extra:
			extra = field
		case field.Name == name:
			return field
		}
	}
	return extra
}

// readAssignment checks the value that an entry gives a parameter, and finds the files and data sets that
// it names.
func (c *compiler) readAssignment(s *Step, e yamltree.Entry) (*assignment, bool) {
	name := e.Key.Text
	a := &assignment{Value: Value{Name: name, Text: e.Value.Text}, field: findParam(s.Stage, name), at: e.Value}
	if a.field == nil {
		hint := spell.Hint(name, yamltree.FieldNames(s.Stage.Params))
		c.Fail(e.Key, "stage %s has no parameter %q; %s", s.Stage.Name, name, hint)
		return a, false
	}
	if a.field.Extra {
		return a, c.Expect(e.Value, yamltree.Scalar, name)
	}
	before := c.Failures()
	a.value = reflect.New(a.field.Type).Elem()
	c.DecodeValue(e.Value, *a.field, a.value)
	if c.Failures() > before {
		return a, false
	}
	a.Text = Spell(a.value)
	a.Default = a.Text == Spell(reflect.ValueOf(s.Stage.Defaults).FieldByIndex(a.field.Index))
	for _, item := range e.Value.AsList() {
		switch a.field.Scalar() {
		case reflect.TypeFor[stages.File]():
			a.files = append(a.files, c.checkFile(item))
		case reflect.TypeFor[stages.Dataset]():
			a.datasets = append(a.datasets, c.checkDataset(item))
		}
	}
	return a, c.Failures() == before
}

// checkFile makes sure that a file is there, and counts it among the notebook's.
func (c *compiler) checkFile(n *yamltree.Node) stages.File {
	name := stages.File(n.Text)
	if c.plan.files[name] {
		return name
	}
	info, err := fs.Stat(c.plan.Files, n.Text)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		c.Fail(n, "there is no file %s; paths are relative to the notebook", n.Text)
	case err != nil:
		c.Fail(n, "%v", err)
	case !info.Mode().IsRegular():
		c.Fail(n, "%s is not a plain file; name each file that is needed", n.Text)
	default:
		c.plan.files[name] = true
	}
	return name
}

func (c *compiler) checkDataset(n *yamltree.Node) stages.Dataset {
	name := stages.Dataset(n.Text)
	if c.plan.Datasets[name] == nil {
		known := names(slices.Sorted(maps.Keys(c.plan.Datasets)), func(d stages.Dataset) string { return string(d) })
		c.Fail(n, "the notebook pins no data set %q; %s", name, spell.Hint(n.Text, known))
	}
	return name
}

// Spell gives the one spelling of a parameter's value, which is empty if it is not set.
func Spell(v reflect.Value) string {
	if definitions, ok := reflect.TypeAssert[stages.Definitions](v); ok {
		return spellMapping(definitions)
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return ""
		}
		if v.Elem().Kind() == reflect.String {
			return strconv.Quote(v.Elem().String())
		}
		return Spell(v.Elem())
	case reflect.Slice:
		if v.Len() == 0 {
			return ""
		}
		items := make([]string, v.Len())
		for i := range items {
			items[i] = spellScalar(Spell(v.Index(i)))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case reflect.Map:
		return spellOutputs(v.Interface().(stages.ByOutput))
	case reflect.Float64:
		return string(data.AppendNumber(nil, v.Float()))
	}
	return fmt.Sprint(v.Interface())
}

func spellScalar(text string) string {
	return (&yamltree.Node{Shape: yamltree.Scalar, Text: text}).String()
}

// spellOutputs spells a parameter that has one value for all outputs, or one for each.
func spellOutputs(values stages.ByOutput) string {
	if one, ok := values[""]; ok && len(values) == 1 {
		return one
	}
	var entries []stages.Fact
	for _, name := range slices.Sorted(maps.Keys(values)) {
		entries = append(entries, stages.Fact{Name: name, Value: values[name]})
	}
	return spellMapping(entries)
}

func spellMapping(entries []stages.Fact) string {
	if len(entries) == 0 {
		return ""
	}
	spelt := names(entries, func(f stages.Fact) string { return spellScalar(f.Name) + ": " + spellScalar(f.Value) })
	return "{" + strings.Join(spelt, ", ") + "}"
}
