package formats

import (
	"bytes"
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/apache/arrow/go/v17/arrow/ipc"
)

func TestDamagedArrowClaimsNoVastMemory(t *testing.T) {
	var file, stream bytes.Buffer
	table := mustRead(t, "a,b,2\nb,c,3", network).Table()
	batches := ipc.NewWriter(&stream, ipc.WithSchema(arrowSchema(table)))
	if err := errors.Join(Write(&file, "arrow", table), writeBatches(table, arrowSchema(table), batches.Write, batches.Close)); err != nil {
		t.Fatal(err)
	}
	for _, intact := range [][]byte{file.Bytes(), stream.Bytes()} {
		if got := show(mustRead(t, string(intact), network)); got != "a-b:2 b-c:3" {
			t.Fatalf("got %s", got)
		}
		for at := range intact {
			damaged := slices.Clone(intact)
			damaged[at] ^= 0x70
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, _, _ = Read("input", damaged, network, Options{})
			if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 64<<20 {
				t.Errorf("a change to byte %d took %d bytes", at, after.TotalAlloc-before.TotalAlloc)
			}
		}
	}
}
