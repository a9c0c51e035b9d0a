package layout

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
)

// A timeParser turns the text of a time into a number.
type timeParser func(text string) (float64, error)

// newTimeParser returns the parser for some columns, whose times are all numbers, all dates or all times of day.
// The sample shows which.
func newTimeParser(s *sheet.Sheet, columns ...*column) timeParser {
	all := &column{Known: list.Without(cellsOf(columns), isNever)}
	if len(all.Known) == 0 || all.Mostly(cell.IsNumber) && !all.Holds(cell.IsCompactDate) {
		return s.Mark(columns...).Parse
	}
	s.TimeUnit = "second"
	if all.Mostly(cell.IsClock) {
		return parseTimeOfDay
	}
	order := s.DateOrder
	if _, err := cell.ParseDate(all.Known[0], order); errors.Is(err, cell.ErrDateOrder) {
		order = findDateOrder(s, columns)
	}
	if order != "" {
		s.Notef("dates in the order %s", order)
	}
	return func(text string) (float64, error) { return cell.ParseDate(text, order) }
}

// cellsOf lists the cells that the sample has in some columns.
func cellsOf(columns []*column) (cells []string) {
	for _, c := range columns {
		cells = append(cells, c.Cells...)
	}
	return cells
}

// findDateOrder returns the order of the first date that can be read in one order alone, or nothing.
func findDateOrder(s *sheet.Sheet, columns []*column) string {
	for _, row := range s.Rows {
		for _, c := range columns {
			if order := cell.DateOrder(c.In(row)); order != "" {
				return order
			}
		}
	}
	return ""
}

// read returns a time, or NaN if it is unknown. A date with no time of day takes the one in hours, if there is one.
func (parse timeParser) read(text, hours string) (float64, error) {
	if cell.IsUnknown(text) {
		return math.NaN(), nil
	}
	t, err := parse(text)
	if err == nil && !cell.IsUnknown(hours) && isMidnight(t) {
		date := t
		t, err = parseTimeOfDay(hours)
		t += date
	}
	switch {
	case err == nil:
		return t, nil
	case errors.Is(err, cell.ErrDateOrder):
		return 0, reading.Ask("the time "+err.Error()).
			If("the day comes first", options{DateOrder: "dmy"}).
			If("the month comes first", options{DateOrder: "mdy"}).
			If("the year comes first", options{DateOrder: "ymd"})
	}
	return 0, fmt.Errorf("the time %w", err)
}

func parseTimeOfDay(text string) (float64, error) {
	if seconds, ok := cell.ParseClock(text); ok {
		return seconds, nil
	}
	return 0, fmt.Errorf("%s is not a time of day such as 14:30, as the others are", spell.Quote(text))
}

func isMidnight(t float64) bool { return math.Mod(t, cell.SecondsPerDay) == 0 }

// cascadesOf returns the cascades of a graph of arrivals. Dates that all start a month
// count in months, which unlike their seconds lie on a regular grid.
func cascadesOf(g *assemble.Graph) *data.Cascades {
	times := g.Links.Weights
	date := func(t float64) time.Time { return time.Unix(int64(t), 0).UTC() }
	startsMonth := func(t float64) bool { return math.IsNaN(t) || isMidnight(t) && date(t).Day() == 1 }
	if g.TimeUnit != "" && cell.All(times, startsMonth) {
		g.TimeUnit = "month"
		for i, t := range times {
			if !math.IsNaN(t) {
				times[i] = float64(12*(date(t).Year()-1970) + int(date(t).Month()) - 1)
			}
		}
	}
	return g.Cascades()
}
