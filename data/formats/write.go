package formats

import (
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/columnar"
	"github.com/reweave/reweave/data/formats/internal/delimited"
	"github.com/reweave/reweave/data/formats/internal/graphfile"
	"github.com/reweave/reweave/data/formats/internal/workbook"
	"github.com/reweave/reweave/internal/spell"
)

var extensions = map[string]string{
	".csv": "csv", ".tsv": "tsv", ".parquet": "parquet", ".arrow": "arrow", ".feather": "arrow", ".xlsx": "xlsx",
	".graphml": "graphml", ".gexf": "gexf", ".net": "pajek", ".paj": "paj", ".clu": "clu",
}

var tableWriters = map[string]func(io.Writer, *data.Table) error{
	"csv":     func(w io.Writer, t *data.Table) error { return delimited.Write(w, t, ',') },
	"tsv":     func(w io.Writer, t *data.Table) error { return delimited.Write(w, t, '\t') },
	"parquet": columnar.WriteParquet,
	"arrow":   columnar.WriteArrow,
	"xlsx":    workbook.Write,
}

var graphWriters = map[string]func(*graphfile.Graph, io.Writer) error{
	"graphml": (*graphfile.Graph).GraphML,
	"gexf":    (*graphfile.Graph).GEXF,
	"pajek":   (*graphfile.Graph).Net,
	"paj":     (*graphfile.Graph).Project,
	"clu":     (*graphfile.Graph).Clu,
}

// FormatOf returns the format that Write should use for a path's extension.
func FormatOf(path string) (string, error) {
	if format, ok := extensions[strings.ToLower(filepath.Ext(path))]; ok {
		return format, nil
	}
	return "", fmt.Errorf("cannot tell which format to write to %s; end its name in one of %s",
		path, strings.Join(slices.Sorted(maps.Keys(extensions)), " "))
}

// HoldsTables tells whether a format can hold any table.
func HoldsTables(format string) bool { return tableWriters[format] != nil }

// HoldsLinks tells whether a format can hold a network together with its partition.
func HoldsLinks(format string) bool { return graphWriters[format] != nil && format != "clu" }

// Write writes a value for a program to read: every id and number is exact, and
// the bytes are the same every time. The formats csv, tsv, parquet, arrow and
// xlsx take any value; graphml and gexf any but a table; pajek and paj take
// networks, scores and partitions; clu takes partitions.
func Write(w io.Writer, format string, v data.Value) error {
	if write := tableWriters[format]; write != nil {
		return write(w, v.Table())
	}
	return Output{Format: format}.writeGraph(w, v)
}

// Output says how to write a value for people, where [Write] writes it for programs.
type Output struct {
	// Format is one of those that [FormatOf] returns.
	Format string
	// Details adds what [data.Details] adds: rates, p-values and confidence, and in a table the nodes' attributes.
	Details bool
	// Links is the network or two-mode network that a partition divides. A format
	// that [HoldsLinks] then holds both, and any other the partition alone.
	Links data.Value
}

// Write writes a value. In CSV and TSV it puts an apostrophe before each cell
// that a spreadsheet would run as a formula, and returns how many there were.
func (o Output) Write(w io.Writer, v data.Value) (guarded int, err error) {
	write := tableWriters[o.Format]
	if write == nil {
		return 0, o.writeGraph(w, v)
	}
	var table *data.Table
	if o.Details {
		table = data.Details(v)
	} else {
		table = v.Table()
	}
	if o.Format == "csv" || o.Format == "tsv" {
		table, guarded = delimited.GuardFormulas(table)
	}
	return guarded, write(w, table)
}

// GuardNote is the line that tells a user of the cells that [Output.Write] guarded.
func GuardNote(guarded int) string {
	return "put an apostrophe before " + spell.Count(guarded, "cell") +
		" that a spreadsheet would run as a formula; .xlsx and .parquet keep such text as it is"
}

func (o Output) writeGraph(w io.Writer, v data.Value) error {
	write := graphWriters[o.Format]
	if write == nil {
		return fmt.Errorf("cannot write the format %q", o.Format)
	}
	partition, isPartition := v.(*data.Partition)
	withLinks := isPartition && o.Links != nil && HoldsLinks(o.Format)
	if withLinks {
		v = o.Links
	}
	graph, err := graphfile.Of(v, o.Details)
	if err == nil && withLinks {
		err = graph.Divide(partition, o.Details)
	}
	if err != nil {
		return err
	}
	return write(graph, w)
}
