package spell_test

import (
	"fmt"
	"os/exec"
	"testing"

	"github.com/reweave/reweave/internal/spell"
)

func ExampleCount() {
	fmt.Println(spell.Count(1, "link"), spell.Count(0, "link"), spell.Count(2, "community"))
	// Output: 1 link 0 links 2 communities
}

func TestAShellReadsAWordBackAsItWas(t *testing.T) {
	for _, text := range []string{"", "plain.csv", "a b", "it's", "$HOME", "a;b", "*", "~", "é\n`x`", `\`} {
		got, err := exec.Command("sh", "-c", "printf '[%s]' "+spell.ShellWord(text)).Output()
		if err != nil || string(got) != "["+text+"]" {
			t.Errorf("%q came back as %q: %v", text, got, err)
		}
	}
}
