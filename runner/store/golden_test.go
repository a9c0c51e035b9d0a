package store_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"reflect"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/runner/store"
)

// goldenValues are what testdata/golden holds, each under the SHA-256 of its
// name and with that name as its notes. Neither may ever be changed.
func goldenValues() map[string]data.Value {
	nodes := data.Nodes{IDs: []string{"a", "b", "ç"}, Labels: []string{"A", "B", "C"}, Groups: []int32{0, 0, 1}}
	links := data.Links{From: []int32{0, 1}, To: []int32{1, 2}, Weights: []float64{0.5, 3}}
	long := make([]float64, 300)
	for i := range long {
		long[i] = float64(i) / 7
	}
	return map[string]data.Value{
		"network":  &data.Network{Nodes: nodes, Links: links, Directed: true},
		"two-mode": &data.TwoMode{First: data.Numbered(2), Second: nodes, Links: links},
		"cascades": &data.Cascades{
			Nodes: nodes, Names: []string{"x", "y"}, Steps: true,
			Start: []int32{0, 2, 3}, Node: []int32{0, 1, 2}, Time: []float64{0, 1, 0},
		},
		"scores":       &data.Scores{Nodes: nodes, Pairs: links, Open: true},
		"dense scores": &data.Scores{Nodes: nodes, Dense: []float32{0.25, 0, 1}},
		"partition":    &data.Partition{Nodes: nodes, Community: []int32{0, 0, 1}, Second: 1},
		"table": &data.Table{Columns: []data.Column{
			data.Texts("method", "p", "q"), data.Numbers("auc", 0.5, 0.75),
		}},
		"long table": &data.Table{Columns: []data.Column{data.Numbers("x", long...)}},
	}
}

func TestGoldenCacheOfVersion1(t *testing.T) {
	dir := t.TempDir()
	ok(t, os.CopyFS(dir, os.DirFS("testdata/golden")))
	s, err := store.Open(dir)
	ok(t, err)
	if damaged, err := s.Verify(t.Context(), false); damaged != nil || err != nil {
		t.Fatal(damaged, err)
	}
	for name, want := range goldenValues() {
		entry, _ := s.Lookup(sha256.Sum256([]byte(name)))
		encoded, err := s.Read(sha256.Sum256([]byte(name)), entry.Value)
		ok(t, err)
		got, err := data.Decode(encoded)
		ok(t, err)
		if entry.Notes != name || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v with the notes %q, want %+v", name, got, entry.Notes, want)
		}
	}
	if got := s.Recall("name"); string(got) != "content" {
		t.Errorf("recalled %q", got)
	}
}

// testdata/released is what the first release left after two runs of a small
// notebook: five results in two packs, a download, a history and times of use.
func TestTheFirstReleasesCacheOpens(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	ok(t, os.CopyFS(dir, os.DirFS("testdata/released")))
	s, err := store.Open(dir)
	ok(t, err)
	want := store.Contents{
		Results:   store.Amount{Count: 5, Bytes: 4968},
		Downloads: store.Amount{Count: 1, Bytes: 29},
		Other:     store.Amount{Count: 2, Bytes: 1534},
	}
	if got, err := s.Info(); got != want || err != nil {
		t.Errorf("it holds %+v, %v", got, err)
	}
	if damaged, err := s.Verify(ctx, false); damaged != nil || err != nil {
		t.Error(damaged, err)
	}
	if _, found := store.OpenDownloads(dir).Find(sha256.Sum256([]byte("ann bob\nbob cy\ncy ann\ncy dee\n"))); !found {
		t.Error("its download is not found")
	}
	remote := store.Folder(t.TempDir())
	moves(t, 5, 0)(s.PushAll(ctx, remote))
	moves(t, 0, 0)(s.Pull(ctx, remote))
	moves(t, 5, 0)(cacheOf(t, 0, 0).Pull(ctx, store.Folder(dir)))
	if removed, err := s.GC(ctx, store.Policy{MaxSize: new(int64(1 << 20))}); removed.Bytes() != 0 || err != nil {
		t.Errorf("a generous limit removed %+v, %v", removed, err)
	}
	if removed, err := s.GC(ctx, store.Policy{MaxSize: new(int64(0))}); removed.Results.Count != 5 || err != nil {
		t.Errorf("a limit of nothing removed %+v, %v", removed, err)
	}
	moves(t, 5, 0)(s.Pull(ctx, remote))
}

func Example() {
	dir, _ := os.MkdirTemp("", "cache")
	defer os.RemoveAll(dir)
	cache, _ := store.Open(dir)
	defer cache.Close()

	key := store.Key(sha256.Sum256([]byte("six times seven")))
	if _, err := cache.Put(key, []byte("42"), "exact"); err != nil {
		fmt.Println(err)
	}
	entry, _ := cache.Lookup(key)
	value, _ := cache.Read(key, entry.Value)
	fmt.Println(string(value), entry.Notes)
	// Output: 42 exact
}
