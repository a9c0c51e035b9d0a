package command

import (
	"os/exec"
	"strconv"
)

// shell comes with Git for Windows. With cmd.exe a notebook would mean something else here.
const shell = "sh"

// scratchVariables point at the scratch folder, so that tools keep nothing from one job to the next.
var scratchVariables = []string{"HOME", "TMPDIR", "USERPROFILE", "TEMP", "TMP"}

// runAsGroup runs cmd, and ends its descendants too if it is cancelled.
func runAsGroup(cmd *exec.Cmd) error {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	return cmd.Run()
}
