package formats_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
)

func TestATableTooWideForParquetIsRefused(t *testing.T) {
	wide := new(data.Table)
	for _, name := range data.Numbered(65_536).IDs {
		wide.Columns = append(wide.Columns, data.Numbers(name, 1))
	}
	if err := formats.Write(io.Discard, "parquet", wide); !strings.Contains(fmt.Sprint(err), "limit of 65535") {
		t.Error(err)
	}
}
