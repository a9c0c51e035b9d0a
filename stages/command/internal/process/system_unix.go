//go:build unix

package process

import (
	"os"
	"syscall"
)

// Shell is the program that runs scripts.
const Shell = "/bin/sh"

// ScratchVariables should point at the scratch folder, so that tools keep nothing from one job to the next.
var ScratchVariables = []string{"HOME", "TMPDIR"}

// group is a process group: a program, and all that it starts.
type group struct{ leader *os.Process }

func startGroup(c Command, files []*os.File) (group, error) {
	attributes := &os.ProcAttr{Dir: c.Dir, Env: c.Env, Files: files, Sys: &syscall.SysProcAttr{Setpgid: true}}
	leader, err := os.StartProcess(c.Args[0], c.Args, attributes)
	if err == nil {
		watchdog.watch(leader.Pid)
	}
	return group{leader}, err
}

func (g group) kill() {
	_ = syscall.Kill(-g.leader.Pid, syscall.SIGKILL) // fails if the group is empty, as it usually is
}

func (g group) end() {
	g.kill()
	watchdog.forget(g.leader.Pid)
}
