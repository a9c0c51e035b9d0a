package graphfile

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
)

// pajek is the state of reading a Pajek network or project file. Its vertices
// are numbered from 1, and in a two-mode network the first set comes first.
type pajek struct {
	*reading.Reading
	graph assemble.Graph
	size  int // -1 before *Vertices
	first int // the size of the first set, or 0

	block     string // the latest of *Network, *Partition, …, or "skipped"
	section   string // the latest of *Vertices, *Arcs, …
	cell      int    // the next of a *Matrix
	skipped   int    // blocks that hold neither the first network nor an attribute
	titles    int    // lines before any keyword
	relations relations
	relation  string // the number of the relation that the section holds

	parameters keys     // what the lines of vertices give: labels, and what our own writer adds
	lists      []*list  // the partitions and vectors
	bare       []string // the lines under *Vertices that have one word, as in a .clu file
}

// list is a partition or a vector, which has a value for each vertex in turn.
type list struct {
	name        string
	isPartition bool
	values      []string
}

// Pajek reads the first network of a Pajek file, with its partitions and vectors as attributes.
func Pajek(r *reading.Reading) (data.Value, error) {
	p, err := parsePajek(r)
	if err != nil {
		return nil, err
	}
	if r.Kind == data.KindPartition && p.lists == nil && len(p.bare) == p.size { // a .clu file
		r.Summary.Records = p.size
		return assemble.Partition(ids.Serial(p.size), 0, p.bare), nil
	}
	g := &p.graph
	g.Serial = true
	g.Nodes = p.nodes()
	if p.first > 0 {
		first, second := ids.Divide(g.Nodes, p.first)
		g.Nodes = first
		g.Second = &second
	}
	r.Tally("skipped %s above the data", p.titles, "title row")
	r.Tally("skipped %s besides the first network", p.skipped, "block")
	if r.Kind != data.KindPartition {
		if err := p.relations.choose(r, g); err != nil {
			return nil, err
		}
		return g.Value(r)
	}
	fits := func(l *list) bool { return l.isPartition && len(l.values) == p.size }
	if i := slices.IndexFunc(p.lists, fits); i >= 0 {
		r.Community = cmp.Or(r.Community, p.lists[i].name)
	}
	return g.Partition(r)
}

// PajekValues reads a .clu or .vec file, which has a value for each vertex, as an attribute named after the file.
func PajekValues(r *reading.Reading) (data.Column, error) {
	p, err := parsePajek(r)
	if err != nil {
		return data.Column{}, err
	}
	if len(p.lists) > 0 {
		p.bare = p.lists[0].values
	}
	name := path.Base(r.Summary.Name)
	return cell.Typed(strings.TrimSuffix(name, path.Ext(name)), p.bare, cell.Point), nil
}

func parsePajek(r *reading.Reading) (*pajek, error) {
	r.Summary.Format = "Pajek"
	p := &pajek{Reading: r, size: -1, block: "network"}
	if err := eachLine(r, "%#", p.line); err != nil {
		return nil, err
	}
	if err := p.endSection(); err != nil {
		return nil, r.ErrorAt(len(r.Text), err)
	}
	if p.size < 0 && len(p.lists) > 0 { // a partition with a name, and no network
		p.size = len(p.lists[0].values)
	}
	if p.size < 0 {
		return nil, errors.New("no *Vertices line starts a network")
	}
	return p, nil
}

func (p *pajek) nodes() data.Nodes {
	nodes := ids.Serial(p.size)
	attributes := table.New()
	for _, k := range p.parameters.list {
		if k.name == "label" {
			nodes.Labels = k.cells(p.size)
		} else {
			attributes.Add(k.column(k.cells(p.size)))
		}
	}
	for _, l := range p.lists {
		if len(l.values) == p.size {
			attributes.Add(cell.Typed(l.name, l.values, cell.Point))
		} else {
			p.skipped++
		}
	}
	nodes.Attributes = attributes.Columns
	return nodes
}

func (p *pajek) line(words []string) error {
	switch {
	case strings.HasPrefix(words[0], "*"):
		return p.keyword(strings.ToLower(words[0][1:]), words[1:])
	case p.block == "list":
		l := p.lists[len(p.lists)-1]
		l.values = append(l.values, strings.Clone(words[0]))
		return nil
	case p.block != "network":
		return nil
	case p.size < 0:
		p.titles++
		return nil
	case p.section == "vertices":
		return p.vertex(words)
	case p.section == "matrix":
		return p.cells(words)
	}
	if relation, ok := strings.CutSuffix(words[0], ":"); ok && len(words) > 1 {
		p.relations.start(relation, &p.graph)
		defer p.relations.start(p.relation, &p.graph)
		words = words[1:]
	}
	return p.links(words)
}

func (p *pajek) vertex(words []string) error {
	if len(words) == 1 {
		p.bare = append(p.bare, strings.Clone(words[0]))
		return nil
	}
	i, err := position(words[0], p.size)
	if err != nil {
		return err
	}
	give := func(name, text string) {
		k := p.parameters.named(name)
		k.nodes = append(k.nodes, i)
		k.texts = append(k.texts, strings.Clone(unescape(strings.TrimSpace(text))))
	}
	give("label", words[1])
	for at := 2; at+1 < len(words); at++ {
		if words[at] == "community" || words[at] == "bipartite" {
			give(words[at], words[at+1])
			at++
		}
	}
	return nil
}

// links reads a link with any weight or, in a list, a vertex and its neighbours.
func (p *pajek) links(words []string) error {
	from, err := position(words[0], p.size)
	switch {
	case err != nil:
		return err
	case strings.HasSuffix(p.section, "list"):
		for _, word := range words[1:] {
			if err := p.link(from, strings.TrimPrefix(word, "-"), 1); err != nil {
				return err
			}
		}
		return nil
	case len(words) < 2:
		return errors.New("a link needs two vertices")
	}
	weight := 1.0
	if len(words) > 2 && strings.IndexAny(words[2], "+-.0123456789") == 0 { // or else drawing options follow
		weight, err = readWeight(p.Reading, &p.graph, words[2])
		if err != nil {
			return err
		}
	}
	return p.link(from, words[1], weight)
}

func (p *pajek) link(from int32, word string, weight float64) error {
	to, err := position(word, p.size)
	if err != nil {
		return err
	}
	if first := int32(p.first); first > 0 {
		from, to = min(from, to), max(from, to)-first
		if from >= first || to < 0 {
			return errors.New("the link joins two vertices of one set, in a two-mode network")
		}
	}
	p.graph.Add(from, to, weight, strings.HasPrefix(p.section, "arcs"))
	return nil
}

// shape is the size of a *Matrix.
func (p *pajek) shape() (rows, columns int) {
	if p.first > 0 {
		return p.first, p.size - p.first
	}
	return p.size, p.size
}

func (p *pajek) cells(words []string) error {
	rows, columns := p.shape()
	for _, word := range words {
		if p.cell == rows*columns {
			return fmt.Errorf("the matrix has more than %d × %d cells", rows, columns)
		}
		if err := addCell(p.Reading, &p.graph, p.cell/columns, p.cell%columns, word, true); err != nil {
			return err
		}
		p.cell++
	}
	return nil
}

func (p *pajek) endSection() error {
	if rows, columns := p.shape(); p.section == "matrix" && p.cell < rows*columns {
		return fmt.Errorf("the matrix ends after %d of its %d × %d cells", p.cell, rows, columns)
	}
	p.section = ""
	p.cell = 0
	return nil
}

func (p *pajek) keyword(keyword string, rest []string) error {
	if err := p.endSection(); err != nil {
		return err
	}
	switch keyword {
	case "network", "permutation", "cluster", "hierarchy":
		p.block = keyword
		if keyword != "network" || p.size >= 0 {
			p.block = "skipped"
			p.skipped++
		}
	case "partition", "vector":
		name := strings.TrimSuffix(strings.TrimSuffix(strings.Join(rest, " "), ".clu"), ".vec")
		p.lists = append(p.lists, &list{name: strings.Clone(cmp.Or(name, keyword)), isPartition: keyword == "partition"})
		p.block = "list"
	case "vertices":
		if p.block == "network" {
			p.section = keyword
			return p.declare(rest)
		}
	case "arcs", "edges", "arcslist", "edgeslist", "matrix", "links", "bipartite": // the last two are Infomap's
		if p.block == "network" {
			return p.startLinks(keyword, rest)
		}
	default:
		return fmt.Errorf("unknown keyword %s", spell.Quote("*"+keyword))
	}
	return nil
}

func (p *pajek) declare(sizes []string) (err error) {
	if p.size >= 0 || len(sizes) == 0 {
		return errors.New("a network needs one *Vertices line, with their number")
	}
	p.size, err = declaredNodes(sizes[0])
	if err != nil || len(sizes) == 1 || !cell.IsDigits(sizes[1]) {
		return err
	}
	p.first, err = declaredNodes(sizes[1])
	if p.first > p.size {
		return fmt.Errorf("the first set cannot have %d of %d vertices", p.first, p.size)
	}
	return err
}

func (p *pajek) startLinks(keyword string, rest []string) error {
	if p.size < 0 {
		return errors.New("links come before *Vertices")
	}
	p.relation = "0" // for links that are given no relation
	if len(rest) > 0 && strings.HasPrefix(rest[0], ":") {
		p.relation = rest[0][1:]
		p.relations.name(p.relation, strings.Join(rest[1:], " "))
	}
	p.relations.start(p.relation, &p.graph)
	p.section = keyword
	p.graph.Matrix = p.graph.Matrix || keyword == "matrix"
	p.graph.Directed = keyword == "arcs"
	if keyword != "bipartite" {
		return nil
	}
	if len(rest) == 0 || p.graph.Links.Len() > 0 {
		return errors.New("*Bipartite needs the number of the second set's first vertex, and comes before all links")
	}
	first, err := position(rest[0], p.size)
	p.first = int(first)
	return err
}
