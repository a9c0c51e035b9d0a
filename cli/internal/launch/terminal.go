package launch

import (
	"encoding/json"
	"fmt"
	"io"
)

// PrintJSON prints a value indented.
func PrintJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// PrintLine prints a line, in place of the progress bar if there is one.
func PrintLine(w io.Writer, line string) {
	if terminalWidth(w) > 0 {
		line = "\r\x1b[K" + line
	}
	fmt.Fprintln(w, line)
}
