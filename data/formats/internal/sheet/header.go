package sheet

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// findHeader passes over any titles and the header, and gives the sheet its headings.
// Until it has, the sample starts with those rows.
func (s *Sheet) findHeader() {
	s.top = s.start
	if !s.Strict {
		s.skipTitles()
	}
	top := s.Sample[0]
	has := true
	switch comment := s.commentAbove(); {
	case s.Header != nil && !*s.Header:
		return
	case len(comment) == len(top) && !isKnownHeader(top) &&
		(namesRoles(comment) || s.Kind == data.KindTable && cell.IsNumber(top[0])): // as numpy writes a header
		s.Headings = comment
		s.comments--
		s.takeSample()
		return
	case s.lacksCorner():
		top = slices.Insert(top, 0, "")
	case s.Header == nil:
		has, s.HeaderInDoubt = s.hasHeader()
	}
	// A wide table that has no options will get a question about its columns, which comes first.
	if s.HeaderInDoubt && (len(top) <= 3 || s.Format+s.Source+s.Target+s.Node+s.Time != "") {
		s.askForHeader(top)
	}
	if has {
		s.Headings = top
		s.skip(1)
	}
}

func (s *Sheet) askForHeader(row []string) {
	s.Ask("is "+spell.Quote(strings.Join(row, ", "))+" a header or a row of data?").
		If("it is a header", reading.Options{Header: new(true)}).
		If("there is no header", reading.Options{Header: new(false)})
}

// commentAbove returns the cells of the comment on the line above the first row, if there is one.
func (s *Sheet) commentAbove() []string {
	above := strings.TrimRight(s.Text[:s.start], "\r\n")
	line := above[strings.LastIndexAny(above, "\r\n")+1:]
	comment := s.dialect.Scan(strings.TrimLeft(line, "#% "), 0)
	if s.dialect.IsComment(line) {
		comment.Next()
	}
	return comment.Row
}

// lacksCorner tells whether the header has no cell above a first column of row names, as R's write.table leaves it.
func (s *Sheet) lacksCorner() bool {
	top, body := s.Sample[0], s.Sample[1:]
	isNamed := func(row []string) bool {
		return len(row) == len(top)+1 && (cell.IsDigits(row[0]) || len(top) > 2 && cell.All(row[1:], cell.IsValue))
	}
	return len(s.Besides()) > len(top) && cell.All(top, cell.IsWord) && cell.All(body, isNamed) &&
		ids.Distinct(s.Columns[0].Cells)
}

// hasHeader tells whether the first row names the columns, and whether that is in doubt. It judges by that row and
// the cells right below it. Later rows may cast doubt on a header, but never make it data.
// docs/formats.md has the rules as a table.
func (s *Sheet) hasHeader() (has, inDoubt bool) {
	margin := s.First().Index
	top := s.Sample[0][margin:]
	below := s.Sample[min(1, len(s.Sample)-1)]
	likeBelow := len(s.Sample) > 1 && alike(top[0], At(below, margin)) && alike(At(top, 1), At(below, margin+1))
	headsFirst, headsAll := s.headsValues(margin)
	switch {
	case s.Kind == data.KindTable, s.optionsUseHeadings(), namesRoles(top) && !likeBelow:
		return true, false
	case cell.Width(top) < 2:
		return false, false
	case top[0] == "" && s.Format != "baskets",
		// R heads unnamed columns V1, V2 and so on, and pandas 0, 1 and so on.
		CountsUp(top, "V", 1) && !likeBelow,
		CountsUp(top, "", 0) && (cell.IsWord(At(below, margin)) || s.Format == "matrix" && !s.HasRows(len(top))):
		return true, false
	case headsFirst: // if the row starts with a number, its word may be a faulty weight instead
		return true, !headsAll && !isKnownHeader(top) || cell.IsNumber(top[0])
	case isKnownHeader(top) && !likeBelow:
		return true, s.recurs(top, sampleRows)
	case s.Format == "matrix" && len(top) > 3 && ids.Distinct(top) && s.HasRows(len(top)+1):
		return true, true // the other rows would make a square matrix
	case s.HasFixedOrder, s.Declared != "", len(s.Sample) == 1, likeBelow, s.recurs(top, math.MaxInt):
		return false, false
	}
	// A matrix may head its columns with numbers or dates. Otherwise they make the row data.
	if len(top) > 3 && s.Uneven == nil && ids.Distinct(top) && cell.IsWord(top[0]) {
		return true, !IsHeading(top[0])
	}
	onlyWords := !slices.ContainsFunc(top, cell.IsQuantity)
	return onlyWords, onlyWords
}

// namesRoles tells whether a row has the known headings of links, of arrivals or of a partition.
func namesRoles(row []string) bool {
	has := func(r Role) bool { return r.In(row...) >= 0 }
	return has(Source) && has(Target) || has(Node) && (has(Cascade) || has(Community))
}

// isKnownHeader tells whether a row names roles, or has two known headings of any sort.
func isKnownHeader(row []string) bool { return namesRoles(row) || cell.HowMany(row, IsHeading) >= 2 }

// optionsUseHeadings tells whether an option calls a column by its heading, which shows that there is a header.
func (s *Sheet) optionsUseHeadings() bool {
	for _, option := range s.options() {
		if reading.Names(option) && !cell.IsNumber(option) && option != reading.EachRow {
			return true
		}
	}
	return false
}

// headsValues looks for a word in the first row that stands above numbers or dates. It tells whether the first
// cell below such a word is one, and whether all of them are. Past the two columns that hold the ends of links,
// a tick such as x counts as a number.
func (s *Sheet) headsValues(margin int) (first, all bool) {
	for i, heading := range s.Sample[0] {
		isValue := func(text string) bool { return !cell.IsWord(text) || i >= margin+2 && cell.IsValue(text) }
		if known := s.Columns[i].Known; !isValue(heading) && len(known) > 1 && isValue(known[1]) {
			first = true
			all = all || cell.All(known[1:], isValue)
		}
	}
	return first, all
}

// recurs tells whether a word in the first two cells of a row is also in another of the first n rows,
// as the name of a node would be. A copy of the whole row does not count.
func (s *Sheet) recurs(top []string, n int) bool {
	names := slices.DeleteFunc([]string{top[0], At(top, 1)}, cell.IsQuantity)
	isName := func(text string) bool { return text != "" && slices.Contains(names, text) }
	for _, row := range s.Rows {
		n--
		if n < 0 || len(names) == 0 {
			break
		}
		if slices.ContainsFunc(row, isName) && !slices.Equal(row, top) {
			return true
		}
	}
	return false
}

// alike tells whether two names follow one pattern, as a and b or p1 and p22 do.
func alike(a, b string) bool {
	return len(a) == 1 && len(b) == 1 || Stem(a) != a && Stem(a) == Stem(b)
}

// CountsUp tells whether some cells count up from start, each after a prefix.
func CountsUp(cells []string, prefix string, start int) bool {
	for i, text := range cells {
		if text != prefix+strconv.Itoa(start+i) {
			return false
		}
	}
	return true
}
