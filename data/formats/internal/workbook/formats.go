package workbook

import (
	"fmt"
	"math"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/xmlscan"
)

// applyFormats respells the stored values of a sheet as a spreadsheet shows them. A workbook stores dates, times and
// truth values as numbers, and the value of a merged range in its first cell alone. The library tells of these
// only after it has built the whole sheet in memory, which is slow, so this scans the sheet's XML.
func applyFormats(book *excelize.File, sheet string, rows [][]string, width int) error {
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return err
	}
	from1904 := properties.Date1904 != nil && *properties.Date1904
	formats := map[string]string{} // the letters of each style's date format
	row, column := 0, 0            // of the latest cell, from 1
	return xmlscan.Walk(sheetXML(book, sheet), func(path xmlscan.Path) error {
		switch e := path.Last(); e.Name {
		case "row":
			row, column = row+1, 0
		case "mergeCell":
			fillMerged(rows, e.Attribute("ref"), width)
		case "c":
			column++
			if x, y, err := excelize.CellNameToCoordinates(e.Attribute("r")); err == nil {
				column, row = x, y-1
			}
			if row >= len(rows) || column > len(rows[row]) {
				break
			}
			value, style := &rows[row][column-1], e.Attribute("s")
			if _, known := formats[style]; !known {
				formats[style] = dateLetters(book, style)
			}
			switch e.Attribute("t") {
			case "b":
				*value = strconv.FormatBool(*value == "1")
			case "", "n":
				*value = spellTime(*value, formats[style], from1904)
			}
		}
		return nil
	})
}

// sheetXML returns the part of the workbook that holds a sheet.
func sheetXML(book *excelize.File, name string) (document string) {
	part := func(name string) string {
		stored, _ := book.Pkg.Load(name)
		content, _ := stored.([]byte)
		return string(content)
	}
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		if sheet.Name != name {
			continue
		}
		// The library has read these relationships already, so they hold no fault.
		_ = xmlscan.Walk(part("xl/_rels/workbook.xml.rels"), func(p xmlscan.Path) error {
			if p.Last().Attribute("Id") == sheet.ID {
				document = part(path.Join("xl", strings.TrimPrefix(p.Last().Attribute("Target"), "/xl/")))
			}
			return nil
		})
	}
	return document
}

// fillMerged copies the value of a merged range such as A2:A4 down its first column.
// A range across columns is a title or a heading, whose value is not repeated along the row.
func fillMerged(rows [][]string, area string, width int) {
	first, last, _ := strings.Cut(area, ":")
	column, top, _ := excelize.CellNameToCoordinates(first)
	_, bottom, _ := excelize.CellNameToCoordinates(last)
	if top < 1 || top > len(rows) || column > len(rows[top-1]) {
		return
	}
	for i := top; i < min(bottom, len(rows)); i++ {
		if len(rows[i]) > 0 { // or else the row only makes the one above it taller
			rows[i] = append(rows[i], make([]string, width-len(rows[i]))...)
			rows[i][column-1] = rows[top-1][column-1]
		}
	}
}

// notDateLetters matches all of a number format but the letters of a date or a time: text in quotes, an escaped or
// padding character, a colour or a condition in brackets, and any other character. [h] stands for elapsed hours.
var notDateLetters = reading.Pattern(`"[^"]*"|[\\_*].|\[[^\]hms][^\]]*\]|\[magenta\]|[^ymdhs]`)

// dateLetters returns which of y, m, d, h and s a style's number format has.
func dateLetters(book *excelize.File, index string) string {
	i, _ := strconv.Atoi(index)
	style, err := book.GetStyle(i)
	if err != nil {
		return ""
	}
	switch id := style.NumFmt; { // ECMA-376, part 1, 18.8.30, lists the built-in formats
	case style.CustomNumFmt != nil:
		return notDateLetters().ReplaceAllString(strings.ToLower(*style.CustomNumFmt), "")
	case id >= 18 && id <= 21, id >= 32 && id <= 35, id >= 45 && id <= 47:
		return "hms"
	case id >= 14 && id <= 22, id >= 27 && id <= 36, id >= 50 && id <= 58:
		return "ymd"
	}
	return ""
}

// spellTime spells a number of days as a date, or as elapsed hours if its format shows no date, to the millisecond.
func spellTime(stored, letters string, from1904 bool) string {
	days, isNumber := cell.Point.Plain(stored)
	if letters == "" || !isNumber || days < 0 {
		return stored
	}
	whole, part := math.Modf(days)
	clock := time.Duration(math.Round(part*cell.SecondsPerDay*1000)) * time.Millisecond
	if days < 1 || strings.ContainsAny(letters, "hs") && !strings.ContainsAny(letters, "yd") {
		return fmt.Sprintf("%02.0f", 24*whole+float64(clock/time.Hour)) + time.Time{}.Add(clock).Format(":04:05.999")
	}
	date, _ := excelize.ExcelDateToTime(whole, from1904) // which fails only for a negative number
	if clock == 0 {
		return date.Format(time.DateOnly)
	}
	return date.Add(clock).Format(time.DateTime + ".999")
}
