package slurm

import (
	"crypto/rand"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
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
	path := filepath.Join(cache, "reweave-slurm-"+rand.Text()[:12])
	if err := os.Mkdir(path, 0o700); err != nil {
		return err
	}
	*f = folder(path)
	program, err := os.ReadFile("/proc/self/exe")
	if err != nil {
		return fmt.Errorf("copying this program for the nodes: %w", err)
	}
	return errors.Join(
		os.WriteFile(f.path(programName), program, 0o700),
		os.WriteFile(f.path(scriptName), []byte(script), 0o600),
	)
}

// RemoveExpired removes from a cache the folders of runs that ended, or were
// killed, long ago. It does its best, since some may be other users'.
func RemoveExpired(cache string) {
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && folderName.MatchString(entry.Name()) && time.Since(info.ModTime()) > keepFor {
			_ = os.RemoveAll(filepath.Join(cache, entry.Name()))
		}
	}
}

// touch keeps the folder from expiring while tasks wait in the queue.
func (f folder) touch() { _ = os.Chtimes(string(f), time.Time{}, time.Now()) }

func (f folder) name() string            { return filepath.Base(string(f)) }
func (f folder) path(name string) string { return filepath.Join(string(f), name) }

// list gives the paths of the files, at the cost of one request to a file server.
func (f folder) list() (map[string]bool, error) {
	entries, err := os.ReadDir(string(f))
	paths := map[string]bool{}
	for _, entry := range entries {
		paths[f.path(entry.Name())] = true
	}
	return paths, err
}

// remove deletes the folder, or all but its logs, and says whether it kept any.
// What it cannot delete will expire.
func (f folder) remove(keepLogs bool) (kept bool) {
	if f == "" {
		return false
	}
	paths, _ := f.list()
	for path := range paths {
		if keepLogs && strings.HasSuffix(path, logSuffix) {
			kept = true
		} else {
			_ = os.Remove(path)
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
func read[T any](path string) (*T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	message := new(T)
	if err := gob.NewDecoder(file).Decode(message); err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	return message, nil
}
