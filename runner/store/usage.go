package store

import (
	"bytes"
	"strings"
	"time"
)

// A usage holds, for each entry of a pack, when it was last used, in Unix seconds.
// It lives in a file beside the pack, and only steers GC: if that file is
// missing or damaged, entries count as used when the pack was written.
type usage []byte

func usageName(pack string) string { return strings.TrimSuffix(pack, packSuffix) + usageSuffix }

func stamp(t time.Time) uint32 { return uint32(max(t.Unix(), 1)) }

func (u usage) at(i int) uint32 { return le.Uint32(u[stampSize*i:]) }

func (u usage) touch(i int, when uint32) { le.PutUint32(u[stampSize*i:], max(when, u.at(i))) }

// usageOf reads the usage of a pack.
func (f folder) usageOf(p *pack) usage {
	saved, _ := f.readSealed(usageName(p.Name))
	if len(saved) == stampSize*p.entries {
		return saved
	}
	return bytes.Repeat(le.AppendUint32(nil, stamp(p.Modified)), p.entries)
}

// usageGrain is how many seconds old a time of use must be to be worth renewing.
const usageGrain = 60

// recordUse saves the time of use of the entries that were looked up in a pack.
func (s *Store) recordUse(p *pack) {
	var times usage
	renewed := false
	now := stamp(s.now())
	for i, state := range p.states {
		switch {
		case !state.used || p.Name == "":
		case p.gone: // the entry may have moved to a later pack, where this marks it as used
			_, _ = s.locate(p.index.id(i).keyTag)
		default:
			if times == nil {
				times = s.files.usageOf(p)
			}
			renewed = renewed || times.at(i)+usageGrain < now
			times.touch(i, now)
		}
	}
	if renewed {
		_ = s.files.writeSealed(usageName(p.Name), times) // a cache that cannot be written to is still good for reading
	}
}
