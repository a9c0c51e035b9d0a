package process

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Tail is the end of a stream.
type Tail struct {
	text []byte
	cut  bool // its start was dropped
	open bool // it had not ended when the reading stopped
}

const tailBytes = 16 << 10

// Write keeps the end of what is written.
func (t *Tail) Write(p []byte) (int, error) {
	t.text = append(t.text, p...)
	if excess := len(t.text) - tailBytes; excess > 0 {
		t.text = slices.Delete(t.text, 0, excess)
		t.cut = true
	}
	return len(p), nil
}

// ReadFrom spares io.Copy its large buffer, since most commands print little or nothing.
func (t *Tail) ReadFrom(r io.Reader) (int64, error) {
	n, err := io.CopyBuffer(struct{ io.Writer }{t}, struct{ io.Reader }{r}, make([]byte, 1024))
	t.open = err != nil
	return n, err
}

// Lines gives at most the last n lines, after a line "…" if there were more.
// They are as a terminal would leave them, and hold no code that could steer one.
func (t Tail) Lines(n int) []string {
	text := strings.TrimRightFunc(string(t.text), unicode.IsSpace)
	if text == "" {
		return nil
	}
	lines := strings.Split(text, "\n")
	if t.cut {
		lines = lines[1:] // it may begin with half of a secret, which could not be masked
	}
	if t.cut || len(lines) > n {
		lines = append([]string{"…"}, lines[max(len(lines)-n, 0):]...)
	}
	for i, line := range lines {
		// A progress bar draws over its line again and again. Only its last state is kept.
		line = strings.TrimRight(line, "\r")
		line = line[strings.LastIndexByte(line, '\r')+1:]
		lines[i] = controlCodes.ReplaceAllString(line, "")
	}
	return lines
}

// controlCodes matches a terminal's sequences for colours and the like, and any other control character but the tab.
var controlCodes = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]|[^\P{Cc}\t]`)
