package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
)

// errVanished says that a pack has been removed, perhaps by a merge that put its entries in another.
var errVanished = errors.New("its file is gone")

// A pack is a group of entries, either in memory or in a file that never changes. It holds no file
// open, so that any number of packs cost no descriptors and another process can always remove them.
type pack struct {
	File // which has no name until it is published
	ctx  context.Context
	from Remote

	entries                int
	recordsSize, blobsSize int64
	records, blobs         []byte // nil unless they are in memory
	index                  index  // likewise
	indexChecksum          uint32
	filter                 filter

	// The rest is what a Store knows of the pack.
	number   uint32
	states   []entryState // in the order of the index
	required bool         // it is a draft that Put has added to, so it must be published
	gone     bool         // the folder no longer has it
	damaged  bool
}

// read reads part of the pack's file. It takes a file that is too short for a damaged one.
func (p *pack) read(offset, size int64) ([]byte, error) {
	if offset < 0 || size <= 0 || size > p.Size-offset {
		return nil, errDamaged
	}
	buf := make([]byte, size)
	err := p.from.ReadAt(p.ctx, p.Name, buf, offset)
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errDamaged
	case errors.Is(err, fs.ErrNotExist):
		return nil, errVanished
	}
	return buf, err
}

// openIndexed opens a pack and reads its index.
func openIndexed(ctx context.Context, from Remote, file File) (*pack, error) {
	p, err := openPack(ctx, from, file)
	return p, cmp.Or(ctx.Err(), err, p.readIndex())
}

// load brings the records into memory, and so many bytes of the blobs that follow them.
func (p *pack) load(blobsSize int64) error {
	if p.records != nil {
		return nil
	}
	b, err := p.read(0, p.recordsSize+blobsSize)
	if err == nil {
		p.records, p.blobs = b[:p.recordsSize], b[p.recordsSize:]
	}
	return err
}

// record returns the checked record of an entry. A pack whose records are in memory needs no pages.
func (p *pack) record(entry int, pages pageCache) (record, error) {
	start, end := p.index.offset(entry), p.recordsSize
	if entry+1 < p.entries {
		end = p.index.offset(entry + 1)
	}
	if end-start < headerSize || end > p.recordsSize {
		return nil, errDamaged
	}
	var r record
	var err error
	if p.records != nil {
		r = p.records[start:end]
	} else {
		r, err = pages.read(p, start, end)
	}
	if err != nil || le.Uint32(r) != checksum(r[4:]) || r.size() != end-start {
		return nil, cmp.Or(err, errDamaged)
	}
	return r, nil
}

// value returns the checked value of a record. It may share the pack's memory.
func (p *pack) value(r record) (value []byte, err error) {
	value = r.tail()
	if !r.inline() {
		offset := le.Uint64(value)
		switch {
		case offset > maxPack || int64(offset)+r.valueSize() > p.blobsSize:
			err = errDamaged
		case p.blobs != nil:
			value = p.blobs[offset:][:r.valueSize()]
		default:
			value, err = p.read(p.recordsSize+int64(offset), r.valueSize())
		}
	}
	if err != nil || sha256.Sum256(value) != r.hash() {
		return nil, cmp.Or(err, errDamaged)
	}
	return value, nil
}

// scan reads a whole pack whose index is in memory, and visits each entry that is intact.
// The error is errDamaged if any byte is wrong.
func (p *pack) scan(visit func(entry int, r record, value []byte)) error {
	if err := p.load(p.blobsSize); err != nil {
		return err
	}
	intact := 0
	for i := range p.entries {
		if r, err := p.record(i, nil); err == nil {
			if value, err := p.value(r); err == nil {
				visit(i, r, value)
				intact++
			}
		}
	}
	if intact < p.entries || hashName(p.records, packSuffix) != p.Name {
		return errDamaged
	}
	return nil
}

// check checks every byte of a pack whose index is in memory.
func (p *pack) check() error { return p.scan(func(int, record, []byte) {}) }

// Records lie in the order in which they were computed, which is close to the
// order in which a rerun asks for them, so one read serves hundreds of lookups.
const (
	pageSize = 128 << 10
	maxPages = 1024
)

// A pageCache holds recently read pages of records, by the pack's number and the page's offset.
type pageCache map[int64][]byte

// read gives a range of a pack's records.
func (c pageCache) read(p *pack, start, end int64) ([]byte, error) {
	first := start - start%pageSize
	if end > first+pageSize {
		return p.read(start, end-start)
	}
	id := int64(p.number)<<32 | first
	if c[id] == nil {
		page, err := p.read(first, min(pageSize, p.recordsSize-first))
		if err != nil {
			return nil, err
		}
		if len(c) == maxPages {
			clear(c)
		}
		c[id] = page
	}
	return c[id][start-first : end-first], nil
}
