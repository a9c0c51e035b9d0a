package formats

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const secondsPerDay = 24 * 60 * 60

var (
	// numericDate matches three numbers, or a day and a year around a month's name, and then any time of day.
	numericDate = regexp.MustCompile(`^(\d{1,4})(?:st|nd|rd|th)?[-/. 年] ?(\d{1,2}|[A-Za-z]{3,9})[-/., 月] ?(\d{1,4})[.日]?(?:(?:T|,? +(?:at )?)(.+))?$`)
	wordyDate   = regexp.MustCompile(`^([A-Za-z]{3,9})\.? (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})(?:,? +(?:at )?(.+))?$`)
	weekday     = regexp.MustCompile(`^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? `)
	isoWeek     = regexp.MustCompile(`^(\d{4})-?W(0[1-9]|[1-4]\d|5[0-3])$`)
	// timeOfDay also matches a duration, as pandas and spreadsheets write one.
	timeOfDay = regexp.MustCompile(`(?i)^(?:(\d+) days?,? )?(\d{1,4})(?::([0-5]\d)(?::([0-6]\d(?:[.,]\d+)?))?)?[ \x{202f}]?(?:([AP])\.?M\.?)?` +
		` ?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?(?: [A-Z]+| \(.*\))?)?$`)

	// layouts are tried first, since the common ones need no regular expression.
	layouts = []string{time.RFC3339, time.DateTime, time.DateOnly, "2006-01-02T15:04:05", "2006-01"}
	// rareLayouts are tried last.
	rareLayouts = []string{compactDate, "Jan _2 15:04:05 -0700 2006", "Jan _2 15:04:05 2006", "Jan _2 15:04:05 UTC 2006", "2Jan2006", "Jan 2006", "January 2006", "Jan-2006", "1/2006"}

	errDateOrder = errors.New("say `date_order: dmy`, `date_order: mdy` or `date_order: ymd`")
)

const compactDate = "20060102"

func isDate(text string) bool {
	_, err := parseDate(text, "")
	return err == nil && !isDigits(text) || errors.Is(err, errDateOrder) || isClock(text)
}

func isCompactDate(text string) bool {
	t, err := time.Parse(compactDate, text)
	return err == nil && t.Year() >= 1800 && t.Year() < 2100
}

func isClock(text string) bool {
	_, ok := parseClock(text)
	return ok
}

func seconds(t time.Time) float64 { return float64(t.Unix()) + float64(t.Nanosecond())/1e9 }

// parseDate returns seconds since 1970. A time with no zone is in UTC. order is needed only if the date does not show it.
func parseDate(text, order string) (float64, error) {
	for _, layout := range layouts {
		if len(text) > 4 && text[4] == '-' && (len(text) > 10) == (len(layout) > 10) && (len(text) <= 10 || text[10] == layout[10]) {
			if t, err := time.Parse(layout, text); err == nil {
				return seconds(t), nil
			}
		}
	}
	if text != "" && text[0] > '9' {
		text = text[len(weekday.FindString(text)):]
	}
	m := numericDate.FindStringSubmatch(text)
	if m == nil {
		m, order = wordyDate.FindStringSubmatch(text), "mdy"
	}
	switch {
	case m == nil:
		return parseRareDate(text)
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
	clock, ok := parseClock(m[4])
	switch {
	case int(date.Month()) != month || date.Day() != day:
		return 0, fmt.Errorf("%s is not a date in the order %s", quote(text), order)
	case m[4] != "" && (!ok || clock >= 2*secondsPerDay):
		return 0, fmt.Errorf("%s does not end in a time such as 14:30 or 2:30 PM; write a zone as UTC or +01:00, since names such as CST are ambiguous", quote(text))
	}
	return seconds(date) + clock, nil
}

func parseRareDate(text string) (float64, error) {
	for _, layout := range rareLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			return seconds(t), nil
		}
	}
	if m := isoWeek.FindStringSubmatch(text); m != nil {
		inWeek := time.Date(atoi(m[1]), time.January, 4+7*(atoi(m[2])-1), 0, 0, 0, 0, time.UTC) // 4 January is in week 1
		return seconds(inWeek) - float64((inWeek.Weekday()+6)%7)*secondsPerDay, nil
	}
	return 0, fmt.Errorf("%s is not a date such as 2020-04-03 or 2020-04-03T14:30:00Z; times are all dates or all numbers, and an unknown one is empty", quote(text))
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

// parseClock returns the seconds in a time of day or a duration.
func parseClock(text string) (float64, bool) {
	m := timeOfDay.FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	days, hour, minute, half, zone := atoi(m[1]), atoi(m[2]), m[3], m[5], 60*atoi(m[7])+atoi(m[8])
	second, _ := decimalPoint.plain(strings.Replace(m[4], ",", ".", 1))
	valid := half == "" && minute != "" || half != "" && hour <= 12
	if half != "" {
		if hour %= 12; strings.EqualFold(half, "P") {
			hour += 12
		}
	}
	if m[6] == "-" {
		zone = -zone
	}
	return float64(days)*secondsPerDay + float64(60*(60*hour+atoi(minute)-zone)) + second, valid
}
