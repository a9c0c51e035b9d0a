package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"strings"
)

// This file holds the byte layout of format version 1, as docs/cache.md gives
// it. A pack is its records, its blobs, its index and a footer.
const (
	versionFolder = "v1"
	packMagic     = "reweave1"

	packSuffix  = ".rwpack"
	usageSuffix = ".rwused"
	memoSuffix  = ".rwmemo"

	headerSize     = 76 // checksum 4, key 32, hash 32, value size 4, notes size 4
	indexEntrySize = 16 // key tag 8, value tag 4, offset 4
	footerSize     = 28 // records size 4, blobs size 8, entries 4, magic 8, checksum 4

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

// tagOf shortens a key or a hash for the index.
func tagOf(id [32]byte) uint64 {
	var tag uint64
	for i := 0; i < len(id); i += 8 {
		tag = (tag ^ le.Uint64(id[i:])) * 0x9e3779b97f4a7c15
		tag ^= tag >> 32
	}
	return tag
}

// A record is a header, the notes, and then the value or the offset of its blob.
type record []byte

func (r record) id(by chain) []byte { return r[4+32*by:][:32] }
func (r record) key() Key           { return Key(r.id(byKey)) }
func (r record) hash() Hash         { return Hash(r.id(byValue)) }
func (r record) valueSize() int64   { return int64(le.Uint32(r[68:])) }
func (r record) notesSize() int64   { return int64(le.Uint32(r[72:])) }
func (r record) notes() []byte      { return r[headerSize:][:r.notesSize()] }
func (r record) tail() []byte       { return r[headerSize+r.notesSize():] }
func (r record) inline() bool       { return r.valueSize() <= maxInline }
func (r record) intact() bool       { return le.Uint32(r) == checksum(r[4:]) }

// size is the length of the record. It needs only the header.
func (r record) size() int64 {
	if r.inline() {
		return headerSize + r.notesSize() + r.valueSize()
	}
	return headerSize + r.notesSize() + 8
}

// footprint is all that the entry adds to a pack.
func (r record) footprint() int64 {
	if r.inline() {
		return r.size() + indexEntrySize
	}
	return r.size() + indexEntrySize + r.valueSize()
}

// compare orders the records of one key: the lowest wins.
func (r record) compare(other record) int {
	if order := bytes.Compare(r.id(byValue), other.id(byValue)); order != 0 {
		return order
	}
	return bytes.Compare(r.notes(), other.notes())
}

// An index lists the records of a pack in order.
type index []byte

type indexEntry struct {
	identity
	offset uint32
}

// identity tells entries apart without reading their records.
type identity struct {
	keyTag   uint64
	valueTag uint32
}

func (x index) len() int { return len(x) / indexEntrySize }

func (x index) at(i int) indexEntry {
	b := x[i*indexEntrySize:][:indexEntrySize]
	return indexEntry{identity{le.Uint64(b), le.Uint32(b[8:])}, le.Uint32(b[12:])}
}

// add appends an entry to a pack in memory.
func (p *pack) add(key Key, hash Hash, value []byte, notes string) indexEntry {
	e := indexEntry{identity{tagOf(key), uint32(tagOf(hash))}, uint32(len(p.records))}
	p.index = le.AppendUint32(le.AppendUint32(le.AppendUint64(p.index, e.keyTag), e.valueTag), e.offset)

	b := le.AppendUint32(p.records, 0)
	b = append(append(b, key[:]...), hash[:]...)
	b = le.AppendUint32(le.AppendUint32(b, uint32(len(value))), uint32(len(notes)))
	b = append(b, notes...)
	if len(value) <= maxInline {
		b = append(b, value...)
	} else {
		b = le.AppendUint64(b, uint64(len(p.blobs)))
		p.blobs = append(p.blobs, value...)
	}
	le.PutUint32(b[e.offset:], checksum(b[e.offset+4:]))

	p.records = b
	p.recordsSize, p.blobsSize = int64(len(p.records)), int64(len(p.blobs))
	p.entries++
	p.size = p.recordsSize + p.blobsSize + int64(len(p.index)) + footerSize
	return e
}

// encode returns the name and the bytes of a pack in memory. The records hold
// the hashes of the blobs, so their hash names the whole.
func (p *pack) encode() (name string, parts [][]byte) {
	footer := le.AppendUint32(nil, uint32(p.recordsSize))
	footer = le.AppendUint64(footer, uint64(p.blobsSize))
	footer = le.AppendUint32(footer, uint32(p.entries))
	footer = append(footer, packMagic...)
	footer = le.AppendUint32(footer, crc32.Update(checksum(p.index), castagnoli, footer))
	return hashName(p.records, packSuffix), [][]byte{p.records, p.blobs, p.index, footer}
}

// openPack reads the footer and the index of a pack.
func openPack(file File, from source) (*pack, error) {
	p := &pack{name: file.Name, size: file.Size, written: file.Modified, source: from}
	if p.size < footerSize {
		return nil, p.damage()
	}
	footer, err := p.read(p.size-footerSize, footerSize)
	if err != nil {
		return nil, err
	}
	p.recordsSize, p.blobsSize = int64(le.Uint32(footer)), int64(le.Uint64(footer[4:]))
	p.entries = int(le.Uint32(footer[12:]))
	indexSize := int64(p.entries) * indexEntrySize
	if string(footer[16:24]) != packMagic || p.entries <= 0 || p.blobsSize < 0 ||
		p.recordsSize > fullPack+2*maxNotes || p.blobsSize > fullPack+maxValue || indexSize > p.recordsSize ||
		p.recordsSize+p.blobsSize+indexSize+footerSize != p.size {
		return nil, p.damage()
	}
	if p.index, err = p.read(p.recordsSize+p.blobsSize, indexSize); err != nil {
		return nil, err
	}
	if crc32.Update(checksum(p.index), castagnoli, footer[:24]) != le.Uint32(footer[24:]) {
		return nil, p.damage()
	}
	return p, nil
}

// seal returns the bytes of a small file: its content, then a checksum that
// also covers its name.
func seal(name string, content []byte) [][]byte {
	return [][]byte{content, le.AppendUint32(nil, crc32.Update(checksum([]byte(name)), castagnoli, content))}
}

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
