// Package builtin lists the stages that come with reweave.
package builtin

import (
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/backbone"
	"github.com/reweave/reweave/stages/cluster"
	"github.com/reweave/reweave/stages/command"
	"github.com/reweave/reweave/stages/diagnose"
	"github.com/reweave/reweave/stages/evaluate"
	"github.com/reweave/reweave/stages/generate"
	"github.com/reweave/reweave/stages/load"
	"github.com/reweave/reweave/stages/project"
	"github.com/reweave/reweave/stages/score"
	"github.com/reweave/reweave/stages/shuffle"
	"github.com/reweave/reweave/stages/simulate"
	"github.com/reweave/reweave/stages/split"
	"github.com/reweave/reweave/stages/transform"
)

// Stages returns them in the order in which data flows through them.
func Stages() []*stages.Stage {
	return []*stages.Stage{
		load.Stage,
		generate.Stage,
		simulate.Stage,
		shuffle.Stage,
		split.Stage,
		score.Stage,
		diagnose.Stage,
		project.Stage,
		backbone.Stage,
		cluster.Stage,
		evaluate.Stage, transform.Stage,
		command.Stage,
	}
}
