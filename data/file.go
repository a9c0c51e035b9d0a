package data

import (
	"crypto/sha256"
	"errors"
	"io"
)

// File is any bytes, such as a picture or a fitted model. The value itself only
// lists the hashes of the file's chunks, so a file may be larger than memory.
type File struct {
	Name   string // without a folder; its extension says what the bytes are
	Size   int64
	Hashes []Hash // of its chunks, in order
	Chunks Chunks // where the chunks are kept, which is not part of the value
}

// Hash is a SHA-256.
type Hash = [sha256.Size]byte

// Chunks keeps the pieces of files under their SHA-256. It must be safe for concurrent use.
type Chunks interface {
	// Put must not keep a reference to the chunk.
	Put(chunk []byte) (Hash, error)
	Get(hash Hash) ([]byte, error)
}

// ChunkSize is the size in bytes of every chunk but a file's last.
const ChunkSize = 4 << 20

// NewFile copies content into chunks. If chunks is nil, the file stays in memory.
func NewFile(name string, content io.Reader, chunks Chunks) (*File, error) {
	if chunks == nil {
		chunks = memory{}
	}
	file := &File{Name: name, Chunks: chunks}
	for {
		chunk, err := io.ReadAll(io.LimitReader(content, ChunkSize))
		if err != nil {
			return nil, err
		}
		if len(chunk) == 0 {
			return file, nil
		}
		hash, err := chunks.Put(chunk)
		if err != nil {
			return nil, err
		}
		file.Hashes = append(file.Hashes, hash)
		file.Size += int64(len(chunk))
	}
}

// Kind is KindFile.
func (*File) Kind() Kind { return KindFile }

// Table has one row, with the columns file (its name) and bytes (its size).
func (f *File) Table() *Table {
	return &Table{Columns: []Column{Texts("file", f.Name), Numbers("bytes", float64(f.Size))}}
}

// Reader reads the file from its start, and holds one chunk at a time.
func (f *File) Reader() io.Reader { return &chunkReader{chunks: f.Chunks, left: f.Hashes} }

type chunkReader struct {
	chunks Chunks
	left   []Hash
	unread []byte
}

func (r *chunkReader) Read(p []byte) (int, error) {
	if len(r.unread) == 0 {
		if len(r.left) == 0 {
			return 0, io.EOF
		}
		chunk, err := r.chunks.Get(r.left[0])
		if err != nil {
			return 0, err
		}
		r.unread = chunk
		r.left = r.left[1:]
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

// memory keeps the chunks of one file, and is only read once that file is made.
type memory map[Hash]string

func (m memory) Put(chunk []byte) (Hash, error) {
	hash := sha256.Sum256(chunk)
	m[hash] = string(chunk)
	return hash, nil
}

func (m memory) Get(hash Hash) ([]byte, error) {
	chunk, ok := m[hash]
	if !ok {
		return nil, errors.New("no such chunk")
	}
	return []byte(chunk), nil
}
