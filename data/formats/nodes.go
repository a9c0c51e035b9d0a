package formats

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/columnar"
	"github.com/reweave/reweave/data/formats/internal/graphfile"
	"github.com/reweave/reweave/data/formats/internal/layout"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// ReadAttributes gives the nodes of a value that [Read] has just returned the
// attributes in another file, and adds to its summary. That file is a table
// with a row for each node or, for a Pajek network, a .clu or .vec file. Of the
// options, only the encoding and the decimal mark apply to it.
func ReadAttributes(v data.Value, summary *Summary, name string, content []byte, opts Options) error {
	r := &reading.Reading{Options: reading.Options(opts), Summary: reading.Summary(*summary)}
	f, _, err := open(&reading.Reading{Kind: data.KindTable}, content)
	if err != nil {
		return fmt.Errorf("%s: %s", name, err.Error()) // not as a question, which would be about the other file
	}
	f.name = name
	err = f.describeNodes(r, v, false)
	*summary = Summary(r.Summary)
	return err
}

// describeNodes attaches a file of attributes to the value that r has read.
// If it is complete, it is the data set's own list of nodes.
func (f file) describeNodes(r *reading.Reading, v data.Value, complete bool) error {
	nodes := assemble.NodeTable{Name: f.name, Complete: complete}
	err := f.readNodeTable(r, &nodes)
	if err == nil {
		err = nodes.Attach(r, v)
	}
	if _, ambiguous := errors.AsType[*reading.Ambiguity](err); ambiguous {
		err = fmt.Errorf("%w; see `encoding` (--encoding) and `decimal` (--decimal)", err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	return nil
}

func (f file) readNodeTable(links *reading.Reading, nodes *assemble.NodeTable) (err error) {
	r := &reading.Reading{Context: context.Background(), Kind: data.KindTable}
	r.Encoding, r.Decimal = links.Encoding, links.Decimal
	if format := columnar.Format(f.content); format != "" {
		nodes.Typed, err = f.table(r, format)
		nodes.Written = nodes.Typed
		return err
	}
	switch err := f.decode(r); {
	case err != nil:
		return err
	case isPajek(r) && links.Summary.Format != "Pajek":
		return errors.New("it names no nodes, so it can only describe a Pajek network")
	case isPajek(r):
		nodes.Typed, err = graphfile.PajekValues(r, strings.TrimSuffix(path.Base(f.name), path.Ext(f.name)))
		return err
	}
	s, err := f.sheet(r)
	if err != nil {
		return err
	}
	nodes.Written, nodes.Typed = layout.ReadColumns(s)
	return s.Err
}
