package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// Mark finds the decimal mark in some columns. The first number that only one mark can explain settles it.
func (s *Sheet) Mark(columns ...int) (cell.Mark, error) {
	switch {
	case s.Decimal == "comma":
		return cell.Comma, nil
	case s.Decimal != "", s.Strict, !s.mayHaveDecimalCommas():
		return cell.Point, nil
	}
	mark := cell.Point
	doubt := "" // the first number that both marks explain, and that could be meant either way
	err := s.Rows(func(row []string) error {
		for _, column := range columns {
			text := At(row, column)
			if !strings.ContainsAny(text, ".,") {
				continue
			}
			_, withPoint := cell.Point.Number(text)
			_, withComma := cell.Comma.Number(text)
			switch {
			case withComma && !withPoint:
				mark = cell.Comma
				s.Notef("decimal commas")
				return errEnough
			case withPoint && !withComma:
				return errEnough
			case withPoint && doubt == "" && (s.separator == ';' || strings.Contains(text, ",")):
				doubt = text
			}
		}
		return nil
	})
	if err != nil || doubt == "" { // any fault in the rows is met again when they are read
		return mark, nil
	}
	return mark, s.Rows(func(row []string) error { // again, to blame its line
		if !slices.Contains(row, doubt) {
			return nil
		}
		return reading.Ask(fmt.Sprintf("%s may have decimals or thousands", spell.Quote(doubt)),
			reading.If("a half is 0.5", reading.Options{Decimal: "point"}),
			reading.If("a half is 0,5", reading.Options{Decimal: "comma"}))
	})
}

func (s *Sheet) mayHaveDecimalCommas() bool {
	switch s.separator {
	case ';':
		return true
	case ',':
		return strings.Contains(s.Text, `"`)
	}
	return strings.Contains(s.Text, ",")
}

// ColumnMark finds the decimal mark of a column that may not hold numbers at all. It is given all its cells.
func (s *Sheet) ColumnMark(column int, cells []string) (cell.Mark, error) {
	hasComma := func(text string) bool { return strings.Contains(text, ",") }
	inDoubt := s.separator == ';' || s.separator != ',' && slices.ContainsFunc(cells, hasComma)
	isNumber := func(text string) bool { return cell.IsMissing(text) || cell.IsNumber(text) }
	if s.Decimal != "" || inDoubt && cell.All(cells, isNumber) {
		return s.Mark(column)
	}
	return cell.Point, nil
}
