package parallel

import (
	"context"
	"io"
	"runtime"
)

// BlockRows is how many rows one thread spells at a time.
const BlockRows = 1 << 14

// Speller appends the text of the rows from start up to end.
type Speller func(text []byte, start, end int) []byte

// Write writes n rows on several threads, in the bytes that one thread would.
// Each thread gets a speller of its own, and each block of rows is
// written in its turn while other threads spell the next ones.
func Write(w io.Writer, n int, newSpeller func() Speller) error {
	blocks := (n + BlockRows - 1) / BlockRows
	threads := min(blocks, runtime.GOMAXPROCS(0))
	texts := make([][]byte, threads)
	spellers := make([]Speller, threads)
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	spell := func(thread, i int) {
		if spellers[thread] == nil {
			spellers[thread] = newSpeller()
		}
		texts[thread] = spellers[thread](texts[thread][:0], i*BlockRows, min((i+1)*BlockRows, n))
	}
	_ = InOrder(ctx, threads, blocks, spell, func(thread, _ int) { // the cause says more than this error
		if ctx.Err() == nil {
			if _, err := w.Write(texts[thread]); err != nil {
				stop(err)
			}
		}
	})
	return context.Cause(ctx)
}

// WriteEach writes n rows, each of which spell appends. It may be called from several threads at once.
func WriteEach(w io.Writer, n int, spell func(text []byte, row int) []byte) error {
	return Write(w, n, func() Speller {
		return func(text []byte, start, end int) []byte {
			for row := start; row < end; row++ {
				text = spell(text, row)
			}
			return text
		}
	})
}
