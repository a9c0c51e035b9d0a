package store

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"strings"
)

// PackFolder is where a cache, or a [Remote], keeps the packs of this version
// of the format.
const PackFolder = "v1"

// dataFolder is where a cache keeps its downloads.
const dataFolder = "data"

// This file holds the byte layout of format version 1. A cache has these files, where
// HASH and RANDOM are 64 lower-case hexadecimal digits:
//
//	v1/HASH.rwpack    a pack; HASH is the SHA-256 of its records
//	v1/HASH.rwused    when each entry of that pack was last used, as 4 bytes of Unix
//	                  seconds; without it, the pack's own time counts
//	v1/HASH.rwmemo    the parts of a notebook's last keys, from which plan says what changed
//	data/HASH.rwdata  a download, named by its SHA-256
//	*/RANDOM.rwtemp   an unfinished file, in either folder; a rewritten pack's begins with 16 zeros
//
// Integers are little-endian, and checksums are CRC-32C. A .rwused or .rwmemo file ends
// with the checksum of its name followed by its content. A pack has five sections, whose
// fields are given here with their sizes in bytes:
//
//   - Records. For each entry: checksum of the rest of the record 4, key 32, value's hash 32,
//     value's size 4, annotation's size 4, the annotation (see entry.go). Then the value if
//     it has at most 1,024 bytes, or else its offset among the blobs 8.
//   - Blobs. The larger values, end to end.
//   - Index. For each record, in order: key's tag 8, low half of the value hash's tag 4,
//     record's offset 4.
//   - Filter. A Bloom filter of w = ⌈entries / 2⌉ words of 8. For t a key's tag, and again
//     for t = mix(tag), word ((t >> 36) · w) >> 28 has the bits set that the six lowest
//     6-bit fields of t number.
//   - Footer. Records' size 4, blobs' size 8, entries 4, index's checksum 4, "reweave1",
//     checksum of the filter and the footer so far 4.
//
// The tag of 32 bytes starts as 0, and becomes mix(tag xor x) for each of their four 64-bit
// words x. Here mix(x) = y xor (y >> 32), with y = x · 0x9e3779b97f4a7c15 modulo 2⁶⁴.
const (
	packMagic = "reweave1"

	packSuffix      = ".rwpack"
	usageSuffix     = ".rwused"
	memoSuffix      = ".rwmemo"
	downloadSuffix  = ".rwdata"
	temporarySuffix = ".rwtemp"
	rewritePrefix   = "0000000000000000"

	headerSize      = 76 // checksum 4, key 32, hash 32, value size 4, annotation size 4
	indexEntrySize  = 16 // key tag 8, value tag 4, offset 4
	filterEntrySize = 4
	stampSize       = 4
	footerSize      = 32 // records size 4, blobs size 8, entries 4, index checksum 4, magic 8, checksum 4

	// A value up to maxInline bytes sits in its record. A larger one is a blob,
	// which lookups do not have to read past.
	maxInline = 1024
	maxValue  = 1<<31 - 1
	maxNotes  = 16 << 20
	// fullPack is the size at which a pack takes no more entries.
	fullPack = 32 << 20
	maxPack  = 4 << 30 // more than a full pack and one value
)

var (
	le         = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	errDamaged = errors.New("its file is damaged")
)

func checksum(b []byte) uint32 { return crc32.Checksum(b, castagnoli) }

// tagOf returns the tag of a key or a hash: the 64 bits that stand for it in an index.
func tagOf(id [32]byte) uint64 {
	var tag uint64
	for i := 0; i < len(id); i += 8 {
		tag = mix(tag ^ le.Uint64(id[i:]))
	}
	return tag
}

// mix scrambles the bits of a word, by Fibonacci hashing and a shift.
func mix(x uint64) uint64 {
	x *= 0x9e3779b97f4a7c15
	return x ^ x>>32
}

// A record is a header, the annotation, and then the value or the offset of its blob.
type record []byte

func (r record) key() Key              { return Key(r[4:]) }
func (r record) hash() Hash            { return Hash(r[36:]) }
func (r record) valueSize() int64      { return int64(le.Uint32(r[68:])) }
func (r record) annotationSize() int64 { return int64(le.Uint32(r[72:])) }
func (r record) annotation() []byte    { return r[headerSize:][:r.annotationSize()] }
func (r record) tail() []byte          { return r[headerSize+r.annotationSize():] }
func (r record) inline() bool          { return r.valueSize() <= maxInline }

// size is the length of the record. It needs only the header.
func (r record) size() int64 {
	if r.inline() {
		return headerSize + r.annotationSize() + r.valueSize()
	}
	return headerSize + r.annotationSize() + 8
}

// footprint is all that the entry adds to a pack and to its usage file.
func (r record) footprint() int64 {
	size := r.size() + indexEntrySize + filterEntrySize + stampSize
	if !r.inline() {
		size += r.valueSize()
	}
	return size
}

// compare orders the records of one key: the lowest wins.
func (r record) compare(other record) int {
	revision, _ := r.cutRevision()
	otherRevision, _ := other.cutRevision()
	return cmp.Or(
		cmp.Compare(otherRevision, revision),
		bytes.Compare(r[4:], other[4:]), // which is by the value's hash, as that follows the key
	)
}

// An index lists the records of a pack in order.
type index []byte

// An entryID tells entries apart without reading their records.
type entryID struct {
	keyTag   uint64
	valueTag uint32
}

func entryIDOf(key Key, hash Hash) entryID { return entryID{tagOf(key), uint32(tagOf(hash))} }

func (x index) len() int { return len(x) / indexEntrySize }

func (x index) id(i int) entryID {
	return entryID{le.Uint64(x[i*indexEntrySize:]), le.Uint32(x[i*indexEntrySize+8:])}
}

func (x index) offset(i int) int64 { return int64(le.Uint32(x[i*indexEntrySize+12:])) }

// A filter is a Bloom filter of key tags, in which each tag sets six bits in each
// of two 64-bit words. It wrongly admits about one key in 50,000.
type filter []byte

func filterSize(entries int) int64 { return (int64(entries)*filterEntrySize + 7) &^ 7 }

// word returns the word that a tag selects, and the bits that it sets there.
func (f filter) word(tag uint64) (word []byte, bits uint64) {
	for shift := 0; shift < 36; shift += 6 {
		bits |= 1 << (tag >> shift & 63)
	}
	return f[(tag>>36)*uint64(len(f)/8)>>28*8:], bits
}

// has reports whether the bits of a tag are set. A pack may hold a key only if it has those of tag and of mix(tag).
func (f filter) has(tag uint64) bool {
	word, bits := f.word(tag)
	return le.Uint64(word)&bits == bits
}

func (f filter) set(tag uint64) {
	word, bits := f.word(tag)
	le.PutUint64(word, le.Uint64(word)|bits)
}

// add appends an entry to a pack in memory. The pack may keep the value itself, and not a copy.
func (p *pack) add(key Key, hash Hash, value []byte, annotation string) {
	start := len(p.records)
	id := entryIDOf(key, hash)
	p.index = le.AppendUint64(p.index, id.keyTag)
	p.index = le.AppendUint32(p.index, id.valueTag)
	p.index = le.AppendUint32(p.index, uint32(start))

	b := le.AppendUint32(p.records, 0) // the checksum, which is filled in last
	b = append(b, key[:]...)
	b = append(b, hash[:]...)
	b = le.AppendUint32(b, uint32(len(value)))
	b = le.AppendUint32(b, uint32(len(annotation)))
	b = append(b, annotation...)
	switch {
	case len(value) <= maxInline:
		b = append(b, value...)
	case p.blobs == nil:
		b = le.AppendUint64(b, 0)
		p.blobs = slices.Clip(value) // which spares a copy of a large value that is alone in its pack
	default:
		b = le.AppendUint64(b, uint64(len(p.blobs)))
		p.blobs = append(p.blobs, value...)
	}
	le.PutUint32(b[start:], checksum(b[start+4:]))

	p.records = b
	p.recordsSize = int64(len(p.records))
	p.blobsSize = int64(len(p.blobs))
	p.entries++
	p.Size = p.filterOffset() + filterSize(p.entries) + footerSize
}

func (p *pack) filterOffset() int64 {
	return p.recordsSize + p.blobsSize + int64(p.entries)*indexEntrySize
}

// encode returns the name and the bytes of a pack in memory. The records hold
// the hashes of the blobs, so their hash names the whole.
func (p *pack) encode() (name string, parts [][]byte) {
	tail := make(filter, filterSize(p.entries))
	for i := range p.entries {
		tag := p.index.id(i).keyTag
		tail.set(tag)
		tail.set(mix(tag))
	}
	tail = le.AppendUint32(tail, uint32(p.recordsSize))
	tail = le.AppendUint64(tail, uint64(p.blobsSize))
	tail = le.AppendUint32(tail, uint32(p.entries))
	tail = le.AppendUint32(tail, checksum(p.index))
	tail = append(tail, packMagic...)
	tail = le.AppendUint32(tail, checksum(tail))
	return hashName(p.records, packSuffix), [][]byte{p.records, p.blobs, p.index, tail}
}

// openPack reads the footer and the filter of a pack. If that fails, the pack that it returns has no entries.
func openPack(ctx context.Context, from Remote, file File) (*pack, error) {
	empty := &pack{File: file, ctx: ctx, from: from}
	p := *empty
	footer, err := p.read(p.Size-footerSize, footerSize)
	if err != nil {
		return empty, err
	}
	p.recordsSize = int64(le.Uint32(footer))
	p.blobsSize = int64(le.Uint64(footer[4:]))
	p.entries = int(le.Uint32(footer[12:]))
	p.indexChecksum = le.Uint32(footer[16:])
	// The sizes must fit the file before any is allocated.
	if string(footer[20:28]) != packMagic || p.entries == 0 || p.blobsSize < 0 || p.Size > maxPack ||
		p.filterOffset()+filterSize(p.entries)+footerSize != p.Size {
		return empty, errDamaged
	}
	p.filter, err = p.read(p.filterOffset(), filterSize(p.entries))
	if err != nil || crc32.Update(checksum(p.filter), castagnoli, footer[:28]) != le.Uint32(footer[28:]) {
		return empty, cmp.Or(err, errDamaged)
	}
	return &p, nil
}

// readIndex brings the index into memory.
func (p *pack) readIndex() error {
	x, err := p.read(p.recordsSize+p.blobsSize, int64(p.entries)*indexEntrySize)
	if err != nil || checksum(x) != p.indexChecksum {
		return cmp.Or(err, errDamaged)
	}
	p.index = x
	return nil
}

// seal gives the checksum that ends a small file, which also covers its name.
func seal(name string, content []byte) []byte {
	return le.AppendUint32(nil, crc32.Update(checksum([]byte(name)), castagnoli, content))
}

func hashName(b []byte, suffix string) string { return Hash(sha256.Sum256(b)).String() + suffix }

// ours reports whether a name is 64 hexadecimal digits and one of some suffixes. No other
// file is ever read or removed.
func ours(name string, suffixes ...string) bool {
	suffix := strings.TrimLeft(name, "0123456789abcdef")
	return len(name) == 64+len(suffix) && slices.Contains(suffixes, suffix)
}
