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

// TestMain sends any request for another machine to a local proxy that refuses
// it, so that no mistake in a test can reach Amazon.
func TestMain(m *testing.M) {
	proxy := httptest.NewServer(http.NotFoundHandler())
	defer proxy.Close()
	for name, value := range map[string]string{"HTTP_PROXY": proxy.URL, "HTTPS_PROXY": proxy.URL, "NO_PROXY": "localhost"} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// unset removes a variable for one test. To the SDK, an empty one is still set.
func unset(t *testing.T, name string) {
	t.Setenv(name, "")
	if err := os.Unsetenv(name); err != nil {
		t.Fatal(err)
	}
}

// serve makes a local server the only AWS service, with no settings in sight. It returns the server's URL.
func serve(t *testing.T, handler http.HandlerFunc) string {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			unset(t, name)
		}
	}
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	t.Setenv("HOME", t.TempDir())
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	t.Setenv("AWS_ENDPOINT_URL", server.URL)
	t.Setenv("AWS_ENDPOINT_URL_STS", server.URL) // roles do not go by the general endpoint
	t.Setenv("AWS_REGION", "us-east-1")
	setFile(t, "AWS_CONFIG_FILE", "")
	setFile(t, "AWS_SHARED_CREDENTIALS_FILE", "")
	return server.URL
}

func setFile(t *testing.T, variable, text string) {
	path := filepath.Join(t.TempDir(), "settings")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv(variable, path)
}

const (
	keys = `[default]
aws_access_key_id = ID-1
aws_secret_access_key = SECRET-1
[lab]
aws_access_key_id = ID-2
aws_secret_access_key = SECRET-2
`
	profiles = `[profile role]
role_arn = arn:aws:iam::123456789012:role/cache
source_profile = lab
[profile sso]
sso_start_url = https://start.invalid
sso_region = us-east-1
sso_account_id = 123456789012
sso_role_name = cache
`
	assumedRole = `<AssumeRoleResponse><AssumeRoleResult><Credentials>
<AccessKeyId>ID-5</AccessKeyId><SecretAccessKey>SECRET-5</SecretAccessKey><SessionToken>SECRET-6</SessionToken>
<Expiration>2100-01-01T00:00:00Z</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>`
)

func TestCredentialsAreUsedAndNeverShown(t *testing.T) {
	const variables = "AWS_ACCESS_KEY_ID=ID-3 AWS_SECRET_ACCESS_KEY=SECRET-3 AWS_SESSION_TOKEN=SECRET-4"
	for name, test := range map[string]struct{ environment, file, signer, reason string }{
		"none":              {reason: "anonymous"},
		"file":              {file: keys, signer: "ID-1", reason: "refused"},
		"profile":           {environment: "AWS_PROFILE=lab", file: keys, signer: "ID-2", reason: "refused"},
		"environment first": {environment: variables, file: keys, signer: "ID-3", reason: "refused"},
		"role":              {environment: "AWS_PROFILE=role", file: keys, signer: "ID-5", reason: "refused"},
		"no SSO login":      {environment: "AWS_PROFILE=sso", reason: "SSO"},
		"unknown profile":   {environment: "AWS_PROFILE=other", file: keys, reason: "other"},
		"malformed file":    {file: "[default]\nSECRET-7\n", reason: "anonymous"},
	} {
		t.Run(name, func(t *testing.T) {
			var signature string
			serve(t, func(w http.ResponseWriter, r *http.Request) {
				if r.PostFormValue("Action") == "AssumeRole" {
					fmt.Fprint(w, assumedRole)
					return
				}
				signature = r.Header.Get("Authorization")
				w.WriteHeader(http.StatusForbidden)
				fmt.Fprintf(w, "<Error><Code>AccessDenied</Code><Message>refused %s %s</Message></Error>",
					signature, r.Header.Get("X-Amz-Security-Token"))
			})
			setFile(t, "AWS_SHARED_CREDENTIALS_FILE", test.file)
			setFile(t, "AWS_CONFIG_FILE", profiles)
			for pair := range strings.FieldsSeq(test.environment) {
				name, value, _ := strings.Cut(pair, "=")
				t.Setenv(name, value)
			}
			remote, err := Open(t.Context(), "s3://bucket")
			if err == nil {
				_, err = remote.List(t.Context())
			}
			text := fmt.Sprint(err)
			if !strings.Contains(text, test.reason) || strings.Contains(text, "SECRET-") || strings.Contains(text, "ID-") {
				t.Errorf("the error is %q", text)
			}
			if (signature == "") != (test.signer == "") || !strings.Contains(signature, test.signer) {
				t.Errorf("signed as %q, want %q", signature, test.signer)
			}
		})
	}
}

func TestAProfileChoosesTheServer(t *testing.T) {
	local := serve(t, nil)
	unset(t, "AWS_ENDPOINT_URL")
	t.Setenv("AWS_PROFILE", "lab")
	setFile(t, "AWS_SHARED_CREDENTIALS_FILE", keys)
	for _, config := range []string{"endpoint_url = %s\n", "services = own\n[services own]\ns3 =\n  endpoint_url = %s\n"} {
		setFile(t, "AWS_CONFIG_FILE", "[profile lab]\n"+fmt.Sprintf(config, local))
		remote, err := Open(t.Context(), "s3://bucket")
		if err != nil {
			t.Fatal(err)
		}
		options := remote.(*bucket).client.Options()
		if options.BaseEndpoint == nil || *options.BaseEndpoint != local || !options.UsePathStyle {
			t.Errorf("%q did not choose the server", config)
		}
	}
}

func TestAProfileChoosesTheAddressingStyle(t *testing.T) {
	serve(t, nil)
	setFile(t, "AWS_CONFIG_FILE", "[profile lab]\ns3 =\n  addressing_style = virtual\r\n[default]\nregion = eu-north-1\n")
	for profile, wantPath := range map[string]bool{"lab": false, "default": true} {
		t.Setenv("AWS_PROFILE", profile)
		remote, err := Open(t.Context(), "s3://bucket")
		if err != nil || remote.(*bucket).client.Options().UsePathStyle != wantPath {
			t.Errorf("the profile %s did not choose the style: %v", profile, err)
		}
	}
}

func TestTheServerNamesTheRegion(t *testing.T) {
	serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Amz-Bucket-Region", "eu-north-1")
		w.WriteHeader(http.StatusMovedPermanently)
	})
	unset(t, "AWS_REGION")
	remote, err := Open(t.Context(), "s3://bucket")
	if err != nil {
		t.Fatal(err)
	}
	if region := remote.(*bucket).client.Options().Region; region != "eu-north-1" {
		t.Errorf("the region is %s", region)
	}
}

func TestBadAddressesAreRefusedWithoutBeingRepeated(t *testing.T) {
	local := serve(t, nil)
	for _, address := range []string{"s3://", "s3://id:SECRET@bucket", "s3://id:SEC/RET@bucket", "s3://b?key=SECRET"} {
		if _, err := Open(t.Context(), address); err == nil || strings.Contains(err.Error(), "SEC") {
			t.Errorf("%s gave %v", address, err)
		}
	}
	t.Setenv("AWS_ENDPOINT_URL", strings.Replace(local, "//", "//id:SECRET@", 1))
	if _, err := Open(t.Context(), "s3://bucket"); err == nil || strings.Contains(err.Error(), "SECRET") {
		t.Errorf("an endpoint with a password gave %v", err)
	}
}

func TestABrokenConnectionIsNotDamage(t *testing.T) {
	serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "10")
		fmt.Fprint(w, "half")
	})
	remote, err := Open(t.Context(), "s3://bucket")
	if err == nil {
		err = remote.ReadAt(t.Context(), "name", make([]byte, 10), 0)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || !strings.Contains(fmt.Sprint(err), "bucket: unexpected EOF") {
		t.Errorf("got %v", err)
	}
}
