// Package collector makes Go collect garbage less often, unless GOGC is set. It is imported for that effect alone.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// A call from main would come too late. Other packages fill 6 MiB as they are initialised, and the two collections
// that this brings are a quarter of the time to start. This package imports little, and so is initialised before them.
func init() {
	if os.Getenv("GOGC") == "" {
		relax()
	}
}

// relax lets the heap grow by at least 64 MiB between collections.
// Go's own floor of 4 MiB would have it collect every few jobs.
func relax() {
	const (
		room  = 64 << 20
		floor = 4 << 20
	)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	heap := max(live[0].Value.Uint64(), floor)
	debug.SetGCPercent(int(max(100*room/heap, 100)))

	// The next collection frees this object, and so sets the percentage again for the heap that it leaves.
	runtime.AddCleanup(new([32]byte), func(struct{}) { relax() }, struct{}{})
}
