package formats

import (
	"archive/zip"
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"regexp"

	"github.com/reweave/reweave/data"
)

const (
	maxWorkbookRows = 1 << 20

	openXML     = "http://schemas.openxmlformats.org/"
	sheetSpace  = openXML + "spreadsheetml/2006/main"
	officeLinks = openXML + "officeDocument/2006/relationships"
	sheetType   = "application/vnd.openxmlformats-officedocument.spreadsheetml."
	linkStart   = `<Relationships xmlns="` + openXML + `package/2006/relationships"><Relationship Id="r1" Type="` + officeLinks
)

// workbookParts are the fixed parts of a workbook with one sheet.
var workbookParts = [][2]string{
	{"[Content_Types].xml", `<Types xmlns="` + openXML + `package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Override PartName="/xl/workbook.xml" ContentType="` + sheetType + `sheet.main+xml"/>` +
		`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + sheetType + `worksheet+xml"/></Types>`},
	{"_rels/.rels", linkStart + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`},
	{"xl/_rels/workbook.xml.rels", linkStart + `/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`},
	{"xl/workbook.xml", `<workbook xmlns="` + sheetSpace + `" xmlns:r="` + officeLinks + `"><sheets><sheet name="Sheet1" sheetId="1" r:id="r1"/></sheets></workbook>`},
	{"xl/worksheets/sheet1.xml", `<worksheet xmlns="` + sheetSpace + `"><sheetData>`},
}

// cellEscape matches text that a spreadsheet would take for an escaped character.
var cellEscape = regexp.MustCompile(`_(x[[:xdigit:]]{4}_)`)

// writeWorkbook types every cell, so that a spreadsheet shows =1+1, 007 and SEPT2 as they are.
func writeWorkbook(w io.Writer, t *data.Table) error {
	if t.Len() >= maxWorkbookRows {
		return fmt.Errorf("a sheet holds %d rows, and this table has %d; write CSV or Parquet", maxWorkbookRows-1, t.Len())
	}
	archive := zip.NewWriter(w)
	var part io.Writer
	for _, p := range workbookParts {
		var err error
		if part, err = archive.Create(p[0]); err != nil {
			return err
		}
		if _, err := io.WriteString(part, xml.Header+p[1]); err != nil {
			return err
		}
	}
	out := bufio.NewWriter(part)
	text := func(s string) {
		fmt.Fprintf(out, `<c t="inlineStr"><is><t xml:space="preserve">%s</t></is></c>`, escapeXML(cellEscape.ReplaceAllString(s, "_x005F_$1")))
	}
	fmt.Fprint(out, "<row>")
	for _, c := range t.Columns {
		text(c.Name)
	}
	for row := range t.Len() {
		fmt.Fprint(out, "</row><row>")
		for _, c := range t.Columns {
			switch cell := c.Text(row); {
			case cell == "":
				fmt.Fprint(out, "<c/>")
			case c.IsText || math.IsInf(c.Numbers[row], 0):
				text(cell)
			default:
				fmt.Fprintf(out, "<c><v>%s</v></c>", cell)
			}
		}
	}
	fmt.Fprint(out, "</row></sheetData></worksheet>")
	if err := out.Flush(); err != nil {
		return err
	}
	return archive.Close()
}
