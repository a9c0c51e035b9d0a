package download

import (
	"sync"
	"time"
)

// hosts is what a Downloader has learnt about the network.
type hosts struct {
	mu          sync.Mutex
	unreachable map[string]time.Time // when each host last failed
	silences    int                  // connections that timed out since the last one that was made
	lastSilence time.Time
}

func (d *Downloader) shun(host string, silent bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.unreachable[host] = time.Now()
	if silent {
		d.silences++
		d.lastSilence = time.Now()
	}
}

func (d *Downloader) shunned(host string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return time.Since(d.unreachable[host]) < d.limits.shun
}

func (d *Downloader) reached() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.silences = 0
}

// patience is how long to wait for a connection. A firewall that drops packets
// makes every host time out, so each silence in a row shortens the next wait.
func (d *Downloader) patience() time.Duration {
	d.mu.Lock()
	defer d.mu.Unlock()
	if time.Since(d.lastSilence) > d.limits.shun {
		d.silences = 0
	}
	return max(d.limits.connect/time.Duration(1+2*d.silences*d.silences), d.limits.hurried)
}
