package data

import "sync"

// Memo keeps what has been derived from a value, for as long as the value lives.
type Memo struct{ derived sync.Map }

// Derive returns compute(), and calls it once for each memo and key.
func Derive[T any](m *Memo, key any, compute func() T) T {
	once, ok := m.derived.Load(key)
	if !ok {
		once, _ = m.derived.LoadOrStore(key, sync.OnceValue(compute))
	}
	return once.(func() T)()
}
