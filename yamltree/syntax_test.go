package yamltree_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/reweave/reweave/yamltree"
)

func firstMistake(text string) *yamltree.Error {
	_, err := yamltree.Parse("n.yaml", []byte(text))
	mistake, _ := errors.AsType[*yamltree.Error](err)
	return mistake
}

// Whichever closing mark is lost, and whatever cell follows, the mistake is in the cell that lost it.
func TestAMarkThatIsLeftOpenIsBlamed(t *testing.T) {
	// The mark to lose comes after a tilde.
	cells := []string{
		"  - id: a\n    with: {to: 1~}\n",
		"  - with: {to: x~}\n    repeat: 2\n",
		"  - {id: a, with: {to: [1, 2~]~}~}\n",
		"  - sweep:\n      to: [1,\n        2~]\n",
		"  - {id: a,\n     from: [b~]~}\n",
		"  - says: \"It rises.~\"\n",
	}
	followers := []string{
		"", "labels: {a: b}\n", "\n  # About it.\n  - table: b\n    where: {c: d}\n",
		"  - text: |\n      It's a} b]\n", "  - text: It is {{x}}, or \"y\".\n",
	}
	for _, cell := range cells {
		pieces := strings.Split(cell, "~")
		for lost := 1; lost < len(pieces); lost++ {
			broken := strings.Join(pieces[:lost], "") + strings.Join(pieces[lost:], "")[1:]
			for _, follower := range followers {
				text := "cells:\n" + broken + follower
				if mistake := firstMistake(text); mistake == nil || mistake.Line > 1+strings.Count(cell, "\n") {
					t.Errorf("%s\ngave %v", text, mistake)
				}
			}
		}
	}
}

func TestWhereASyntaxErrorIsShown(t *testing.T) {
	for text, want := range map[string]string{
		"- with: {a: [1]\n- b: c\n":      "n.yaml:1:9: this { is not closed; add the missing }",
		"a: [1,\n  2\nb: c\n":            "n.yaml:1:4: this [ is not closed; add the missing ]",
		"a: 'b\nc: it's\n":               "n.yaml:1:4: this quote is not closed on its line",
		"a: {b: 1,\n  c: 2,, d: 3}\n":    "n.yaml:2:",
		"a: {b: 1,\n  c: \"2}\n":         "n.yaml:2:",
		"a: \"b\n  c\"\n   d: e\n":       "n.yaml:3:",
		"a: b: c\nd: {e: f\ng: {h: i}\n": "n.yaml:1:",
	} {
		if got := firstMistake(text); got == nil || !strings.HasPrefix(got.Error(), want) {
			t.Errorf("%q gave %v, want %s", text, got, want)
		}
	}
}
