package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// relaxCollector lets the heap grow by at least 64 MiB between collections.
// Go's own floor of 4 MiB would have it collect every few jobs.
func relaxCollector() {
	const room, floor = 64 << 20, 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(100*room/max(live[0].Value.Uint64(), floor), 100)))
	runtime.AddCleanup(new([32]byte), func(struct{}) { relaxCollector() }, struct{}{}) // after the next collection
}
