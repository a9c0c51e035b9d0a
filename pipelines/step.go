package pipelines

import (
	"regexp"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/yamltree"
)

// stageCell is a stage cell as a notebook writes it.
type stageCell struct {
	ID     string         `doc:"The name by which other cells read this one. The default is the stage's name."`
	Stage  string         `required:"true" doc:"The stage to run."`
	From   *yamltree.Node `doc:"The cell to read, or a mapping from the stage's inputs to cells. CELL.NAME is one of several outputs, and a list stands for all its cells' results."`
	Where  where.Filter   `doc:"Keeps only the inputs that have these values on their axes."`
	Gather []string       `doc:"Axes that the cell loses. Each input arrives as one table of all its jobs along them."`
	With   *yamltree.Node `doc:"The stage's parameters."`
	Sweep  *yamltree.Node `doc:"New axes. Each is a list, a grid {from, to, step or count}, {glob: PATTERN}, or named cases that set several parameters."`
	Repeat int            `min:"1" doc:"How many independent draws to make."`
	Stream string         `doc:"A label that makes these draws independent of an otherwise equal cell's."`
	Needs  needs          `doc:"What one job takes. It limits what runs at once, and goes to Slurm."`
	yamltree.Located
}

// needs is the key of that name, as a notebook writes it.
type needs struct {
	Threads int    `min:"1" max:"4096" doc:"How many threads one job uses."`
	Memory  string `doc:"How much memory one job takes, such as 500M or 8G."`
	yamltree.Located
}

// readStep decodes a stage cell and finds its stage. The step is planned later, once all cells are known.
func (c *compiler) readStep(cell *Cell) {
	s := &Step{ID: cell.ID, cell: cell, kinds: stages.Kinds{}}
	cell.Step = s
	c.steps[s.ID] = s
	cell.Node().Decode("a stage cell", &s.written)
	known := list.Map(c.options.Stages, func(s *stages.Stage) string { return s.Name })
	s.Stage = c.options.Stages[cell.At("stage").Among(known, "unknown stage")]
	s.Repeat = s.written.Repeat
	s.Stream = s.written.Stream
	s.Needs = stages.Needs{Threads: s.written.Needs.Threads, Memory: s.written.Needs.bytes()}
}

var memorySize = regexp.MustCompile(`(?i)^([0-9.]+ ?[KMGT])(i?B)?$`)

// bytes is the memory that a cell needs. It counts in powers of 1024, as Slurm does.
func (n needs) bytes() int64 {
	size, _ := humanize.ParseBytes(memorySize.ReplaceAllString(n.Memory, "${1}iB")) // 0 after an error
	if n.Memory != "" && (!memorySize.MatchString(n.Memory) || int64(size) <= 0) {
		n.Fail("memory", "memory needs a size with its unit, such as 500M or 8G, not %q", n.Memory)
	}
	return int64(size)
}

// planStep makes the jobs of a step, once, and after those of the steps that it reads.
func (c *compiler) planStep(s *Step) {
	if s.Points == nil {
		c.waiting = append(c.waiting, s)
		s.cell.try(func() { c.expand(s) })
		c.waiting = c.waiting[:len(c.waiting)-1]
	}
}

// expand turns a stage cell into jobs.
func (c *compiler) expand(s *Step) {
	base := override(defaults(s.Stage), c.readAssignments(s.Stage, s.written.With, "with"))
	sweeps := c.readSweeps(s)
	c.connect(s)
	feeds := make([]*feed, len(s.Inputs))
	for i, input := range s.Inputs {
		if input.From != nil {
			s.kinds[s.Stage.Inputs[i].Name] = input.Kind()
			feeds[i] = s.feed(input, inputIndex(i))
		}
	}
	points := c.joinAll(s, feeds, sweeps)
	s.Points = table.Select(points, axesOf(points)...)
	s.First = len(c.Jobs)
	s.Count = points.Len()
	s.listFeeders(points, feeds)
	c.addJobs(s, c.configure(s, points, base, sweeps))
}

// listFeeders records which jobs each of the step's jobs reads.
func (s *Step) listFeeders(points *data.Table, feeds []*feed) {
	indexes := make([]*data.Column, len(feeds))
	for i := range feeds {
		indexes[i] = points.Column(inputIndex(i))
	}
	s.bounds = make([]int32, 1, s.Count*len(feeds)+1)
	for row := range s.Count {
		for i, feed := range feeds {
			if feed != nil {
				s.feeders = append(s.feeders, feed.feeders.Neighbours(int32(indexes[i].Numbers[row]))...)
			}
			s.bounds = append(s.bounds, int32(len(s.feeders)))
		}
		if len(s.feeders) > maxFeeders {
			s.written.Fail("gather", "the jobs of this cell would read more than the limit of %d results in all; "+
				"gather in one cell, and sweep in the next", maxFeeders)
		}
	}
}

// addJobs adds a job for each point, with the setting chosen for it.
func (c *compiler) addJobs(s *Step, chosen []int32) {
	streamOf := c.streams(s)
	c.Jobs = slices.Grow(c.Jobs, s.Count)
	for row, setting := range chosen {
		c.Jobs = append(c.Jobs, Job{int32(len(c.Steps)), setting, streamOf(row, &s.Settings[setting])})
	}
	draws := slices.ContainsFunc(s.Settings, func(setting Setting) bool { return setting.Traits.Random })
	inherits := slices.ContainsFunc(s.cell.Reads, func(input *Step) bool { return input.random })
	s.random = (draws || inherits) && !s.gathers(Repeat)
	c.Steps = append(c.Steps, s)
}
