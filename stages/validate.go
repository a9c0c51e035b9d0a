package stages

import (
	"fmt"
	"math"
	"reflect"
)

// Validator returns a function that readies the parameters of a stage's plain function, as reading a
// notebook does for the stage. It gives each zero field its default, and checks choices and ranges
// against the tags. The fields with such tags must be single values.
func Validator[P any](defaults P) func(*P) error {
	fields := Fields(reflect.TypeFor[P]())
	return func(params *P) error {
		for _, field := range fields {
			value := reflect.ValueOf(params).Elem().FieldByIndex(field.Index)
			if value.IsZero() {
				value.Set(reflect.ValueOf(defaults).FieldByIndex(field.Index))
			} else if field.OneOf != nil || !math.IsInf(field.Min, -1) || !math.IsInf(field.Max, 1) {
				if _, err := field.Parse(fmt.Sprint(value)); err != nil {
					return err
				}
			}
		}
		return nil
	}
}
