package process

import (
	"io"
	"regexp"
	"strings"
	"unicode"
)

// Tail is the end of a stream.
type Tail struct {
	text []byte
	open bool // it had not ended when the reading stopped
}

const tailBytes = 16 << 10

// Write keeps the end of what is written.
func (t *Tail) Write(p []byte) (int, error) {
	t.text = append(t.text, p...)
	t.text = t.text[max(len(t.text)-tailBytes, 0):]
	return len(p), nil
}

// ReadFrom spares io.Copy its large buffer, since most commands print little or nothing.
func (t *Tail) ReadFrom(r io.Reader) (int64, error) {
	n, err := io.CopyBuffer(struct{ io.Writer }{t}, struct{ io.Reader }{r}, make([]byte, 1024))
	t.open = err != nil
	return n, err
}

// Last gives at most the last n lines, after a line "…" if there were more.
// They are as a terminal would leave them, and hold no code that could steer one.
func (t Tail) Last(n int) string {
	lines := strings.Split(strings.TrimRightFunc(string(t.text), unicode.IsSpace), "\n")
	if len(lines) > n || len(t.text) == tailBytes {
		// The first line may have lost its start, and so begin with half of a secret, which could not be masked.
		lines = lines[max(len(lines)-n-1, 0):]
		lines[0] = "…"
	}
	return unseen.ReplaceAllString(strings.ReplaceAll(strings.Join(lines, "\n"), "\r\n", "\n"), "")
}

// unseen matches what a progress bar has drawn over, a terminal's sequences for
// colours and the like, and any other control character but the tab and the line break.
var unseen = regexp.MustCompile(`.*\r|\x1b\[[0-9;?]*[A-Za-z]|[^\P{Cc}\t\n]`)
