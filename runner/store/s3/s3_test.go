package s3

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// serve makes a local server the only S3 service, with no credentials in sight.
func serve(t *testing.T, handler http.HandlerFunc) (credentialsFile string) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "")
		}
	}
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	credentialsFile = filepath.Join(t.TempDir(), "credentials")
	t.Setenv("AWS_ENDPOINT_URL", server.URL)
	t.Setenv("AWS_REGION", "us-east-1")
	t.Setenv("AWS_SHARED_CREDENTIALS_FILE", credentialsFile)
	return credentialsFile
}

func TestCredentialsAreUsedAndNeverShown(t *testing.T) {
	const profiles = "[default]\naws_access_key_id = ID-1\naws_secret_access_key = SECRET-1\n" +
		"[lab]\naws_access_key_id = ID-2\naws_secret_access_key = SECRET-2\n"
	for name, test := range map[string]struct {
		environment          map[string]string
		file, signer, reason string
	}{
		"none":    {reason: "anonymous"},
		"file":    {file: profiles, signer: "ID-1", reason: "refused"},
		"profile": {environment: map[string]string{"AWS_PROFILE": "lab"}, file: profiles, signer: "ID-2", reason: "refused"},
		"environment first": {
			environment: map[string]string{"AWS_ACCESS_KEY_ID": "ID-3", "AWS_SECRET_ACCESS_KEY": "SECRET-3", "AWS_SESSION_TOKEN": "SECRET-4"},
			file:        profiles, signer: "ID-3", reason: "refused",
		},
		"half a pair":     {environment: map[string]string{"AWS_SECRET_ACCESS_KEY": "SECRET-3"}, reason: "set both"},
		"unknown profile": {environment: map[string]string{"AWS_PROFILE": "other"}, file: profiles, reason: `no usable profile "other"`},
		"malformed file":  {file: "[default]\nSECRET-5\n", reason: "no usable profile"},
	} {
		t.Run(name, func(t *testing.T) {
			var authorisation string
			path := serve(t, func(w http.ResponseWriter, r *http.Request) {
				authorisation = r.Header.Get("Authorization")
				w.WriteHeader(http.StatusForbidden)
				fmt.Fprintf(w, "<Error><Code>AccessDenied</Code><Message>refused %s %s</Message></Error>", authorisation, r.Header.Get("X-Amz-Security-Token"))
			})
			if test.file != "" {
				if err := os.WriteFile(path, []byte(test.file), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			for name, value := range test.environment {
				t.Setenv(name, value)
			}
			remote, err := Open("s3://bucket")
			if err == nil {
				_, err = remote.List(t.Context())
			}
			if text := fmt.Sprint(err); !strings.Contains(text, test.reason) || strings.Contains(text, "SECRET-") || strings.Contains(text, "ID-") {
				t.Errorf("the error is %q", text)
			}
			if (authorisation == "") != (test.signer == "") || !strings.Contains(authorisation, test.signer) {
				t.Errorf("signed as %q, want %q", authorisation, test.signer)
			}
		})
	}
}

func TestBadAddressesAreRefusedWithoutBeingRepeated(t *testing.T) {
	serve(t, nil)
	for _, address := range []string{"s3://", "s3://id:SECRET@bucket", "s3://id:SEC/RET@bucket", "s3://bucket?key=SECRET"} {
		if _, err := Open(address); err == nil || strings.Contains(err.Error(), "SEC/") || strings.Contains(err.Error(), "SECRET@") {
			t.Errorf("%s gave %v", address, err)
		}
	}
	t.Setenv("AWS_ENDPOINT_URL", strings.Replace(os.Getenv("AWS_ENDPOINT_URL"), "//", "//id:SECRET@", 1))
	if _, err := Open("s3://bucket"); err == nil || strings.Contains(err.Error(), "SECRET") {
		t.Errorf("an endpoint with a password gave %v", err)
	}
}

func TestABrokenConnectionIsNotDamage(t *testing.T) {
	serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Last-Modified", "Mon, 02 Jan 2006 15:04:05 GMT")
		w.Header().Set("Content-Length", "10")
		fmt.Fprint(w, "half")
	})
	remote, err := Open("s3://bucket")
	if err == nil {
		err = remote.ReadAt(t.Context(), "name", make([]byte, 10), 0)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || !strings.Contains(fmt.Sprint(err), "bucket: unexpected EOF") {
		t.Errorf("got %v", err)
	}
}
