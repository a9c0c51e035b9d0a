package layout

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/formats/internal/sheet"
	"github.com/reweave/reweave/internal/spell"
)

// clock reads the times in some columns, which are all numbers, all dates or all times of day.
type clock struct {
	sheet *sheet.Sheet
	parse func(string) (float64, error)
	dates bool
}

func newClock(s *sheet.Sheet, columns ...int) (*clock, error) {
	var cells []string
	for _, column := range columns {
		cells = append(cells, s.Cells(column)...)
	}
	cells = slices.DeleteFunc(cells, func(text string) bool { return cell.IsUnknown(text) || isNever(text) })
	c := &clock{sheet: s}
	switch {
	case len(cells) == 0 || cell.IsNumber(cells[0]) && !cell.All(cells, cell.IsCompactDate):
		mark, err := s.Mark(columns...)
		c.parse = mark.Parse
		return c, err
	case cell.IsClock(cells[0]):
		s.TimeUnit = "second"
		c.parse = parseTimeOfDay
		return c, nil
	}
	order := s.DateOrder
	if _, err := cell.ParseDate(cells[0], order); errors.Is(err, cell.ErrDateOrder) {
		order = findDateOrder(s, columns)
	}
	if order != "" {
		s.Notef("dates in the order %s", order)
	}
	s.TimeUnit = "second"
	c.dates = true
	c.parse = func(text string) (float64, error) {
		t, err := cell.ParseDate(text, order)
		if errors.Is(err, cell.ErrDateOrder) {
			return 0, askForDateOrder(err)
		}
		return t, err
	}
	return c, nil
}

// findDateOrder returns the order of the first date that can be read in one order alone, or nothing.
func findDateOrder(s *sheet.Sheet, columns []int) (order string) {
	_ = s.Rows(func(row []string) error { // any fault in the rows is met again when they are read
		for _, column := range columns {
			order = cell.DateOrder(sheet.At(row, column))
			if order != "" {
				return cell.ErrDateOrder
			}
		}
		return nil
	})
	return order
}

func askForDateOrder(err error) error {
	return reading.Ask(err.Error(),
		reading.If("the day comes first", reading.Options{DateOrder: "dmy"}),
		reading.If("the month comes first", reading.Options{DateOrder: "mdy"}),
		reading.If("the year comes first", reading.Options{DateOrder: "ymd"}))
}

// read returns a time, or NaN if it is unknown. A date with no time of day takes the one in hours, if there is one.
func (c *clock) read(text, hours string) (float64, error) {
	if cell.IsUnknown(text) {
		return math.NaN(), nil
	}
	t, err := c.parse(text)
	if err != nil || cell.IsUnknown(hours) || math.Mod(t, cell.SecondsPerDay) != 0 {
		return t, err
	}
	seconds, err := parseTimeOfDay(hours)
	return t + seconds, err
}

func parseTimeOfDay(text string) (float64, error) {
	if seconds, ok := cell.ParseClock(text); ok {
		return seconds, nil
	}
	return 0, fmt.Errorf("%s is not a time of day such as 14:30, as the first is", spell.Quote(text))
}

var namesHours = reading.Pattern(`(?i)time|hour|hora|heure|zeit`)

// findHours returns the column of times and, if dates and times of day stand apart, that of the times of day.
// It is given the columns of cascades, nodes and times.
func findHours(s *sheet.Sheet, columns []int) (times, hours int) {
	for _, other := range s.Besides(columns...) {
		times, hours = columns[2], other
		if s.Holds(times, cell.IsClock) {
			times, hours = hours, times
		} else if s.Time != "" || !namesHours().MatchString(s.Heading(hours)) {
			continue
		}
		if s.Headings != nil && s.Holds(hours, cell.IsClock) && s.Holds(times, cell.IsDate) && !s.Holds(times, cell.IsClock) {
			s.Notef("joined the dates in %s and the times of day in %s", s.Name(times), s.Name(hours))
			return times, hours
		}
	}
	return columns[2], -1
}

// countMonths turns dates that all start a month into months, which unlike seconds lie on a grid.
func (c *clock) countMonths(times []float64) {
	date := func(t float64) time.Time { return time.Unix(int64(t), 0).UTC() }
	startsMonth := func(t float64) bool {
		return math.IsNaN(t) || math.Mod(t, cell.SecondsPerDay) == 0 && date(t).Day() == 1
	}
	if !c.dates || !cell.All(times, startsMonth) {
		return
	}
	c.sheet.TimeUnit = "month"
	for i, t := range times {
		if !math.IsNaN(t) {
			times[i] = float64(12*(date(t).Year()-1970) + int(date(t).Month()) - 1)
		}
	}
}
