//go:build unix

package command

import (
	"os/exec"
	"syscall"
)

const shell = "/bin/sh"

// scratchVariables point at the scratch folder, so that tools keep nothing from one job to the next.
var scratchVariables = []string{"HOME", "TMPDIR"}

// runAsGroup runs cmd in a process group of its own, which ends with it.
func runAsGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	err := cmd.Wait()
	_ = cmd.Cancel() // fails if the group is empty, as it usually is
	return err
}
