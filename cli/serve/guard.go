package serve

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"net/http"
	"net/url"
	"strings"

	"github.com/reweave/reweave/reports"
)

// pagePolicy lets nothing run or load that the server did not ship. The hashes
// are those of the script and the style sheet that a report's page holds.
func pagePolicy() string {
	return "default-src 'none'; img-src 'self' data:; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
		"script-src 'self' " + hashSource(reports.Script) + "; style-src 'self' " + hashSource(reports.Stylesheet)
}

func hashSource(text string) string {
	hash := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

// filePolicy keeps a result inert, and off the page's origin, even if it is opened on its own.
const filePolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"

// guard admits only requests whose path begins with the token. A cookie would
// not do, since browsers send it to every port of a host.
func guard(token string, next http.Handler) http.Handler {
	headers := map[string]string{
		"Content-Security-Policy":      pagePolicy(),
		"X-Content-Type-Options":       "nosniff",
		"Referrer-Policy":              "same-origin",
		"Cross-Origin-Opener-Policy":   "same-origin",
		"Cross-Origin-Resource-Policy": "same-origin",
		"Cache-Control":                "no-store",
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range headers {
			w.Header().Set(name, value)
		}
		given, _, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		host := (&url.URL{Host: r.Host}).Hostname() // any port will do, since a tunnel may have changed it
		origin := r.Header.Get("Origin")
		switch {
		case host != "127.0.0.1" && host != "localhost" && host != "::1":
			http.Error(w, "This server answers only to 127.0.0.1 and localhost.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "This server takes no requests from other pages.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1:
			http.Error(w, "This address lacks the token. Open the one that reweave serve printed.", http.StatusForbidden)
		case !hasSlash:
			http.Redirect(w, r, "/"+token+"/", http.StatusFound)
		default:
			http.StripPrefix("/"+token, next).ServeHTTP(w, r)
		}
	})
}
