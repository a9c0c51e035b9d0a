package cli_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// firefoxSettings keep Firefox on this machine. It looks up no names, and sends all that is not for
// the loopback interface to a proxy, whose port is left to fill in. Marionette takes any free port.
const firefoxSettings = `
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.proxy.type", 1);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", %[1]d);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", %[1]d);
`

// A firefox is a headless Firefox, driven by its own protocol, Marionette. Each message of that
// protocol is its length, a colon, and JSON.
type firefox struct {
	t          *testing.T
	connection *bufio.ReadWriter
}

// startFirefox returns a firefox that ends with the test. Without one, it skips the test.
func startFirefox(t *testing.T) firefox {
	t.Helper()
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		t.Skip("firefox-esr is not on PATH, so the page is not tested in it")
	}
	f := firefox{t: t}
	proxy := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(proxy.Close)
	profile := t.TempDir()
	settings := fmt.Appendf(nil, firefoxSettings, proxy.Listener.Addr().(*net.TCPAddr).Port)
	f.must(os.WriteFile(filepath.Join(profile, "user.js"), settings, 0o666))

	process := exec.CommandContext(t.Context(), path, "--headless", "--marionette", "--no-remote", "--profile", profile)
	process.Env = append(os.Environ(), "HOME="+profile)
	process.Stderr = io.Discard // through a pipe, so that Wait waits for the child processes too
	f.must(process.Start())
	t.Cleanup(func() { _ = process.Wait() }) // its error says that it was killed

	var port []byte
	for began := time.Now(); len(port) == 0 && time.Since(began) < 2*time.Minute; time.Sleep(100 * time.Millisecond) {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort")) // it appears once Firefox listens
	}
	socket, err := net.Dial("tcp", "127.0.0.1:"+string(port))
	f.must(err)
	t.Cleanup(func() { _ = socket.Close() })
	f.connection = bufio.NewReadWriter(bufio.NewReader(socket), bufio.NewWriter(socket))
	f.receive(new(any)) // a greeting
	f.Do("NewSession", map[string]any{})
	return f
}

// Do sends a WebDriver command, such as Navigate or ExecuteScript, and returns its value.
func (f firefox) Do(command string, parameters map[string]any) any {
	f.t.Helper()
	message, err := json.Marshal([]any{0, 1, "WebDriver:" + command, parameters})
	f.must(err)
	fmt.Fprintf(f.connection, "%d:%s", len(message), message)
	f.must(f.connection.Flush())
	var failure any
	var result struct{ Value any }
	f.receive(&[]any{nil, nil, &failure, &result})
	if failure != nil {
		f.t.Fatal(command, parameters, failure)
	}
	return result.Value
}

func (f firefox) receive(into any) {
	var length int
	_, err := fmt.Fscanf(f.connection, "%d:", &length)
	f.must(err)
	f.must(json.NewDecoder(io.LimitReader(f.connection, int64(length))).Decode(into))
}

func (f firefox) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}
