package columnar

import (
	"bytes"
	"encoding/binary"

	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/reweave/reweave/data/formats/internal/reading"
)

// The Arrow library makes room for as many fields and bytes as a file declares,
// outside its allocator, and Go cannot recover from running out of memory. One
// damaged byte could so end the program, unless the sizes are checked first.

// Where Arrow's flatbuffer tables keep their members: 4 + 2 × the member's number.
const (
	footerSchema   = 6
	messageType    = 6
	messageHeader  = 8
	messageBody    = 10
	schemaFields   = 6
	schemaMetadata = 8
	fieldChildren  = 14
	fieldMetadata  = 16
)

const (
	schemaMessage   = 1
	arrowTrailer    = len("sizeARROW1")
	continuationTag = 0xffffffff
)

// fitsArrow tells whether a file or stream is large enough for the schema and messages
// that it declares. Like the library, it panics at an offset that is out of range.
func fitsArrow(content []byte) bool {
	room := len(content) / flatbuffers.SizeUOffsetT
	fitsSchema := func(t flatbuffers.Table) bool { return fitsFields(t, schemaFields, schemaMetadata, &room, 0) }
	if bytes.HasPrefix(content, []byte("ARROW1")) {
		end := len(content) - arrowTrailer
		footer := rootTable(content[end-int(binary.LittleEndian.Uint32(content[end:])) : end])
		return fitsSchema(subtable(footer, footerSchema))
	}
	for len(content) >= 8 {
		if binary.LittleEndian.Uint32(content) == continuationTag {
			content = content[4:]
		}
		size := int(binary.LittleEndian.Uint32(content))
		content = content[4:]
		if size == 0 || size > len(content) {
			return size == 0
		}
		message := rootTable(content[:size])
		if message.GetByteSlot(messageType, 0) == schemaMessage && !fitsSchema(subtable(message, messageHeader)) {
			return false
		}
		content = content[size:][message.GetInt64Slot(messageBody, 0):]
	}
	return true
}

// fitsFields takes the fields and metadata of a schema, or of a field, out of room.
func fitsFields(t flatbuffers.Table, fields, metadata flatbuffers.VOffsetT, room *int, depth int) bool {
	length := func(member flatbuffers.VOffsetT) int {
		if at := t.Offset(member); at != 0 {
			return t.VectorLen(flatbuffers.UOffsetT(at))
		}
		return 0
	}
	*room -= length(fields) + length(metadata)
	if *room < 0 || depth > reading.MaxNesting {
		return false
	}
	for i := range length(fields) {
		at := t.Vector(flatbuffers.UOffsetT(t.Offset(fields))) + flatbuffers.UOffsetT(i*flatbuffers.SizeUOffsetT)
		field := flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(at)}
		if !fitsFields(field, fieldChildren, fieldMetadata, room, depth+1) {
			return false
		}
	}
	return true
}

func rootTable(buffer []byte) flatbuffers.Table {
	return flatbuffers.Table{Bytes: buffer, Pos: flatbuffers.GetUOffsetT(buffer)}
}

func subtable(t flatbuffers.Table, member flatbuffers.VOffsetT) flatbuffers.Table {
	return flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(t.Pos + flatbuffers.UOffsetT(t.Offset(member)))}
}
