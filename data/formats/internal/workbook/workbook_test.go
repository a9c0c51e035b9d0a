package workbook

import (
	"bytes"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/reweave/reweave/data"
)

func firstSheet(t *testing.T, content []byte) string {
	t.Helper()
	sheets, err := Sheets(content)
	if err != nil {
		t.Fatal(err)
	}
	text, err := sheets[0].Read()
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestEachCellHasItsOwnFormat(t *testing.T) {
	for _, c := range []struct {
		format string
		value  float64
		want   string
	}{
		{"yyyy-mm-dd", 45352, "2024-03-01"},
		{"mmm", 45352, "2024-03-01"},
		{"[$-409]d/m/yy h:mm", 45352.5, "2024-03-01 12:00:00"},
		{"yyyy-mm-dd hh:mm:ss.0", 45352 + 0.1/86400, "2024-03-01 00:00:00.1"},
		{"h:mm", 0.25, "06:00:00"},
		{"[h]:mm", 1.25, "30:00:00"},
		{`0.0" days"`, 1.5, "1.5"},
		{`[Red]0\m;[Magenta]0`, 3, "3"},
	} {
		book := excelize.NewFile()
		style, _ := book.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
		_ = book.SetSheetCol("Sheet1", "A1", &[]any{c.value, 7, true, 1})
		_ = book.SetCellStyle("Sheet1", "A1", "A1", style)
		content, err := book.WriteToBuffer()
		if err != nil {
			t.Fatal(err)
		}
		if got := firstSheet(t, content.Bytes()); got != c.want+"\n7\ntrue\n1\n" {
			t.Errorf("%s: got %q, want %s", c.format, got, c.want)
		}
	}
}

func TestWrittenCellsAreExact(t *testing.T) {
	table := &data.Table{Columns: []data.Column{
		data.Numbers("x", 0.30000000000000004, 9007199254740991, 1e-300),
		data.Texts("name", "_x000D_", "a<b&c", "007"),
	}}
	var file bytes.Buffer
	if err := Write(&file, table); err != nil {
		t.Fatal(err)
	}
	want := "x,name\n0.30000000000000004,_x000D_\n9007199254740991,a<b&c\n1e-300,007\n"
	if got := firstSheet(t, file.Bytes()); got != want {
		t.Errorf("got %q", got)
	}
}
