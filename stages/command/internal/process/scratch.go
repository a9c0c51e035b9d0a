package process

import (
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

// scratchPrefix begins the name of every scratch folder of this process.
var scratchPrefix = "reweave-job-" + rand.Text()[:8] + "-"

var firstUse sync.Once

// NewScratch makes an empty, private folder under the system's temporary folder.
// If reweave is killed before it calls [Remove], its watchdog removes the folder.
func NewScratch() (string, error) {
	parent, _ := filepath.Abs(os.TempDir()) // if that fails, so does the making
	firstUse.Do(func() { startWatchdog(filepath.Join(parent, scratchPrefix)) })
	return os.MkdirTemp(parent, scratchPrefix)
}

// Remove does its best: a leftover in the temporary folder is no reason to fail a job.
func Remove(scratch string) {
	if os.RemoveAll(scratch) != nil {
		_ = exec.Command("chmod", "-R", "u+rwx", scratch).Run() // some tools make their caches read-only
		_ = os.RemoveAll(scratch)
	}
}
