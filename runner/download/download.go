// Package download fetches files that are pinned by their SHA-256, once.
package download

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// A verified copy is named by its hash and Suffix. An unfinished file is named
// by 64 random hexadecimal digits and TemporarySuffix.
const (
	Suffix          = ".rwdata"
	TemporarySuffix = ".rwtemp"
)

// ErrMismatch says that a file's SHA-256 is not the pinned one.
var ErrMismatch = errors.New("the SHA-256 differs")

// Downloader keeps verified files in one folder. It is safe for concurrent use.
// For a minute, it does not go back to a host that it could not reach.
type Downloader struct {
	dir    string
	client *http.Client
	limits limits
	hosts
}

type limits struct {
	size     int64
	attempts int
	connect  time.Duration // for the name, the connection and the TLS handshake
	hurried  time.Duration // the same, when the network seems to be down
	stall    time.Duration // without a byte from a connected server
	backoff  time.Duration // before the second attempt; it then doubles
	shun     time.Duration // for which an unreachable host is left alone
}

// New returns a Downloader that keeps its files in dir.
func New(dir string) *Downloader {
	return &Downloader{
		dir: dir,
		// Compression is off because the hash is that of the file as it is
		// published, and some servers label a .gz file as an encoding.
		client: &http.Client{Transport: &http.Transport{
			Proxy: http.ProxyFromEnvironment, DisableCompression: true, DisableKeepAlives: true,
		}},
		limits: limits{
			size: 4 << 30, attempts: 3,
			connect: 3 * time.Second, hurried: 200 * time.Millisecond, stall: 20 * time.Second,
			backoff: 500 * time.Millisecond, shun: time.Minute,
		},
		hosts: hosts{unreachable: map[string]time.Time{}},
	}
}

// Fetch returns the path of a file with the given SHA-256. Unless the folder
// has an intact copy, it tries the URLs in order. The error says how each failed.
func (d *Downloader) Fetch(ctx context.Context, urls []string, sha256hex string) (path string, err error) {
	sum, err := hex.DecodeString(sha256hex)
	if err != nil || len(sum) != sha256.Size {
		return "", fmt.Errorf("%q is not a SHA-256, which has 64 hexadecimal digits", sha256hex)
	}
	path = filepath.Join(d.dir, hex.EncodeToString(sum)+Suffix)
	if Check(path) == nil {
		// The time tells cache gc that the file is in use; a read-only cache has no need of it.
		_ = os.Chtimes(path, time.Time{}, time.Now())
		return path, nil
	}
	if len(urls) == 0 {
		return "", errors.New("there is no URL to download it from")
	}
	if err := d.race(ctx, urls, path); err != nil {
		return "", err
	}
	return path, nil
}

// race tries the URLs in order. While no server has been reached it starts the
// next without waiting, so that a dead network costs one timeout and not one each.
func (d *Downloader) race(parent context.Context, urls []string, path string) error {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	failures := make([]error, len(urls))
	var transfer sync.Mutex // one body at a time
	var running sync.WaitGroup
	var done sync.Once
	fetched := false
	for i, address := range urls {
		if ctx.Err() != nil {
			break
		}
		connected, finished := make(chan struct{}), make(chan struct{})
		running.Go(func() {
			defer close(finished)
			try := attempt{d, path, &transfer, sync.OnceFunc(func() { close(connected) })}
			if failures[i] = try.retry(ctx, address); failures[i] == nil {
				done.Do(func() { fetched = true; cancel() })
			}
		})
		select {
		case <-finished:
		case <-connected:
			<-finished
		case <-time.After(d.patience() / 6):
		}
	}
	running.Wait()
	if fetched {
		return nil
	}
	if err := parent.Err(); err != nil {
		return err
	}
	return errors.Join(failures...)
}

// Check returns nil if a copy still has the hash in its name, and an error that
// wraps [ErrMismatch] if it has another.
func Check(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return copyChecked(io.Discard, file, path)
}

// copyChecked copies a stream that should have the hash in path's name.
func copyChecked(to io.Writer, from io.Reader, path string) error {
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(to, hash), from); err != nil {
		return err
	}
	if got := hex.EncodeToString(hash.Sum(nil)); got+Suffix != filepath.Base(path) {
		return fmt.Errorf("%w: it is %s", ErrMismatch, got)
	}
	return nil
}

// save writes a stream to path if all of it arrives and has the right hash.
func save(path string, from io.Reader) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	temporary := filepath.Join(dir, fmt.Sprintf("%x%s", sha256.Sum256([]byte(rand.Text())), TemporarySuffix))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(temporary)
	if err := errors.Join(copyChecked(file, from, path), file.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

// public returns a URL without the parts that may hold a secret.
func public(u *url.URL) string {
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}
