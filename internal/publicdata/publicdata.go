// Package publicdata gives tests the data sets that this repository does not hold.
package publicdata

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Folder is the one that REWEAVE_DATA names. Without it, the test is skipped.
// A relative path counts from the top of the repository, and not from each package.
func Folder(t testing.TB) string {
	t.Helper()
	folder := os.Getenv("REWEAVE_DATA")
	if folder == "" {
		t.Skip("REWEAVE_DATA does not name the folder of public data")
	}
	if filepath.IsAbs(folder) {
		return folder
	}
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(thisFile, "../../..", folder)
}
