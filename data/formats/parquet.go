package formats

import (
	"bytes"
	"context"
	"io"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/pqarrow"

	"github.com/reweave/reweave/data"
)

func openParquet(source *bytes.Reader, budget memory.Allocator) (*arrow.Schema, func() (arrow.Record, error), error) {
	f, err := file.NewParquetReader(source)
	if err != nil {
		return nil, nil, err
	}
	if f.NumRows() > int64(maxCells/max(1, f.MetaData().Schema.NumColumns())) {
		return nil, nil, errTooManyCells
	}
	columns, err := pqarrow.NewFileReader(f, pqarrow.ArrowReadProperties{BatchSize: batchRows}, budget)
	if err != nil {
		return nil, nil, err
	}
	batches, err := columns.GetRecordReader(context.Background(), nil, nil)
	if err != nil {
		return nil, nil, err
	}
	return batches.Schema(), batches.Read, nil
}

func writeParquet(w io.Writer, t *data.Table) error {
	// The library would close w, and panics if its first write fails, so it gets a buffer.
	var encoded bytes.Buffer
	schema := arrowSchema(t)
	properties := []parquet.WriterProperty{parquet.WithCompression(compress.Codecs.Snappy), parquet.WithMaxRowGroupLength(16 * batchRows)}
	for _, column := range t.Columns { // numbers seldom repeat enough to repay a dictionary
		properties = append(properties, parquet.WithDictionaryFor(column.Name, column.IsText))
	}
	out, err := pqarrow.NewFileWriter(schema, &encoded, parquet.NewWriterProperties(properties...), pqarrow.DefaultWriterProps())
	if err != nil {
		return err
	}
	if err := writeBatches(t, schema, out.WriteBuffered, out.Close); err != nil {
		return err
	}
	_, err = encoded.WriteTo(w)
	return err
}
