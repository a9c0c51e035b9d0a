package process

import (
	"os/exec"
	"strconv"
	"syscall"
)

// Shell is the program that runs scripts. It comes with Git for Windows; with
// cmd.exe a notebook would mean something else here.
const Shell = "sh"

// ScratchVariables should point at the scratch folder, so that tools keep nothing from one job to the next.
var ScratchVariables = []string{"HOME", "TMPDIR", "USERPROFILE", "TEMP", "TMP"}

// On Windows a group is a program and its descendants, which can be found only while it runs.
var newGroup *syscall.SysProcAttr

func kill(group int) { _ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(group)).Run() }

// Windows has no watchdog.

func startWatchdog(string) {}

func tellWatchdog(int) {}
