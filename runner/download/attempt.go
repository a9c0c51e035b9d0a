package download

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync"
	"sync/atomic"
	"time"
)

// ErrUnreachable says that no connection could be made, as when there is no network.
var ErrUnreachable = errors.New("the host is unreachable")

var (
	errTooLarge = errors.New("the file is past the size limit for downloads")
	errSilent   = errors.New("no answer in time")
)

// transient marks a failure that another attempt may not meet.
type transient struct{ error }

func (t transient) Unwrap() error { return t.error }

// attempt is the download of one file from one URL.
type attempt struct {
	*Downloader
	path        string
	transfer    *sync.Mutex
	onConnected func()
}

// retry downloads from an address, and tries again after a transient failure.
func (a attempt) retry(ctx context.Context, address string) error {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return errors.New("a download needs a valid http or https URL")
	}
	wait := a.limits.backoff
	for left := a.limits.attempts - 1; ; left-- {
		if err = a.get(ctx, u); err == nil {
			return nil
		}
		if left == 0 || !errors.As(err, new(transient)) {
			return fmt.Errorf("%s: %w", public(u), err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
			wait *= 2
		}
	}
}

func (a attempt) get(parent context.Context, u *url.URL) error {
	if a.shunned(u.Host) {
		return ErrUnreachable
	}
	// One watchdog bounds every silence: a short one until the server is
	// reached, and a longer one afterwards.
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	watchdog := time.AfterFunc(a.patience(), func() { cancel(errSilent) })
	defer watchdog.Stop()
	alive := func() { watchdog.Reset(a.limits.stall) }
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		ConnectDone: func(_, _ string, err error) {
			if err == nil && !connected.Load() {
				watchdog.Reset(a.limits.connect) // for the TLS handshake
			}
		},
		GotConn: func(httptrace.GotConnInfo) {
			connected.Store(true)
			a.reached()
			a.onConnected()
			alive()
		},
	})

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return err
	}
	request.Header.Set("User-Agent", "reweave")
	response, err := a.client.Do(request)
	if err != nil {
		err = errors.Unwrap(err) // the wrapper would repeat the whole URL
		if parent.Err() != nil {
			return err
		}
		if connected.Load() && ctx.Err() == nil {
			return transient{err}
		}
		a.shun(u.Host, !connected.Load() && ctx.Err() != nil)
		return fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	defer response.Body.Close()
	if err := a.accept(response); err != nil {
		return err
	}
	watchdog.Stop()
	a.transfer.Lock()
	defer a.transfer.Unlock()
	return save(a.path, &body{response.Body, a.limits.size, alive})
}

// accept judges a response by its header.
func (a attempt) accept(response *http.Response) error {
	code := response.StatusCode
	refusal := fmt.Errorf("the server answered %d %s", code, http.StatusText(code))
	switch {
	case code >= 500 || code == http.StatusTooManyRequests || code == http.StatusRequestTimeout:
		return transient{refusal}
	case code != http.StatusOK:
		return refusal
	case response.ContentLength > a.limits.size:
		return errTooLarge
	}
	return nil
}

// body reads a response, within the size limit, and feeds the watchdog.
type body struct {
	from  io.Reader
	room  int64
	alive func()
}

func (b *body) Read(buf []byte) (int, error) {
	b.alive()
	n, err := b.from.Read(buf)
	if b.room -= int64(n); b.room < 0 {
		return 0, errTooLarge
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = transient{err}
	}
	return n, err
}
