package runner

import (
	"context"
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
// an intact copy, it tries the URLs, of which there must be one, in order. The error says how each failed.
func (d *downloader) fetch(ctx context.Context, urls []string, pin string) (path string, failures error) {
	var hash store.Hash
	if err := hash.UnmarshalText([]byte(pin)); err != nil {
		return "", err
	}
	if path, ok := d.copies.Find(hash); ok {
		return path, nil
	}
	for _, address := range urls {
		u, err := url.Parse(address)
		if err != nil || u.Scheme != "http" && u.Scheme != "https" {
			return "", errors.New("a download needs a valid http or https URL")
		}
		path, err := d.get(ctx, address, hash)
		if err == nil || ctx.Err() != nil {
			return path, ctx.Err()
		}
		// The user, password and query of a URL may be secrets, so errors go without them.
		if withURL, ok := errors.AsType[*url.Error](err); ok {
			err = withURL.Err
		}
		failures = errors.Join(failures, fmt.Errorf("%s://%s%s: %w", u.Scheme, u.Host, u.EscapedPath(), err))
	}
	return "", failures
}

// get makes one request, with its retries. Like curl, it keeps the bytes as they come, whatever their Content-Encoding.
func (d *downloader) get(ctx context.Context, address string, hash store.Hash) (path string, err error) {
	request, _ := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, address, nil) // the address has been parsed
	request.Header.Set("User-Agent", "reweave")
	request.Header.Set("Accept-Encoding", "identity")
	// Saving the body in the handler lets a broken transfer be tried again.
	request.SetResponseHandler(func(response *http.Response) (err error) {
		if response.ContentLength > d.maxSize {
			return errTooLarge
		}
		if response.StatusCode == http.StatusOK {
			path, err = d.copies.Add(hash, http.MaxBytesReader(nil, response.Body, d.maxSize))
		}
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return errTooLarge
		}
		return err
	})
	response, err := d.client.Do(request)
	if unreachable(err) {
		return "", errUnreachable
	}
	if response != nil {
		defer response.Body.Close()
		if code := response.StatusCode; code != http.StatusOK {
			return "", fmt.Errorf("the server answered %d %s", code, http.StatusText(code))
		}
	}
	return path, err
}

// worthRetrying is the library's policy, less what waiting does not mend.
func worthRetrying(ctx context.Context, response *http.Response, err error) (bool, error) {
	_, local := errors.AsType[*fs.PathError](err)
	isRefused := retryablehttp.DefaultBackoff(0, 0, 0, response) > maxRetryAfter
	if local || isRefused || unreachable(err) || errors.Is(err, store.ErrMismatch) || errors.Is(err, errTooLarge) {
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
