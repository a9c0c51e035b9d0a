// Package workbook reads and writes Excel workbooks. A sheet is read as the CSV
// that a spreadsheet would save from it, but with numbers in full and ISO dates.
package workbook

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/delimited"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/unpack"
)

// Sheets lists the sheets that hold anything. Each reads as CSV with commas.
func Sheets(content []byte) (sheets []unpack.Member, err error) {
	defer survive(&err)
	// With equal limits the library keeps everything in memory, and so has nothing to close.
	limits := excelize.Options{UnzipSizeLimit: reading.MaxUnpackedBytes, UnzipXMLSizeLimit: reading.MaxUnpackedBytes}
	book, err := excelize.OpenReader(bytes.NewReader(content), limits)
	if err != nil {
		return nil, fmt.Errorf("cannot read it as a workbook: %w", err)
	}
	for _, name := range book.GetSheetList() {
		if rows, err := book.Rows(name); err == nil && rows.Next() {
			sheets = append(sheets, unpack.Member{Name: name, Read: func() ([]byte, error) { return asCSV(book, name) }})
		}
	}
	return sheets, nil
}

// survive turns the library's panic at a damaged file into an error.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the workbook is damaged: %v", cause)
	}
}

func asCSV(book *excelize.File, sheet string) (text []byte, err error) {
	defer survive(&err)
	dates, err := findDates(book, sheet)
	if err != nil {
		return nil, err
	}
	rows, err := book.Rows(sheet)
	if err != nil {
		return nil, err
	}
	var all [][]string
	width := 0
	for rows.Next() {
		row, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, err
		}
		all = append(all, row)
		width = max(width, len(row))
		if len(all)*width > reading.MaxCells {
			return nil, fmt.Errorf("the sheet is past the limit of %d cells; save it as CSV", reading.MaxCells)
		}
	}
	for _, row := range all {
		for i, value := range row {
			if spell := dates[i]; spell != nil {
				value = spell(value)
			}
			text = append(delimited.AppendCell(text, value), ',')
		}
		// A workbook stores no empty cells at the end of a row. The last comma becomes the line break.
		text = append(text, strings.Repeat(",", max(1, width)-len(row))...)
		text[len(text)-1] = '\n'
		if len(text) > reading.MaxUnpackedBytes {
			return nil, fmt.Errorf("the sheet is past the limit of %d MiB; save it as CSV", reading.MaxUnpackedBytes>>20)
		}
	}
	return text, rows.Error()
}

// findDates returns how to spell the cells of each column that the first rows
// show as dates or truth values. A workbook stores both as numbers.
func findDates(book *excelize.File, sheet string) (map[int]func(string) string, error) {
	const sampleRows = 100
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	from1904 := properties.Date1904 != nil && *properties.Date1904
	rows, err := book.Rows(sheet)
	if err != nil {
		return nil, err
	}
	spell := map[int]func(string) string{}
	for n := 0; n < sampleRows && rows.Next(); n++ {
		shown, err := rows.Columns()
		if err != nil {
			return nil, err
		}
		for i, text := range shown {
			switch {
			case text == "TRUE" || text == "FALSE":
				spell[i] = spellBoolean
			case cell.IsDate(text):
				spell[i] = func(days string) string { return spellDate(days, from1904) }
			}
		}
	}
	return spell, nil
}

func spellBoolean(stored string) string {
	if stored != "0" && stored != "1" {
		return stored
	}
	return strconv.FormatBool(stored == "1")
}

func spellDate(stored string, from1904 bool) string {
	days, isNumber := cell.Point.Plain(stored)
	date, err := excelize.ExcelDateToTime(days, from1904)
	switch {
	case !isNumber || err != nil:
		return stored
	case days == math.Trunc(days) && days >= 1:
		return date.Format(time.DateOnly)
	case days < 1:
		return date.Round(time.Second).Format(time.TimeOnly)
	}
	return date.Round(time.Second).Format(time.DateTime)
}

// Write types every cell, so that a spreadsheet shows =1+1, 007 and SEPT2 as they are.
func Write(w io.Writer, t *data.Table) error {
	if t.Len() >= excelize.TotalRows {
		return fmt.Errorf("a sheet holds %d rows, and this table has %d; write CSV or Parquet",
			excelize.TotalRows-1, t.Len())
	}
	book := excelize.NewFile()
	defer book.Close()
	sheet, err := book.NewStreamWriter("Sheet1")
	if err != nil {
		return err
	}
	values := make([]any, len(t.Columns))
	for i, name := range t.Names() {
		values[i] = name
	}
	if err := sheet.SetRow("A1", values); err != nil {
		return err
	}
	for row := range t.Len() {
		for i := range t.Columns {
			values[i] = valueAt(&t.Columns[i], row)
		}
		if err := sheet.SetRow("A"+strconv.Itoa(row+2), values); err != nil {
			return err
		}
	}
	if err := sheet.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}

func valueAt(c *data.Column, row int) any {
	switch text := c.Text(row); {
	case text == "" || c.Missing(row):
		return nil
	case c.IsText || math.IsInf(c.Numbers[row], 0):
		return text
	case c.Domain == data.Booleans:
		return c.Numbers[row] != 0
	}
	return c.Numbers[row]
}
