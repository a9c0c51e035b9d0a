package serve

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
)

const (
	pageRows    = 10
	mostBrowsed = 10_000_000 // pairs of dense scores, which take far more room as rows
)

// browsed is the table that was last looked at, kept for the next page of it.
type browsed struct {
	key, job int
	table    *data.Table
}

// place is where the reader is in a cell's results.
type place struct {
	Job, Row   int
	Sort       int // the column, from 1; 0 keeps the rows' own order
	Descending bool
}

// Query spells a place as part of a URL.
func (p place) Query() string {
	return fmt.Sprintf("job=%d&row=%d&sort=%d&descending=%t", p.Job, p.Row, p.Sort, p.Descending)
}

func parsePlace(query url.Values) place {
	number := func(name string) int {
		n, _ := strconv.Atoi(query.Get(name))
		return max(n, 0)
	}
	return place{number("job"), number("row"), number("sort"), query.Get("descending") == "true"}
}

// serveRows pages through a job's result, or through a table too long for the report to show.
func (n *notebook) serveRows(w http.ResponseWriter, r *http.Request) {
	key, _ := strconv.Atoi(r.PathValue("key"))
	at, e := parsePlace(r.URL.Query()), n.edition()
	i := slices.IndexFunc(e.cells, func(c *cell) bool { return c.key == key })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	c := e.cells[i]
	table, err := n.rowsOf(e, c, at.Job)
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	if r.URL.Query().Has("download") {
		attach(w, c.ID+".csv")
		_ = formats.Write(w, "csv", table) // it fails only if the page has gone
		return
	}
	view := layOutRows(table, at)
	if step := c.planned.Step; step != nil {
		view.Job, view.Download = e.plan.Describe(step.First+at.Job), fmt.Sprintf("rows/%d?download&job=%d", key, at.Job)
		view.Jobs = turns(at.Job, 1, step.Count, func(job int) place { return place{job, 0, at.Sort, at.Descending} })
	}
	send(w, "text/html; charset=utf-8", []byte(fragment("rows", view)))
}

func (n *notebook) rowsOf(e *edition, c *cell, job int) (*data.Table, error) {
	n.mu.Lock()
	last, made, ready := e.browsed, c.output, c.fresh && c.planned != nil
	n.mu.Unlock()
	var value data.Value
	var err error
	switch {
	case last != nil && last.key == c.key && last.job == job:
		return last.table, nil
	case ready && c.Kind == "table":
		value, _, err = formats.Read("table.parquet", made.Files["tables/"+c.ID+".parquet"], data.KindTable, formats.Options{})
	case ready && c.Kind == "stage" && job < c.planned.Step.Count:
		value, err = e.run.Value(c.planned.Step.First + job)
	default:
		err = errors.New("there is no result yet")
	}
	if scores, ok := value.(*data.Scores); ok && len(scores.Dense) > mostBrowsed {
		err = fmt.Errorf("these scores have more than %d pairs, which is too many to browse", mostBrowsed)
	}
	if err != nil {
		return nil, err
	}
	table := value.Table()
	n.mu.Lock()
	defer n.mu.Unlock()
	e.browsed = &browsed{c.key, job, table}
	return table, nil
}

type rowsView struct {
	Job, Download string
	Jobs, Pages   pager
	Columns       []columnView
	Rows          [][]string
}

type columnView struct {
	Name, Order string
	Numeric     bool
	Sorted      place
}

// A pager steps through jobs or rows. Back and On are nil at the ends.
type pager struct {
	First, Last, Of int
	Back, On        *place
}

func turns(at, stride, total int, to func(int) place) pager {
	p := pager{First: min(at+1, total), Last: min(at+stride, total), Of: total}
	if at > 0 {
		p.Back = new(to(max(at-stride, 0)))
	}
	if at+stride < total {
		p.On = new(to(at + stride))
	}
	return p
}

func layOutRows(table *data.Table, at place) rowsView {
	if at.Row >= table.Len() {
		at.Row = 0
	}
	view := rowsView{Pages: turns(at.Row, pageRows, table.Len(), func(row int) place { return place{at.Job, row, at.Sort, at.Descending} })}
	order := make([]int32, table.Len())
	for i := range order {
		order[i] = int32(i)
	}
	for i := range table.Columns {
		column := &table.Columns[i]
		heading := columnView{Name: column.Name, Numeric: !column.IsText, Sorted: place{at.Job, 0, i + 1, at.Sort == i+1 && !at.Descending}}
		if at.Sort == i+1 {
			heading.Order = sortRows(order, column, at.Descending)
		}
		view.Columns = append(view.Columns, heading)
	}
	for _, row := range order[at.Row:view.Pages.Last] {
		var texts []string
		for _, column := range table.Columns {
			if text := column.Text(int(row)); column.IsText || !strings.Contains(text, ".") || math.Abs(column.Numbers[row]) >= 1e6 {
				texts = append(texts, text)
			} else {
				texts = append(texts, strconv.FormatFloat(column.Numbers[row], 'g', 6, 64))
			}
		}
		view.Rows = append(view.Rows, texts)
	}
	return view
}

// sortRows puts missing numbers last either way, and names the order as aria-sort does.
func sortRows(order []int32, column *data.Column, descending bool) string {
	sign, name := 1, "ascending"
	if descending {
		sign, name = -1, "descending"
	}
	slices.SortFunc(order, func(a, b int32) int {
		if column.IsText {
			return cmp.Or(sign*compareLabels(column.Text(int(a)), column.Text(int(b))), int(a-b))
		}
		x, y := column.Numbers[a], column.Numbers[b]
		if math.IsNaN(x) || math.IsNaN(y) {
			return cmp.Or(cmp.Compare(y, x), int(a-b))
		}
		return cmp.Or(sign*cmp.Compare(x, y), int(a-b))
	})
	return name
}

// compareLabels puts node 2 before node 10.
func compareLabels(a, b string) int {
	const digits = "0123456789"
	stemA, stemB := strings.TrimRight(a, digits), strings.TrimRight(b, digits)
	return cmp.Or(strings.Compare(stemA, stemB), len(a)-len(b), strings.Compare(a, b))
}
