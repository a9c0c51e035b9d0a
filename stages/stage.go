// Package stages is the contract between the runner and the science.
//
// A stage is one declaration, a [Spec]. Decoding, validation, help, flags, the
// JSON Schema and the reference page all come from it.
package stages

import (
	"fmt"
	"reflect"
	"runtime"

	"github.com/reweave/reweave/data"
)

// Spec declares a stage with the parameters P, the inputs I and the output O.
//
// P is a struct, whose tags [Field] describes. I is a struct of data values,
// which are tagged `doc:"…"`, and `optional:"true"` if they may be nil.
// Notebooks spell the fields of both in snake_case.
type Spec[P, I any, O data.Value] struct {
	Name     string
	Doc      string
	Defaults P
	// Check, if set, sees the parameters and the kinds of the inputs before
	// anything runs. It rejects what the tags cannot, and gives the traits.
	Check func(P, Kinds) (Traits, error)
	// Run must depend on nothing but its arguments, and must not change them.
	Run func(*Env, P, I) (O, error)
}

// Kinds gives the kind of each input that a cell connects, by name.
type Kinds map[string]data.Kind

// Traits tells the runner how to treat a job.
type Traits struct {
	// Random gives the job an Env.Seed of its own, and puts it in the key.
	Random bool
	// Transient marks a result that is cheap but bulky. It stays in memory
	// until its last use, and is known by its recipe instead of its bytes.
	Transient bool
	// Output is the kind of the result. It is needed only if O is an interface.
	Output data.Kind
	// Columns names the columns of a resulting table, if they are known, so
	// that a misspelt measure is caught before the run.
	Columns []string
	// Ambient is whatever else the job can see, such as environment variables.
	// Only a hash of each value is kept.
	Ambient []Fact
}

// Fact is one thing that a job can see. A stage lists its facts in a fixed order.
type Fact struct{ Name, Value string }

// Stage is a Spec with its types erased.
type Stage struct {
	Name, Doc string
	Params    []Field
	Inputs    []Input
	Outputs   []data.Kind
	Defaults  any // a P

	function string // the full name of Run, which says where the code is
	check    func(params any, inputs Kinds) (Traits, error)
	run      func(env *Env, params any, inputs []data.Value) (data.Value, error)
}

// Input describes one input of a stage.
type Input struct {
	Name, Doc string
	Kinds     []data.Kind
	Optional  bool
}

// New turns a declaration into a stage. It panics if P or I is malformed.
func New[P, I any, O data.Value](spec Spec[P, I, O]) *Stage {
	s := &Stage{
		Name:     spec.Name,
		Doc:      spec.Doc,
		Params:   Fields(reflect.TypeFor[P]()),
		Outputs:  kindsOf(reflect.TypeFor[O]()),
		Defaults: spec.Defaults,
		function: runtime.FuncForPC(reflect.ValueOf(spec.Run).Pointer()).Name(),
	}
	for field := range reflect.TypeFor[I]().Fields() {
		s.Inputs = append(s.Inputs, Input{
			Name: snakeCase(field.Name), Doc: field.Tag.Get("doc"),
			Kinds: kindsOf(field.Type), Optional: field.Tag.Get("optional") == "true",
		})
	}
	s.check = func(params any, inputs Kinds) (Traits, error) {
		if spec.Check == nil {
			return Traits{}, nil
		}
		return spec.Check(params.(P), inputs)
	}
	s.run = func(env *Env, params any, values []data.Value) (data.Value, error) {
		var inputs I
		for i, value := range values {
			if value != nil {
				reflect.ValueOf(&inputs).Elem().Field(i).Set(reflect.ValueOf(value))
			}
		}
		return spec.Run(env, params.(P), inputs)
	}
	return s
}

// Check returns the traits of a job with these parameters, or what is wrong with them.
func (s *Stage) Check(params any, inputs Kinds) (Traits, error) {
	traits, err := s.check(params, inputs)
	switch {
	case err != nil || traits.Output != "":
	case len(s.Outputs) == 1:
		traits.Output = s.Outputs[0]
	default:
		err = fmt.Errorf("stage %s does not say which kind of value it returns", s.Name)
	}
	return traits, err
}

// Run runs one job. The inputs are in the order of s.Inputs, with nil for an absent one.
func (s *Stage) Run(env *Env, params any, inputs ...data.Value) (data.Value, error) {
	return s.run(env, params, inputs)
}

func kindsOf(t reflect.Type) []data.Kind {
	var kinds []data.Kind
	for _, v := range data.Prototypes() {
		if reflect.TypeOf(v).AssignableTo(t) {
			kinds = append(kinds, v.Kind())
		}
	}
	if kinds == nil {
		panic(fmt.Sprintf("stages: %v is not a data value", t))
	}
	return kinds
}

// ParamError is a mistake that one parameter is to blame for.
type ParamError struct {
	Param string
	Err   error
}

func (e *ParamError) Error() string { return e.Param + ": " + e.Err.Error() }
func (e *ParamError) Unwrap() error { return e.Err }

// Blame returns an error that a notebook shows at the line of that parameter.
func Blame(param, format string, args ...any) error {
	return &ParamError{Param: param, Err: fmt.Errorf(format, args...)}
}
