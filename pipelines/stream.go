package pipelines

import (
	"hash/fnv"
	"slices"
	"strings"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
)

// A job's stream is the seed of its random draws. It comes from the notebook's
// seed, the job's setting and repeat, and the streams of the jobs that it reads.
// It never depends on code or on a cell's name or position, so that editing or
// adding to a notebook keeps its draws.

// streams returns the function that gives the stream of a step's job, by its row among the points. That adds up the
// streams of the job's setting and of its feeders. If the stage draws random numbers, it then mixes in the
// notebook's seed and the job's repeat.
func (p *Plan) streams(s *Step) func(row int, setting *Setting) uint64 {
	// Each feeder's stream is mixed with the name of its input, so that swapping two inputs changes the draws.
	salts := list.Map(s.Stage.Inputs, func(in stages.Input) uint64 { return hashText(in.Name) })
	repeats := slices.Repeat([]float64{1}, s.Count)
	if axis := s.Points.Column(Repeat); axis != nil {
		repeats = table.Numbers(axis)
	}
	return func(row int, setting *Setting) uint64 {
		stream := setting.stream
		for input, salt := range salts {
			for _, feeder := range s.FeedersOf(s.First+row, input) {
				stream += random.Split(p.Jobs[feeder].Stream, salt)
			}
		}
		if !setting.Traits.Random {
			return stream
		}
		return random.Split(random.Split(stream, uint64(p.Seed)), uint64(repeats[row]))
	}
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
	h := fnv.New64a()
	_, _ = h.Write([]byte(strings.Join(parts, "\x00") + "\x00")) // it never fails
	return h.Sum64()
}
