package store

import (
	"strings"
	"time"
)

// usage holds, for each entry of a pack, when it was last used, in Unix seconds.
// It lives in a file beside the pack, and only steers GC: if that file is
// missing or damaged, entries count as used when the pack was written.
type usage []byte

func usageName(pack string) string { return strings.TrimSuffix(pack, packSuffix) + usageSuffix }

func stamp(t time.Time) uint32 { return uint32(t.Unix()) }

func (u usage) at(i int) uint32 { return le.Uint32(u[4*i:]) }

func (u usage) touch(i int, when uint32) { le.PutUint32(u[4*i:], max(when, u.at(i))) }

func (f folder) usageOf(p *pack) usage {
	if u, err := f.readSealed(usageName(p.name)); err == nil && len(u) == 4*p.entries {
		return u
	}
	u := make(usage, 4*p.entries)
	for i := range p.entries {
		u.touch(i, stamp(p.written))
	}
	return u
}

// recordUse saves the time of use of the entries that were looked up.
func (s *Store) recordUse() {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := stamp(s.now())
	usages := make([]usage, len(s.table.packs))
	seen := make([]int, len(s.table.packs))
	for i := range s.table.slots {
		slot := &s.table.slots[i]
		if p := s.table.packs[slot.pack]; slot.used && p.name != "" {
			if usages[slot.pack] == nil {
				usages[slot.pack] = s.files.usageOf(p)
			}
			usages[slot.pack].touch(seen[slot.pack], now)
			slot.used = false
		}
		seen[slot.pack]++
	}
	for number, u := range usages {
		if u != nil {
			// A cache that cannot be written to is still good for reading.
			_ = s.files.writeSealed(usageName(s.table.packs[number].name), u)
		}
	}
}
