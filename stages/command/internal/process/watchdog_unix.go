//go:build unix

package process

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// The watchdog is a small shell that outlives reweave. It sleeps on a pipe,
// which the system closes however reweave ends. It then kills the process
// groups that a file lists, and removes the folders whose paths begin with its
// argument. The list is not sent down the pipe, since waking the watchdog twice
// for each job would add a twentieth to the cost of a trivial one.
const watchdogScript = `
read -r nothing
read -r groups <&3
for group in $groups; do kill -s KILL -- "-$group"; done
for folder in "$1"*; do
	if [ -d "$folder" ]; then chmod -R u+rwx "$folder"; rm -rf "$folder"; fi
done`

// watchdog keeps the groups that are running on the first line of the watchdog's file.
var watchdog struct {
	sync.Mutex
	groups string         // each with a space on both sides
	file   *os.File       // nil if there is no watchdog
	pipe   io.WriteCloser // held, so that it is not collected and closed
}

// startWatchdog does its best: commands can run without a watchdog.
func startWatchdog(scratchPrefix string) {
	file, err := os.CreateTemp(filepath.Split(scratchPrefix))
	if err != nil {
		return
	}
	_ = os.Remove(file.Name()) // it lasts while it is open
	shell := exec.Command(Shell, "-c", watchdogScript, "reweave-watchdog", scratchPrefix)
	shell.Dir = "/"
	shell.Env = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	shell.ExtraFiles = []*os.File{file}
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // out of reach of the signals that end reweave
	watchdog.pipe, _ = shell.StdinPipe()
	watchdog.file = file
	_ = shell.Start()
}

// watch lists a group for the watchdog, until end kills it.
func watch(group int) (end func()) {
	word := " " + strconv.Itoa(group) + " "
	replaceGroup("", word)
	return func() {
		kill(group)
		replaceGroup(word, "")
	}
}

func replaceGroup(old, now string) {
	watchdog.Lock()
	defer watchdog.Unlock()
	watchdog.groups = strings.Replace(watchdog.groups, old, now, 1)
	_, _ = watchdog.file.WriteAt([]byte(watchdog.groups+"\n"), 0)
}
