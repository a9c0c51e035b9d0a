package store

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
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
//	*/RANDOM.rwtemp   an unfinished file, in either folder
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
)

var (
	le         = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	errDamaged = errors.New("damaged")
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

func (r record) id(by chain) []byte    { return r[4+32*by:][:32] }
func (r record) key() Key              { return Key(r.id(byKey)) }
func (r record) hash() Hash            { return Hash(r.id(byValue)) }
func (r record) valueSize() int64      { return int64(le.Uint32(r[68:])) }
func (r record) annotationSize() int64 { return int64(le.Uint32(r[72:])) }
func (r record) annotation() []byte    { return r[headerSize:][:r.annotationSize()] }
func (r record) tail() []byte          { return r[headerSize+r.annotationSize():] }
func (r record) inline() bool          { return r.valueSize() <= maxInline }
func (r record) intact() bool          { return le.Uint32(r) == checksum(r[4:]) }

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
		bytes.Compare(r.id(byValue), other.id(byValue)),
		bytes.Compare(r.annotation(), other.annotation()),
	)
}

// An index lists the records of a pack in order.
type index []byte

type indexEntry struct {
	entryID
	offset uint32
}

// An entryID tells entries apart without reading their records.
type entryID struct {
	keyTag   uint64
	valueTag uint32
}

func entryIDOf(key Key, hash Hash) entryID { return entryID{tagOf(key), uint32(tagOf(hash))} }

func (x index) len() int { return len(x) / indexEntrySize }

func (x index) at(i int) indexEntry {
	b := x[i*indexEntrySize:][:indexEntrySize]
	return indexEntry{entryID{le.Uint64(b), le.Uint32(b[8:])}, le.Uint32(b[12:])}
}

// A filter is a Bloom filter of key tags, in which each tag sets six bits in each
// of two 64-bit words. It wrongly admits about one key in 50,000.
type filter []byte

func filterSize(entries int) int64 { return (int64(entries)*filterEntrySize + 7) &^ 7 }

// place returns the word that a tag selects, and the bits that it sets there.
func (f filter) place(tag uint64) (word []byte, bits uint64) {
	for shift := 0; shift < 36; shift += 6 {
		bits |= 1 << (tag >> shift & 63)
	}
	return f[(tag>>36)*uint64(len(f)/8)>>28*8:], bits
}

// admits reports whether the pack may hold a key with this tag. It never denies one that is there.
func (f filter) admits(tag uint64) bool {
	for _, tag := range [2]uint64{tag, mix(tag)} {
		word, bits := f.place(tag)
		if le.Uint64(word)&bits != bits {
			return false
		}
	}
	return true
}

// filter builds the Bloom filter of an index's keys.
func (x index) filter() filter {
	f := make(filter, filterSize(x.len()))
	for i := range x.len() {
		tag := x.at(i).keyTag
		for _, tag := range [2]uint64{tag, mix(tag)} {
			word, bits := f.place(tag)
			le.PutUint64(word, le.Uint64(word)|bits)
		}
	}
	return f
}

// add appends an entry to a pack in memory. A large first blob is not copied, so
// the caller must publish the pack before it changes that value.
func (p *pack) add(key Key, hash Hash, value []byte, annotation string) indexEntry {
	e := indexEntry{entryIDOf(key, hash), uint32(len(p.records))}
	p.index = le.AppendUint64(p.index, e.keyTag)
	p.index = le.AppendUint32(p.index, e.valueTag)
	p.index = le.AppendUint32(p.index, e.offset)

	b := le.AppendUint32(p.records, 0) // the checksum, which is filled in last
	b = append(b, key[:]...)
	b = append(b, hash[:]...)
	b = le.AppendUint32(b, uint32(len(value)))
	b = le.AppendUint32(b, uint32(len(annotation)))
	b = append(b, annotation...)
	if len(value) <= maxInline {
		b = append(b, value...)
	} else {
		b = le.AppendUint64(b, uint64(len(p.blobs)))
		if p.blobs == nil && len(value) >= smallPack {
			p.blobs = slices.Clip(value)
		} else {
			p.blobs = append(p.blobs, value...)
		}
	}
	le.PutUint32(b[e.offset:], checksum(b[e.offset+4:]))

	p.records = b
	p.recordsSize = int64(len(p.records))
	p.blobsSize = int64(len(p.blobs))
	p.entries++
	p.size = p.filterOffset() + filterSize(p.entries) + footerSize
	return e
}

func (p *pack) indexOffset() int64  { return p.recordsSize + p.blobsSize }
func (p *pack) filterOffset() int64 { return p.indexOffset() + int64(p.entries)*indexEntrySize }

// encode returns the name and the bytes of a pack in memory. The records hold
// the hashes of the blobs, so their hash names the whole.
func (p *pack) encode() (name string, parts [][]byte) {
	tail := le.AppendUint32(p.index.filter(), uint32(p.recordsSize))
	tail = le.AppendUint64(tail, uint64(p.blobsSize))
	tail = le.AppendUint32(tail, uint32(p.entries))
	tail = le.AppendUint32(tail, checksum(p.index))
	tail = append(tail, packMagic...)
	tail = le.AppendUint32(tail, checksum(tail))
	return hashName(p.records, packSuffix), [][]byte{p.records, p.blobs, p.index, tail}
}

// openPack reads the footer and the filter of a pack.
func openPack(file File, from source) (*pack, error) {
	p := &pack{name: file.Name, size: file.Size, written: file.Modified, source: from}
	if p.size < footerSize {
		return nil, p.damage()
	}
	footer, err := p.read(p.size-footerSize, footerSize)
	if err != nil {
		return nil, err
	}
	p.recordsSize = int64(le.Uint32(footer))
	p.blobsSize = int64(le.Uint64(footer[4:]))
	p.entries = int(le.Uint32(footer[12:]))
	p.indexChecksum = le.Uint32(footer[16:])
	if string(footer[20:28]) != packMagic || !p.plausible() {
		return nil, p.damage()
	}
	p.filter, err = p.read(p.filterOffset(), filterSize(p.entries))
	if err != nil {
		return nil, err
	}
	if crc32.Update(checksum(p.filter), castagnoli, footer[:28]) != le.Uint32(footer[28:]) {
		return nil, p.damage()
	}
	return p, nil
}

// plausible reports whether the sizes in a footer fit the file, so that they are safe to allocate.
func (p *pack) plausible() bool {
	return p.entries > 0 &&
		int64(p.entries)*headerSize <= p.recordsSize && p.recordsSize <= fullPack+2*maxNotes &&
		0 <= p.blobsSize && p.blobsSize <= fullPack+maxValue &&
		p.filterOffset()+filterSize(p.entries)+footerSize == p.size
}

func (p *pack) readIndex() (index, error) {
	x, err := p.read(p.indexOffset(), p.filterOffset()-p.indexOffset())
	if err == nil && checksum(x) != p.indexChecksum {
		return nil, p.damage()
	}
	return x, err
}

// seal returns the bytes of a small file: its content, then a checksum that
// also covers its name.
func seal(name string, content []byte) [][]byte {
	sum := crc32.Update(checksum([]byte(name)), castagnoli, content)
	return [][]byte{content, le.AppendUint32(nil, sum)}
}

// unseal undoes seal, and reports whether the checksum holds.
func unseal(name string, file []byte) (content []byte, ok bool) {
	end := len(file) - 4
	if end < 0 || !bytes.Equal(seal(name, file[:end])[1], file[end:]) {
		return nil, false
	}
	return file[:end], true
}

func hashName(b []byte, suffix string) string {
	sum := sha256.Sum256(b)
	return hex.EncodeToString(sum[:]) + suffix
}

// ours reports whether a name is 64 hexadecimal digits and the suffix. No other
// file is ever read or removed.
func ours(name, suffix string) bool {
	digits, ok := strings.CutSuffix(name, suffix)
	return ok && len(digits) == 64 && strings.Trim(digits, "0123456789abcdef") == ""
}
