package formats

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/graphfile"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// ReadAttributes gives the nodes of a value that [Read] has just returned the
// attributes in another file, and adds to its summary. That file is a table
// with a row for each node or, for a Pajek network, a .clu or .vec file. Of the
// options, only the encoding and the decimal mark apply to it.
func ReadAttributes(v data.Value, summary *Summary, name string, content []byte, opts Options) error {
	unwrapping := &reading.Reading{Kind: data.KindTable}
	files := open(unwrapping, content)
	if err := unwrapping.Err; err != nil {
		return fmt.Errorf("%s: %s", name, err.Error()) // not as a question, which would be about the other file
	}
	files[0].name = name
	r := &reading.Reading{Options: reading.Options(opts), Summary: reading.Summary(*summary)}
	err := files[0].describeNodes(r, v, false)
	*summary = Summary(r.Summary)
	return err
}

// describeNodes reads a file of attributes, and attaches it to the value that links has read.
// If it is complete, it is the data set's own list of nodes.
func (f file) describeNodes(links *reading.Reading, v data.Value, complete bool) error {
	r := &reading.Reading{Context: context.Background(), Kind: data.KindTable}
	r.Encoding, r.Decimal = links.Encoding, links.Decimal
	nodes := assemble.NodeTable{Name: f.name, Complete: complete}
	attributes := f.read(r, func(r *reading.Reading) data.Value {
		if !isPajek(r) {
			return readRows(r)
		}
		if links.Summary.Format != "Pajek" {
			r.Failf("it names no nodes, so it can only describe a Pajek network")
			return nil
		}
		nodes.InOrder = true
		return graphfile.PajekValues(r, strings.TrimSuffix(path.Base(f.name), path.Ext(f.name)))
	})
	if r.Err == nil {
		nodes.Table = attributes.Table()
		r.Err = nodes.Attach(links, v)
	}
	if _, ambiguous := errors.AsType[*reading.Ambiguity](r.Err); ambiguous {
		r.Err = fmt.Errorf("%w; see `encoding` (--encoding) and `decimal` (--decimal)", r.Err)
	}
	if r.Err != nil {
		return fmt.Errorf("%s: %w", f.name, r.Err)
	}
	return nil
}
