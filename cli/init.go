package cli

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/urfave/cli/v2"
)

//go:embed starter.yaml
var starter []byte

func initCommand() *cli.Command {
	return &cli.Command{
		Name: "init", Usage: "write a starter notebook", ArgsUsage: "[FILE]",
		Action: func(c *cli.Context) error {
			path := cmp.Or(c.Args().First(), "notebook.yaml")
			file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
			if errors.Is(err, fs.ErrExist) {
				return fmt.Errorf("%s exists; name another file, as in reweave init second.yaml", path)
			}
			if err != nil {
				return err
			}
			_, err = file.Write(starter)
			if err := errors.Join(err, file.Close()); err != nil {
				return err
			}
			fmt.Fprintf(c.App.ErrWriter, "wrote %s; next: reweave run %[1]s, or reweave serve %[1]s\n", path)
			return nil
		},
	}
}
