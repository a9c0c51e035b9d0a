package sheet

import (
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// Mark finds the decimal mark in some columns. The first number that only one mark explains, such as 0,5, settles it.
// If there is none, 1,234 gives a question. So does 1.234 between semicolons, where commas are the custom.
func (s *Sheet) Mark(columns ...*Column) cell.Mark {
	// Between commas, a cell can hold a comma only within quotes.
	hasSemicolons := s.dialect.Separator == ';'
	mayHoldCommas := strings.Contains(s.Text, ",") && (s.dialect.Separator != ',' || strings.Contains(s.Text, `"`))
	switch {
	case s.Decimal == "comma":
		return cell.Comma
	case s.Decimal != "" || s.Strict || !hasSemicolons && !mayHoldCommas:
		return cell.Point
	}
	var doubt error
	for at, row := range s.Rows {
		for _, c := range columns {
			text := c.In(row)
			if !hasMark(text) {
				continue
			}
			_, withPoint := cell.Point.Number(text)
			_, withComma := cell.Comma.Number(text)
			switch {
			case withComma && !withPoint:
				s.Notef("decimal commas")
				return cell.Comma
			case withPoint && !withComma:
				return cell.Point
			case withPoint && doubt == nil && (hasSemicolons || strings.Contains(text, ",")):
				doubt = s.errorAt(at, reading.Ask(spell.Quote(text)+" may have decimals or thousands").
					If("a half is 0.5", reading.Options{Decimal: "point"}).
					If("a half is 0,5", reading.Options{Decimal: "comma"}))
			}
		}
	}
	s.Fail(doubt)
	return cell.Point
}

func hasMark(text string) bool { return strings.ContainsAny(text, ".,") }

// Typed makes a table's column of all the cells of this one.
// Between commas, "1,234" is text unless an option gives the mark.
func (c *Column) Typed(name string, cells []string) data.Column {
	mark := cell.Point
	mayBeNumbers := c.sheet.dialect.Separator != ',' && c.Holds(cell.IsNumber) && slices.ContainsFunc(cells, hasMark)
	if c.sheet.Decimal != "" || mayBeNumbers {
		mark = c.sheet.Mark(c)
	}
	return cell.Typed(name, cells, mark)
}
