package formats

import (
	"context"
	"errors"
	"fmt"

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
// With lists, it is the data set's own list of nodes.
func (f file) describeNodes(r *reading.Reading, v data.Value, lists bool) error {
	own := &reading.Reading{Context: context.Background(), Kind: data.KindTable, Summary: reading.Summary{Name: f.name}}
	own.Options = reading.Options{Encoding: r.Encoding, Decimal: r.Decimal}
	table := assemble.NodeTable{Name: f.name, Lists: lists}
	err := f.readNodeTable(own, &table)
	switch {
	case errors.Is(err, errPajek):
		err = attachPajek(own, r, v)
	case err == nil:
		err = table.Attach(r, v)
	}
	if _, ambiguous := errors.AsType[*reading.Ambiguity](err); ambiguous && !lists {
		return fmt.Errorf("%s: %w; see `encoding` (--encoding) and `decimal` (--decimal)", f.name, err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	return nil
}

var errPajek = errors.New("this is a Pajek file")

func (f file) readNodeTable(r *reading.Reading, table *assemble.NodeTable) (err error) {
	if format := columnar.Format(f.content); format != "" {
		table.Typed, err = f.table(r, format)
		table.Cells = table.Typed
		return err
	}
	if err := f.decode(r); err != nil {
		return err
	}
	if isPajek(r) {
		return errPajek
	}
	s, err := f.sheet(r)
	if err != nil {
		return err
	}
	table.Cells, table.Typed = layout.ReadColumns(s)
	return s.Err
}

func attachPajek(values, network *reading.Reading, v data.Value) error {
	if network.Summary.Format != "Pajek" {
		return errors.New("it names no nodes, so it can only describe a Pajek network")
	}
	attribute, err := graphfile.PajekValues(values)
	if err != nil {
		return err
	}
	return assemble.AttachByPosition(v, attribute)
}
