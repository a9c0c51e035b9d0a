package views

import (
	"reflect"

	"github.com/reweave/reweave/stages"
)

// ForeignPlotKeys lists, for each kind of figure, the keys that only other kinds take.
func ForeignPlotKeys() map[string][]string {
	foreign := map[string][]string{}
	for kind := range plotKinds {
		for _, field := range stages.Fields(reflect.TypeFor[Plot]()) {
			if !plotTakes(kind, field.Name) {
				foreign[kind] = append(foreign[kind], field.Name)
			}
		}
	}
	return foreign
}
