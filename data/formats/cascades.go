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
	if sourceRole.in(s.header) >= 0 && targetRole.in(s.header) >= 0 && cascadeRole.in(s.header) < 0 && s.Cascade == "" && s.Node == "" {
		return nil, fmt.Errorf("%w, or name columns with `cascade`, `node` and `time`", errNetwork)
	}
	columns, err := s.require([]role{cascadeRole, nodeRole, timeRole}, []string{s.Cascade, s.Node, s.timeColumn()}, func(_ []role, free []int) []int {
		if len(free) > 1 && !s.unnamed() {
			return nil
		}
		return free
	})
	if err != nil {
		return nil, err
	}
	cascade, node := columns[0], columns[1]
	clock, err := s.newClock(columns[2])
	if err != nil {
		return nil, err
	}
	a := &arrivals{list: data.Links{From: make([]int32, 0, s.capacity), To: make([]int32, 0, s.capacity), Weights: make([]float64, 0, s.capacity)}}
	label := s.optional("node_label")
	err = s.each(func(row []string) error {
		if row[cascade] == "" || row[node] == "" {
			return errors.New("the arrival lacks its cascade or its node; fill in both on every row")
		}
		t, err := clock.read(row)
		if err != nil {
			return fmt.Errorf("the time %w", err)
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
	clock.countMonths(a.list.Weights)
	return s.assemble(a)
}

// assemble puts arrivals in an order that does not depend on the file's, and
// keeps each node's earliest known arrival in each cascade.
func (r *reader) assemble(a *arrivals) (data.Value, error) {
	switch {
	case r.kind != "" && r.kind != data.KindCascades:
		return nil, errCascades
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
