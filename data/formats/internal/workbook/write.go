package workbook

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"math"

	"github.com/xuri/excelize/v2"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// Write types every cell, so that a spreadsheet shows =1+1, 007 and SEPT2 as they are.
// It spells the sheet itself, since the library's fast writer rounds numbers to 15 digits.
func Write(w io.Writer, t *data.Table) error {
	if t.Len() >= excelize.TotalRows || len(t.Columns) > excelize.MaxColumns {
		return fmt.Errorf("a sheet holds %d rows of %d columns, and this table has %d of %d; write CSV or Parquet",
			excelize.TotalRows-1, excelize.MaxColumns, t.Len(), len(t.Columns))
	}
	sheet := bytes.NewBufferString(xml.Header +
		`<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>`)
	for row := -1; row < t.Len(); row++ { // from the header on
		fmt.Fprintf(sheet, `<row r="%d">`, row+2)
		for i := range t.Columns {
			place, _ := excelize.CoordinatesToCellName(i+1, row+2) // which is within the limits
			switch c := &t.Columns[i]; {
			case row < 0:
				writeText(sheet, place, c.Name)
			case c.Text(row) == "" || c.Missing(row):
			case c.IsText || math.IsInf(c.Numbers[row], 0):
				writeText(sheet, place, c.Text(row))
			case c.Domain == data.Booleans:
				fmt.Fprintf(sheet, `<c r="%s" t="b"><v>%g</v></c>`, place, c.Numbers[row])
			default:
				fmt.Fprintf(sheet, `<c r="%s"><v>%s</v></c>`, place, data.AppendNumber(nil, c.Numbers[row]))
			}
		}
		sheet.WriteString("</row>")
	}
	sheet.WriteString("</sheetData></worksheet>")

	const part = "xl/worksheets/sheet1.xml"
	book := excelize.NewFile()
	defer book.Close()
	book.Sheet.Delete(part)
	book.Pkg.Store(part, sheet.Bytes())
	return book.Write(w)
}

// escape matches text that a spreadsheet would take for the code of a character, such as _x000D_.
var escape = reading.Pattern(`_(x[0-9A-Fa-f]{4}_)`)

func writeText(sheet *bytes.Buffer, place, text string) {
	fmt.Fprintf(sheet, `<c r="%s" t="inlineStr"><is><t xml:space="preserve">`, place)
	_ = xml.EscapeText(sheet, []byte(escape().ReplaceAllString(text, "_x005F_$1"))) // a buffer takes every write
	sheet.WriteString("</t></is></c>")
}
