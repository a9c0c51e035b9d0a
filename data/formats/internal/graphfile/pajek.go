package graphfile

import (
	"cmp"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/spell"
)

// pajek is the state of reading a Pajek network or project file. Keywords such as *Vertices divide it into sections.
// Vertices are numbered from 1, and in a two-mode network the first set comes first.
type pajek struct {
	scanner
	size  int // -1 before *Vertices
	first int // the size of the first set, or 0

	parameters *keys     // what the lines of vertices give: labels, and what our own writer adds
	vectors    []*vector // the partitions and vectors
	bare       vector    // the lines under *Vertices that have one word, as in a .clu file
}

// A vector has a value for each vertex in turn. A partition is a vector whose values are classes.
type vector struct {
	name        string
	isPartition bool
	values      []string
}

func (l *vector) add(p *pajek) { l.values = append(l.values, strings.Clone(p.take())) }

// Pajek reads the first network of a Pajek file, with its partitions and vectors as attributes.
func Pajek(r *reading.Reading) data.Value {
	p := parsePajek(r)
	if p.Err != nil {
		return nil
	}
	p.HasSerialIDs = true
	p.Nodes = ids.Serial(p.size)
	if r.Kind == data.KindPartition && p.vectors == nil && len(p.bare.values) == p.size { // a .clu file
		p.vectors = []*vector{&p.bare}
	}
	attributes := table.New()
	for _, k := range p.parameters.list {
		if k.name == "label" {
			p.Nodes.Labels = k.cells(p.size)
		} else {
			attributes.Add(k.column(k.cells(p.size)))
		}
	}
	for _, l := range p.vectors {
		if len(l.values) != p.size {
			r.Notef("skipped %q, which is not about the first network", l.name)
			continue
		}
		attributes.Add(cell.Typed(l.name, l.values, cell.Point))
		if l.isPartition && r.Kind == data.KindPartition {
			r.Community = cmp.Or(r.Community, l.name)
		}
	}
	p.Nodes.Attributes = attributes.Columns
	if p.first > 0 {
		p.Second = new(data.Nodes)
		p.Nodes, *p.Second = ids.Divide(p.Nodes, p.first)
	}
	if r.Kind != data.KindPartition {
		p.chooseRelation()
	}
	return p.Value()
}

// PajekValues reads a .clu or .vec file, which has a value for each vertex, as one column with a name.
func PajekValues(r *reading.Reading, name string) *data.Table {
	p := parsePajek(r)
	return table.New(cell.Typed(name, append(p.vectors, &p.bare)[0].values, cell.Point))
}

func parsePajek(r *reading.Reading) *pajek {
	p := &pajek{size: -1, parameters: newKeys()}
	p.scanner = scanner{reader: newReader(r, "Pajek"), gaps: " \t", comments: "%#"}
	p.bare = vector{name: "community", isPartition: true}
	titles, skipped := 0, 0
	inNetwork := true
	readLine := func() { titles++ } // which each keyword replaces by the reader of its section
	for p.nextLine() {
		if !strings.HasPrefix(p.words[0], "*") {
			readLine()
			continue
		}
		switch keyword := strings.ToLower(p.take()[1:]); keyword {
		case "network", "permutation", "cluster", "hierarchy":
			inNetwork = keyword == "network" && p.size < 0
			skipped += portable.OneIf(!inNetwork)
			readLine = func() {}
		case "partition", "vector":
			name := strings.TrimSuffix(strings.TrimSuffix(strings.Join(p.words, " "), ".clu"), ".vec")
			l := &vector{name: strings.Clone(cmp.Or(name, keyword)), isPartition: keyword == "partition"}
			p.vectors = append(p.vectors, l)
			inNetwork = false
			readLine = func() { l.add(p) }
		case "vertices":
			if inNetwork {
				p.declare()
				readLine = p.vertex
			}
		case "arcs", "edges", "arcslist", "edgeslist", "matrix", "links", "bipartite": // the last two are Infomap's
			if inNetwork {
				readLine = p.startLinks(keyword)
			}
		default:
			p.Failf("unknown keyword %s", spell.Quote("*"+keyword))
		}
	}
	if p.size < 0 && p.vectors != nil { // a partition with a name, and no network
		p.size = len(p.vectors[0].values)
	}
	if p.size < 0 {
		p.Failf("no *Vertices line starts a network")
	}
	p.finish()
	r.NoteCount("skipped %s above the data", titles, "title row")
	r.NoteCount("skipped %s besides the first network", skipped, "block")
	return p
}

// declare reads the number of vertices, and then that of the first set, if there are two.
func (p *pajek) declare() {
	if p.size >= 0 {
		p.Failf("a network has only one *Vertices line")
	}
	p.size = p.count(p.take())
	if word := p.take(); cell.IsDigits(word) {
		p.first = p.count(word)
	}
	if p.first > p.size {
		p.Failf("the first set cannot have %d of %d vertices", p.first, p.size)
	}
}

func (p *pajek) vertex() {
	if len(p.words) == 1 {
		p.bare.add(p)
		return
	}
	i := p.position(p.take(), p.size)
	for name := "label"; len(p.words) > 0; name = p.take() {
		if name == "label" || name == "community" || name == "bipartite" {
			p.parameters.named(name).give(i, unescape(strings.TrimSpace(p.take())))
		}
	}
}

// startLinks reads the rest of a line such as *Arcs :2 "debt", which may name a relation.
// It returns the reader of the lines that follow.
func (p *pajek) startLinks(keyword string) (readLine func()) {
	if p.size < 0 {
		p.Failf("links come before *Vertices")
	}
	word := p.take()
	relation, hasRelation := strings.CutPrefix(word, ":")
	if !hasRelation {
		relation, p.words = "0", nil
	}
	p.startRelation(relation, strings.Join(p.words, " "))
	p.DeclaresArcs = keyword == "arcs"
	switch keyword {
	case "bipartite":
		if p.Links.Len() > 0 {
			p.Failf("*Bipartite must come before all links")
		}
		p.first = int(p.position(word, p.size))
	case "matrix": // which in a two-mode network leads from the first set to the second
		p.IsMatrix = true
		p.words = nil
		columns := p.size - p.first
		for i := 0; i < cmp.Or(p.first, p.size)*columns && p.Err == nil; i++ {
			p.addCell(int32(i/columns), int32(i%columns), true)
		}
		tooLong := func() { p.Failf("the matrix has more cells than its vertices need") }
		if len(p.words) > 0 {
			tooLong()
		}
		return tooLong
	}
	return func() {
		if own, ok := strings.CutSuffix(p.words[0], ":"); ok { // a line may have a relation of its own
			p.take()
			p.startRelation(own, "")
			defer p.startRelation(relation, "")
		}
		p.links(strings.HasSuffix(keyword, "list"), strings.HasPrefix(keyword, "arcs"))
	}
}

// links reads a link with any weight or, in a list, a vertex and its neighbours.
func (p *pajek) links(isList, arc bool) {
	vertex := p.position(p.take(), p.size)
	for more := !isList || len(p.words) > 0; more; more = isList && len(p.words) > 0 {
		from, to, weight := vertex, p.position(strings.TrimPrefix(p.take(), "-"), p.size), 1.0
		if !isList && strings.IndexAny(cmp.Or(p.words...), "+-.0123456789") == 0 { // or else drawing options follow
			weight = p.weight(p.take())
		}
		if first := int32(p.first); first > 0 {
			from, to = min(from, to), max(from, to)-first
			if from >= first || to < 0 {
				p.Failf("the link joins two vertices of one set, in a two-mode network")
			}
		}
		p.Add(from, to, weight, arc)
	}
}
