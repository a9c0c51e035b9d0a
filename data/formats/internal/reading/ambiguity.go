package reading

import (
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/spell"
)

// Ambiguity is the error for a file that needs an option to be read. It becomes
// a formats.Question, which documents the fields.
type Ambiguity struct {
	Problem string
	Answers []Answer
	Open    []string
	Advice  string
	Columns []Column
	Rows    int
}

func (a *Ambiguity) Error() string { return a.Problem }

// Answer is one way to read a file.
type Answer struct {
	Meaning string
	Kind    data.Kind
	With    Options
}

// Column has the fields of formats.Column, which documents them and converts from this type.
type Column struct {
	Number        int
	Heading, Type string
	Distinct      int
	Example       string
}

// If adds the answer that sets some options. Its meaning completes a sentence that starts with "if".
func (a *Ambiguity) If(meaning string, with Options) *Ambiguity { return a.IfKind("", meaning, with) }

// IfKind adds an answer that also reads another kind of value.
func (a *Ambiguity) IfKind(kind data.Kind, meaning string, with Options) *Ambiguity {
	a.Answers = append(a.Answers, Answer{meaning, kind, with})
	return a
}

// Ask returns an [Ambiguity] that has no answers yet.
func Ask(problem string) *Ambiguity { return &Ambiguity{Problem: problem} }

// AskWhich asks for one of several things that a file holds, such as its sheets. It names them all, and
// spells out the answers if there are at most two. The function with sets the option to one name.
func AskWhich(problem, option string, names []string, with func(name string) Options) *Ambiguity {
	question := Ask(problem + ": " + spell.List(names, len(names)))
	if len(names) > 2 {
		question.Open = []string{option}
		return question
	}
	for _, name := range names {
		question.If("you mean "+spell.Quote(name), with(name))
	}
	return question
}

// Require says which kind of value the file holds. If another was asked for, it fails with a question.
func (r *Reading) Require(kind data.Kind) {
	names := map[data.Kind]string{
		data.KindCascades: "cascades", data.KindTwoMode: "a two-mode network", data.KindNetwork: "a network",
	}
	if r.Kind != "" && r.Kind != kind {
		r.Fail(Ask("this file holds "+names[kind]).IfKind(kind, "", Options{}))
	}
}
