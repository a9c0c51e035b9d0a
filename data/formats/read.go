// Package formats reads and writes networks, cascades and tables in the file
// formats that researchers use. Start with [Read] and [Write].
//
// A format is recognised by the file's contents. If they leave its meaning in
// doubt, the error is a [Question], which lists the options for each reading
// that fits. The work is done by the packages under internal:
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
	return request{ctx: ctx, name: name, content: content, kind: kind, options: opts}.readOrAsk()
}

// ReadStrict reads what a program wrote. The first line of a table is its
// header, whatever that starts with, and every other line is a row. Links and
// arrivals are taken as they are written, with no check of what they may mean.
func ReadStrict(name string, content []byte, kind data.Kind, opts Options) (data.Value, Summary, error) {
	q := request{ctx: context.Background(), name: name, content: content, kind: kind, options: opts, strict: true}
	return q.readOrAsk()
}

// request is a file, and what is wanted of it.
type request struct {
	ctx     context.Context
	name    string
	content []byte
	kind    data.Kind
	options Options
	strict  bool
}

func (q request) readOrAsk() (data.Value, Summary, error) {
	v, r, err := q.read()
	ambiguity, ambiguous := errors.AsType[*reading.Ambiguity](err)
	switch {
	case err == nil:
		return v, Summary(r.Summary), nil
	case ambiguous && q.strict:
		return nil, Summary{}, fmt.Errorf("%s: %w%s", q.name, err, headerAdvice(q.kind))
	case ambiguous:
		return nil, Summary{}, q.ask(r, err, ambiguity)
	}
	return nil, Summary{}, fmt.Errorf("%s: %w", q.name, err)
}

// headerAdvice tells the author of a program, who cannot answer a question with options, what to write.
func headerAdvice(kind data.Kind) string {
	header, ok := map[data.Kind]string{
		data.KindNetwork:   "source,target,weight",
		data.KindTwoMode:   "source,target,weight",
		data.KindScores:    "source,target,score",
		data.KindCascades:  "cascade,node,time",
		data.KindPartition: "node,community",
	}[kind]
	if !ok {
		return ""
	}
	return "; write UTF-8 CSV under the header " + header
}

func (q request) read() (data.Value, *reading.Reading, error) {
	r := &reading.Reading{Context: q.ctx, Options: reading.Options(q.options), Kind: q.kind, Strict: q.strict}
	r.Summary.Name = q.name
	v, err := readFile(r, q.content)
	if err != nil {
		return nil, r, err
	}
	if r.MustFilter() {
		return nil, r, fmt.Errorf("`keep` (--keep) does not apply to a %s in a %s file", v.Kind(), r.Summary.Format)
	}
	r.Summary.Contents = reading.Contents(v)
	assemble.Remark(r, v)
	return v, r, nil
}
