package store

import (
	"bytes"
	"strconv"
	"strings"
)

// An Entry is what the store knows of a key.
type Entry struct {
	// Value is the hash of the value, which [Store.Read] gives.
	Value Hash
	// Notes are the remarks of the stage that made the value.
	Notes string
	// Log is the hash of what the job printed, or zero if it printed nothing.
	Log Hash
}

// A record's annotation holds, in this order:
//
//   - a revision, in decimal between two zero bytes, or nothing for revision 0;
//   - the notes;
//   - logMark and the hash of the log in hexadecimal, or nothing if there is no log.
//
// New entries have revision 0. A higher one marks a result that an older reweave made under --force,
// and outranks the copies of what it replaced.
const logMark = "\x00log "

// annotate gives the annotation of a new entry.
func annotate(notes string, log Hash) string {
	switch {
	case strings.Contains(notes, "\x00"): // both marks are written, so that no part of the notes passes for one
		return "\x000\x00" + notes + logMark + log.String()
	case log != Hash{}:
		return notes + logMark + log.String()
	}
	return notes
}

// entry decodes a record, all but its value.
func (r record) entry() Entry {
	_, notes := r.cutRevision()
	entry := Entry{Value: r.hash()}
	at := bytes.LastIndex(notes, []byte(logMark))
	if at >= 0 && entry.Log.UnmarshalText(notes[at+len(logMark):]) == nil {
		notes = notes[:at]
	}
	entry.Notes = string(notes)
	return entry
}

// cutRevision gives a record's revision, and the rest of its annotation.
func (r record) cutRevision() (revision int, rest []byte) {
	if marked, ok := bytes.CutPrefix(r.annotation(), []byte{0}); ok {
		digits, rest, ended := bytes.Cut(marked, []byte{0})
		if revision, err := strconv.Atoi(string(digits)); ended && err == nil {
			return revision, rest
		}
	}
	return 0, r.annotation()
}
