package formats

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/reweave/reweave/data"
)

// pajek is the state of reading a Pajek network or project file. Its vertices
// are numbered from 1, and in a two-mode network the first set comes first.
type pajek struct {
	*reader
	g           graph
	size        int // -1 before *Vertices
	first       int // the size of the first set, or 0
	labels      map[int32]string
	classes     []string // the first partition
	partitioned bool

	block, section string // the latest of *Network, *Partition, … and of *Vertices, *Arcs, …
	cell           int    // the next of a *Matrix
	others         int    // blocks besides the first network
	relations      map[string]bool
}

func (r *reader) pajek() (data.Value, error) {
	r.summary.Format = "Pajek"
	p := &pajek{reader: r, size: -1, block: "network", labels: map[int32]string{}, relations: map[string]bool{}}
	if err := r.eachLine("%#", p.line); err != nil {
		return nil, err
	}
	if err := p.endSection(); err != nil {
		return nil, r.errorAt(len(r.text), "%w", err)
	}
	if p.size < 0 {
		return nil, errors.New("no *Vertices line starts a network")
	}
	nodes := serial(p.size)
	if len(p.labels) > 0 {
		nodes.Labels = make([]string, p.size)
		for i, label := range p.labels {
			nodes.Labels[i] = label
		}
	}
	first, second := divide(nodes, p.first)
	if r.kind == data.KindPartition {
		return p.partition(join(named(first), named(second)))
	}
	r.summary.tally("skipped %s besides the first network", p.others, "block")
	if len(p.relations) > 1 {
		r.summary.notef("merged %d relations", len(p.relations))
	}
	if p.g.nodes = named(first); p.first > 0 {
		p.g.second = new(named(second))
	}
	return r.value(&p.g)
}

// divide splits nodes after the first n, unless n is 0.
func divide(nodes data.Nodes, n int) (first, second data.Nodes) {
	if n == 0 {
		return nodes, second
	}
	first.IDs, second.IDs = nodes.IDs[:n:n], nodes.IDs[n:]
	if nodes.Labels != nil {
		first.Labels, second.Labels = nodes.Labels[:n:n], nodes.Labels[n:]
	}
	return first, second
}

func (p *pajek) partition(nodes data.Nodes) (data.Value, error) {
	if len(p.classes) != nodes.Len() {
		return nil, fmt.Errorf("a partition needs a class for each of the %d vertices, but the file has %d", nodes.Len(), len(p.classes))
	}
	partition := partitionBy(nodes, p.classes)
	if p.summary.Records = nodes.Len(); p.first > 0 {
		partition.Second = p.size - p.first
	}
	return partition, nil
}

func (p *pajek) line(words []string) error {
	switch {
	case strings.HasPrefix(words[0], "*"):
		return p.keyword(strings.ToLower(words[0][1:]), words[1:])
	case p.block == "partition" || p.kind == data.KindPartition && p.section == "vertices" && len(words) == 1 && p.others == 0: // a .clu file
		p.classes = append(p.classes, words[0])
		return nil
	case p.block != "network":
		return nil
	case p.section == "":
		return errors.New("expected a line such as *Vertices 10")
	case p.section == "matrix":
		return p.cells(words)
	}
	if relation, ok := strings.CutSuffix(words[0], ":"); ok && len(words) > 1 {
		p.relations[relation], words = true, words[1:]
	}
	from, err := index(words[0], p.size)
	switch {
	case err != nil:
		return err
	case p.section == "vertices":
		if len(words) > 1 {
			p.labels[from] = strings.Clone(unescape(strings.TrimSpace(words[1])))
		}
		return nil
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
	if len(words) > 2 && strings.ContainsAny(words[2][:min(1, len(words[2]))], "+-.0123456789") { // or else drawing options follow
		if weight, err = p.weight(&p.g, words[2]); err != nil {
			return err
		}
	}
	return p.link(from, words[1], weight)
}

func (p *pajek) link(from int32, word string, weight float64) error {
	to, err := index(word, p.size)
	if err != nil {
		return err
	}
	if first := int32(p.first); first > 0 {
		if from, to = min(from, to), max(from, to)-first; from >= first || to < 0 {
			return errors.New("the link joins two vertices of one set, in a two-mode network")
		}
	}
	p.g.add(from, to, weight, strings.HasPrefix(p.section, "arcs"))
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
		if err := p.addCell(&p.g, p.cell/columns, p.cell%columns, word, true); err != nil {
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
	p.section, p.cell = "", 0
	return nil
}

func (p *pajek) keyword(keyword string, rest []string) error {
	if err := p.endSection(); err != nil {
		return err
	}
	switch keyword {
	case "network":
		if p.block = "skipped"; p.size < 0 {
			p.block = keyword
		} else {
			p.others++
		}
	case "partition", "vector", "permutation", "cluster", "hierarchy":
		if p.block = "skipped"; keyword == "partition" && !p.partitioned {
			p.block, p.classes, p.partitioned = keyword, nil, true
		}
		p.others++
	case "vertices":
		if p.block == "network" {
			p.section = keyword
			return p.declare(rest)
		}
	case "arcs", "edges", "arcslist", "edgeslist", "matrix":
		if p.block != "network" {
			return nil
		}
		if p.size < 0 {
			return errors.New("links come before *Vertices")
		}
		if len(rest) > 0 && strings.HasPrefix(rest[0], ":") {
			p.relations[rest[0][1:]] = true
		}
		p.section, p.g.matrix = keyword, p.g.matrix || keyword == "matrix"
		p.g.directed = keyword == "arcs"
	default:
		return fmt.Errorf("unknown keyword %s", quote("*"+keyword))
	}
	return nil
}

func (p *pajek) declare(sizes []string) (err error) {
	if p.size >= 0 || len(sizes) == 0 {
		return errors.New("a network needs one *Vertices line, with their number")
	}
	if p.size, err = declaredNodes(sizes[0]); err == nil && len(sizes) > 1 && isDigits(sizes[1]) {
		if p.first, err = declaredNodes(sizes[1]); p.first > p.size {
			return fmt.Errorf("the first set cannot have %d of %d vertices", p.first, p.size)
		}
	}
	return err
}

// Pajek has no way to escape a character, so we use references, as igraph does.
var pajekEscapes = strings.NewReplacer(`"`, "&#34;", "\n", "&#10;", "\r", "&#13;", `\`, "&#92;")

func writePajek(w io.Writer, d *drawing) error {
	out := bufio.NewWriter(w)
	if d.communities != nil {
		fmt.Fprintln(out, "*Network reweave")
	}
	if fmt.Fprintf(out, "*Vertices %d", d.nodes.Len()); d.twoMode {
		fmt.Fprintf(out, " %d", d.first)
	}
	// A vertex has one name. It is the label, if labels tell the nodes apart.
	first, second := divide(d.nodes, d.first)
	for i, name := range join(named(first), named(second)).IDs {
		fmt.Fprintf(out, "\n%d \"%s\"", i+1, pajekEscapes.Replace(reference.ReplaceAllString(name, "&#38;$1")))
	}
	if d.directed {
		fmt.Fprintln(out, "\n*Arcs")
	} else {
		fmt.Fprintln(out, "\n*Edges")
	}
	for e, from := range d.links.From {
		if fmt.Fprintf(out, "%d %d", from+1, int(d.links.To[e])+d.first+1); d.links.Weights != nil {
			fmt.Fprintf(out, " %s", data.AppendNumber(nil, d.links.Weights[e]))
		}
		fmt.Fprintln(out)
	}
	if d.communities != nil {
		fmt.Fprintln(out, "*Partition community")
		printClasses(out, d.communities)
	}
	return out.Flush()
}

// writeClu writes a Pajek partition, which names no nodes. Its classes count from 1.
func writeClu(w io.Writer, d *drawing) error {
	if d.communities == nil {
		return errors.New("only a partition can be written as a Pajek .clu file")
	}
	out := bufio.NewWriter(w)
	printClasses(out, d.communities)
	return out.Flush()
}

func printClasses(out io.Writer, communities []int32) {
	fmt.Fprintf(out, "*Vertices %d\n", len(communities))
	for _, c := range communities {
		fmt.Fprintln(out, c+1)
	}
}
