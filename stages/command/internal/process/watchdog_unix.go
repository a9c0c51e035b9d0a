//go:build unix

package process

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// The watchdog is a small shell that outlives reweave. It sleeps on a pipe, which the system closes however reweave
// ends. It then kills the process groups that are still running, and removes the folders whose paths begin with its
// argument. Each group is listed in a file when it starts, and again when it has ended. The list is not sent down the
// pipe, since waking the watchdog twice for each job would add a twentieth to the cost of a trivial one.
const watchdogScript = `
read -r nothing
sort <&3 | uniq -c | grep '[13579] ' | while read -r odd group; do kill -s KILL -- "-$group"; done
chmod -R u+rwx "$1"*; rm -rf "$1"*`

var watchdog struct {
	groups *os.File  // the list
	pipe   io.Closer // held, so that it is not collected and closed
}

// startWatchdog does its best: commands can run without a watchdog.
func startWatchdog(scratchPrefix string) {
	groups, err := os.CreateTemp(filepath.Split(scratchPrefix))
	if err != nil {
		return
	}
	watchdog.groups = groups
	fromStart, _ := os.Open(groups.Name())
	_ = os.Remove(groups.Name()) // it lasts while it is open
	shell := exec.Command(Shell, "-c", watchdogScript, "reweave-watchdog", scratchPrefix)
	shell.Dir = "/"
	shell.Env = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	shell.ExtraFiles = []*os.File{fromStart}
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // out of reach of the signals that end reweave
	watchdog.pipe, _ = shell.StdinPipe()
	_ = shell.Start()
}

// tellWatchdog lists a group that has started or ended.
func tellWatchdog(group int) { fmt.Fprintln(watchdog.groups, group) }
