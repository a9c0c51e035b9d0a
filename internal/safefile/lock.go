package safefile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// Lock waits for the lock that a path names, and returns the function that
// releases it. Where the file system has no flock, as on many Lustre mounts, it
// takes a lease at path + ".lease" instead.
func Lock(path string) (release func(), err error) {
	lock := flock.New(path, flock.SetPermissions(0o666))
	err = lock.Lock()
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK) {
		return lease(path + ".lease")
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}

// A lease is a folder, since only one process can create it. Its holder keeps
// renewing its time, and a lease whose time stands still has lost its holder.
const (
	pollEvery   = 50 * time.Millisecond
	renewEvery  = time.Second
	expireAfter = 10 * time.Second
)

func lease(path string) (release func(), err error) {
	// The wait is timed by this host's clock alone, as the file server's may differ.
	var renewed, noticed time.Time
	for {
		err := os.Mkdir(path, 0o777)
		if err == nil {
			return hold(path), nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
		info, err := os.Lstat(path)
		switch {
		case err != nil: // it has just been released
		case !info.ModTime().Equal(renewed):
			renewed = info.ModTime()
			noticed = time.Now()
		case time.Since(noticed) > expireAfter:
			if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
		time.Sleep(pollEvery)
	}
}

// hold renews a lease until it is released.
func hold(path string) (release func()) {
	released := make(chan struct{})
	go func() {
		for {
			select {
			case <-released:
				return
			case now := <-time.After(renewEvery):
				_ = os.Chtimes(path, now, now) // the next renewal tries again
			}
		}
	}()
	return func() {
		close(released)
		_ = os.Remove(path) // it expires otherwise
	}
}
