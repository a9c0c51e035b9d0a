package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/stages/builtin"
)

// A message that names a parameter both ways must name the flag that sets it.
func TestTheFlagsInMessagesExist(t *testing.T) {
	flags := usage.FlagsBelow(newApp(builtin.Stages()).Commands...)
	bothWays := regexp.MustCompile("`([a-z_]+)(?:: [^`]+)?` \\(--([a-z-]+)")
	found := 0
	check := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		source, err := os.ReadFile(path)
		for _, names := range bothWays.FindAllStringSubmatch(string(source), -1) {
			found++
			if usage.FlagOf(names[1]) != names[2] || !usage.HasFlag(flags, names[2]) {
				t.Errorf("%s: no command sets %s with --%s", path, names[1], names[2])
			}
		}
		return err
	}
	for _, folder := range []string{"../data", "../stages"} {
		if err := filepath.WalkDir(folder, check); err != nil {
			t.Fatal(err)
		}
	}
	if found == 0 {
		t.Error("no message names a flag")
	}
}
