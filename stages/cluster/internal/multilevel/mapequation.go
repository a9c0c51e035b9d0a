package multilevel

import (
	"math"

	"github.com/reweave/reweave/internal/portable"
)

// negligible is a change of codelength that rounding could explain.
const negligible = 1e-13

// A mass is the sums over a node or a module that the map equation needs. It fills one cache line.
type mass struct {
	flow        float64 // how often a random walker is here
	exit, enter float64 // the flow on the links that leave and arrive
	// By teleportation, a passes a.send × b.receive to b.
	send, receive float64
	length        float64 // the module's own terms of L; see include
	_             [2]float64
}

// add takes in a node that shares links of the given flow with m.
func (m *mass) add(node *mass, shared float64) {
	m.flow += node.flow
	m.exit += node.exit - shared
	m.enter += node.enter - shared
	m.send += node.send
	m.receive += node.receive
}

// remove undoes add.
func (m *mass) remove(node *mass, shared float64) {
	m.flow -= node.flow
	m.exit -= node.exit - shared
	m.enter -= node.enter - shared
	m.send -= node.send
	m.receive -= node.receive
}

// mapEquation is the objective L of [Infomap], in nats.
type mapEquation struct {
	entropy  float64 // −Σ f(p_α)
	balanced bool    // as much enters each module as exits, which saves a logarithm
	index    float64 // Σ enter_m, kept up to date by move
}

func (l mapEquation) cost(modules []mass) float64 {
	l.start(modules)
	cost := l.entropy + plogp(l.index)
	for i := range modules {
		cost += modules[i].length
	}
	return cost
}

func (l *mapEquation) start(modules []mass) {
	l.index = 0
	for i := range modules {
		l.include(&modules[i])
	}
}

// entry is the rate at which the walker enters a module.
func (l *mapEquation) entry(m *mass) float64 {
	if l.balanced {
		return m.exit + m.send*(1-m.receive)
	}
	return m.enter
}

// include counts a module in the index, and caches the terms of L that are its alone.
func (l *mapEquation) include(m *mass) {
	enter := l.entry(m)
	l.index += enter
	if l.balanced {
		m.length = plogp(enter+m.flow) - 2*plogp(enter)
	} else {
		m.length = plogp(m.exit+m.flow) - plogp(m.exit) - plogp(enter)
	}
}

func (l *mapEquation) move(node, from, to *mass, left, joined float64) {
	l.index -= l.entry(from) + l.entry(to)
	from.remove(node, left)
	to.add(node, joined)
	l.include(from)
	l.include(to)
}

func (l *mapEquation) choose(node *mass, from int32, links *tally, modules []mass) (int32, float64, float64) {
	if len(links.modules) == 0 { // as is common in refining
		return from, 0, 0
	}
	rest := modules[from] // without the node
	after := *l
	after.index -= l.entry(&rest)
	rest.remove(node, links.flow[from])
	after.include(&rest)
	// f is convex, so its tangent rules out most modules without the index's logarithm.
	touch := math.Abs(l.index) + negligible
	height := plogp(touch)
	slope := 1 + height/touch
	floor := height + slope*(after.index-touch)

	stay := plogp(l.index) + modules[from].length - rest.length
	best, least := from, stay-negligible
	for _, to := range links.modules {
		if to == from {
			continue
		}
		// This is add and include, spelt out because the time goes here.
		m, shared := &modules[to], links.flow[to]
		exit := m.exit + node.exit - shared
		flow := m.flow + node.flow
		var entering, cost float64
		if l.balanced {
			exit += (m.send + node.send) * (1 - m.receive - node.receive)
			entering = exit - l.entry(m)
			cost = plogp(exit+flow) - 2*plogp(exit) - m.length
		} else {
			entering = node.enter - shared
			cost = plogp(exit+flow) - plogp(exit) - plogp(m.enter+entering) - m.length
		}
		if cost+floor+slope*entering < least {
			cost += plogp(after.index + entering)
			if cost < least {
				best, least = to, cost
			}
		}
	}
	return best, stay - least, 0
}

// plogp is p ln p. It is 0 at 0, and next to 0 for the tiny negative p that rounding leaves.
func plogp(p float64) float64 { return p * portable.Log(p) }
