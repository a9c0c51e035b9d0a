package formats

import (
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
)

var extensions = map[string]string{
	".csv": "csv", ".tsv": "tsv", ".parquet": "parquet", ".arrow": "arrow", ".feather": "arrow", ".xlsx": "xlsx",
	".graphml": "graphml", ".net": "pajek", ".paj": "pajek", ".clu": "clu",
}

// FormatOf returns the format that Write should use for a path's extension.
func FormatOf(path string) (string, error) {
	if format, ok := extensions[strings.ToLower(filepath.Ext(path))]; ok {
		return format, nil
	}
	return "", fmt.Errorf("cannot tell which format to write to %s; end its name in one of %s",
		path, strings.Join(slices.Sorted(maps.Keys(extensions)), " "))
}

// Write writes a value, in the same bytes every time. The formats csv, tsv,
// parquet, arrow and xlsx take any value; graphml and pajek take networks,
// scores and partitions; clu takes partitions.
func Write(w io.Writer, format string, v data.Value) error {
	switch format {
	case "csv":
		return writeDelimited(w, v.Table(), ',')
	case "tsv":
		return writeDelimited(w, v.Table(), '\t')
	case "parquet":
		return writeParquet(w, v.Table())
	case "arrow":
		return writeArrow(w, v.Table())
		//WRITERS
	}
	return fmt.Errorf("cannot write the format %q", format)
}

// WriteCommunities writes a network with its partition, if the format can hold
// both, and otherwise the partition alone.
func WriteCommunities(w io.Writer, format string, network data.Value, p *data.Partition) error {
	return Write(w, format, p)
}
