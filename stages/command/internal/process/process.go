// Package process runs a program in a scratch folder, and leaves neither its
// processes nor its files behind, even if reweave itself is killed.
//
// Start at [NewScratch] and [Command.Run].
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"
)

// Command is a program to run. Its standard input is empty.
type Command struct {
	Args []string // the path of the program, and its arguments
	Dir  string
	Env  []string
}

// Output is the end of what a program wrote to each of its two streams.
type Output struct{ Stdout, Stderr Tail }

// ErrLingering says that a program ended, but one that it had started did not.
var ErrLingering = errors.New("left a process running, so its result may be incomplete; end it with `wait`")

// lingering is how long a program's children may hold its streams once it has ended, as helpers that tidy up do.
const lingering = 2 * time.Second

var nullDevice = sync.OnceValue(func() *os.File {
	file, _ := os.Open(os.DevNull) // without it, a program has no standard input at all
	return file
})

// Run runs the program to its end, or until the context ends, and then kills whatever it has started.
func (c Command) Run(ctx context.Context) (Output, error) {
	var output Output
	command := exec.Command(c.Args[0], c.Args[1:]...)
	command.Dir = c.Dir
	command.Env = c.Env
	command.Stdin = nullDevice()
	command.Stdout = &output.Stdout
	command.Stderr = &output.Stderr
	command.WaitDelay = lingering
	command.SysProcAttr = newGroup
	if err := command.Start(); err != nil {
		return output, fmt.Errorf("the command could not start: %w", err)
	}
	group := command.Process.Pid
	defer watch(group)()
	defer context.AfterFunc(ctx, func() { kill(group) })()

	err := command.Wait()
	exitedWell := err == nil || errors.Is(err, exec.ErrWaitDelay)
	switch {
	case exitedWell && !output.Stderr.open:
		return output, nil
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case exitedWell:
		err = ErrLingering
	default:
		err = fmt.Errorf("failed: %w", err)
	}
	return output, fmt.Errorf("the command %w", err)
}
