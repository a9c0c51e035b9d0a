package store

// Remember keeps a small record under any name, and replaces the one before.
// Such records describe this cache's runs, and are not shared by Push. A caller
// that can do without the record may ignore the error.
func (s *Store) Remember(name string, content []byte) error {
	return s.files.writeSealed(hashName([]byte(name), memoSuffix), content)
}

// Recall returns what was last remembered under a name, or nil if it is absent or damaged.
func (s *Store) Recall(name string) []byte {
	content, _ := s.files.readSealed(hashName([]byte(name), memoSuffix))
	return content
}
