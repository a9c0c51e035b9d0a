package yamltree_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/reweave/reweave/yamltree"
)

func ExampleEach() {
	err := yamltree.Try(func() {
		yamltree.Each(yamltree.Read("n.yaml", []byte("[red, rde, [blue]]")).AsList(), func(item *yamltree.Node) {
			item.Expect(yamltree.Scalar, "a colour")
			item.Among([]string{"red", "blue"}, "unknown colour")
		})
	})
	fmt.Println(err)
	// Output:
	// n.yaml:1:7: unknown colour "rde"; did you mean "red"?
	//     1 | [red, rde, [blue]]
	//       |       ^^^
	// n.yaml:1:12: a colour needs a single value, not a list
	//     1 | [red, rde, [blue]]
	//       |            ^
}

func TestAFaultIsNotTakenForAMistake(t *testing.T) {
	fault := errors.New("a fault in the program")
	defer func() {
		if cause := recover(); cause != any(fault) {
			t.Errorf("recovered %v", cause)
		}
	}()
	t.Error(yamltree.Try(func() { panic(fault) }))
}
