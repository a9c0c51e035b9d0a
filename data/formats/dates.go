package formats

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	// numericDate matches three numbers, or a day and a year around a month's name, and then any time of day.
	numericDate = regexp.MustCompile(`^(\d{1,4})[-/. ] ?(\d{1,2}|[A-Za-z]{3,9})[-/. ] ?(\d{1,4})(?:(?:T|,? +)(.+))?$`)
	wordyDate   = regexp.MustCompile(`^(?:[A-Za-z]+,? )??([A-Za-z]{3,9})\.? (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})(?:,? +(.+))?$`)
	timeOfDay   = regexp.MustCompile(`(?i)^(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?[ \x{202f}]?([AP]M)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?$`)

	// layouts are tried first. The common ones need no regular expression.
	layouts = []string{time.RFC3339, time.DateTime, time.DateOnly, "2006-01-02T15:04:05", time.RubyDate, time.RFC1123Z, "2006-01"}

	errDateOrder = errors.New("say --date-order dmy, mdy or ymd")
)

func isDate(text string) bool {
	_, err := parseDate(text, "")
	return err == nil || errors.Is(err, errDateOrder)
}

// parseDate returns seconds since 1970, or since midnight for a time of day alone.
// A time with no zone is in UTC. order is needed only if the date does not show it.
func parseDate(text, order string) (float64, error) {
	for _, layout := range layouts {
		if len(text) > 4 && (text[4] == '-') == (layout[4] == '-') && (len(text) > 10) == (len(layout) > 10) &&
			(len(text) <= 10 || layout[4] != '-' || text[10] == layout[10]) {
			if t, err := time.Parse(layout, text); err == nil {
				return float64(t.Unix()) + float64(t.Nanosecond())/1e9, nil
			}
		}
	}
	if seconds, ok := parseClock(text); ok {
		return seconds, nil
	}
	m := numericDate.FindStringSubmatch(text)
	if m == nil {
		m, order = wordyDate.FindStringSubmatch(text), "mdy"
	}
	switch {
	case m == nil:
		return 0, fmt.Errorf("%s is neither a number nor a date such as 2020-04-03 or 2020-04-03T14:30:00Z", quote(text))
	case len(m[1]) == 4 && isDigits(m[1]):
		order = "ymd"
	case !isDigits(m[2]):
		order = "dmy"
	case order == "":
		return 0, fmt.Errorf("%s does not show which is the day and which the month; %w", quote(text), errDateOrder)
	}
	part := func(letter string) string { return m[1+strings.Index(order, letter)] }
	year, month, day := atoi(part("y")), parseMonth(part("m")), atoi(part("d"))
	if len(part("y")) <= 2 {
		year = 1969 + (year+31)%100 // as POSIX has it: 69 is 1969, and 68 is 2068
	}
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	seconds, ok := parseClock(m[4])
	if int(date.Month()) != month || date.Day() != day || !ok && m[4] != "" {
		return 0, fmt.Errorf("%s is not a date in the order %s", quote(text), order)
	}
	return float64(date.Unix()) + seconds, nil
}

// atoi reads digits that a regular expression has matched, or none as 0.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func parseMonth(text string) int {
	for month := time.January; month <= time.December; month++ {
		if len(text) >= 3 && strings.HasPrefix(strings.ToLower(month.String()), strings.ToLower(text)) {
			return int(month)
		}
	}
	return atoi(text)
}

func parseClock(text string) (float64, bool) {
	m := timeOfDay.FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	hour, minute, zone := atoi(m[1]), atoi(m[2]), 60*atoi(m[6])+atoi(m[7])
	second, _ := decimalPoint.plain(strings.Replace(m[3], ",", ".", 1))
	valid := hour <= 24 && minute < 60 && second < 61
	if m[4] != "" {
		if hour %= 12; strings.EqualFold(m[4], "PM") {
			hour += 12
		}
	}
	if m[5] == "-" {
		zone = -zone
	}
	return float64(60*(60*hour+minute-zone)) + second, valid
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
