package pipelines

import (
	"maps"
	"math"
	"reflect"
	"time"

	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/yamltree"
)

type object = map[string]any

// Schema returns the JSON Schema (draft 7) of notebooks with these stages, for encoding/json.
func Schema(all []*stages.Stage) map[string]any {
	s := schemaBuilder{object{"param": object{"type": "string", "pattern": `^\$`}}}
	cells := []any{s.stageCell(all), s.structure(reflect.TypeFor[textCell]())}
	for _, kind := range views.Kinds {
		cells = append(cells, s.structure(reflect.TypeOf(views.New(kind)).Elem()))
	}
	top := s.structure(reflect.TypeFor[header]())
	maps.Copy(property(top, "cells"), object{"type": "array", "items": object{"anyOf": cells}})
	maps.Copy(property(top, "datasets"), object{
		"type":                 []string{"object", "string"},
		"additionalProperties": s.structure(reflect.TypeFor[Dataset]()),
	})
	top["$schema"] = "http://json-schema.org/draft-07/schema#"
	top["title"] = "reweave notebook"
	top["definitions"] = s.definitions
	return top
}

// A schemaBuilder describes structs by the same tags that decode them, and gathers the definitions that they share.
type schemaBuilder struct{ definitions object }

func ref(name string) object { return object{"$ref": "#/definitions/" + name} }

func property(schema object, name string) object { return schema["properties"].(object)[name].(object) }

// stageCell describes a cell whose keys depend on which of the stages it runs.
func (s schemaBuilder) stageCell(all []*stages.Stage) object {
	var stageNames []string
	var byStage []any
	for _, stage := range all {
		stageNames = append(stageNames, stage.Name)
		byStage = append(byStage, object{
			"if":   object{"required": []string{"stage"}, "properties": object{"stage": object{"const": stage.Name}}},
			"then": object{"description": stage.Doc, "properties": s.stage(stage)},
		})
	}
	cell := s.structure(reflect.TypeFor[stageCell]())
	property(cell, "stage")["anyOf"] = []any{object{"enum": stageNames}, ref("param")}
	cell["allOf"] = byStage
	return cell
}

// stage describes the from, with and sweep of a cell that runs that stage.
func (s schemaBuilder) stage(stage *stages.Stage) object {
	with := s.structure(reflect.TypeOf(stage.Defaults))
	delete(with, "required") // a sweep may supply them
	inputs := object{}
	axes := object{}
	for _, input := range stage.Inputs {
		inputs[input.Name] = object{"description": input.Doc}
	}
	for _, field := range stage.Params {
		if field.Extra {
			continue
		}
		if value := reflect.ValueOf(stage.Defaults).FieldByIndex(field.Index); !value.IsZero() {
			property(with, field.Name)["default"] = value.Interface()
		}
		item := object{"anyOf": []any{
			s.value(field, field.Type),
			s.value(field, reflect.TypeFor[grid]()),
			s.value(field, reflect.TypeFor[glob]()),
		}}
		axes[field.Name] = object{"description": field.Doc, "anyOf": []any{
			item,
			object{"type": "array", "items": item},
			object{"type": "object", "additionalProperties": ref(stage.Name)},
		}}
	}
	s.definitions[stage.Name] = object{"anyOf": []any{with, ref("param"), object{"type": "null"}}}
	return object{
		"from":  object{"properties": inputs, "additionalProperties": stage.AnyInput != nil},
		"with":  ref(stage.Name),
		"sweep": object{"properties": axes},
	}
}

// structure describes a struct as an object with a property for each field.
func (s schemaBuilder) structure(t reflect.Type) object {
	properties := object{}
	required := []string{}
	open := false
	for _, field := range stages.Fields(t) {
		if field.Extra {
			open = true
			continue
		}
		properties[field.Name] = object{"description": field.Doc, "anyOf": []any{s.value(field, field.Type)}}
		if field.Required {
			required = append(required, field.Name)
		}
	}
	return object{"type": "object", "properties": properties, "required": required, "additionalProperties": open}
}

// value describes a field, or a part of one, which a $param may always stand for.
func (s schemaBuilder) value(field stages.Field, t reflect.Type) object {
	var own object
	switch {
	case t == reflect.TypeFor[*yamltree.Node]():
		return object{}
	case t == reflect.TypeFor[where.Filter]() || t == reflect.TypeFor[stages.Definitions]():
		own = object{"type": "object"}
	case t == reflect.TypeFor[time.Duration]():
		own = object{"type": "string"}
	case t.Kind() == reflect.Pointer:
		return s.value(field, t.Elem())
	case t.Kind() == reflect.Slice:
		item := s.value(field, t.Elem())
		return object{"anyOf": []any{object{"type": "array", "items": item}, item}}
	case t.Kind() == reflect.Map:
		one := s.value(field, t.Elem())
		own = object{"type": "object", "additionalProperties": one}
		if t.Name() != "" { // one value may stand for all
			return object{"anyOf": []any{own, one}}
		}
	case t.Kind() == reflect.Struct:
		own = ref(t.Name())
		if s.definitions[t.Name()] == nil {
			s.definitions[t.Name()] = true // a type may contain itself
			s.definitions[t.Name()] = s.structure(t)
		}
	default:
		own = scalarSchema(field, t.Kind())
	}
	return object{"anyOf": []any{own, ref("param")}}
}

func scalarSchema(field stages.Field, kind reflect.Kind) object {
	switch {
	case field.OneOf != nil:
		return object{"enum": field.OneOf}
	case kind == reflect.String:
		return object{"type": []string{"string", "number", "boolean"}}
	case kind == reflect.Bool:
		return object{"type": "boolean"}
	}
	number := object{"type": "number"}
	if kind == reflect.Int {
		number["type"] = "integer"
	}
	if !math.IsInf(field.Min, 0) {
		number["minimum"] = field.Min
	}
	if !math.IsInf(field.Max, 0) {
		number["maximum"] = field.Max
	}
	return number
}
