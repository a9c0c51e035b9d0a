package formats

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
)

// manualExamples returns the first example in a column of each row of the table under a heading of the manual.
func manualExamples(t *testing.T, heading string, column int) map[string]string {
	t.Helper()
	page, err := os.ReadFile("../../docs/formats.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n#")
	examples := map[string]string{} // each with its row
	for row := range strings.Lines(section) {
		cells := strings.Split(row, " | ")
		if len(cells) <= column || strings.Contains(row, "…") {
			continue
		}
		if m := regexp.MustCompile("^`([^`]*)`").FindStringSubmatch(cells[column]); m != nil {
			examples[strings.ReplaceAll(m[1], " / ", "\n")] = row
		}
	}
	if len(examples) < 5 {
		t.Fatalf("found only %d examples under %q", len(examples), heading)
	}
	return examples
}

func TestEachCheckInTheManualAsks(t *testing.T) {
	for text, row := range manualExamples(t, "Checks", 2) {
		var kind data.Kind
		if strings.Contains(row, "in arrivals") {
			kind = cascades
		}
		_, summary, err := Read("input", []byte(text), kind, Options{})
		if _, asks := errors.AsType[*Question](err); !asks {
			t.Errorf("%q: got %v, %v", text, summary, err)
		}
	}
}

func TestHeadersAreFoundAsTheManualSays(t *testing.T) {
	for text, row := range manualExamples(t, "Is the first row a header?", 1) {
		_, summary, err := Read("input", []byte(text), "", Options{})
		got := map[int]string{0: "| a question", 1: "| a header |", 2: "| data |"}[summary.Records]
		if !strings.Contains(row, got) {
			t.Errorf("%q: got %v, %v", text, summary, err)
		}
	}
}
