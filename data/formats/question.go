package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// Question is the error for a file that cannot be read without an option.
type Question struct {
	// Problem names the file and the cause, and Lines are the file's first.
	Problem string
	Lines   []string
	// Answers are the readings that fit, the likeliest first.
	Answers []Answer
	// Open names the options that have more values than the answers show.
	Open []string
}

// Answer is one way to read a file.
type Answer struct {
	// Meaning says what it assumes, and Contents what it gives. A large file has
	// no Contents, since its answers are not tried.
	Meaning, Contents string
	// Kind is the kind of value to read, if it is not the one that was asked for.
	Kind data.Kind
	// With are the options to add to those that were given.
	With Options
}

// Error spells the answers as a notebook's parameters.
func (q *Question) Error() string {
	return q.Explain(func(option string) string { return option }, Answer.parameters)
}

func (a Answer) parameters() string {
	var parameters []string
	if a.Kind != "" {
		parameters = append(parameters, "kind: "+string(a.Kind))
	}
	for _, setting := range a.With.Settings() {
		parameters = append(parameters, setting.Name+": "+quoteForYAML(setting.Value))
	}
	return "with: {" + strings.Join(parameters, ", ") + "}"
}

// Explain sets out the question, with functions that spell an option's name and an answer.
func (q *Question) Explain(spellOption func(string) string, spellAnswer func(Answer) string) string {
	var text strings.Builder
	text.WriteString(q.Problem)
	if len(q.Lines) > 0 {
		text.WriteString("\nThe file starts:\n    " + strings.Join(q.Lines, "\n    "))
	}
	for _, a := range q.Answers {
		reads := "To read it"
		if a.Meaning != "" {
			reads = "If " + a.Meaning + ", read it"
		}
		if a.Contents != "" {
			reads += " as " + a.Contents
		}
		fmt.Fprintf(&text, "\n%s:\n    %s", reads, spellAnswer(a))
	}
	var options []string
	for _, option := range q.Open {
		options = append(options, spellOption(option))
	}
	if options != nil {
		fmt.Fprintf(&text, "\nFor another reading, see %s.", strings.Join(options, ", "))
	}
	return text.String()
}

func quoteForYAML(value string) string {
	needsQuotes := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' && c != '-' }
	if strings.EqualFold(value, "null") || value == "-" || strings.ContainsFunc(value, needsQuotes) {
		return strconv.Quote(value)
	}
	return value
}

// Limits on the search for answers. Each trial reads the whole file again.
const (
	maxAnswers    = 8
	maxTrials     = 60
	maxTrialBytes = 128 << 20 // in all
	maxDepth      = 4         // of questions that lead to further questions
)

// search tries proposals, and keeps those that work.
type search struct {
	request
	trials  int // how many are left
	answers []Answer
	failure string // why a proposal failed, if it was likelier than any that worked
}

// ask turns an ambiguity that r has met into a question. The error is the ambiguity with its line.
func (q request) ask(r *reading.Reading, err error, ambiguity *reading.Ambiguity) *Question {
	question := &Question{Problem: q.name + ": " + err.Error(), Open: ambiguity.Open}
	for _, line := range reading.FirstLines(r.Text, 4) {
		question.Lines = append(question.Lines, printable(line))
	}
	s := search{request: q, trials: min(maxTrials, maxTrialBytes/max(1, r.Size, len(q.content)))}
	s.try(Answer{}, ambiguity.Proposals, 1)
	question.Answers = s.answers
	question.Problem += s.failure
	return question
}

// try adds each proposal to a partial answer. If that leads to another question, it tries the answers to that.
func (s *search) try(partial Answer, proposals []reading.Proposal, depth int) {
	for _, p := range proposals {
		a := Answer{Meaning: p.Meaning, Kind: cmp.Or(p.Kind, partial.Kind), With: partial.With.With(Options(p.With))}
		if partial.Meaning != "" {
			a.Meaning = strings.TrimSuffix(partial.Meaning+", and "+p.Meaning, ", and ")
		}
		if len(s.answers) == maxAnswers {
			return
		}
		if s.trials == 0 {
			s.keep(a)
			continue
		}
		s.trials--
		trial := s.request
		trial.kind = cmp.Or(a.Kind, s.kind)
		trial.options = s.options.With(a.With)
		v, r, err := trial.read()
		further, ambiguous := errors.AsType[*reading.Ambiguity](err)
		switch {
		case ambiguous && depth < maxDepth:
			s.try(a, further.Proposals, depth+1)
		case err != nil && s.answers == nil && s.failure == "" && a.Meaning != "":
			s.failure = fmt.Sprintf("; if %s, there is a fault: %v", a.Meaning, err)
		case err != nil:
		case !s.isFutile(v):
			a.Contents = r.Summary.Contents
			s.keep(a)
		}
	}
}

func (s *search) keep(a Answer) {
	if a.Kind == s.kind {
		a.Kind = ""
	}
	same := func(b Answer) bool { return a.Kind == b.Kind && slices.Equal(a.With.Settings(), b.With.Settings()) }
	if !slices.ContainsFunc(s.answers, same) {
		s.answers = append(s.answers, a)
	}
}

// isFutile tells whether a value has no links or, if there are other answers, hardly two arrivals in any cascade.
func (s *search) isFutile(v data.Value) bool {
	switch v := v.(type) {
	case *data.Cascades:
		return s.answers != nil && v.Len() > 2 && 10*len(v.Node) < 11*v.Len()
	case *data.Network:
		return v.Links.Len() == 0
	case *data.TwoMode:
		return v.Links.Len() == 0
	}
	return false
}

// printable cuts a line short, and takes out what a terminal would obey.
func printable(line string) string {
	const longest = 100
	shown := fmt.Sprintf("%.*s", longest, line)
	if len(shown) < len(line) {
		shown += "…"
	}
	return strings.Map(func(c rune) rune {
		if c != '\t' && unicode.IsControl(c) {
			return ' '
		}
		return c
	}, shown)
}
