// Package publicdata gives tests the data sets that this repository does not hold.
package publicdata

import (
	"os"
	"path/filepath"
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
	for top := "."; len(top) < 30; top = filepath.Join(top, "..") {
		if _, err := os.Stat(filepath.Join(top, "go.mod")); err == nil {
			return filepath.Join(top, folder)
		}
	}
	return folder
}
