// Package workbook reads and writes Excel workbooks. A sheet is read as the CSV
// that a spreadsheet would save from it, but with numbers in full and ISO dates.
package workbook

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"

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
	if err := applyFormats(book, sheet, all, width); err != nil {
		return nil, err
	}
	for _, row := range all {
		for _, value := range row {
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
