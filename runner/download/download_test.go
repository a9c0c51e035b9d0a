package download

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

const content = "source,target\na,b\n"

var pin = fmt.Sprintf("%x", sha256.Sum256([]byte(content)))

func good(w http.ResponseWriter, _ *http.Request)  { fmt.Fprint(w, content) }
func wrong(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") }
func mute(_ http.ResponseWriter, r *http.Request)  { <-r.Context().Done() }

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func half(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", fmt.Sprint(len(content)))
	fmt.Fprint(w, content[:5])
	w.(http.Flusher).Flush()
}

func stalled(w http.ResponseWriter, r *http.Request) {
	half(w, r)
	mute(w, r)
}

func endless(w http.ResponseWriter, r *http.Request) {
	for r.Context().Err() == nil {
		fmt.Fprint(w, content)
	}
}

func labelledGzip(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Encoding", "gzip")
	good(w, r)
}

type script = []http.HandlerFunc

// serve answers with each handler in turn, and then keeps to the last.
func serve(t *testing.T, requests *atomic.Int64, handlers ...http.HandlerFunc) (url string) {
	var served atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handlers[min(int(served.Add(1)), len(handlers))-1](w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/file.csv?token=SECRET"
}

func hasty(t *testing.T) *Downloader {
	d := New(t.TempDir())
	d.limits.backoff, d.limits.stall, d.limits.size, d.limits.connect = time.Millisecond, time.Second, 1000, time.Minute
	return d
}

func filesOf(d *Downloader) []string {
	paths, _ := filepath.Glob(filepath.Join(d.dir, "*"))
	return paths
}

func TestFetch(t *testing.T) {
	for name, test := range map[string]struct {
		servers  []script
		requests int64
		failure  string
	}{
		"first URL":        {[]script{{good}, {wrong}}, 1, ""},
		"each URL":         {[]script{{status(404)}, {wrong}, {status(500)}, {good}}, 6, ""},
		"busy server":      {[]script{{status(503), status(429), good}}, 3, ""},
		"cut off":          {[]script{{half, good}}, 2, ""},
		"stalled":          {[]script{{stalled, good}}, 2, ""},
		"mute server":      {[]script{{mute}, {good}}, 2, ""},
		"labelled as gzip": {[]script{{labelledGzip}}, 1, ""},
		"wrong hash":       {[]script{{wrong}}, 1, "file.csv: the SHA-256 differs"},
		"always cut off":   {[]script{{half}}, 3, "unexpected EOF"},
		"all refuse":       {[]script{{status(403)}, {status(404)}}, 2, "403 Forbidden\nhttp"},
		"endless":          {[]script{{endless}}, 1, "size limit"},
		"no URL":           {nil, 0, "no URL"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var requests atomic.Int64
			var urls []string
			for _, handlers := range test.servers {
				urls = append(urls, serve(t, &requests, handlers...))
			}
			d := hasty(t)
			path, err := d.Fetch(t.Context(), urls, pin)
			if got, _ := os.ReadFile(path); test.failure == "" && (string(got) != content || len(filesOf(d)) != 1) {
				t.Errorf("got %q, %v, and the files %v", got, err, filesOf(d))
			}
			if text := fmt.Sprint(err); test.failure != "" && (!strings.Contains(text, test.failure) || strings.Contains(text, "SECRET") || filesOf(d) != nil) {
				t.Errorf("got %v, and the files %v", err, filesOf(d))
			}
			if requests.Load() != test.requests {
				t.Errorf("made %d requests, want %d", requests.Load(), test.requests)
			}
		})
	}
}

func TestACopyIsReusedUntilItIsDamaged(t *testing.T) {
	var requests atomic.Int64
	d, urls := hasty(t), []string{serve(t, &requests, good)}
	for round, want := range []int64{1, 1, 2} {
		path, err := d.Fetch(t.Context(), urls, strings.ToUpper(pin))
		if err = errors.Join(err, Check(path)); err != nil || requests.Load() != want {
			t.Fatalf("round %d: %v after %d requests", round, err, requests.Load())
		}
		if round == 1 {
			if err := os.Truncate(path, 5); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestSeveralFetchesAtOnce(t *testing.T) {
	d, urls := hasty(t), []string{serve(t, new(atomic.Int64), good)}
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if path, err := d.Fetch(t.Context(), urls, pin); err != nil || Check(path) != nil {
				t.Error(path, err)
			}
		})
	}
	group.Wait()
	if files := filesOf(d); len(files) != 1 {
		t.Error(files)
	}
}

func TestCancellingLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	d := hasty(t)
	url := serve(t, new(atomic.Int64), func(w http.ResponseWriter, r *http.Request) {
		half(w, r)
		for filesOf(d) == nil && r.Context().Err() == nil {
			time.Sleep(time.Millisecond)
		}
		cancel()
	})
	if _, err := d.Fetch(ctx, []string{url}, pin); !errors.Is(err, context.Canceled) || filesOf(d) != nil {
		t.Errorf("got %v, and the files %v", err, filesOf(d))
	}
}

func TestBadPinsAndURLs(t *testing.T) {
	if _, err := hasty(t).Fetch(t.Context(), nil, "../name"); !strings.Contains(fmt.Sprint(err), "not a SHA-256") {
		t.Error(err)
	}
	if _, err := hasty(t).Fetch(t.Context(), []string{"file:///data.csv"}, pin); !strings.Contains(fmt.Sprint(err), "http or https") {
		t.Error(err)
	}
}

// The clock is simulated, and so is the network, which drops every packet.
func TestADeadNetworkCostsSecondsInAll(t *testing.T) {
	for hosts, limit := range map[int]time.Duration{2: 4 * time.Second, 24: 8 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			d, began := New(t.TempDir()), time.Now()
			var dials atomic.Int64
			d.client.Transport = &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
				dials.Add(1)
				<-t.Context().Done()
				return nil, t.Context().Err()
			}}
			for set := range 12 {
				urls := []string{fmt.Sprintf("http://%d.invalid", 2*set%hosts), fmt.Sprintf("http://%d.invalid", (2*set+1)%hosts)}
				if _, err := d.Fetch(t.Context(), urls, pin); !errors.Is(err, ErrUnreachable) {
					t.Error(err)
				}
			}
			if took := time.Since(began); took > limit || dials.Load() != int64(hosts) {
				t.Errorf("%d hosts took %v and %d dials", hosts, took, dials.Load())
			}
		})
	}
}
