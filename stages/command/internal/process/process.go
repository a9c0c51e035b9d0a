// Package process runs a program in a scratch folder, and leaves neither its
// processes nor its files behind, even if reweave itself is killed.
//
// Start at [NewScratch] and [Run].
package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// Output is the end of what a program wrote to each of its two streams.
type Output struct{ Stdout, Stderr Tail }

// ErrLingering says that a program ended, but one that it had started did not.
var ErrLingering = errors.New("left a process running, so its result may be incomplete; end it with `wait`")

// lingering is how long a program's children may hold its streams once it has ended, as helpers that tidy up do.
const lingering = 2 * time.Second

// nullDevice is opened once, and not for each of thousands of programs.
var nullDevice, _ = os.Open(os.DevNull)

// Run runs a program with no input to its end, or until the context ends, and then kills whatever it has started.
// The error completes the words "the command".
func Run(ctx context.Context, command *exec.Cmd) (output Output, err error) {
	command.Stdin = nullDevice
	command.Stdout = &output.Stdout
	command.Stderr = &output.Stderr
	command.WaitDelay = lingering
	command.SysProcAttr = newGroup
	if err := command.Start(); err != nil {
		return output, fmt.Errorf("could not start: %w", err)
	}
	group := command.Process.Pid
	tellWatchdog(group)
	defer tellWatchdog(group)
	defer kill(group)
	defer context.AfterFunc(ctx, func() { kill(group) })()

	switch err := command.Wait(); {
	case !command.ProcessState.Success():
		return output, cmp.Or(context.Cause(ctx), fmt.Errorf("failed: %w", err))
	case output.Stderr.open:
		return output, ErrLingering
	}
	return output, nil
}
