package formats

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"
)

// timeColumn is the option that names the column of times or, if no heading does
// either, the number of the only column of dates, or else of numbers.
func (s *sheet) timeColumn() string {
	if s.Time != "" || timeRole.in(s.header) >= 0 {
		return s.Time
	}
	for _, test := range []func(string) bool{isDate, isNumber} {
		columns := slices.DeleteFunc(s.free(), func(i int) bool { return !s.holds(i, test) })
		if len(columns) == 1 && (len(s.free()) == 3 || !s.holds(columns[0], isNumber)) && !s.unnamed() &&
			columns[0] != cascadeRole.in(s.header) && columns[0] != nodeRole.in(s.header) {
			return strconv.Itoa(columns[0] + 1)
		}
	}
	return ""
}

var namesHours = regexp.MustCompile(`(?i)time|hour|hora|heure|zeit`)

// clock reads the times in a column, which are all numbers, all dates or all times of day.
type clock struct {
	*sheet
	column, hours int // hours is a column that holds the dates' times of day, or -1
	parse         func(string) (float64, error)
	dates         bool
}

func (s *sheet) newClock(column int) (*clock, error) {
	c := &clock{sheet: s, column: column, hours: -1}
	for _, other := range s.free() {
		switch {
		case c.hours >= 0 || s.header == nil:
		case s.holds(column, isClock) && s.holds(other, isDate) && !s.holds(other, isClock):
			c.column, c.hours = other, column
		case s.Time == "" && namesHours.MatchString(s.header[other]) && s.holds(other, isClock) && s.holds(column, isDate) && !s.holds(column, isClock):
			c.hours = other
		}
		if other == c.column || other == c.hours {
			s.used = append(s.used, other)
			s.summary.notef("joined the dates in %s and the times of day in %s", quote(s.header[c.column]), quote(s.header[c.hours]))
		}
	}
	cells := slices.DeleteFunc(s.cells(c.column), isUnknown)
	switch {
	case len(cells) == 0 || isNumber(cells[0]) && !s.holds(c.column, isCompactDate):
		mark, err := s.decimalMark(c.column)
		c.parse = mark.parse
		return c, err
	case isClock(cells[0]):
		s.summary.notef("times of day as seconds")
		c.parse = parseTimeOfDay
		return c, nil
	}
	order := s.DateOrder
	if _, err := parseDate(cells[0], order); errors.Is(err, errDateOrder) {
		order = s.dateOrder(c.column)
	}
	if order == "" {
		s.summary.notef("dates as seconds")
	} else {
		s.summary.notef("dates in the order %s, as seconds", order)
	}
	c.dates, c.parse = true, func(text string) (float64, error) { return parseDate(text, order) }
	return c, nil
}

// read returns the time in a row, or NaN if it is unknown.
func (c *clock) read(row []string) (float64, error) {
	if isUnknown(row[c.column]) {
		return math.NaN(), nil
	}
	t, err := c.parse(row[c.column])
	if err != nil || c.hours < 0 || isUnknown(row[c.hours]) || math.Mod(t, secondsPerDay) != 0 {
		return t, err
	}
	seconds, err := parseTimeOfDay(row[c.hours])
	return t + seconds, err
}

func parseTimeOfDay(text string) (float64, error) {
	if seconds, ok := parseClock(text); ok {
		return seconds, nil
	}
	return 0, fmt.Errorf("%s is not a time of day such as 14:30, as the first is", quote(text))
}

// countMonths turns dates that all start a month into months, which unlike seconds lie on a grid.
func (c *clock) countMonths(times []float64) {
	date := func(t float64) time.Time { return time.Unix(int64(t), 0).UTC() }
	if !c.dates || slices.ContainsFunc(times, func(t float64) bool { return !math.IsNaN(t) && (math.Mod(t, secondsPerDay) != 0 || date(t).Day() != 1) }) {
		return
	}
	c.summary.notef("counted in months")
	for i, t := range times {
		if !math.IsNaN(t) {
			times[i] = float64(12*(date(t).Year()-1970) + int(date(t).Month()) - 1)
		}
	}
}

// dateOrder finds the first date in a column that can be read in one order alone.
func (s *sheet) dateOrder(column int) (order string) {
	_ = s.rows(func(row []string) error { // the caller meets any fault in the rows again
		if column >= len(row) {
			return nil
		}
		m := numericDate.FindStringSubmatch(row[column])
		switch {
		case m == nil || len(m[1]) > 2 || len(m[3]) != 4 && atoi(m[2]) <= 12: // 13/04/20 could start with its year
		case atoi(m[1]) > 12:
			order = "dmy"
		case atoi(m[2]) > 12:
			order = "mdy"
		}
		if order != "" {
			return errDateOrder
		}
		return nil
	})
	return order
}
