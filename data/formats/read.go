// Package formats reads and writes networks, cascades and tables in the file
// formats that researchers use. Start with [Read] and [Write].
//
// A format is recognised by the file's contents. If they leave its meaning in
// doubt, the error is a [Question], which names the options that settle it.
// The work is done by the packages under internal:
//
//	unpack, workbook, columnar   from bytes to text, or to a table
//	delimited, sheet             from text to rows, with their header
//	layout                       from rows to links or arrivals
//	graphfile                    the formats that were made for networks
//	assemble                     from links or arrivals to a value
package formats

import (
	"context"
	"errors"
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/assemble"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// Read parses content as a value of the given kind or, if kind is empty, as
// whatever the file evidently is. Messages call the file name.
func Read(name string, content []byte, kind data.Kind, opts Options) (data.Value, Summary, error) {
	return ReadContext(context.Background(), name, content, kind, opts)
}

// ReadContext is like [Read]. In a long list of links or arrivals, it reports its progress, and stops if cancelled.
func ReadContext(
	ctx context.Context, name string, content []byte, kind data.Kind, opts Options,
) (data.Value, Summary, error) {
	r := &reading.Reading{Context: ctx, Options: reading.Options(opts), Kind: kind}
	v, err := read(r, name, content)
	if ambiguity, ok := errors.AsType[*reading.Ambiguity](err); ok {
		err = newQuestion(err.Error(), ambiguity, kind)
	}
	return v, Summary(r.Summary), err
}

// ReadStrict reads what a program wrote, as it is written. It skips no title, total or repeated header, and below
// the first row no comment. It takes a point as the decimal mark, and does not check what the rows may mean.
// The first line of a table is its header, whatever that starts with.
func ReadStrict(name string, content []byte, kind data.Kind, opts Options) (data.Value, Summary, error) {
	r := &reading.Reading{Context: context.Background(), Options: reading.Options(opts), Kind: kind, Strict: true}
	v, err := read(r, name, content)
	if _, ok := errors.AsType[*reading.Ambiguity](err); ok && headers[kind] != "" {
		err = fmt.Errorf("%w; write UTF-8 CSV under the header %s", err, headers[kind])
	}
	return v, Summary(r.Summary), err
}

// headers tell the author of a program, who cannot answer a question with options, what to write.
var headers = map[data.Kind]string{
	data.KindNetwork:   "source,target,weight",
	data.KindTwoMode:   "source,target,weight",
	data.KindScores:    "source,target,score",
	data.KindCascades:  "cascade,node,time",
	data.KindPartition: "node,community",
}

func read(r *reading.Reading, name string, content []byte) (v data.Value, err error) {
	r.Summary.Name = name
	files := open(r, content)
	if r.Err == nil {
		v = files[0].read(r, readAnyFormat)
	}
	if r.Err == nil && len(files) > 1 {
		r.Err = files[1].describeNodes(r, v, true)
	}
	if r.Err == nil && r.MustFilter() {
		r.Failf("`keep` (--keep) does not apply to a %s in a %s file", v.Kind(), r.Summary.Format)
	}
	if r.Err != nil {
		return nil, fmt.Errorf("%s: %w", name, r.Err)
	}
	r.Summary.Contents = reading.Contents(v)
	assemble.CheckIDs(r, v)
	return v, nil
}
