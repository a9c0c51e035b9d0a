package slurm

import (
	"cmp"
	"crypto/rand"
	"encoding/gob"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/reweave/reweave/internal/safefile"
)

// A folder holds what one execution shares with its tasks. It lies in the cache,
// the one place that every node is known to see.
type folder string

const (
	programName  = "reweave"
	scriptName   = "task.sh"
	orderSuffix  = ".order"
	reportSuffix = ".report"
	logSuffix    = ".log"

	// keepFor is the life of logs, and of the folder of a run that was killed.
	keepFor = 14 * 24 * time.Hour
)

var folderName = regexp.MustCompile(`^reweave-slurm-[A-Z2-7]{12}$`)

// create copies the program too, because the original may be rebuilt while
// tasks wait, or lie where nodes cannot see it, as under go run.
func (f *folder) create(cache string) error {
	RemoveExpired(cache)
	*f = folder(filepath.Join(cache, "reweave-slurm-"+rand.Text()[:12]))
	program, err := os.ReadFile("/proc/self/exe")
	return cmp.Or(
		err,
		os.Mkdir(string(*f), 0o700),
		os.WriteFile(f.path(programName), program, 0o700),
		os.WriteFile(f.path(scriptName), []byte(script), 0o600),
	)
}

// RemoveExpired removes from a cache the folders of runs that ended, or were
// killed, long ago. It does its best, since some may be other users'.
func RemoveExpired(cache string) { safefile.RemoveOld(cache, folderName, keepFor) }

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

// remove deletes the folder, or all but its logs, and says whether it kept any. What it cannot delete will expire.
func (f folder) remove(keepLogs bool) (kept bool) {
	entries, _ := os.ReadDir(string(f)) // there are none if no folder was made
	for _, entry := range entries {
		if keepLogs && filepath.Ext(entry.Name()) == logSuffix {
			kept = true
		} else {
			_ = os.Remove(f.path(entry.Name()))
		}
	}
	_ = os.Remove(string(f))
	return kept
}

// write leaves an order or a report for another host to read.
func write(path string, message any) error {
	return safefile.Write(path, func(w io.Writer) error { return gob.NewEncoder(w).Encode(message) })
}

// read is the inverse of write.
func read(path string, message any) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return gob.NewDecoder(file).Decode(message)
}
