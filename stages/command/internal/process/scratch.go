package process

import (
	"crypto/rand"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/reweave/reweave/internal/safefile"
)

// Scratch is a private folder under the system's temporary folder.
//
// Three things see to its removal. The first is [Scratch.Remove]. If reweave is
// killed, its watchdog removes the folder. If the watchdog dies too, as in a
// power cut, the next run on the machine finds the folder abandoned.
type Scratch struct {
	Dir    string
	unlock func()
}

// machinePrefix begins the name of every scratch folder of this machine. Other
// machines may share the temporary folder, but not see the locks on it.
var machinePrefix = sync.OnceValue(func() string {
	host, _ := os.Hostname()
	return fmt.Sprintf("reweave-job-%08x-", crc32.ChecksumIEEE([]byte(host)))
})

// processPrefix begins the name of every scratch folder of this process.
var processPrefix = sync.OnceValue(func() string { return machinePrefix() + rand.Text()[:8] + "-" })

var firstUse sync.Once

// NewScratch makes an empty folder.
func NewScratch() (*Scratch, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	firstUse.Do(func() {
		removeAbandoned(parent)
		startWatchdog(filepath.Join(parent, processPrefix()))
	})
	dir, err := os.MkdirTemp(parent, processPrefix())
	if err != nil {
		return nil, err
	}
	// Where there are no locks, nobody can take the folder for abandoned either.
	unlock, _ := safefile.TryLock(dir)
	return &Scratch{Dir: dir, unlock: unlock}, nil
}

// Remove does its best: a leftover in the temporary folder is no reason to fail a job.
func (s *Scratch) Remove() {
	defer s.unlock()
	if os.RemoveAll(s.Dir) == nil {
		return
	}
	// Some tools make their caches read-only.
	_ = filepath.WalkDir(s.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(s.Dir)
}

// removeAbandoned removes the scratch folders that no process has locked. It
// spares new ones, whose makers may be about to lock them.
func removeAbandoned(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), machinePrefix()) {
			continue
		}
		info, err := entry.Info()
		if err != nil || time.Since(info.ModTime()) < time.Minute {
			continue
		}
		dir := filepath.Join(parent, entry.Name())
		unlock, locked := safefile.TryLock(dir)
		if locked {
			abandoned := Scratch{Dir: dir, unlock: unlock}
			abandoned.Remove()
		}
	}
}
