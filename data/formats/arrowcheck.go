package formats

import (
	"encoding/binary"

	flatbuffers "github.com/google/flatbuffers/go"
)

// The Arrow library makes room for as many fields and bytes as a file declares,
// outside its allocator, and Go cannot recover from running out of memory.

// Where Arrow's flatbuffer tables keep their members: 4 + 2 × the member's number.
const (
	footerSchema                  = 6
	messageType, messageHeader    = 6, 8
	messageBody                   = 10
	schemaFields, schemaMetadata  = 6, 8
	fieldChildren, fieldMetadata  = 14, 16
	schemaMessage                 = 1
	arrowTrailer, continuationTag = len("sizeARROW1"), 0xffffffff
)

// fitsArrow tells whether a file or stream is large enough for the schema and messages
// that it declares. Like the library, it panics at an offset that is out of range.
func fitsArrow(content []byte) bool {
	room := len(content) / flatbuffers.SizeUOffsetT
	if startsWith(content, "ARROW1") {
		end := len(content) - arrowTrailer
		footer := rootTable(content[end-int(binary.LittleEndian.Uint32(content[end:])) : end])
		return fitsFields(subtable(footer, footerSchema), schemaFields, schemaMetadata, &room, 0)
	}
	for len(content) >= 8 {
		if binary.LittleEndian.Uint32(content) == continuationTag {
			content = content[4:]
		}
		size := int(binary.LittleEndian.Uint32(content))
		if content = content[4:]; size == 0 || size > len(content) {
			return size == 0
		}
		message := rootTable(content[:size])
		if message.GetByteSlot(messageType, 0) == schemaMessage && !fitsFields(subtable(message, messageHeader), schemaFields, schemaMetadata, &room, 0) {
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
	if *room -= length(fields) + length(metadata); *room < 0 || depth > maxNesting {
		return false
	}
	for i := range length(fields) {
		at := t.Vector(flatbuffers.UOffsetT(t.Offset(fields))) + flatbuffers.UOffsetT(i*flatbuffers.SizeUOffsetT)
		if !fitsFields(flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(at)}, fieldChildren, fieldMetadata, room, depth+1) {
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
