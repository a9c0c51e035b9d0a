// Package executable identifies the running program, so that what one build has cached or planned is not
// taken for another's. Start at [Hash].
package executable

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"math"
	"os"
	"runtime"
	"sync"
)

// Hash is the SHA-256 of the whole program.
var Hash = sync.OnceValues(func() (string, error) { return hashFirst(math.MaxInt64) })

// Build tells builds of the program apart, at a hundredth of the cost of [Hash]. It hashes the start
// of the file, which has the sizes of its sections and the build ID, a hash of the whole that Go puts there.
var Build = sync.OnceValues(func() (string, error) { return hashFirst(64 << 10) })

func hashFirst(bytes int64) (string, error) {
	path, _ := os.Executable() // if that fails, so does the opening
	if runtime.GOOS == "linux" {
		path = "/proc/self/exe" // still the running program after a rebuild
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	h := sha256.New()
	_, err = io.Copy(h, io.LimitReader(file, bytes))
	return hex.EncodeToString(h.Sum(nil)), err
}
