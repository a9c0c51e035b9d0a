package launch

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
)

// ForPython says whether the Python client is the caller. A result then goes to standard output as Arrow,
// and standard error carries events beside its notes.
func ForPython() bool { return os.Getenv("REWEAVE_CALLER") == "python" }

// Tell sends an event if the Python client is the caller, and says whether it did. An event is a line that
// holds a JSON object after the record separator, as in RFC 7464. The client takes any other line for a note.
func Tell(w io.Writer, name string, value any) bool {
	if !ForPython() {
		return false
	}
	event, _ := json.Marshal(map[string]any{name: value}) // texts and lists of them always encode
	fmt.Fprintf(w, "\x1e%s\n", event)
	return true
}
