package runner

import (
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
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

func compressed(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Encoding", "gzip")
	packer := gzip.NewWriter(w)
	fmt.Fprint(packer, content)
	_ = packer.Close()
}

func retryAfter(seconds string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", seconds)
		w.WriteHeader(http.StatusTooManyRequests)
	}
}

type script = []http.HandlerFunc

// serve answers with each handler in turn, and then keeps to the last.
func serve(t *testing.T, requests *atomic.Int64, handlers ...http.HandlerFunc) string {
	var served atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handlers[min(int(served.Add(1)), len(handlers))-1](w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/file.csv?token=SECRET"
}

// hastyDownloader hardly waits, and takes only small files.
type hastyDownloader struct {
	*downloader
	dir string
}

func hasty(t *testing.T) hastyDownloader {
	dir := t.TempDir()
	d := newDownloader(dir)
	d.client.RetryWaitMin = time.Millisecond
	d.maxIdle = time.Second
	d.maxSize = 1000
	return hastyDownloader{d, dir}
}

func filesOf(d hastyDownloader) []string {
	paths, _ := filepath.Glob(filepath.Join(d.dir, "data", "*"))
	return paths
}

func intact(path string) bool {
	got, _ := os.ReadFile(path)
	return string(got) == content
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
		"mute server":      {[]script{{mute}, {good}}, 4, ""},
		"labelled as gzip": {[]script{{labelledGzip}}, 1, ""},
		"sent as gzip":     {[]script{{compressed}}, 1, "the SHA-256 differs"},
		"closed for a day": {[]script{{retryAfter("86400")}}, 1, "429"},
		"wrong hash":       {[]script{{wrong}}, 1, "file.csv: the SHA-256 differs"},
		"always cut off":   {[]script{{half}}, 3, "unexpected EOF"},
		"all refuse":       {[]script{{status(403)}, {status(404)}}, 2, "403 Forbidden\nhttp"},
		"endless":          {[]script{{endless}}, 1, "size limit"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var requests atomic.Int64
			var urls []string
			for _, handlers := range test.servers {
				urls = append(urls, serve(t, &requests, handlers...))
			}
			d := hasty(t)
			path, err := d.fetch(t.Context(), urls, pin)
			text := fmt.Sprint(err)
			ok := intact(path) && len(filesOf(d)) == 1
			if test.failure != "" {
				ok = strings.Contains(text, test.failure) && !strings.Contains(text, "SECRET") && filesOf(d) == nil
			}
			if !ok {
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
		path, err := d.fetch(t.Context(), urls, strings.ToUpper(pin))
		if !intact(path) || requests.Load() != want {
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
			if path, err := d.fetch(t.Context(), urls, pin); err != nil || !intact(path) {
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
	address := serve(t, new(atomic.Int64), func(w http.ResponseWriter, r *http.Request) {
		half(w, r)
		for filesOf(d) == nil && r.Context().Err() == nil {
			time.Sleep(time.Millisecond)
		}
		cancel()
	})
	if _, err := d.fetch(ctx, []string{address}, pin); !errors.Is(err, context.Canceled) || filesOf(d) != nil {
		t.Errorf("got %v, and the files %v", err, filesOf(d))
	}
}

func TestBadPinsAndURLs(t *testing.T) {
	if _, err := hasty(t).fetch(t.Context(), nil, "../name"); !strings.Contains(fmt.Sprint(err), "not a SHA-256") {
		t.Error(err)
	}
	_, err := hasty(t).fetch(t.Context(), []string{"file:///data.csv"}, pin)
	if !strings.Contains(fmt.Sprint(err), "http or https") {
		t.Error(err)
	}
}

func TestRetryAfterSetsTheWait(t *testing.T) {
	d := hasty(t)
	var waits []time.Duration
	backoff := d.client.Backoff
	d.client.Backoff = func(least, most time.Duration, attempt int, response *http.Response) time.Duration {
		waits = append(waits, backoff(least, most, attempt, response))
		return 0
	}
	_, err := d.fetch(t.Context(), []string{serve(t, new(atomic.Int64), retryAfter("40"), good)}, pin)
	if err != nil || len(waits) != 1 || waits[0] != 40*time.Second {
		t.Errorf("got %v after the waits %v", err, waits)
	}
}

func TestAProxyErrorIsTriedAgain(t *testing.T) {
	server := httptest.NewTLSServer(http.HandlerFunc(good))
	defer server.Close()
	tunnel := func(w http.ResponseWriter, _ *http.Request) {
		far, err := net.Dial("tcp", server.Listener.Addr().String())
		if err != nil {
			t.Error(err)
			return
		}
		defer far.Close()
		near, _, _ := http.NewResponseController(w).Hijack()
		defer near.Close()
		fmt.Fprint(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(far, near) }()
		_, _ = io.Copy(near, far)
	}
	proxy, _ := url.Parse(serve(t, new(atomic.Int64), status(http.StatusBadGateway), tunnel))
	d := hasty(t)
	transport := d.client.HTTPClient.Transport.(*http.Transport)
	transport.Proxy = http.ProxyURL(proxy)
	transport.TLSClientConfig = server.Client().Transport.(*http.Transport).TLSClientConfig
	if _, err := d.fetch(t.Context(), []string{server.URL}, pin); err != nil {
		t.Error(err)
	}
}

func TestAnUnreachableHostIsTriedOnce(t *testing.T) {
	d := hasty(t)
	var dials int
	d.client.HTTPClient.Transport = &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		dials++
		return nil, &net.OpError{Op: "dial", Err: os.ErrDeadlineExceeded}
	}}
	_, err := d.fetch(t.Context(), []string{"http://a.invalid/?token=SECRET", "http://b.invalid"}, pin)
	if !errors.Is(err, errUnreachable) || dials != 2 || strings.Contains(err.Error(), "SECRET") {
		t.Errorf("got %v after %d dials", err, dials)
	}
}
