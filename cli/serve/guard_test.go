package serve

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestGuard(t *testing.T) {
	handler := guard("TOKEN", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, "reached "+r.URL.Path) }))
	for _, test := range []struct {
		host, origin, path string
		want               int
	}{
		{"127.0.0.1:8000", "", "/TOKEN/edit", http.StatusOK},
		{"localhost:9000", "http://localhost:9000", "/TOKEN/edit", http.StatusOK},
		{"[::1]:8000", "http://[::1]:8000", "/TOKEN/edit", http.StatusOK},
		{"127.0.0.1:8000", "", "/TOKEN", http.StatusFound},
		{"127.0.0.1:8000", "", "/", http.StatusForbidden},
		{"127.0.0.1:8000", "", "/edit", http.StatusForbidden},
		{"127.0.0.1:8000", "", "/TOKE/edit", http.StatusForbidden},
		{"127.0.0.1:8000", "", "/TOKENS/edit", http.StatusForbidden},
		{"other.example:8000", "", "/TOKEN/edit", http.StatusForbidden},
		{"localhost.other.example", "", "/TOKEN/edit", http.StatusForbidden},
		{"", "", "/TOKEN/edit", http.StatusForbidden},
		{"127.0.0.1:8000", "http://127.0.0.1:8001", "/TOKEN/edit", http.StatusForbidden},
		{"127.0.0.1:8000", "https://other.example", "/TOKEN/edit", http.StatusForbidden},
		{"127.0.0.1:8000", "null", "/TOKEN/edit", http.StatusForbidden},
	} {
		for _, method := range []string{http.MethodGet, http.MethodPost} {
			request, response := httptest.NewRequest(method, test.path, nil), httptest.NewRecorder()
			request.Host = test.host
			request.Header.Set("Origin", test.origin)
			handler.ServeHTTP(response, request)
			if body := response.Body.String(); response.Code != test.want || (body == "reached /edit") != (test.want == http.StatusOK) {
				t.Errorf("%s %+v gave %d: %s", method, test, response.Code, body)
			}
			if policy := response.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
				t.Errorf("%+v has the policy %q", test, policy)
			}
		}
	}
}
