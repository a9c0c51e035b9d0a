package safefile

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// takeTurns has four goroutines each hold a lock for a while.
func takeTurns(t *testing.T, acquire func(string) (func(), error), while time.Duration) {
	path := filepath.Join(t.TempDir(), "lock")
	var holders atomic.Int32
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			release, err := acquire(path)
			if err != nil {
				t.Error(err)
				return
			}
			defer release()
			if holders.Add(1) > 1 {
				t.Error("two hold the lock at once")
			}
			time.Sleep(while)
			holders.Add(-1)
		})
	}
	group.Wait()
}

func TestALockHasOneHolder(t *testing.T) { takeTurns(t, Lock, 5*time.Millisecond) }

func TestALeaseLastsAsLongAsItsHolder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { takeTurns(t, lease, 3*expireAfter) })
}

func TestTheLeaseOfAKilledProcessExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "lease")
		if err := os.Mkdir(path, 0o777); err != nil {
			t.Fatal(err)
		}
		release, err := lease(path)
		if err != nil {
			t.Fatal(err)
		}
		release()
	})
}
