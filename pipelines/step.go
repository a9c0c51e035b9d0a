package pipelines

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/yamltree"
)

// stageCell is a stage cell as a notebook writes it.
type stageCell struct {
	ID     string       `doc:"The name by which other cells read this one. The default is the stage's name."`
	Stage  string       `required:"true" doc:"The stage to run."`
	From   yamltree.Raw `doc:"The cell to read, or a mapping from the stage's inputs to cells. CELL.NAME is one of several outputs, and a list stands for all its cells' results."`
	Where  where.Filter `doc:"Keeps only the inputs that have these values on their axes."`
	Gather []string     `doc:"Axes that the cell loses. Each input arrives as one table of all its jobs along them."`
	With   yamltree.Raw `doc:"The stage's parameters."`
	Sweep  yamltree.Raw `doc:"New axes. Each is a list, a grid {from, to, step or count}, {glob: PATTERN}, or named cases that set several parameters."`
	Repeat int          `min:"1" doc:"How many independent draws to make."`
	Stream string       `doc:"A label that makes these draws independent of an otherwise equal cell's."`
	Needs  needs        `doc:"What one job takes. It limits what runs at once, and goes to Slurm."`
	yamltree.Located
}

// needs is the key of that name, as a notebook writes it.
type needs struct {
	Threads int    `min:"1" max:"4096" doc:"How many threads one job uses."`
	Memory  string `doc:"How much memory one job takes, such as 500M or 8G."`
	yamltree.Located
}

// readStep decodes a stage cell and finds its stage. The step is planned later, once all cells are known.
func (c *compiler) readStep(n *yamltree.Node) *Step {
	var written stageCell
	c.Decode(n, "a stage cell", &written)
	s := &Step{
		ID:      cmp.Or(written.ID, written.Stage),
		Repeat:  written.Repeat,
		Stream:  written.Stream,
		Needs:   stages.Needs{Threads: written.Needs.Threads, Memory: c.readMemory(written.Needs)},
		written: written,
	}
	known := names(c.options.Stages, func(s *stages.Stage) string { return s.Name })
	if i := slices.Index(known, written.Stage); i >= 0 {
		s.Stage = c.options.Stages[i]
	} else if written.Stage != "" {
		c.Fail(n.Get("stage"), "unknown stage %q; %s", written.Stage, spell.Hint(written.Stage, known))
	}
	c.steps[s.ID] = s
	return s
}

var memorySize = regexp.MustCompile(`(?i)^([0-9.]+ ?[KMGT])(i?B)?$`)

// readMemory gives the memory that a cell needs, in bytes. It counts in powers of 1024, as Slurm does.
func (c *compiler) readMemory(n needs) int64 {
	if n.Memory == "" {
		return 0
	}
	size, err := humanize.ParseBytes(memorySize.ReplaceAllString(n.Memory, "${1}iB"))
	if err != nil || !memorySize.MatchString(n.Memory) || int64(size) <= 0 {
		c.Fail(n.At("memory"), "memory needs a size with its unit, such as 500M or 8G, not %q", n.Memory)
	}
	return int64(size)
}

// planning is how far a step has been planned.
type planning int

const (
	unplanned planning = iota
	underWay
	planned
	broken // its mistake has been reported, so those that read it stay silent
)

// planStep makes the jobs of a step, after those of the steps that it reads.
// path holds the steps that are waiting for it.
func (c *compiler) planStep(s *Step, path []*Step) {
	if s.state != unplanned {
		return
	}
	s.state = underWay
	if s.Stage != nil && !s.cell.malformed && c.expand(s, append(path, s)) {
		s.state = planned
	} else {
		s.state = broken
	}
}

// expand turns a stage cell into jobs, and says whether it could.
func (c *compiler) expand(s *Step, path []*Step) bool {
	before := c.Failures()
	connected := c.connect(s, path)
	settings := &configurer{compiler: c, step: s, base: c.readWith(s), sweeps: c.readSweeps(s), kinds: stages.Kinds{}}
	if !connected || c.Failures() > before {
		return false
	}
	feeds := make([]*feed, len(s.Inputs))
	for i, input := range s.Inputs {
		if input.From == nil {
			continue
		}
		settings.kinds[s.Stage.Inputs[i].Name] = input.Kind()
		feeds[i] = c.feed(s, input, inputPick(i))
		if feeds[i] == nil {
			return false
		}
	}
	points := c.joinAll(s, feeds, settings.sweeps)
	if points == nil {
		return false
	}
	s.Points = table.Select(points, axesOf(points)...)
	s.First = len(c.plan.Jobs)
	s.Count = points.Len()
	if !c.listFeeders(s, points, feeds) {
		return false
	}
	chosen, ok := settings.choose(points)
	if ok {
		c.addJobs(s, chosen)
	}
	return ok
}

// listFeeders records which jobs each of the step's jobs reads.
func (c *compiler) listFeeders(s *Step, points *data.Table, feeds []*feed) bool {
	picks := make([]*data.Column, len(feeds))
	for i := range feeds {
		picks[i] = points.Column(inputPick(i))
	}
	s.bounds = make([]int32, 1, s.Count*len(feeds)+1)
	for row := range s.Count {
		for i, feed := range feeds {
			if feed != nil {
				s.feeders = append(s.feeders, feed.feeders(int(picks[i].Numbers[row]))...)
			}
			s.bounds = append(s.bounds, int32(len(s.feeders)))
		}
		if len(s.feeders) > maxFeeders {
			c.Fail(s.written.At("gather"),
				"the jobs of this cell would read more than the limit of %d results in all; "+
					"gather in one cell, and sweep in the next", maxFeeders)
			return false
		}
	}
	return true
}

// addJobs adds a job for each point, with the setting chosen for it.
func (c *compiler) addJobs(s *Step, chosen []int32) {
	streams := newStreams(c.plan, s)
	c.plan.Jobs = slices.Grow(c.plan.Jobs, s.Count)
	for row, setting := range chosen {
		c.plan.Jobs = append(c.plan.Jobs, Job{
			Step:    int32(len(c.plan.Steps)),
			Setting: setting,
			Stream:  streams.of(s.First+row, &s.Settings[setting]),
		})
	}
	draws := slices.ContainsFunc(s.Settings, func(setting Setting) bool { return setting.Traits.Random })
	inherits := slices.ContainsFunc(s.cell.Reads, func(input *Step) bool { return input.random })
	s.random = (draws || inherits) && !slices.Contains(s.written.Gather, Repeat)
	c.plan.Steps = append(c.plan.Steps, s)
}
