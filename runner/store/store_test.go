package store

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func keyOf(i int) Key { return sha256.Sum256(fmt.Append(nil, "key ", i)) }

// valueOf gives empty, inline and blob values, on both sides of the boundary.
func valueOf(i int) []byte {
	size := []int{0, 60, maxInline, maxInline + 1, 200}[i%5]
	return bytes.Repeat(fmt.Appendf(nil, "%d,", i), size)[:size]
}

func notesOf(i int) string { return []string{"", fmt.Sprint("note ", i)}[i%2] }

// fill puts the entries from first up to, and not including, end.
func fill(s *Store, first, end int) {
	for i := first; i < end; i++ {
		must(s.Put(keyOf(i), valueOf(i), notesOf(i)))
	}
}

// has reports whether entry i can be read, and fails the test if it is wrong.
func has(t *testing.T, s *Store, i int) bool {
	t.Helper()
	entry, ok := s.Lookup(keyOf(i))
	if !ok {
		return false
	}
	if want := (Entry{Value: sha256.Sum256(valueOf(i)), Notes: notesOf(i)}); entry != want {
		t.Errorf("entry %d is %v, want %v", i, entry, want)
	}
	value, err := s.Read(keyOf(i), entry.Value)
	if err != nil && !errors.Is(err, ErrLost) || err == nil && !bytes.Equal(value, valueOf(i)) {
		t.Errorf("entry %d reads as %q, %v", i, value, err)
	}
	return err == nil
}

func wantAll(t *testing.T, s *Store, first, end int) {
	t.Helper()
	for i := first; i < end; i++ {
		if !has(t, s, i) {
			t.Errorf("entry %d is missing", i)
			return
		}
	}
}

// filled returns a cache that holds the entries from 0 to n, in one pack.
func filled(t *testing.T, n int) (dir string) {
	s := must(Open(t.TempDir()))
	fill(s, 0, n)
	check(s.Close())
	return s.Dir()
}

func filesIn(dir, suffix string) []string {
	return must(filepath.Glob(filepath.Join(dir, PackFolder, "*"+suffix)))
}

// flip changes a bit of the first place where a file holds part.
func flip(path string, part []byte) {
	b := must(os.ReadFile(path))
	b[bytes.Index(b, part)] ^= 1
	check(os.WriteFile(path, b, 0o666))
}

func TestEntriesAreVisibleAtEveryStage(t *testing.T) {
	s := must(Open(t.TempDir()))
	fill(s, 0, 2000)
	wantAll(t, s, 0, 2000)
	check(s.Flush())
	wantAll(t, s, 0, 2000)
	check(s.Close())
	s = must(Open(s.Dir()))
	wantAll(t, s, 0, 2000)
	if has(t, s, 2000) {
		t.Error("found an entry that was never put")
	}
	if _, err := s.Read(keyOf(0), Hash{1}); !errors.Is(err, ErrLost) {
		t.Errorf("reading an unknown hash gave %v", err)
	}
}

func TestSmallPacksAreMergedUnderAReader(t *testing.T) {
	dir := filled(t, 5)
	reader := must(Open(dir))
	for run := 1; run < 30; run++ {
		s := must(Open(dir))
		fill(s, 5*run, 5*run+5)
		check(s.Close())
		if n := len(filesIn(dir, packSuffix)); n > maxSmallPacks+1 {
			t.Fatalf("%d packs after run %d", n, run)
		}
	}
	wantAll(t, reader, 0, 150)
}

func TestTheLowestReadableValueWins(t *testing.T) {
	values := [][]byte{valueOf(3), valueOf(8)}
	if a, b := sha256.Sum256(values[0]), sha256.Sum256(values[1]); bytes.Compare(a[:], b[:]) > 0 {
		values[0], values[1] = values[1], values[0]
	}
	for first := range 2 {
		s := quick(t.TempDir())
		must(s.Put(keyOf(0), values[first], ""))
		must(s.Put(keyOf(0), values[1-first], ""))
		check(s.Close())
		for _, want := range values {
			if entry, _ := quick(s.Dir()).Lookup(keyOf(0)); entry.Value != sha256.Sum256(want) {
				t.Errorf("got %v, want the hash of %.8s…", entry, want)
			}
			flip(filesIn(s.Dir(), packSuffix)[0], want)
		}
	}
}

func TestRemoveLetsAnotherValueWin(t *testing.T) {
	s := quick(filled(t, 10))
	fill(s, 10, 12) // these are still in the draft
	check(s.Remove([]Key{keyOf(3), keyOf(11)}))
	for _, s := range []*Store{s, quick(s.Dir())} {
		for i := range 12 {
			if has(t, s, i) != (i != 3 && i != 11) {
				t.Errorf("entry %d is wrongly kept or removed", i)
			}
		}
	}
	must(rerun(t, s, 0, 12))
	wantAll(t, quick(s.Dir()), 0, 12)
}

func TestLargeValuesAreNotCopied(t *testing.T) {
	allocated := func(do func()) int {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		do()
		runtime.ReadMemStats(&after)
		return int(after.TotalAlloc - before.TotalAlloc)
	}
	s, value := quick(t.TempDir()), bytes.Repeat([]byte("large"), smallPack/4)
	var hash Hash
	if n := allocated(func() { hash = must(s.Put(keyOf(0), value, "")) }); n > len(value)/10 {
		t.Errorf("Put allocated %d bytes", n)
	}
	for _, s := range []*Store{s, quick(s.Dir())} {
		if n := allocated(func() { value = must(s.Read(keyOf(0), hash)) }); n > len(value)*11/10 || sha256.Sum256(value) != hash {
			t.Errorf("Read allocated %d bytes, and gave %.10q", n, value)
		}
	}
}

func TestLookupsReadOnlyTheIndexesThatTheyNeed(t *testing.T) {
	dir := filled(t, 2000)
	must(rerun(t, quick(dir), 2000, 2005))
	s := quick(dir)
	wantAll(t, s, 2000, 2005)
	if n := len(s.newest); n != 5 {
		t.Errorf("five lookups took in %d entries", n)
	}
	var admitted int
	for i := range 100_000 {
		if f, tag := s.unindexed[0].filter, tagOf(keyOf(-1-i)); f.has(tag) && f.has(mix(tag)) {
			admitted++
		}
	}
	if admitted > 10 {
		t.Errorf("the filter admitted %d of 100,000 strangers", admitted)
	}
}
