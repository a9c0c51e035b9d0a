package typeset

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/reweave/reweave/views"
)

func TestStackedRowsStayTogetherForTheScript(t *testing.T) {
	rows := []Entry{{Text: "a"}, {Text: "1", Minor: true}, {Text: "b", Bold: true}}
	s := Table{Columns: []Column{{At: func(i int) Entry { return rows[i%3] }}}, Rows: 3, Stacked: true}
	s.Opens = func(i int) bool { return i != 1 }
	got, err := json.Marshal(s.Excerpt().Script.Blocks)
	const want = `[[["a"],[{"text":"1","minor":true}]],[[{"text":"b","bold":true}]]]`
	if err != nil || string(got) != want {
		t.Errorf("%s, %v", got, err)
	}
	s.Rows = mostScriptValues + 1
	if got := s.Excerpt(); got.Script != nil || !strings.Contains(got.Cut, "up to 500,000 values") {
		t.Errorf("past the limit: %+v", got)
	}
}

func TestTheItemsOfAListCountAsValues(t *testing.T) {
	view := &views.Table{Lists: []string{"members"}}
	for items, fits := range map[int]bool{mostScriptValues: true, mostScriptValues + 1: false} {
		e := textEntry(view, "members", "a"+strings.Repeat("; b", items-1))
		s := numbered(1, 0)
		s.Columns[0] = constant("members", e)
		if want := fmt.Sprintf("a; b; b; b; b and %d more", items-5); e.Text != want || fits != (s.Excerpt().Script != nil) {
			t.Errorf("%d items show as %q", items, e.Text)
		}
	}
}
