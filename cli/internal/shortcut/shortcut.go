// Package shortcut runs a built-in notebook on one data file, with a command's flags as its params.
// The commands infer, project, cluster and communities are such shortcuts.
//
// A shortcut first runs only the cell "result", and prints it. With --report it then runs and publishes
// the whole notebook, which users can extend. Start at [Shortcut].
package shortcut

import (
	"maps"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/stages"
)

// A Shortcut is a command that runs a notebook on one file.
type Shortcut struct {
	Name, Usage, Argument string
	Title                 string // of the report, before the file's name
	// Template is the notebook without its title and params. Its last key is cells.
	Template []byte
	// Uses lists the stages whose parameters are flags. Each has a param of its name in the notebook.
	Uses []Use
	// Adapt fits the notebook to the flags.
	Adapt func(c *cli.Context, n *Notebook)
	// AdaptReport fits it to the result, and to the cells that [Notebook.Examined] names.
	AdaptReport func(c *cli.Context, n *Notebook, values Values)
}

// A Use says which of a stage's parameters a shortcut offers as flags, and which it fixes.
type Use struct {
	Stage  *stages.Stage
	Fixed  Settings
	Hidden []string // the parameters that get no flag
}

// Command makes the shortcut a command of a program with these stages.
func (s Shortcut) Command(all []*stages.Stage) *cli.Command {
	var flags []cli.Flag
	for _, use := range slices.Backward(s.Uses) {
		for _, flag := range usage.StageFlags(use.Stage, use.Hidden) {
			// Stages that share a parameter share its flag.
			if !usage.HasFlag(flags, flag.Names()[0]) {
				flags = append(flags, flag)
			}
		}
	}
	flags = append(flags, launch.OutFlag(),
		usage.Switch("details", "add columns: a link's rate or p-value, or a node's confidence and attributes"),
		&cli.StringFlag{Name: "report", Usage: "also write a page with pictures, and its notebook, to `DIR`"},
	)
	return &cli.Command{
		Name: s.Name, Usage: s.Usage, ArgsUsage: "[" + s.Argument + "]",
		Description: "Without a file, or with -, it reads standard input.",
		Flags:       append(flags, launch.CommonFlags()...),
		Action:      func(c *cli.Context) error { return s.run(c, all) },
	}
}

func (s Shortcut) run(c *cli.Context, all []*stages.Stage) error {
	out, err := launch.PrepareOutput(c, false)
	if err != nil {
		return err
	}
	files, err := ReadInputs(c)
	if err != nil {
		return err
	}
	n := s.notebook(c, all, files)
	return launch.WithCache(c, func(options runner.Options) error {
		values, err := answer(c, n, out, options)
		if err != nil || !c.IsSet("report") {
			return err
		}
		s.AdaptReport(c, n, values)
		clear(values)
		debug.FreeOSMemory() // or the two runs' memory would add up
		return report(c, n, options)
	})
}

// notebook gives the template the params that the flags amount to.
func (s Shortcut) notebook(c *cli.Context, all []*stages.Stage, files Inputs) *Notebook {
	n := &Notebook{
		Settings: map[string]Settings{},
		Lists:    map[string][]string{},
		Choices:  Settings{},
		name:     s.Name,
		title:    s.Title + " " + filepath.Base(files["file"].Name),
		template: s.Template,
		stages:   all,
		files:    files,
	}
	if c.IsSet("seed") {
		n.seed = new(c.Int("seed"))
	}
	for _, use := range s.Uses {
		settings := Settings{}
		for _, field := range usage.Offered(use.Stage, use.Hidden) {
			if value, isSet := usage.Given(c, field); isSet {
				settings[field.Name] = value
			}
		}
		maps.Copy(settings, use.Fixed)
		n.Settings[use.Stage.Name] = settings
	}
	n.Settings["load"]["file"] = files["file"].Name
	s.Adapt(c, n)
	return n
}
