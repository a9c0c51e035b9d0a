package safefile

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyAbandonedDraftsGo(t *testing.T) {
	dir := t.TempDir()
	files := []struct {
		name  string
		age   time.Duration
		stays bool
	}{
		{draftPrefix + rand.Text(), 2 * time.Hour, false},
		{draftPrefix + rand.Text(), time.Minute, true},
		{draftPrefix + "notes", 2 * time.Hour, true},
		{"target", 2 * time.Hour, true},
	}
	for _, f := range files {
		path := filepath.Join(dir, f.name)
		then := time.Now().Add(-f.age)
		if err := errors.Join(os.WriteFile(path, []byte("old"), 0o666), os.Chtimes(path, then, then)); err != nil {
			t.Fatal(err)
		}
	}
	err := Write(filepath.Join(dir, "target"), func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return io.ErrUnexpectedEOF
	})
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a failed write gave %v", err)
	}
	for _, f := range files {
		if content, _ := os.ReadFile(filepath.Join(dir, f.name)); (string(content) == "old") != f.stays {
			t.Errorf("%s holds %q", f.name, content)
		}
	}
}
