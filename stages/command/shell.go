package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
	"unicode"
)

// lingering is how long the shell's children may outlive it, as helpers that tidy up do.
const lingering = 2 * time.Second

// runShell runs a script, and leaves none of its processes behind. The error
// completes the sentence "the command …".
func runShell(ctx context.Context, script, dir string, environment []string, stderr io.Writer) error {
	cmd := exec.CommandContext(ctx, shell, "-euc", script)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = dir, environment, stderr, lingering
	err := runAsGroup(cmd)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, exec.ErrWaitDelay):
		return errors.New("left a process running, so its result may be incomplete; end it with `wait`")
	}
	return fmt.Errorf("failed: %w", err)
}

// tail keeps the end of what is written to it.
type tail struct {
	text []byte
	cut  bool
}

const tailBytes, tailLines = 8 << 10, 30

func (t *tail) Write(text []byte) (int, error) {
	if t.text = append(t.text, text...); len(t.text) > tailBytes {
		t.text, t.cut = append(t.text[:0], t.text[len(t.text)-tailBytes:]...), true
	}
	return len(text), nil
}

// quote gives the last lines, to follow an error, without the codes that would steer a terminal.
func (t *tail) quote() string {
	text := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, string(t.text))
	if strings.TrimSpace(text) == "" {
		return ""
	}
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if t.cut || len(lines) > tailLines {
		lines = append([]string{"…"}, lines[max(len(lines)-tailLines, 0):]...)
	}
	return "\nstandard error:\n  " + strings.Join(lines, "\n  ")
}
