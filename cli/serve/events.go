package serve

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"time"
)

// eventPeriod is the least time between two events.
const eventPeriod = 30 * time.Millisecond

// events sends the whole state as a server-sent event, and then the parts that change.
// A browser that loses the connection tries again after 500 ms.
func (s server) events(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	var sent map[string]any
	for {
		parts, changed, tick := s.notebook.State()
		news := maps.Clone(parts)
		maps.DeleteFunc(news, func(name string, part any) bool { return reflect.DeepEqual(part, sent[name]) })
		content, _ := json.Marshal(news) // it holds only text and finite numbers
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", content)
		_ = http.NewResponseController(w).Flush() // if the browser has gone, the request's context ends
		sent = parts
		time.Sleep(eventPeriod)
		select {
		case <-changed:
		case <-tick:
		case <-r.Context().Done():
			return
		}
	}
}
