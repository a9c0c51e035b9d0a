package pipelines

import "github.com/reweave/reweave/yamltree"

// Each limit is far above real use, and low enough to refuse in a moment.
const (
	maxSettings = 200_000    // parameter combinations in one notebook
	maxJobs     = 5_000_000  // in one notebook
	maxFeeders  = 50_000_000 // results that the jobs of one cell read, counted once for each reader
)

// limitSettings fails at a node if there are too many settings. Their number is a float, since a grid's may be huge.
func limitSettings(at *yamltree.Node, settings float64) {
	if settings > maxSettings {
		at.Fail("this takes the notebook past the limit of %d parameter combinations; "+
			"use a coarser sweep, or split the notebook", maxSettings)
	}
}

// limitJobs fails if a step may not have so many jobs.
func (c *compiler) limitJobs(s *Step, jobs int) {
	if len(c.Jobs)+jobs > maxJobs {
		s.written.Node().Fail("this cell takes the notebook past the limit of %d jobs; "+
			"use fewer repeats or a coarser sweep, or split the notebook", maxJobs)
	}
}
