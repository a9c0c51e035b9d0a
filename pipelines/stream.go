package pipelines

import (
	"hash/fnv"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/random"
)

// A job's stream is the seed of its random draws. It comes from the notebook's
// seed, the job's setting and repeat, and the streams of the jobs that it reads.
// It never depends on code or on a cell's name or position, so that editing or
// adding to a notebook keeps its draws.

// streams derives the streams of one step's jobs.
type streams struct {
	plan    *Plan
	step    *Step
	salts   []uint64  // for each input, so that swapping two inputs changes the draws
	repeats []float64 // for each job, or nil if the step has no such axis
}

func newStreams(plan *Plan, step *Step) *streams {
	s := &streams{plan: plan, step: step}
	for _, input := range step.Stage.Inputs {
		s.salts = append(s.salts, hashText(input.Name))
	}
	if axis := step.Points.Column(Repeat); axis != nil {
		s.repeats = table.Numbers(axis)
	}
	return s
}

// of adds up the streams of a job's setting and of its feeders. If the stage draws random numbers, it then
// mixes in the notebook's seed and the job's repeat.
func (s *streams) of(job int, setting *Setting) uint64 {
	stream := setting.stream
	for input, salt := range s.salts {
		for _, feeder := range s.step.FeedersOf(job, input) {
			stream += random.Split(s.plan.Jobs[feeder].Stream, salt)
		}
	}
	if !setting.Traits.Random {
		return stream
	}
	repeat := uint64(1)
	if s.repeats != nil {
		repeat = uint64(s.repeats[job-s.step.First])
	}
	return random.Split(random.Split(stream, uint64(s.plan.Seed)), repeat)
}

// settingStream is a setting's share of its jobs' streams. A stage that draws
// nothing adds only its label, so that renaming a data file keeps the draws after it.
func settingStream(step *Step, draws bool, assigned []*assignment) uint64 {
	parts := append(make([]string, 0, 16), step.Stream)
	if draws {
		parts = append(parts, step.Stage.Name)
		for _, a := range assigned {
			if !a.Default && !a.field.Unkeyed && !a.field.Unseeded {
				parts = append(parts, a.Name, a.Text)
			}
		}
	}
	return hashText(parts...)
}

// hashText is the FNV-1a hash of some texts, with a zero byte after each.
func hashText(parts ...string) uint64 {
	text := make([]byte, 0, 256)
	for _, part := range parts {
		text = append(append(text, part...), 0)
	}
	h := fnv.New64a()
	_, _ = h.Write(text) // it never fails
	return h.Sum64()
}
