package serve

import (
	"encoding/json"
	"fmt"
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
		parts, changed := s.notebook.State()
		if news := difference(sent, parts); len(news) > 0 {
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
		case <-r.Context().Done():
			return
		}
	}
}

// difference has the parts that are new or have changed, and nil for those that have gone.
func difference(before, now map[string]any) map[string]any {
	news := map[string]any{}
	for name := range before {
		if _, isKept := now[name]; !isKept {
			news[name] = nil
		}
	}
	for name, part := range now {
		if !reflect.DeepEqual(part, before[name]) {
			news[name] = part
		}
	}
	return news
}
