package slurm

import (
	"context"
	"time"
)

// delays holds the times to wait, which tests shorten.
var delays = struct {
	files      interval      // between looks at the tasks' reports
	queue      interval      // between calls of squeue
	fileServer time.Duration // for a file to show on another host; NFS caches a folder for up to a minute
	exit       time.Duration // for cancelled tasks to save their work and leave
}{
	files:      interval{200 * time.Millisecond, 5 * time.Second},
	queue:      interval{2 * time.Second, time.Minute},
	fileServer: 75 * time.Second,
	exit:       40 * time.Second,
}

// An interval is a pause that grows with the time already waited.
type interval struct{ least, most time.Duration }

func (i interval) since(began time.Time) time.Duration {
	return min(max(time.Since(began)/5, i.least), i.most)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}

// await calls done until it gives true, for as long as a file server may take to show what another host has written.
func await(ctx context.Context, done func() bool) {
	for began := time.Now(); !done() && time.Since(began) < delays.fileServer; {
		if sleep(ctx, delays.files.since(began)) != nil {
			return
		}
	}
}
