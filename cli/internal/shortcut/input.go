package shortcut

import (
	"io"
	"os"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
)

// An Input is a file that a command reads. It is held in memory, since a pipe can be read only once.
type Input struct {
	Name    string
	Content []byte
	regular bool // it is a plain file, and can be read again by its name
}

// Inputs holds a command's files under the parameters of load that name them: "file", and perhaps "nodes".
type Inputs map[string]Input

// ReadInputs reads the command's argument, or else standard input, and the file that --nodes names.
func ReadInputs(c *cli.Context) (files Inputs, err error) {
	files = Inputs{}
	files["file"], err = readArgument(c)
	if err == nil && c.IsSet("nodes") {
		files["nodes"], err = readFile(c.String("nodes"))
	}
	return files, err
}

func readArgument(c *cli.Context) (Input, error) {
	switch {
	case c.Args().Present() && c.Args().First() != "-":
		return readFile(c.Args().First())
	case !c.Args().Present() && term.IsTerminal(int(os.Stdin.Fd())):
		return Input{}, usage.Errorf("%s needs a file, or data on standard input", c.Command.Name)
	}
	content, err := io.ReadAll(c.App.Reader)
	if launch.ForPython() {
		return Input{Name: "your data", Content: content}, err
	}
	return Input{Name: "standard input", Content: content}, err
}

func readFile(path string) (Input, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Input{}, err
	}
	content, err := os.ReadFile(path)
	return Input{path, content, info.Mode().IsRegular()}, err
}
