package process

import (
	"os"
	"os/exec"
	"strconv"
)

// Shell is the program that runs scripts. It comes with Git for Windows; with
// cmd.exe a notebook would mean something else here.
const Shell = "sh"

// ScratchVariables should point at the scratch folder, so that tools keep nothing from one job to the next.
var ScratchVariables = []string{"HOME", "TMPDIR", "USERPROFILE", "TEMP", "TMP"}

// group is a program and its descendants, which can be found only while it runs.
type group struct{ leader *os.Process }

func startGroup(c Command, files []*os.File) (group, error) {
	command := exec.Command(c.Args[0], c.Args[1:]...)
	command.Dir = c.Dir
	command.Env = c.Env
	command.Stdin = files[0]
	command.Stdout = files[1]
	command.Stderr = files[2]
	err := command.Start()
	return group{command.Process}, err
}

func (g group) kill() {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(g.leader.Pid)).Run()
}

func (group) end() {}

// Windows has no watchdog, and no folder is taken for abandoned.

func startWatchdog(string) {}
