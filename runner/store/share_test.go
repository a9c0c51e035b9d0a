package store_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/runner/store/s3"
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func keyFor(i int) store.Key { return sha256.Sum256(fmt.Append(nil, i)) }
func valueFor(i int) []byte  { return bytes.Repeat(fmt.Appendf(nil, "<%d>", i), 100*i) }

// cacheOf returns an open cache with the entries from first to end, in a pack each.
func cacheOf(t *testing.T, first, end int) *store.Store {
	s, err := store.Open(t.TempDir())
	ok(t, err)
	for i := first; i < end; i++ {
		_, err := s.Put(keyFor(i), valueFor(i), fmt.Sprint("note ", i))
		ok(t, errors.Join(err, s.Flush()))
	}
	return s
}

func holds(s *store.Store, i int) bool {
	entry, _ := s.Lookup(keyFor(i))
	value, err := s.Read(keyFor(i), entry.Value)
	return err == nil && bytes.Equal(value, valueFor(i)) && entry.Notes == fmt.Sprint("note ", i)
}

// moves returns a check that a transfer moved so many results and met so many damaged packs.
func moves(t *testing.T, results, damaged int) func(store.Transfer, error) {
	return func(done store.Transfer, err error) {
		t.Helper()
		if err != nil || done.Moved.Count != results || len(done.Damaged) != damaged {
			t.Fatalf("got %+v, %v; want %d results and %d damaged packs", done, err, results, damaged)
		}
	}
}

// TestRemotes runs one suite against each back end.
func TestRemotes(t *testing.T) {
	backEnds := map[string]func(*testing.T) store.Remote{
		"folder": func(t *testing.T) store.Remote { return store.Folder(t.TempDir()) },
		"s3": func(t *testing.T) store.Remote {
			bucket := os.Getenv("S3_TEST_BUCKET")
			if bucket == "" {
				t.Skip("S3_TEST_BUCKET is not set; run the tests under .ci/with-s3")
			}
			remote, err := s3.Open(t.Context(), s3.Scheme+bucket+"/a team/"+rand.Text()+"/")
			ok(t, err)
			return remote
		},
	}
	for backEnd, open := range backEnds {
		for name, test := range map[string]func(*testing.T, store.Remote){
			"contract": testContract, "round trip": testRoundTrip, "damage": testDamage,
			"some keys": testSomeKeys, "mending": testMending, "large": testLarge,
		} {
			t.Run(backEnd+"/"+name, func(t *testing.T) { test(t, open(t)) })
		}
	}
}

func testContract(t *testing.T, remote store.Remote) {
	ctx, name, buf := t.Context(), strings.Repeat("0", 64)+".rwpack", make([]byte, 3)
	if err := remote.ReadAt(ctx, name, buf, 0); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	ok(t, remote.Write(ctx, name, [][]byte{[]byte("ab"), nil, []byte("cde")}))
	if files, err := remote.List(ctx); err != nil || len(files) != 1 || files[0].Name != name || files[0].Size != 5 {
		t.Errorf("listed %v, %v", files, err)
	}
	for offset, want := range []string{"abc", "bcd", "cde"} {
		if err := remote.ReadAt(ctx, name, buf, int64(offset)); err != nil || string(buf) != want {
			t.Errorf("read %q, %v; want %q", buf, err, want)
		}
	}
	if err := remote.ReadAt(ctx, name, buf, 3); !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("reading past the end gave %v", err)
	}
	ok(t, errors.Join(remote.Remove(ctx, name), remote.Remove(ctx, name)))
	if files, err := remote.List(ctx); err != nil || len(files) != 0 {
		t.Errorf("after a removal, listed %v, %v", files, err)
	}
}

func testRoundTrip(t *testing.T, remote store.Remote) {
	ctx, ours, theirs := t.Context(), cacheOf(t, 0, 12), cacheOf(t, 10, 15)
	moves(t, 0, 0)(ours.Pull(ctx, remote))
	moves(t, 12, 0)(ours.PushAll(ctx, remote))
	moves(t, 3, 0)(theirs.PushAll(ctx, remote))
	moves(t, 10, 0)(theirs.Pull(ctx, remote))
	moves(t, 3, 0)(ours.Pull(ctx, remote))
	for _, s := range []*store.Store{ours, theirs} {
		for i := range 15 {
			if !holds(s, i) {
				t.Errorf("entry %d is missing", i)
			}
		}
		ok(t, s.Close()) // which merges packs
		s, err := store.Open(s.Dir())
		ok(t, err)
		moves(t, 0, 0)(s.PushAll(ctx, remote))
		moves(t, 0, 0)(s.Pull(ctx, remote))
	}
}

func testDamage(t *testing.T, remote store.Remote) {
	ctx := t.Context()
	moves(t, 3, 0)(cacheOf(t, 2, 5).PushAll(ctx, remote))
	files, err := remote.List(ctx)
	ok(t, err)
	name, good := files[0].Name, make([]byte, files[0].Size)
	ok(t, remote.ReadAt(ctx, name, good, 0))
	moves(t, 1, 0)(cacheOf(t, 5, 6).PushAll(ctx, remote))

	spoilt := [][]byte{good[:len(good)/2], {}}
	for _, at := range []int{10, 200, len(good) / 2, len(good) - 50, len(good) - 1} { // key, value, blob, index, footer
		spoilt = append(spoilt, bytes.Clone(good))
		spoilt[len(spoilt)-1][at] ^= 1
	}
	for _, bad := range spoilt {
		ok(t, remote.Write(ctx, name, [][]byte{bad}))
		s := cacheOf(t, 0, 0)
		moves(t, 1, 1)(s.Pull(ctx, remote))
		if holds(s, 2) || !holds(s, 5) {
			t.Error("the pull did not take exactly the intact pack")
		}
	}

	// A pack that is sound in itself, under a name that is not its hash.
	ok(t, remote.Write(ctx, strings.Repeat("0", 64)+".rwpack", [][]byte{good}))
	moves(t, 1, 2)(cacheOf(t, 0, 0).Pull(ctx, remote))
}

func testSomeKeys(t *testing.T, remote store.Remote) {
	ours, theirs := cacheOf(t, 0, 6), cacheOf(t, 0, 0)
	keys := []store.Key{keyFor(1), keyFor(4), keyFor(4), keyFor(99)}
	moves(t, 2, 0)(ours.Push(t.Context(), remote, keys))
	moves(t, 0, 0)(ours.Push(t.Context(), remote, keys))
	moves(t, 2, 0)(theirs.Pull(t.Context(), remote))
	if !holds(theirs, 1) || !holds(theirs, 4) {
		t.Error("other results were sent than those of the keys")
	}
}

// The remote's pack has the entries 2 to 5, and 5 is somebody else's.
func testMending(t *testing.T, remote store.Remote) {
	ctx, ours := t.Context(), cacheOf(t, 2, 5)
	moves(t, 4, 0)(cacheOf(t, 2, 6).Push(ctx, remote, []store.Key{keyFor(2), keyFor(3), keyFor(4), keyFor(5)}))
	for _, damage := range []struct {
		at   string
		kept int
	}{{"<2>", 4}, {"<4>", 4}, {"note 3", 4}, {"reweave1", 3}, {"reweave1", 3}} {
		files, err := remote.List(ctx)
		if err != nil || len(files) != 1 {
			t.Fatal(files, err)
		}
		content := make([]byte, files[0].Size)
		ok(t, remote.ReadAt(ctx, files[0].Name, content, 0))
		content[bytes.Index(content, []byte(damage.at))] ^= 1
		ok(t, remote.Write(ctx, files[0].Name, [][]byte{content}))

		done, err := ours.PushAll(ctx, remote)
		if err != nil || len(done.Mended) != 1 {
			t.Fatalf("damage at %s: got %+v, %v", damage.at, done, err)
		}
		moves(t, damage.kept, 0)(cacheOf(t, 0, 0).Pull(ctx, remote))
	}
}

// watched is a remote that notes the most memory in use at any write.
type watched struct {
	store.Remote
	peak uint64
}

func (w *watched) look() {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	w.peak = max(w.peak, stats.HeapAlloc)
}

func (w *watched) Write(ctx context.Context, name string, parts [][]byte) error {
	w.look()
	return w.Remote.Write(ctx, name, parts)
}

func (w *watched) ReadAt(ctx context.Context, name string, buf []byte, offset int64) error {
	if len(buf) > 1<<20 {
		w.look()
	}
	return w.Remote.ReadAt(ctx, name, buf, offset)
}

var chunks = flag.Int("chunks", 40, "how many chunks of 4 MiB TestChunksPassThrough stores")

func TestChunksPassThrough(t *testing.T) {
	ours, theirs := cacheOf(t, 0, 0), cacheOf(t, 0, 0)
	remote := &watched{Remote: store.Folder(t.TempDir())}
	var keys []store.Key
	for i := range *chunks {
		key := keyFor(i)
		chunk := make([]byte, 4<<20)
		copy(chunk, key[:])
		_, err := ours.Put(key, chunk, "")
		ok(t, err)
		keys = append(keys, key)
	}
	moves(t, len(keys), 0)(ours.Push(t.Context(), remote, keys))
	moves(t, len(keys), 0)(theirs.Pull(t.Context(), remote))
	for _, key := range keys {
		entry, _ := theirs.Lookup(key)
		value, err := theirs.Read(key, entry.Value)
		if err != nil || !bytes.HasPrefix(value, key[:]) {
			t.Fatalf("a chunk came back wrong: %v", err)
		}
	}
	remote.look()
	t.Logf("at most %d MiB were in use", remote.peak>>20)
	if remote.peak > 100<<20 {
		t.Error("that is more than two packs")
	}
	ok(t, errors.Join(ours.Close(), theirs.Close()))
}

func testLarge(t *testing.T, remote store.Remote) {
	ours, theirs := cacheOf(t, 1, 2), cacheOf(t, 0, 0)
	hash, err := ours.Put(keyFor(0), make([]byte, 33<<20), "")
	ok(t, err)
	moves(t, 2, 0)(ours.PushAll(t.Context(), remote))
	moves(t, 2, 0)(theirs.Pull(t.Context(), remote))
	_, err = theirs.Read(keyFor(0), hash)
	ok(t, err)
}

// Three caches get values for a few keys, lose them, and exchange them, in any order.
func TestATransferNeverReplacesAResult(t *testing.T) {
	const keyCount = 3
	rapid.Check(t, func(rt *rapid.T) {
		caches := []*store.Store{cacheOf(t, 0, 0), cacheOf(t, 0, 0), cacheOf(t, 0, 0)}
		results := func(s *store.Store) (all [keyCount]store.Entry) {
			ok(t, s.Refresh())
			for i := range all {
				all[i], _ = s.Lookup(keyFor(i))
			}
			return all
		}
		for range 6 {
			pair := rapid.Permutation(caches).Draw(rt, "caches")
			from, to := pair[0], pair[1]
			forced := keyFor(rapid.IntRange(0, keyCount-1).Draw(rt, "key"))
			ok(t, from.Remove([]store.Key{forced}))
			_, err := from.Put(forced, valueFor(rapid.IntRange(0, 5).Draw(rt, "value")), "")
			ok(t, errors.Join(err, from.Flush()))

			offered, want := results(from), results(to)
			conflicts := 0
			for i := range want {
				if want[i] == (store.Entry{}) {
					want[i] = offered[i]
				} else if offered[i] != (store.Entry{}) && offered[i] != want[i] {
					conflicts++
				}
			}
			var done store.Transfer
			switch rapid.IntRange(0, 2).Draw(rt, "way") {
			case 0:
				done, err = to.Pull(t.Context(), store.Folder(from.Dir()))
			case 1:
				done, err = from.PushAll(t.Context(), store.Folder(to.Dir()))
			default:
				done, err = from.Push(t.Context(), store.Folder(to.Dir()), []store.Key{keyFor(0), keyFor(1), keyFor(2)})
			}
			if got := results(to); err != nil || got != want || done.Conflicts != conflicts {
				rt.Fatalf("got %v with %d conflicts, %v; want %v with %d", got, done.Conflicts, err, want, conflicts)
			}
		}
	})
}
