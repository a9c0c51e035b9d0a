// Package stages is the contract between the runner and the science.
//
// A stage is a function from parameters and inputs to a result, such as
// "simulate cascades on a network". It is one declaration, a [Spec], which is
// the place to start reading. Decoding, validation, help, flags, the JSON
// Schema and the reference page all come from it.
package stages

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/spell"
)

// Spec declares a stage with the parameters P, the inputs I and the output O.
//
// P is a struct, whose tags [Field] describes. I is a struct of data values,
// which are tagged `doc:"…"`, and `optional:"true"` if they may be nil. Its
// last field may be a map[string]data.Value, which takes inputs of any other
// name. Notebooks spell the fields of both in snake_case.
//
// A stage with several outputs returns a [data.Bundle], and names them in its traits.
type Spec[P, I any, O data.Value] struct {
	Name     string
	Doc      string
	Defaults P
	// Check, if set, sees the parameters and the kinds of the inputs before
	// anything runs. It rejects what the tags cannot, and gives the traits.
	Check func(P, Kinds) (Traits, error)
	// Inspect, if set, comes after Check. It adds what the job depends on besides its
	// parameters and inputs. The dependencies start with the files that the parameters name.
	Inspect func(*Project, P, *Dependencies) error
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
	// A job with several outputs is never transient.
	Transient bool
	// SeesPoint gives the job an Env.Point, and puts it in the key.
	SeesPoint bool
	// Output is the kind of the result. It is needed only if O is an interface.
	Output data.Kind
	// Columns names the columns of a resulting table, if they are known, so
	// that a misspelt measure is caught before the run.
	Columns []string
	// Outputs names the values in the bundle that the job returns, if it returns one.
	Outputs []Output
	// Unverified names the outputs that differ from run to run, so that verify does not compare them.
	// A lone output has the empty name.
	Unverified []string
}

// Output describes one of several outputs, which a notebook reads as CELL.NAME.
type Output struct {
	Name    string
	Kind    data.Kind
	Columns []string // as in [Traits]
}

// Stage is a Spec with its types erased.
type Stage struct {
	Name, Doc string
	Params    []Field
	Inputs    []Input
	// AnyInput, if not nil, describes the inputs of any other name that the stage takes.
	AnyInput *Input
	Outputs  []data.Kind // that it can return
	Defaults any         // a P
	// Check returns the traits of a job with these parameters, or what is wrong with them.
	Check func(params any, inputs Kinds) (Traits, error)
	// Inspect adds to deps what a job with these parameters will see of its project and machine.
	// It is nil if the Spec has none.
	Inspect func(project *Project, params any, deps *Dependencies) error

	function string // the full name of Run, which says where the code is
	run      func(env *Env, params any, inputs []Input, values []data.Value) (data.Value, error)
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
	s.declareInputs(reflect.TypeFor[I]())
	s.Check = func(params any, inputs Kinds) (traits Traits, err error) {
		if spec.Check != nil {
			traits, err = spec.Check(params.(P), inputs)
		}
		switch {
		case err != nil:
		case traits.Outputs != nil:
			traits.Output = data.KindBundle
			traits.Transient = false
		case traits.Output != "":
		case len(s.Outputs) == 1:
			traits.Output = s.Outputs[0]
		default:
			err = fmt.Errorf("stage %s does not say which kind of value it returns", s.Name)
		}
		return traits, err
	}
	if spec.Inspect != nil {
		s.Inspect = func(project *Project, params any, deps *Dependencies) error {
			return spec.Inspect(project, params.(P), deps)
		}
	}
	declared := len(s.Inputs)
	s.run = func(env *Env, params any, inputs []Input, values []data.Value) (data.Value, error) {
		var in I
		fields := reflect.ValueOf(&in).Elem()
		others := map[string]data.Value{}
		for i, value := range values {
			switch {
			case value == nil:
			case i < declared:
				fields.Field(i).Set(reflect.ValueOf(value))
			default:
				others[inputs[i].Name] = value
				fields.Field(declared).Set(reflect.ValueOf(others))
			}
		}
		return spec.Run(env, params.(P), in)
	}
	return s
}

func (s *Stage) declareInputs(t reflect.Type) {
	for field := range t.Fields() {
		input := Input{Doc: field.Tag.Get("doc"), Optional: field.Tag.Get("optional") == "true"}
		if field.Type.Kind() == reflect.Map {
			input.Kinds = kindsOf(field.Type.Elem())
			s.AnyInput = &input
			continue
		}
		input.Name = spell.SnakeCase(field.Name)
		input.Kinds = kindsOf(field.Type)
		s.Inputs = append(s.Inputs, input)
	}
}

func kindsOf(t reflect.Type) []data.Kind {
	if t == reflect.TypeFor[data.Bundle]() {
		return []data.Kind{data.KindBundle}
	}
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

// WithInput returns a copy of a stage that has AnyInput, with one more input of that name.
func (s *Stage) WithInput(name string) *Stage {
	input := *s.AnyInput
	input.Name = name
	extended := *s
	extended.Inputs = append(slices.Clip(s.Inputs), input)
	return &extended
}

// Run runs one job. The inputs are in the order of s.Inputs, with nil for an absent one.
func (s *Stage) Run(env *Env, params any, inputs ...data.Value) (data.Value, error) {
	return s.run(env, params, s.Inputs, inputs)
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
