package reports

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/views/words"
)

// A grid is a report's CSV file: some columns that name each row, and others that hold its results.
type grid struct {
	columns []string
	rows    [][]string
}

func readGrid(text []byte) (grid, error) {
	records, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if len(records) == 0 {
		return grid{}, err
	}
	return grid{columns: records[0], rows: records[1:]}, err
}

// keyColumns are those that name a row. In a table of means they stand before the first measure, which is
// a column with a standard error. In a listing they are the columns before the last that hold any text.
func (g grid) keyColumns() []string {
	for i, name := range g.columns {
		if slices.Contains(g.columns, name+"_se") {
			return g.columns[:i]
		}
	}
	var keys []string
	for i, name := range g.columns[:max(len(g.columns)-1, 0)] {
		isText := func(row []string) bool { return row[i] != "" && !isNumber(row[i]) }
		if slices.ContainsFunc(g.rows, isText) {
			keys = append(keys, name)
		}
	}
	return keys
}

func isNumber(text string) bool {
	x, err := strconv.ParseFloat(text, 64)
	return err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}

// rowNames names each row by its keys. Rows that share them are numbered.
func (g grid) rowNames(keys []string) []string {
	names := make([]string, len(g.rows))
	seen := map[string]int{}
	for i, row := range g.rows {
		for column, name := range g.columns {
			if slices.Contains(keys, name) {
				names[i] += ", " + name + " " + row[column]
			}
		}
		seen[names[i]]++
		if n := seen[names[i]]; n > 1 || names[i] == "" && len(g.rows) > 1 {
			names[i] += ", row " + strconv.Itoa(n)
		}
	}
	return names
}

// compareTables compares two versions of a CSV file that differ, row by row.
func (c *Comparison) compareTables(file string, oldText, newText []byte) error {
	before, oldErr := readGrid(oldText)
	after, newErr := readGrid(newText)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return err
	}
	keys := after.keyColumns()
	unmatched := map[string][]string{}
	for i, name := range before.rowNames(keys) {
		unmatched[name] = before.rows[i]
	}
	moves := len(c.Moves)
	var added, reworded int
	for i, name := range after.rowNames(keys) {
		old, shared := unmatched[name]
		delete(unmatched, name)
		if !shared {
			added++
			continue
		}
		for column, heading := range after.columns {
			at := slices.Index(before.columns, heading)
			isError := strings.HasSuffix(heading, "_se") // it moves with its mean, and would crowd the list
			if at >= 0 && !isError && !c.compareFields(file+name+", "+heading, old[at], after.rows[i][column]) {
				reworded++
			}
		}
	}
	switch {
	case !slices.Equal(before.columns, after.columns):
		c.notef("%s has other columns", file)
	case added > 0 || len(unmatched) > 0:
		c.notef("%s gained %s and lost %d", file, words.Count(added, "row"), len(unmatched))
	case reworded > 0:
		c.notef("%s has other text, or no number, in %s", file, words.Count(reworded, "place"))
	case len(c.Moves) == moves:
		c.notef("%s differs in its standard errors or the order of its rows", file)
	}
	return nil
}

// compareFields records a move between two numbers. It returns false if the fields differ in some other way.
func (c *Comparison) compareFields(place, old, current string) bool {
	if old == current || !isNumber(old) || !isNumber(current) {
		return old == current
	}
	move := Move{Place: place}
	move.Old, _ = strconv.ParseFloat(old, 64)
	move.New, _ = strconv.ParseFloat(current, 64)
	if move.Old == move.New { // as with the names 007 and 7
		return false
	}
	c.Moves = append(c.Moves, move)
	return true
}
