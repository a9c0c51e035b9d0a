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

// pagePolicy lets nothing run or load that the server did not ship. The hash is
// that of the style sheet which the report's shell holds.
func pagePolicy() string {
	hash := sha256.Sum256([]byte(reports.Stylesheet))
	return "default-src 'none'; script-src 'self'; style-src 'self' 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'; " +
		"img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
}

// filePolicy keeps a result inert even if it is opened on its own.
const filePolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"

// guard admits only requests whose path begins with the token. A cookie would
// not do, since browsers send it to every port of a host.
func guard(token string, next http.Handler) http.Handler {
	policy := pagePolicy()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy":      policy,
			"X-Content-Type-Options":       "nosniff",
			"Referrer-Policy":              "same-origin",
			"Cross-Origin-Opener-Policy":   "same-origin",
			"Cross-Origin-Resource-Policy": "same-origin",
			"Cache-Control":                "no-store",
		} {
			w.Header().Set(name, value)
		}
		given, _, slash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		// Any port will do, since a tunnel may have changed it.
		switch host, origin := (&url.URL{Host: r.Host}).Hostname(), r.Header.Get("Origin"); {
		case host != "127.0.0.1" && host != "localhost" && host != "::1":
			http.Error(w, "This server answers only to 127.0.0.1 and localhost.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "This server takes no requests from other pages.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1:
			http.Error(w, "This address lacks the token. Open the one that reweave serve printed.", http.StatusForbidden)
		case !slash:
			http.Redirect(w, r, "/"+token+"/", http.StatusFound)
		default:
			http.StripPrefix("/"+token, next).ServeHTTP(w, r)
		}
	})
}
