package formats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
)

// arrivals are cascades as a file stores them, in any order and with repeats.
type arrivals struct {
	cascades, nodes idSet
	list            data.Links // from a cascade to a node, with the time as the weight
}

func (a *arrivals) add(cascade, node int32, time float64) {
	a.list.From, a.list.To, a.list.Weights = append(a.list.From, cascade), append(a.list.To, node), append(a.list.Weights, time)
}

// cascades reads one arrival from each row.
func (s *sheet) cascades() (data.Value, error) {
	columns, err := s.require([]role{cascadeRole, nodeRole, timeRole}, []string{s.Cascade, s.Node, s.Time},
		func(missing, free int) bool { return missing == 1 && free == 1 })
	if err != nil {
		return nil, err
	}
	cascade, node, time := columns[0], columns[1], columns[2]
	parseTime, err := s.timeParser(time)
	if err != nil {
		return nil, err
	}
	a := &arrivals{list: data.Links{From: make([]int32, 0, s.capacity), To: make([]int32, 0, s.capacity), Weights: make([]float64, 0, s.capacity)}}
	label := s.optional("node_label")
	err = s.each(func(row []string) (err error) {
		if row[cascade] == "" || row[node] == "" {
			return errors.New("the arrival lacks its cascade or its node")
		}
		t := math.NaN()
		if !isMissing(row[time]) {
			if t, err = parseTime(row[time]); err != nil {
				return fmt.Errorf("the time %w", err)
			}
		}
		i := a.nodes.number(row[node])
		if label >= 0 {
			a.nodes.label(i, row[label])
		}
		a.add(a.cascades.number(row[cascade]), i, t)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s.assemble(a)
}

// timeParser reads a column as dates if its first time is one, and otherwise as numbers.
func (s *sheet) timeParser(column int) (func(string) (float64, error), error) {
	cells := slices.DeleteFunc(s.cells(column), isMissing)
	if len(cells) == 0 || isNumber(cells[0]) {
		mark, err := s.decimalMark(column)
		return mark.parse, err
	}
	order := s.DateOrder
	if _, err := parseDate(cells[0], order); errors.Is(err, errDateOrder) {
		order = s.dateOrder(column)
	}
	if order == "" {
		s.summary.notef("dates as seconds")
	} else {
		s.summary.notef("dates in the order %s, as seconds", order)
	}
	return func(text string) (float64, error) { return parseDate(text, order) }, nil
}

// assemble puts arrivals in an order that does not depend on the file's, and
// keeps each node's earliest known arrival in each cascade.
func (r *reader) assemble(a *arrivals) (data.Value, error) {
	switch {
	case r.kind != "" && r.kind != data.KindCascades:
		return nil, errors.New("this file holds cascades; use `infer`, or in a notebook `kind: cascades`")
	case a.list.Len() == 0:
		return nil, errors.New("the file lists no arrivals")
	}
	c := &data.Cascades{Nodes: sorted(a.nodes.nodes(), a.list.To), Names: sorted(a.cascades.nodes(), a.list.From).IDs}
	listed := data.NewAdjacency(c.Len(), a.list, false)
	c.Start, c.Node, c.Time = make([]int32, 1, c.Len()+1), a.list.To[:0], a.list.Weights[:0]
	type arrival struct {
		node int32
		time float64
	}
	var kept []arrival
	place, untimed := make([]int, c.Nodes.Len()), 0
	for i := range c.Len() {
		kept = kept[:0]
		for at := listed.Start[i]; at < listed.Start[i+1]; at++ {
			node, time := listed.To[at], listed.Weights[at]+0 // adding 0 turns -0 into 0
			if p := place[node]; p >= len(kept) || kept[p].node != node {
				place[node], kept = len(kept), append(kept, arrival{node, time})
			} else if time < kept[p].time || math.IsNaN(kept[p].time) {
				kept[p].time = time
			}
		}
		slices.SortFunc(kept, func(x, y arrival) int { return cmp.Or(cmp.Compare(x.time, y.time), int(x.node-y.node)) })
		for _, k := range kept {
			if c.Node, c.Time = append(c.Node, k.node), append(c.Time, k.time); math.IsNaN(k.time) {
				untimed++
			}
		}
		c.Start = append(c.Start, int32(len(c.Node)))
	}
	r.summary.Records, r.summary.Merged = a.list.Len(), a.list.Len()-len(c.Node)
	r.summary.tally("dropped %s after a node's earliest", r.summary.Merged, "arrival")
	r.summary.tally("%s with no time", untimed, "arrival")
	return c, r.countSteps(c)
}
