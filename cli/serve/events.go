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
func (s server) events(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprint(w, "retry: 500\n\n")
	var sent map[string]any
	for {
		parts, changed, tick := s.notebook.State()
		news := maps.Clone(parts)
		maps.DeleteFunc(news, func(name string, part any) bool { return reflect.DeepEqual(part, sent[name]) })
		if len(news) > 0 {
			content, _ := json.Marshal(news) // it holds only text and finite numbers
			fmt.Fprintf(w, "data: %s\n\n", content)
		}
		sent = parts
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		time.Sleep(eventPeriod)
		select {
		case <-changed:
		case <-tick:
		case <-r.Context().Done():
			return
		}
	}
}
