package stages

import (
	"fmt"
	"math"
	"reflect"
)

// Validator returns the check of a parameter struct's choices and ranges against
// its tags. A notebook's parameters pass that check as they are read, so it is for
// the plain function of a stage. The fields with such tags must be single values.
func Validator[P any]() func(P) error {
	fields := Fields(reflect.TypeFor[P]())
	return func(params P) error {
		values := reflect.ValueOf(params)
		for _, field := range fields {
			if field.OneOf == nil && math.IsInf(field.Min, -1) && math.IsInf(field.Max, 1) {
				continue
			}
			if _, err := field.Parse(fmt.Sprint(values.FieldByIndex(field.Index))); err != nil {
				return err
			}
		}
		return nil
	}
}
