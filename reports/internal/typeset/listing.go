package typeset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/words"
)

// longestCode is the length up to which a listed number is shown as it was typed, since it
// may be a code such as 1.10. A longer one is rounded to about as many characters.
const longestCode = 8

// listing shows rows as they are.
func listing(view *views.Table, rows *data.Table, labels words.Labels) *Table {
	columns := list.Map(rows.Columns, func(c data.Column) Column {
		digits, stated := view.Digits.Of(c.Name)
		return Column{Heading: labels.Name(c.Name), Numeric: !c.IsText, At: func(i int) Entry {
			switch {
			case view.HasAxis(c.Name):
				return Entry{Text: labels.Value(c.Name, c.Text(i))}
			case c.IsText || c.Domain == data.Booleans:
				return textEntry(view, c.Name, c.Text(i))
			case stated:
				return Entry{Text: words.Fixed(c.Numbers[i], digits)}
			case c.Spelling != nil && c.Spelling[i] != "" && len(c.Spelling[i]) <= longestCode:
				return Entry{Text: spell.Minus(c.Spelling[i])}
			}
			return Entry{Text: words.Brief(c.Numbers[i])}
		}}
	})
	return &Table{Columns: columns, Rows: rows.Len(), Opens: func(int) bool { return false }}
}

const (
	listSeparator = "; "
	shownItems    = 5
)

// textEntry gives a column's text as it is or, if the column holds lists, the first items and a count of the rest.
func textEntry(view *views.Table, column, text string) Entry {
	if !slices.Contains(view.Lists, column) {
		return Entry{Text: text}
	}
	e := Entry{Text: text, List: text}
	if items := strings.Split(text, listSeparator); len(items) > shownItems {
		e.Text = fmt.Sprintf("%s and %d more", strings.Join(items[:shownItems], listSeparator), len(items)-shownItems)
	}
	return e
}
