package shortcut

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/runner"
)

// report runs the whole notebook, writes its page, and puts the notebook beside that for users to extend.
func report(c *cli.Context, n *Notebook, options runner.Options) error {
	dir := c.String("report")
	extras := n.moveTo(c, filepath.Join(dir, n.name))
	plan, err := n.compile(true)
	if err != nil {
		return err
	}
	extras[plan.Path] = plan.Text
	began := *launch.NewSummary()
	run, err := launch.Run(c, "report", plan, options)
	if err != nil {
		return err
	}
	// The page's commands name the folder that it is in. Only publishing tells
	// whether that is the usual one, so a page that went elsewhere is made again.
	for folder := n.name; ; {
		described := launch.FromFile(filepath.Join(dir, folder, plan.Path), plan, pipelines.Options{})
		described.Origin = n.files["file"].origin()
		done := began
		built, err := done.Add(c, described, run)
		if err != nil {
			return err
		}
		for path, content := range extras {
			built.Add(path, content)
		}
		outcome, err := done.Publish(dir)
		if err != nil {
			return err
		}
		if outcome.Folders[0] == folder {
			launch.PrintKept(c.App.ErrWriter, dir, outcome)
			fmt.Fprintln(c.App.ErrWriter, "report:", filepath.Join(dir, folder, "index.html"))
			return nil
		}
		folder = outcome.Folders[0]
	}
}

// origin knows piped data by its contents, since it has no name.
func (in Input) origin() reports.Origin {
	if in.regular {
		return reports.Origin{File: in.Name}
	}
	return reports.Origin{Name: fmt.Sprintf("%x", sha256.Sum256(in.Content))}
}

// moveTo makes the notebook name its files as it must from a folder. With --details, it returns copies of those
// that came through a pipe. Otherwise the report must not hold them, as they may have more than the page shows.
func (n *Notebook) moveTo(c *cli.Context, dir string) map[string][]byte {
	const noCopy = "the report has no copy of the piped data; to run its notebook, save that beside it as"
	copies := map[string][]byte{}
	for param, in := range n.files {
		path := map[string]string{"file": "input.txt", "nodes": "nodes.txt"}[param]
		switch {
		case in.regular:
			path = reports.Relative(dir, in.Name)
		case c.Bool("details"):
			copies[path] = in.Content
		default:
			fmt.Fprintln(c.App.ErrWriter, noCopy, path)
		}
		n.Settings["load"][param] = path
	}
	return copies
}
