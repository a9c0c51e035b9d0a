package usage

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"time"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

var typeNames = map[reflect.Type]string{
	reflect.TypeFor[bool]():           "true or false",
	reflect.TypeFor[int]():            "whole number",
	reflect.TypeFor[float64]():        "number",
	reflect.TypeFor[time.Duration]():  "duration",
	reflect.TypeFor[stages.File]():    "file",
	reflect.TypeFor[stages.Dataset](): "data set",
}

// Values says in words which values a parameter takes.
func Values(field stages.Field) string {
	switch {
	case field.Type == reflect.TypeFor[stages.Definitions]():
		return "mapping"
	case field.Type == reflect.TypeFor[stages.ByOutput]():
		return scalarType(field) + "; or a mapping by output name"
	case field.Type.Kind() == reflect.Slice:
		return "list: " + scalarType(field)
	}
	return scalarType(field)
}

func scalarType(field stages.Field) string {
	name := typeNames[field.Scalar()]
	switch {
	case field.OneOf != nil:
		return strings.Join(field.OneOf, ", ")
	case name == "":
		return "text"
	case math.IsInf(field.Min, 0):
		return name
	case math.IsInf(field.Max, 0):
		return fmt.Sprintf("%s from %s", name, data.AppendNumber(nil, field.Min))
	}
	return fmt.Sprintf("%s from %s to %s", name, data.AppendNumber(nil, field.Min), data.AppendNumber(nil, field.Max))
}

// Default spells a parameter's default. It is empty where the default is to leave the parameter unset.
func Default(stage *stages.Stage, field stages.Field) string {
	value := reflect.ValueOf(stage.Defaults).FieldByIndex(field.Index)
	switch {
	case field.Required:
		return "required"
	case value.IsZero():
		return ""
	}
	return pipelines.Spell(value)
}
