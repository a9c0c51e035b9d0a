package runner

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/reweave/reweave/runner/store"
)

// errUnreachable says that no connection could be made, as when there is no network.
var errUnreachable = errors.New("the host is unreachable")

var errTooLarge = errors.New("the file is past the size limit for downloads")

const (
	connectTimeout = 3 * time.Second
	maxRetryAfter  = 2 * time.Minute // a server that asks for a longer wait has refused
)

// A downloader fetches files that are pinned by their SHA-256 into one cache, once. It is safe for concurrent
// use. The retries, and the waits between them, are go-retryablehttp's.
type downloader struct {
	copies  store.Downloads
	client  *retryablehttp.Client
	maxSize int64
	maxIdle time.Duration // without a byte from a connected server
}

// newDownloader returns a downloader for the cache in a folder.
func newDownloader(cacheDir string) *downloader {
	d := &downloader{copies: store.OpenDownloads(cacheDir), maxSize: 4 << 30, maxIdle: 20 * time.Second}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: d.dial, DisableKeepAlives: true}
	d.client = &retryablehttp.Client{
		HTTPClient:   &http.Client{Transport: transport},
		RetryMax:     2,
		RetryWaitMin: 500 * time.Millisecond,
		RetryWaitMax: 5 * time.Second,
		CheckRetry:   worthRetrying,
		Backoff:      retryablehttp.DefaultBackoff, // which honours Retry-After
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
	}
	return d
}

// fetch returns the path of a file with the given SHA-256. Unless the cache has
// an intact copy, it tries the URLs in order. The error says how each failed.
func (d *downloader) fetch(ctx context.Context, urls []string, sha256hex string) (path string, err error) {
	sum, err := hex.DecodeString(sha256hex)
	if err != nil || len(sum) != sha256.Size {
		return "", fmt.Errorf("%q is not a SHA-256, which has 64 hexadecimal digits", sha256hex)
	}
	hash := store.Hash(sum)
	if path, ok := d.copies.Find(hash); ok {
		return path, nil
	}
	if len(urls) == 0 {
		return "", errors.New("there is no URL to download it from")
	}
	var failures []error
	for _, address := range urls {
		path, err := d.fetchFrom(ctx, address, hash)
		if err == nil {
			return path, nil
		}
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		failures = append(failures, err)
	}
	return "", errors.Join(failures...)
}

// fetchFrom downloads from one URL. A reply that is labelled as gzip is either
// a .gz file, to be kept as it is, or a file that was compressed for the journey.
// Only the hash can tell, so the bytes are first taken as they come.
func (d *downloader) fetchFrom(ctx context.Context, address string, hash store.Hash) (string, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return "", errors.New("a download needs a valid http or https URL")
	}
	got, err := d.get(ctx, address, hash, "identity")
	if errors.Is(err, store.ErrMismatch) && got.encoding == "gzip" {
		got, err = d.get(ctx, address, hash, "")
	}
	if err == nil {
		return got.path, nil
	}
	// The user, password and query of a URL may be secrets, so errors go without them.
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	if unreachable(err) {
		err = fmt.Errorf("%w: %w", errUnreachable, err)
	}
	return "", fmt.Errorf("%s://%s%s: %w", u.Scheme, u.Host, u.EscapedPath(), err)
}

// A reply is what a request gave: where the file was saved, and its Content-Encoding.
type reply struct{ path, encoding string }

// get makes one request, with its retries. With no encoding to accept, net/http
// asks for gzip and unpacks it.
func (d *downloader) get(ctx context.Context, address string, hash store.Hash, accept string) (reply, error) {
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return reply{}, err
	}
	request.Header.Set("User-Agent", "reweave")
	if accept != "" {
		request.Header.Set("Accept-Encoding", accept)
	}
	var got reply
	// Saving the body in the handler lets a broken transfer be tried again.
	request.SetResponseHandler(func(response *http.Response) (err error) {
		if response.StatusCode != http.StatusOK {
			return nil
		}
		if response.ContentLength > d.maxSize {
			return errTooLarge
		}
		got.encoding = response.Header.Get("Content-Encoding")
		got.path, err = d.copies.Add(hash, http.MaxBytesReader(nil, response.Body, d.maxSize))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return errTooLarge
		}
		return err
	})
	response, err := d.client.Do(request)
	if response == nil {
		return got, err
	}
	defer response.Body.Close()
	if code := response.StatusCode; code != http.StatusOK {
		return got, fmt.Errorf("the server answered %d %s", code, http.StatusText(code))
	}
	return got, err
}

// worthRetrying is the library's policy, less what waiting does not mend.
func worthRetrying(ctx context.Context, response *http.Response, err error) (bool, error) {
	_, local := errors.AsType[*fs.PathError](err)
	if local || unreachable(err) || errors.Is(err, store.ErrMismatch) || errors.Is(err, errTooLarge) {
		return false, nil
	}
	askedWait := retryablehttp.DefaultBackoff(0, 0, 0, response)
	if askedWait > maxRetryAfter {
		return false, nil
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, err)
}

// unreachable reports whether the server's name or address led nowhere. A
// proxy's failure is not that, since it says nothing about the server.
func unreachable(err error) bool {
	operation, ok := errors.AsType[*net.OpError](err)
	return ok && operation.Op == "dial"
}

func (d *downloader) dial(ctx context.Context, network, address string) (net.Conn, error) {
	dialer := net.Dialer{Timeout: connectTimeout}
	conn, err := dialer.DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return idleLimited{conn, d.maxIdle}, nil
}

// idleLimited is a connection that fails after a silence, however long the whole transfer takes.
type idleLimited struct {
	net.Conn
	maxIdle time.Duration
}

func (c idleLimited) Read(buf []byte) (int, error) {
	if err := c.SetReadDeadline(time.Now().Add(c.maxIdle)); err != nil {
		return 0, err
	}
	return c.Conn.Read(buf)
}
