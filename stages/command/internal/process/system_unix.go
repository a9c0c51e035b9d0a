//go:build unix

package process

import (
	"syscall"
)

// Shell is the program that runs scripts.
const Shell = "/bin/sh"

// ScratchVariables should point at the scratch folder, so that tools keep nothing from one job to the next.
var ScratchVariables = []string{"HOME", "TMPDIR"}

// newGroup starts a program in a process group of its own, which all that it starts will share.
var newGroup = &syscall.SysProcAttr{Setpgid: true}

func kill(group int) {
	_ = syscall.Kill(-group, syscall.SIGKILL) // fails if the group is empty, as it usually is
}
