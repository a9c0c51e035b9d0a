package launch

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/internal/safefile"
	"github.com/reweave/reweave/reports"
)

// OutFlag names the file for a command's result.
func OutFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "out", Aliases: []string{"o"}, DefaultText: "CSV on standard output",
		Usage: "write to `FILE`: .csv, .tsv, .parquet, .arrow, .xlsx, .graphml, .gexf or .net",
	}
}

// An Output is where and how a command writes its result.
type Output struct {
	formats.Output
	path string // empty for standard output
}

// PrepareOutput finds what is wrong with --out and --report before any work is done.
// A result of the kind file is written as it is, so its name need not give a format.
func PrepareOutput(c *cli.Context, isFile bool) (Output, error) {
	out := Output{Output: formats.Output{Format: "csv", Details: c.Bool("details")}}
	if info, err := os.Stat(c.String("report")); err == nil && !info.IsDir() {
		return out, usage.Errorf("--report names a folder, but %s is a file", c.String("report"))
	}
	if c.String("out") == "" || c.String("out") == "-" {
		return out, nil
	}
	out.path = c.String("out")
	existing, err := os.Stat(out.path)
	switch {
	case err != nil:
		folder := filepath.Dir(out.path)
		inReport := c.IsSet("report") && filepath.IsLocal(reports.Relative(c.String("report"), out.path))
		if _, err := os.Stat(folder); err != nil && !inReport {
			return out, usage.Errorf("--out %s: there is no folder %s", out.path, folder)
		}
	case existing.IsDir():
		return out, usage.Errorf("--out names the file to write, but %s is a folder; --report takes a folder", out.path)
	case !existing.Mode().IsRegular(): // a device or a pipe, whose name gives no format
		return out, nil
	case isInput(c, existing):
		return out, usage.Errorf("--out %s is the input file; name another", out.path)
	}
	if isFile {
		return out, nil
	}
	out.Format, err = formats.FormatOf(out.path)
	return out, err
}

// isInput says whether a file is one that the command reads, and so must not write.
func isInput(c *cli.Context, file fs.FileInfo) bool {
	first, _ := os.Stdin.Stat()
	if c.Args().Present() && c.Args().First() != "-" {
		first, _ = os.Stat(c.Args().First())
	}
	nodes, _ := os.Stat(c.String("nodes"))
	return os.SameFile(file, first) || os.SameFile(file, nodes)
}

// Save writes the result.
func (out Output) Save(c *cli.Context, result data.Value) error {
	write := func(w io.Writer) error {
		if file, isFile := result.(*data.File); isFile {
			_, err := io.Copy(w, file.Reader())
			return err
		}
		guarded, err := out.Write(w, result)
		if guarded > 0 {
			fmt.Fprintln(c.App.ErrWriter, formats.GuardNote(guarded))
		}
		return err
	}
	if ForPython() { // which gets the rows, whether or not a file does
		rows := formats.Output{Format: "arrow", Details: out.Details}
		if _, err := rows.Write(c.App.Writer, result); err != nil || out.path == "" {
			return err
		}
	}
	if out.path == "" {
		return write(c.App.Writer)
	}
	if err := os.MkdirAll(filepath.Dir(out.path), 0o777); err != nil { // it may lie in a report that is still to come
		return err
	}
	return safefile.Write(out.path, write)
}
