package live

import (
	"math"
	"reflect"
	"slices"

	"github.com/reweave/reweave/cli/serve/internal/document"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

// A control is the field, menu or slider that sets a param. It takes its form from a stage that is given the param.
type control struct {
	Name    string   `json:"name"`
	Value   string   `json:"value"`
	Note    string   `json:"note"`
	Locked  bool     `json:"locked"`
	Doc     string   `json:"doc"`
	Choices []string `json:"choices"`
	Slider  *slider  `json:"slider"`
}

// A slider stops only at its minimum plus a whole number of steps.
type slider struct {
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	Step float64 `json:"step"`
}

func controlsOf(params []document.Param, cells []document.Cell, options pipelines.Options) (controls []control) {
	for _, p := range params {
		c := control{Name: p.Name, Value: p.Text}
		value, isSet := options.Set[p.Name]
		switch {
		case isSet:
			c.Value = value
			c.Note = "fixed by --set"
		case !p.Settable:
			c.Note = "change it with Edit file"
		case p.Quick:
			c.Note = "its value under quick"
		}
		c.Locked = isSet || !p.Settable
		if field, found := fieldTaking(p.Name, cells, options.Stages); found {
			c.Doc = field.Doc
			c.Slider = sliderFor(field)
			if slices.Contains(field.OneOf, c.Value) {
				c.Choices = field.OneOf
			}
		}
		controls = append(controls, c)
	}
	return controls
}

// sliderFor is nil unless a field has a range that a slider can cover in round numbers.
func sliderFor(field stages.Field) *slider {
	span := field.Max - field.Min
	switch {
	case math.IsInf(span, 0) || span == 0:
		return nil
	case field.Scalar().Kind() == reflect.Int:
		return &slider{field.Min, field.Max, 1}
	}
	step := math.Pow10(int(math.Floor(math.Log10(span))) - 2) // so that it has at least 100 stops
	if stops := field.Min / step; stops != math.Round(stops) {
		return nil
	}
	return &slider{field.Min, field.Max, step}
}

// fieldTaking finds the first parameter of a stage that a cell gives a param to.
func fieldTaking(param string, cells []document.Cell, all []*stages.Stage) (stages.Field, bool) {
	for _, c := range cells {
		for _, stage := range all {
			for _, field := range stage.Params {
				if c.Lookup("stage") == stage.Name && c.Lookup("with", field.Name) == "$"+param {
					return field, true
				}
			}
		}
	}
	return stages.Field{}, false
}
