package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// A fault is a way for a file operation to go wrong.
type fault struct {
	err     error
	writes  bool // it strikes only operations that write
	lasting bool // it strikes every later one too
	silent  bool // a write drops half its bytes and reports success, as before a power cut
}

// faultyFiles fails operation number at. It skips fsync, which only slows a test.
type faultyFiles struct {
	osFiles
	fault
	at    int64
	count atomic.Int64
}

func (f *faultyFiles) next(writes bool) error {
	if f.writes && !writes {
		return nil
	}
	if n := f.count.Add(1); n == f.at && !f.silent || n > f.at && f.lasting {
		return f.err
	}
	return nil
}

func unless[T any](err error, do func() (T, error)) (zero T, _ error) {
	if err != nil {
		return zero, err
	}
	return do()
}

func (f *faultyFiles) change(writes bool, do func() error) error {
	if err := f.next(writes); err != nil {
		return err
	}
	return do()
}

func (f *faultyFiles) Rename(from, to string) error {
	return f.change(true, func() error { return os.Rename(from, to) })
}

func (f *faultyFiles) Remove(path string) error {
	return f.change(false, func() error { return os.Remove(path) })
}

func (f *faultyFiles) ReadDir(path string) ([]fs.DirEntry, error) {
	return unless(f.next(false), func() ([]fs.DirEntry, error) { return os.ReadDir(path) })
}

func (f *faultyFiles) Open(path string) (openFile, error) {
	file, err := unless(f.next(false), func() (openFile, error) { return f.osFiles.Open(path) })
	return faultyFile{file, f}, err
}

func (f *faultyFiles) Create(path string) (openFile, error) {
	file, err := unless(f.next(true), func() (openFile, error) { return f.osFiles.Create(path) })
	return faultyFile{file, f}, err
}

type faultyFile struct {
	openFile
	system *faultyFiles
}

func (f faultyFile) Sync() error  { return f.system.next(true) }
func (f faultyFile) Close() error { return errors.Join(f.openFile.Close(), f.system.next(false)) }

func (f faultyFile) ReadAt(buf []byte, offset int64) (int, error) {
	return unless(f.system.next(false), func() (int, error) { return f.openFile.ReadAt(buf, offset) })
}

func (f faultyFile) Write(buf []byte) (int, error) {
	err := f.system.next(true)
	if err == nil && f.system.count.Load() != f.system.at {
		return f.openFile.Write(buf)
	}
	n := must(f.openFile.Write(buf[:len(buf)/2]))
	if err == nil {
		n = len(buf)
	}
	return n, err
}

// quick opens a store that has no faults and no fsync.
func quick(dir string) *Store { return must(open(dir, &faultyFiles{at: -1})) }

// rerun does what a run does: it puts each entry that it cannot read.
func rerun(t *testing.T, s *Store, first, end int) (recomputed int, err error) {
	t.Helper()
	for i := first; i < end && err == nil; i++ {
		if !has(t, s, i) {
			recomputed++
			_, err = s.Put(keyOf(i), valueOf(i), notesOf(i))
		}
	}
	return recomputed, errors.Join(err, s.Close())
}

func copyOf(t *testing.T, dir string) string {
	twin := t.TempDir()
	check(os.CopyFS(twin, os.DirFS(dir)))
	return twin
}

func TestEachFileOperationFailsInTurn(t *testing.T) {
	const old = 2 * maxSmallPacks
	crowded := t.TempDir() // one more pack brings a merge
	for i := 0; i < old; i += 2 {
		s := quick(crowded)
		must(rerun(t, s, i, i+2))
	}
	single, ctx := filled(t, old), t.Context()
	scenarios := []struct {
		name, start string
		do          func(*testing.T, *Store) error
		kept, want  int // how many of the first entries survive any fault, and any success
	}{
		{"run", crowded, func(t *testing.T, s *Store) error {
			s.now = func() time.Time { return time.Now().Add(time.Hour) }
			err := s.Remember("name", []byte("content"))
			if got := s.Recall("name"); got != nil && string(got) != "content" {
				t.Errorf("recalled %q", got)
			}
			_, running := rerun(t, s, old-2, old+3)
			return errors.Join(err, running)
		}, old, old + 3},
		{"gc", single, func(_ *testing.T, s *Store) error {
			_, err := s.GC(ctx, Policy{MaxSize: new(int64(6000))})
			return err
		}, 5, 5},
		{"verify", single, func(_ *testing.T, s *Store) error {
			_, err := s.Verify(ctx, true)
			return err
		}, old, old},
		{"pull", t.TempDir(), func(_ *testing.T, s *Store) error {
			_, err := s.Pull(ctx, folder{s.files.system, filepath.Join(single, PackFolder)})
			return err
		}, 0, old},
	}
	for name, fault := range map[string]fault{
		"error":       {err: syscall.EIO},
		"short write": {err: io.ErrShortWrite, writes: true},
		"full disk":   {err: syscall.ENOSPC, writes: true, lasting: true},
		"lost write":  {writes: true, silent: true},
	} {
		for _, scenario := range scenarios {
			t.Run(scenario.name+"/"+name, func(t *testing.T) {
				t.Parallel()
				for at := int64(1); !t.Failed(); at++ {
					dir, system := copyOf(t, scenario.start), &faultyFiles{fault: fault, at: at}
					s, err := open(dir, system)
					if err == nil {
						err = scenario.do(t, s)
					}
					if err != nil && !errors.Is(err, fault.err) {
						t.Errorf("operation %d: the error hides its cause: %v", at, err)
					}
					if !fault.silent {
						wantAll(t, quick(dir), 0, scenario.kept)
						if err == nil {
							wantAll(t, quick(dir), 0, scenario.want)
						}
					}
					must(rerun(t, quick(dir), 0, old+3))
					wantAll(t, quick(dir), 0, old+3)
					if system.count.Load() < at {
						break
					}
				}
			})
		}
	}
}

func TestPutRecoversWhenTheDiskHasRoomAgain(t *testing.T) {
	system := &faultyFiles{fault: fault{err: syscall.ENOSPC, writes: true, lasting: true}}
	s := must(open(t.TempDir(), system))
	fill(s, 0, 5)
	if err := s.Flush(); !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), "cache") {
		t.Errorf("Flush gave %v", err)
	}
	if _, err := s.Put(keyOf(5), valueOf(5), notesOf(5)); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("Put gave %v", err)
	}
	wantAll(t, s, 0, 5)
	system.lasting = false
	must(rerun(t, s, 0, 10))
	wantAll(t, quick(s.Dir()), 0, 10)
	if left := filesIn(s.Dir(), ".rwtemp"); left != nil {
		t.Errorf("left %v behind", left)
	}
}

func TestAReadOnlyCacheServesACachedRun(t *testing.T) {
	readOnly := &faultyFiles{fault: fault{err: syscall.EROFS, writes: true, lasting: true}}
	s := must(open(filled(t, 5), readOnly))
	for i := range 2 {
		s.Offer(keyOf(100+i), []byte("a figure"))
		check(s.Flush())
	}
	if recomputed := must(rerun(t, s, 0, 5)); recomputed > 0 {
		t.Errorf("recomputed %d entries", recomputed)
	}

	s = must(open(s.Dir(), readOnly))
	s.Offer(keyOf(100), []byte("a figure"))
	if _, err := rerun(t, s, 0, 6); !errors.Is(err, syscall.EROFS) {
		t.Errorf("a result that could not be stored gave %v", err)
	}
}

func TestDamageAnywhereIsDetectedAndHealed(t *testing.T) {
	const entries = 5
	path := filesIn(filled(t, entries), packSuffix)[0]
	good := must(os.ReadFile(path))
	for name, spoil := range map[string]func(at int) []byte{
		"flip":     func(at int) []byte { b := bytes.Clone(good); b[at] ^= 1 << (at % 8); return b },
		"truncate": func(at int) []byte { return good[:at] },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for at := 0; at < len(good) && !t.Failed(); at++ {
				if at%64 != 0 && len(bytes.Trim(good[max(at-4, 0):min(at+4, len(good))], "0123456789,")) == 0 {
					continue // the inside of a long value is all alike
				}
				check(os.RemoveAll(filepath.Join(dir, PackFolder)))
				check(os.Mkdir(filepath.Join(dir, PackFolder), 0o777))
				check(os.WriteFile(filepath.Join(dir, PackFolder, filepath.Base(path)), spoil(at), 0o666))
				if damaged := must(quick(dir).Verify(t.Context(), false)); len(damaged) != 1 {
					t.Errorf("byte %d: Verify found %v", at, damaged)
				}
				if must(rerun(t, quick(dir), 0, entries)) == 0 {
					t.Errorf("byte %d: the run saw no damage", at)
				}
				if n := must(rerun(t, quick(dir), 0, entries)); n > 0 {
					t.Errorf("byte %d: the next run recomputed %d entries", at, n)
				}
				if damaged := must(quick(dir).Verify(t.Context(), false)); damaged != nil {
					t.Errorf("byte %d: %v is still damaged", at, damaged)
				}
			}
		})
	}
}

func TestDamagedSmallFilesAreIgnored(t *testing.T) {
	s := quick(filled(t, 5))
	s.now = func() time.Time { return time.Now().Add(time.Hour) }
	check(s.Remember("name", []byte("content")))
	must(rerun(t, s, 0, 5))
	for _, suffix := range []string{memoSuffix, usageSuffix} {
		path := filesIn(s.Dir(), suffix)[0]
		good := must(os.ReadFile(path))
		for at := range good {
			flipped := bytes.Clone(good)
			flipped[at] ^= 1
			for _, bad := range [][]byte{flipped, good[:at]} {
				check(os.WriteFile(path, bad, 0o666))
				if got := s.Recall("name"); got != nil {
					t.Fatalf("recalled %q", got)
				}
				if damaged := must(s.Verify(t.Context(), true)); len(damaged) != 1 || damaged[0] != path {
					t.Fatalf("byte %d of %s: Verify found %v", at, suffix, damaged)
				}
			}
		}
	}
	wantAll(t, quick(s.Dir()), 0, 5)
}

func TestRefreshSeesAPackThatAnotherStoreMended(t *testing.T) {
	dir := filled(t, 5)
	path := filesIn(dir, packSuffix)[0]
	flip(path, []byte(packMagic))
	check(os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
	watcher := quick(dir)
	must(rerun(t, quick(dir), 0, 5))
	check(watcher.Refresh())
	wantAll(t, watcher, 0, 5)
}

func TestStoresAndGCShareACache(t *testing.T) {
	const writers, runs, each = 4, 25, 4
	policies := map[string]Policy{"keeping": {MaxAge: new(time.Hour)}, "evicting": {MaxSize: new(int64(20_000))}}
	for name, policy := range policies {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			ctx, stop := context.WithCancel(t.Context())
			var collector, running sync.WaitGroup
			collector.Go(func() {
				for ctx.Err() == nil {
					must(quick(dir).GC(t.Context(), policy))
					if damaged := must(quick(dir).Verify(t.Context(), true)); damaged != nil {
						t.Error("damaged:", damaged)
					}
				}
			})
			for writer := range writers {
				running.Go(func() {
					for run := range runs {
						first := writer * runs * each
						n := must(rerun(t, quick(dir), first, first+(run+1)*each))
						if policy.MaxSize == nil && n != each {
							t.Errorf("run %d computed %d entries, of which %d were new", run, n, each)
						}
					}
				})
			}
			running.Wait()
			stop()
			collector.Wait()
			if policy.MaxSize == nil {
				wantAll(t, quick(dir), 0, writers*runs*each)
			}
		})
	}
}

func TestOneStoreServesManyGoroutines(t *testing.T) {
	s := quick(filled(t, 100))
	var group sync.WaitGroup
	for g := 1; g <= 4; g++ {
		group.Go(func() {
			for i := 100 * g; i < 100*g+100; i += 10 {
				fill(s, i, i+10)
				wantAll(t, s, i, i+10)
				check(errors.Join(s.Flush(), s.Refresh(), s.Remember(fmt.Sprint(g), nil)))
				wantAll(t, s, 0, 100)
			}
		})
	}
	group.Wait()
	check(s.Close())
	wantAll(t, quick(s.Dir()), 0, 500)
}

// pausedFiles calls pause before each rename.
type pausedFiles struct {
	osFiles
	pause func()
}

func (f pausedFiles) Rename(from, to string) error {
	f.pause()
	return os.Rename(from, to)
}

// The merge has read the old packs, and seen that they are still there, when the entry is removed.
func TestAMergeUnderWayDoesNotBringBackARemovedEntry(t *testing.T) {
	dir := filled(t, 5)
	must(rerun(t, quick(dir), 5, 10))
	merger := must(open(dir, pausedFiles{pause: sync.OnceFunc(func() { check(quick(dir).Remove([]Key{keyOf(3)})) })}))
	check(merger.files.rewrite(must(merger.files.list(packSuffix)), keepAll))
	for i := range 10 {
		if has(t, quick(dir), i) != (i != 3) {
			t.Errorf("entry %d is wrongly kept or removed", i)
		}
	}
}
