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

// retry repeats a file operation that fails, for as long as a file server may lag.
func retry(ctx context.Context, operation func() error) error {
	began := time.Now()
	for {
		err := operation()
		if err == nil || time.Since(began) > delays.fileServer {
			return err
		}
		if err := sleep(ctx, delays.files.since(began)); err != nil {
			return err
		}
	}
}
