package cell

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// SecondsPerDay ignores leap seconds, as Unix time does.
const SecondsPerDay = 24 * 60 * 60

const compactDate = "20060102"

var (
	// numericDate matches three numbers, or a day and a year around a month's name, and then any time of day.
	numericDate = reading.Pattern(`^(\d{1,4})(?:st|nd|rd|th)?[-/. 年] ?(\d{1,2}|[A-Za-z]{3,9})[-/., 月] ?(\d{1,4})[.日]?` +
		`(?:(?:T|,? +(?:at )?)(.+))?$`)
	wordyDate = reading.Pattern(`^([A-Za-z]{3,9})\.? (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})(?:,? +(?:at )?(.+))?$`)
	weekday   = reading.Pattern(`^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? `)
	isoWeek   = reading.Pattern(`^(\d{4})-?W(0[1-9]|[1-4]\d|5[0-3])$`)
	// timeOfDay also matches a duration, as pandas and spreadsheets write one.
	timeOfDay = reading.Pattern(`(?i)^(?:(\d+) days?,? )?(\d{1,7})(?::([0-5]\d)(?::([0-6]\d(?:[.,]\d+)?))?)?` +
		`[ \x{202f}]?(?:([AP])\.?M\.?)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?(?: [A-Z]+| \(.*\))?)?$`)

	// isoLayouts are tried first, since the common ones need no regular expression.
	isoLayouts = []string{time.RFC3339, time.DateTime, time.DateOnly, "2006-01-02T15:04:05", "2006-01"}
	// rareLayouts are tried last.
	rareLayouts = []string{
		compactDate, "Jan _2 15:04:05 -0700 2006", "Jan _2 15:04:05 2006", "Jan _2 15:04:05 UTC 2006",
		"2Jan2006", "Jan 2006", "January 2006", "Jan-2006", "1/2006",
	}
)

// ErrDateOrder is the error for a date such as 03/04/2020 when no order is given.
var ErrDateOrder = errors.New("does not show which is the day and which the month")

// IsDate tells whether a cell is a date or a time of day. Digits alone are a number.
func IsDate(text string) bool {
	if IsDigits(text) || !strings.ContainsAny(text, "0123456789") {
		return false
	}
	_, err := ParseDate(text, "")
	return err == nil || errors.Is(err, ErrDateOrder) || IsClock(text)
}

// IsCompactDate tells whether a cell is a date of our era written as 20240131.
func IsCompactDate(text string) bool {
	t, err := time.Parse(compactDate, text)
	return err == nil && t.Year() >= 1800 && t.Year() < 2100
}

// IsClock tells whether a cell is a time of day or a duration.
func IsClock(text string) bool {
	_, ok := ParseClock(text)
	return ok
}

// ParseDate returns seconds since 1970. A time with no zone is in UTC. The
// order, which is dmy, mdy or ymd, is needed only if the date does not show it.
func ParseDate(text, order string) (float64, error) {
	if t, ok := parseISODate(text); ok {
		return seconds(t), nil
	}
	if text != "" && text[0] > '9' {
		text = text[len(weekday().FindString(text)):]
	}
	m := numericDate().FindStringSubmatch(text)
	if m == nil {
		m = wordyDate().FindStringSubmatch(text)
		order = "mdy"
	}
	switch {
	case m == nil:
		return parseRareDate(text)
	case len(m[1]) == 4 && IsDigits(m[1]):
		order = "ymd"
	case !IsDigits(m[2]):
		order = "dmy"
	case order == "":
		return 0, fmt.Errorf("%s %w", spell.Quote(text), ErrDateOrder)
	}
	part := func(letter string) string { return m[1+strings.Index(order, letter)] }
	year := atoi(part("y"))
	month := parseMonth(part("m"))
	day := atoi(part("d"))
	if len(part("y")) <= 2 {
		year = 1969 + (year+31)%100 // as POSIX has it: 69 is 1969, and 68 is 2068
	}
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	clock, ok := ParseClock(m[4])
	switch {
	case int(date.Month()) != month || date.Day() != day:
		return 0, fmt.Errorf("%s is not a date in the order %s", spell.Quote(text), order)
	case m[4] != "" && (!ok || clock >= 2*SecondsPerDay):
		return 0, fmt.Errorf("%s does not end in a time such as 14:30 or 2:30 PM; "+
			"write a zone as UTC or +01:00, since names such as CST are ambiguous", spell.Quote(text))
	}
	return seconds(date) + clock, nil
}

// DateOrder returns dmy or mdy if a date can be read in that order alone, and otherwise nothing.
func DateOrder(text string) string {
	m := numericDate().FindStringSubmatch(text)
	switch {
	case m == nil || len(m[1]) > 2:
		return ""
	case atoi(m[2]) > 12:
		return "mdy"
	case atoi(m[1]) > 12 && len(m[3]) == 4: // whereas 13/04/20 could start with its year
		return "dmy"
	}
	return ""
}

func seconds(t time.Time) float64 { return float64(t.Unix()) + float64(t.Nanosecond())/1e9 }

func parseISODate(text string) (time.Time, bool) {
	const clockAt = len(time.DateOnly)
	if len(text) <= 4 || text[4] != '-' {
		return time.Time{}, false
	}
	hasClock := len(text) > clockAt
	for _, layout := range isoLayouts {
		if hasClock != (len(layout) > clockAt) || hasClock && text[clockAt] != layout[clockAt] {
			continue // since a failure to parse is slow
		}
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

func parseRareDate(text string) (float64, error) {
	for _, layout := range rareLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			return seconds(t), nil
		}
	}
	if m := isoWeek().FindStringSubmatch(text); m != nil {
		// The fourth of January is always in week 1.
		inWeek := time.Date(atoi(m[1]), time.January, 4+7*(atoi(m[2])-1), 0, 0, 0, 0, time.UTC)
		daysSinceMonday := (inWeek.Weekday() + 6) % 7
		return seconds(inWeek) - float64(daysSinceMonday)*SecondsPerDay, nil
	}
	return 0, fmt.Errorf("%s is not a date such as 2020-04-03 or 2020-04-03T14:30:00Z; "+
		"times are all dates or all numbers, and an unknown one is empty", spell.Quote(text))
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

// ParseClock returns the seconds in a time of day or a duration.
func ParseClock(text string) (float64, bool) {
	m := timeOfDay().FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	hour := atoi(m[2])
	valid := m[3] != ""
	if halfOfDay := m[5]; halfOfDay != "" {
		valid = hour <= 12
		hour %= 12
		if strings.EqualFold(halfOfDay, "P") {
			hour += 12
		}
	}
	zone := 60*atoi(m[7]) + atoi(m[8])
	if m[6] == "-" {
		zone = -zone
	}
	minutes := 60*hour + atoi(m[3]) - zone
	second, _ := Point.Plain(strings.Replace(m[4], ",", ".", 1))
	return float64(atoi(m[1]))*SecondsPerDay + float64(60*minutes) + second, valid
}
