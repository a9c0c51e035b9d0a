package runner

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reweave/reweave/pipelines"
)

func TestAFileWithAnotherHashIsNotCalledMissing(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "edited.txt"), []byte("a b"), 0o666); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "a c") }))
	defer server.Close()
	library := NewLibrary(folder, t.TempDir())
	for _, test := range []struct {
		set      pipelines.Dataset
		mismatch bool
	}{
		{pipelines.Dataset{File: "absent.txt"}, false},
		{pipelines.Dataset{File: "edited.txt"}, true},
		{pipelines.Dataset{File: "replaced.txt", URLs: []string{server.URL}}, true},
	} {
		test.set.SHA256 = strings.Repeat("a", 64)
		_, err := library.Locate(t.Context(), &test.set)
		missing, ok := errors.AsType[*Missing](err)
		if !ok || missing.Mismatch != test.mismatch || strings.Contains(err.Error(), "SHA-256") != test.mismatch {
			t.Errorf("%s gave %v", test.set.File, err)
		}
	}
}
