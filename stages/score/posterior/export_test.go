package posterior

import (
	"context"

	"github.com/reweave/reweave/data"
)

// InferWithWindow treats cascades of more than window arrivals as huge.
func InferWithWindow(ctx context.Context, c *data.Cascades, window int) (*Result, error) {
	s := newSampler(newTimeline(c), Options{})
	s.effort.window = window
	return s.infer(ctx)
}
