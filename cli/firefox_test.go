package cli_test

import (
	"bufio"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The keys that WebDriver spells in its own way. A modifier is held until the end of the text.
const control, shift, enter, tabKey = "\ue009", "\ue008", "\ue007", "\ue004"

// A window shows a page in Firefox. The other tests of pages use Chromium.
type window struct {
	*testing.T
	firefox
}

// until waits for a JavaScript condition, in which one(selector) is the first such element.
func (w window) until(condition string) {
	w.Helper()
	ask := func(expression string) any {
		return w.Do("ExecuteScript", map[string]any{"script": "const one = s => document.querySelector(s); return " + expression})
	}
	for began := time.Now(); ask("Boolean("+condition+")") != true; time.Sleep(50 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			w.Fatalf("never true: %s\n%v", condition, ask("document.body.innerText"))
		}
	}
}

func (w window) sees(selector, text string) {
	w.Helper()
	w.until(fmt.Sprintf("one(%q)?.innerText.includes(%q)", selector, text))
}

// send gives an element a command, such as ElementClick, once it is there.
func (w window) send(command, selector, text string) {
	w.Helper()
	w.until(fmt.Sprintf("one(%q)?.checkVisibility()", selector))
	for _, id := range w.Do("FindElement", map[string]any{"using": "css selector", "value": selector}).(map[string]any) {
		w.Do(command, map[string]any{"id": id, "text": text})
	}
}

func (w window) click(selector string) { w.send("ElementClick", selector, "") }

func (w window) press(selector, keys string) { w.send("ElementSendKeys", selector, keys) }

// explore tries the figures and the table of exploreNotebook.
func (w window) explore() {
	w.until("one('#figure-ages img')?.naturalWidth > 0")
	w.press(".search input", "zoe")
	w.click(".matches button")
	w.sees(".card", "Zoë")
	w.until("(c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(byte => byte > 0))(one('canvas'))")
	w.press(".table input", "> 598.5")
	w.sees(".explored tr", "599.50")
}

// serve starts reweave serve, and returns its address.
func serve(t *testing.T, dir, notebook string) string {
	server := exec.CommandContext(t.Context(), "reweave", "serve", notebook)
	server.Dir, server.Env = dir, append(os.Environ(), "REWEAVE_CACHE="+filepath.Join(dir, "cache"))
	printed, _ := server.StdoutPipe() // it fails only once the server has started
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // its error says that it was killed
	address, _ := bufio.NewReader(printed).ReadString('\n')
	return strings.TrimSpace(address)
}

func TestFirefox(t *testing.T) {
	w := window{t, startFirefox(t)}
	dir := t.TempDir()
	writeRing(t, dir)
	mustRun(t, dir, "reweave", "run", "ring.yaml", "--out", "out")
	report := url.URL{Scheme: "file", Path: filepath.Join(dir, "out/ring/index.html")}
	w.Do("Navigate", map[string]any{"url": report.String()})
	w.explore()

	w.Do("Navigate", map[string]any{"url": serve(t, dir, "ring.yaml")})
	w.sees("#run-state", "up to date")
	w.explore()
	w.click(".live:last-child .add")
	w.click(".menu [name=text]")
	w.press(".dirty textarea", "First."+enter+enter+control+"s")
	w.sees(".prose", "First.")
	w.press("textarea:focus", "The hidden links."+shift+enter)
	w.sees(".prose", "hidden links")
	if got := mustRead(t, dir, "ring.yaml"); got != exploreNotebook+"  - text: |\n      First.\n\n      The hidden links.\n" {
		t.Errorf("the notebook is now\n%s", got)
	}

	const people = `[aria-label="stage people"]`
	w.press(people+" textarea", control+"a")
	w.press(people+" textarea", "id: people"+enter+"stage: lo"+tabKey+enter+"with: {file: people.csv"+shift+enter)
	w.sees(people+" .mistakes", "this { is not closed")
	w.sees(people+" .code pre", "id: people\nstage: load\nwith:")
	w.click("#theme")
	w.until("!getComputedStyle(document.body).backgroundColor.startsWith('rgb(25')")
}
