package store

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reweave/reweave/data"
)

func TestNotesAndLogComeBackAsTheyWerePut(t *testing.T) {
	parts := rapid.SampledFrom([]string{"\x00", "7", "a remark", logMark, Hash{1}.String()})
	rapid.Check(t, func(t *rapid.T) {
		want := Entry{
			Notes: strings.Join(rapid.SliceOf(parts).Draw(t, "notes"), ""),
			Log:   rapid.SampledFrom([]Hash{{}, {2}}).Draw(t, "log"),
		}
		var p pack
		p.add(Key{}, Hash{}, nil, annotate(want.Notes, want.Log))
		revision, _ := record(p.records).cutRevision()
		if got := record(p.records).entry(); got != want || revision != 0 {
			t.Fatalf("got %+v at revision %d", got, revision)
		}
	})
}

// testdata/9a15035 is what that commit left after a run, a push, a run with --force and a pull. Its notebook loads
// a network, with a remark, and has a command that prints and returns a random number. That was 34954 and, once
// forced, 28301. The cache holds both, and the first has the lower hash. testdata/9a15035-artifact is the cache
// that pack then made.
func TestTheSecondReleasesCachesOpenWhole(t *testing.T) {
	load := Key(must(hex.DecodeString("16d874e3841f478feb757005617a1cf40d134c4a1b0b2bd3cd0b0791d310df39")))
	command := Key(must(hex.DecodeString("fd1e153fade82096ff34d1f7355a85271b1f7f637b405991755cd76ef14f8905")))
	isWhole := func(t *testing.T, s *Store) {
		t.Helper()
		if damaged := must(s.Verify(t.Context(), false)); damaged != nil {
			t.Errorf("damaged: %v", damaged)
		}
		entry, _ := s.Lookup(load)
		network := must(data.Decode(must(s.Read(load, entry.Value))))
		remarked := strings.HasPrefix(entry.Notes, "read links.txt") && strings.HasSuffix(entry.Notes, "1 self-loop")
		if network.Table().Len() != 3 || !remarked || entry.Log != (Hash{}) {
			t.Errorf("the network's entry is %+v", entry)
		}
		entry, _ = s.Lookup(command)
		drawn := must(data.Decode(must(s.Read(command, entry.Value)))).Table().Column("x").Text(0)
		log := string(must(s.Read(sha256.Sum256(append([]byte("piece "), entry.Log[:]...)), entry.Log)))
		if drawn != "28301" || !strings.Contains(log, "drew 28301") || entry.Notes != "" {
			t.Errorf("the command gave %s, with the log %s and the notes %q", drawn, log, entry.Notes)
		}
	}
	for _, name := range []string{"9a15035", "9a15035-artifact"} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			check(os.CopyFS(dir, os.DirFS("testdata/"+name)))
			s := must(Open(dir))
			isWhole(t, s)

			pulled := must(Open(t.TempDir()))
			must(pulled.Pull(t.Context(), Folder(dir)))
			isWhole(t, pulled)

			check(s.files.rewrite(must(s.files.list(packSuffix)), keepAll))
			isWhole(t, must(Open(dir)))

			// A result that is forced now has no revision, and must win all the same.
			check(s.Remove([]Key{command}))
			hash := must(s.Put(command, []byte("new"), ""))
			must(s.Pull(t.Context(), Folder(pulled.Dir())))
			if entry, _ := s.Lookup(command); entry.Value != hash {
				t.Errorf("after a force and a pull, the entry is %+v", entry)
			}
		})
	}
}
