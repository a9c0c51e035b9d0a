//go:build unix

package survey

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reweave/reweave/stages"
)

type wholeDisk struct{}

func (wholeDisk) Open(path string) (fs.File, error) { return os.Open(path) }

// DIR is a folder with the files below, and DIR/bin is on PATH.
func TestWhichWordsCount(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"bin/tool": "#!/nowhere\n", "bin/wrapper": "#!/nowhere\ntool\n",
		"run_1.csv": "", "run_2.csv": "", "my ties.csv": "tool", "lib/a": "", "far.sh": "cat DIR/run_1.csv DIR/lib",
	} {
		path := filepath.Join(dir, name)
		content := []byte(strings.ReplaceAll(text, "DIR", dir))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o700)); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PASSED", dir+"/run_2.csv")
	t.Setenv("WITHHELD", dir+"/run_1.csv")
	for text, want := range map[string]string{
		"T=tool; $T":             "program tool",
		`run(["wrapper"])`:       "program wrapper, program tool",
		"DIR/bin/tool":           "program tool",
		"cat DIR/run_1.csv":      "DIR/run_1.csv",
		"cat DIR/run_$i.csv":     "DIR/run_1.csv, DIR/run_2.csv",
		`cat "DIR/my ties.csv"`:  "DIR/my ties.csv", // a table's words do not count
		"cc -IDIR/lib":           "DIR/lib",
		"sh DIR/far.sh":          "DIR/far.sh, DIR/run_1.csv", // but not the folder that it names
		"cat $PASSED $WITHHELD":  "DIR/run_2.csv",
		"# tool DIR/lib":         "",
		"toolbox my/tool":        "",
		"date >> DIR/run_1.csv":  "",
		`ls "$root"DIR/lib`:      "",
		"ls / /tmp /dev/null /u": "",
	} {
		machine := Machine{
			Project: &stages.Project{Files: wholeDisk{}},
			Path:    []string{dir + "/bin"},
			Passed:  []string{"PASSED"},
		}
		found := machine.Survey(strings.ReplaceAll(text, "DIR", dir))
		var names []string
		for _, fact := range append(found.Installed, found.Facts...) {
			names = append(names, strings.ReplaceAll(fact.Name, dir, "DIR"))
		}
		if got := strings.Join(names, ", "); got != want || found.Err != nil {
			t.Errorf("%s: got %q, %v; want %q", text, got, found.Err, want)
		}
	}
}
