package serve_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func startChromium(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH, so the page is not tested")
	}
	// With no folder given, chromedp makes a fresh profile and removes it afterwards.
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]), chromedp.ExecPath(path), chromedp.WindowSize(1300, 900),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	for _, flag := range []string{"disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	browser, _ := chromedp.NewContext(allocator)
	t.Cleanup(func() { _ = chromedp.Cancel(browser) })
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// A tab shows a site.
type tab struct {
	*site
	ctx context.Context
}

func openTab(browser context.Context, s *site) tab {
	ctx, closeTab := chromedp.NewContext(browser)
	messages, drained := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(drained)
		for m, err := range messages {
			if err == nil && (m.IsException() || m.Source == "security") {
				s.Errorf("the console says: %v", m)
			}
		}
	}()
	s.Cleanup(func() {
		closeTab()
		<-drained
	})
	t := tab{s, ctx}
	t.do(chromedp.Navigate(s.url))
	t.sees("#run-state", "up to date")
	return t
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	t.must(chromedp.Do(ctx, steps...))
}

// until waits for a JavaScript condition, in which all(selector) lists elements and one(selector) is the first.
func (t tab) until(condition string) {
	t.Helper()
	script := "{const all = s => [...document.querySelectorAll(s)], one = s => all(s)[0]; !!(" + condition + ")}"
	for began := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		holds, err := chromedp.Run(t.ctx, chromedp.Evaluate[bool](script))
		if holds {
			return
		}
		if time.Since(began) > patience {
			page, _ := chromedp.Run(t.ctx, chromedp.Evaluate[string]("document.body.innerText"))
			t.Fatalf("never true: %s (%v)\n%s", condition, err, page)
		}
	}
}

func (t tab) sees(selector, text string) {
	t.Helper()
	t.until(fmt.Sprintf("all(%q).some(e => e.checkVisibility() && (e.innerText || e.value || '').includes(%q))", selector, text))
}

func (t tab) click(selector string) {
	t.Helper()
	t.until(fmt.Sprintf("one(%q).checkVisibility() && (one(%[1]q).scrollIntoView({block: 'center'}), true)", selector))
	t.do(chromedp.Click(chromedp.CSS(selector)))
}

// retype selects a text in a field, and types over it.
func (t tab) retype(selector, old, keys string) {
	t.Helper()
	t.until(fmt.Sprintf("(f => (f.focus(), f.setSelectionRange(f.value.indexOf(%q), f.value.indexOf(%[1]q) + %d), f.value.includes(%[1]q)))(one(%[3]q))", old, len(old), selector))
	t.press(keys)
}

func (t tab) press(keys string, options ...chromedp.KeyOption) {
	t.do(chromedp.KeyEvent(keys, append(options, likeAKeyboard)...))
}

// likeAKeyboard types a character as part of the key's press, which the page can
// cancel. On its own, chromedp types it afterwards, whatever the page did.
func likeAKeyboard(event *input.DispatchKeyEventParams) {
	switch {
	case event.Type == input.DispatchKeyEventTypeChar:
		event.Text, event.UnmodifiedText = "", ""
	case event.Type != input.DispatchKeyEventTypeKeyDown:
	case event.Key == "Enter":
		event.Text = kb.Enter
	case len(event.Key) == 1:
		event.Text = event.Key
	}
}

func (t tab) shiftEnter() { t.press(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierShift)) }

func (t tab) saved(want string) {
	t.Helper()
	for began := time.Now(); t.text() != want && time.Since(began) < patience; {
		time.Sleep(10 * time.Millisecond)
	}
	t.wantText(want)
}

const (
	prose   = `[data-kind="text"]`
	numbers = `[aria-label="stage numbers"]`
	table   = `[aria-label="table all"]`
)

func TestPage(t *testing.T) {
	browser := startChromium(t)
	for name, test := range map[string]func(tab){
		"editing": testEditing, "params": testParams, "adding": testAddingAndRemoving, "conflicts": testConflicts,
		"tables": testTables, "text": testTextStaysText, "screens": testScreens, "reconnecting": testReconnecting,
	} {
		t.Run(name, func(t *testing.T) { test(openTab(browser, newSite(t, sample))) })
	}
}

func testEditing(t tab) {
	t.retype(numbers+" textarea", "to:", "too:")
	t.shiftEnter()
	t.sees(numbers+" .mistakes", "^^^")
	t.sees(numbers+" .marked", "too:")
	t.sees("#graph button", "failed")
	t.sees(table, "Last good output")
	t.sees(table+" td", "11")
	t.retype(numbers+" textarea", "too: $last", "to: 12")
	t.shiftEnter()
	t.sees(table+" td", "12")
	t.sees(numbers+" .result", "rows 1–10 of 12")
	t.until("document.activeElement === one('" + table + "')")
	t.press("kk" + kb.Enter)
	t.retype(prose+" textarea", "**prose**.", "words.\r\r# More")
	t.shiftEnter()
	t.sees(prose+" h1", "More")
	t.click("#edit-file")
	t.retype("#whole textarea", "Sample", "Mine\rlabels:\rn: Number")
	t.shiftEnter()
	t.sees(table+" th", "Number")
	t.sees("header h1", "Mine")
	t.saved(strings.NewReplacer("$last", "12", "**prose**.", "words.\n\n      # More", "Sample", "Mine\nlabels:\n  n: Number").Replace(sample))
}

func testParams(t tab) {
	t.retype("#param-last", "11", "4"+kb.Enter+kb.ArrowUp)
	t.saved(strings.Replace(sample, "11", "5", 1))
	t.until("all('" + table + " tbody tr').length === 5")
	t.change("last: 5", "last: 7")
	t.sees("#param-last", "7")
	t.retype("#param-last", "7", "8")
	t.change("last: 7", "last: 9")
	t.sees(table+" td", "9")
	t.press(kb.Enter)
	t.sees(".problem", "the file now has 9")
	t.press("\tf") // leaving the field is no consent
	t.saved(strings.NewReplacer("11", "9", "then: end", "then: fail").Replace(sample))
	t.sees(numbers+" .mistakes", "it lost count")
}

func testAddingAndRemoving(t tab) {
	t.click(table + " .add")
	t.click(".menu button:nth-child(2)")
	t.shiftEnter()
	t.sees(`[aria-label="table results"] td`, "11")
	added := strings.Replace(sample, "  - id: other", "  - table: results\n    from: numbers\n\n  - id: other", 1)
	t.saved(added)
	t.until("all('.live').length === 5 && all('#graph path').length === 2")
	t.press("kdd")
	t.saved(sample)
	t.sees("#toast", "Removed results")
	t.press("z")
	t.saved(added)
	t.until("all('.live').map(e => e.ariaLabel).join() === 'text ,stage numbers,table all,table results,stage other'")
}

func testConflicts(t tab) {
	t.retype(numbers+" textarea", "$last", "20")
	t.change("$last", "30")
	t.sees(numbers+" .refusal", "to: 30")
	t.shiftEnter()
	t.sees(table+" td", "30")
	t.sees(numbers+" textarea", "to: 20")
	t.wantText(strings.Replace(sample, "$last", "30", 1))
	t.click(numbers + " .overwrite")
	t.saved(strings.Replace(sample, "$last", "20", 1))

	t.retype(table+" textarea", "numbers", "other")
	t.change("  - table: all\n    from: numbers\n\n", "")
	t.sees(table+" .refusal", "has left the file")
	t.shiftEnter()
	t.saved(strings.NewReplacer("$last", "20", "from: numbers", "from: other").Replace(sample))

	t.retype(numbers+" textarea", "20", "40")
	t.stop()
	t.sees("#gone", "server is gone")
	t.shiftEnter()
	t.sees(numbers+" .refusal", "Not saved")
	t.sees(numbers+" textarea", "to: 40")
}

func testTables(t tab) {
	t.change("last: 11", "last: 50")
	t.sees(table+" td", "50")
	column := "all('" + table + " td:last-child').map(e => e.textContent).join()"
	sort := func(want string) {
		t.click(table + " th:last-child button")
		t.until("one('" + table + " th:last-child').ariaSort === " + want)
	}
	sort("'ascending'")
	sort("'descending'")
	t.until(column + ".startsWith('50,49,48')")
	t.press(" ")
	t.until(column + ".startsWith('1,2,3')")
	link, err := chromedp.Run(t.ctx, chromedp.Evaluate[string](`document.querySelector('.downloads a').getAttribute('href')`))
	t.must(err)
	response, csv := t.call(link, nil)
	if !strings.HasSuffix(csv, "\n49\n50\n") || response.Header.Get("Content-Disposition") != "attachment; filename=all.csv" ||
		!strings.HasPrefix(response.Header.Get("Content-Security-Policy"), "sandbox") {
		t.Errorf("downloaded %q with %v", csv, response.Header)
	}

	t.change("last: 50", "last: 5000")
	t.sees(table+" .pager", "of 5000")
	sort("'ascending'")
	sort("'descending'")
	t.until(column + ".startsWith('5000,4999')")
}

func testTextStaysText(t tab) {
	const markup = "<u class=injected>x</u>"
	t.write("links.csv", "source,target\n"+markup+",b\n")
	t.write("n.yaml", strings.ReplaceAll(`title: MARKUP
params: {MARKUP: MARKUP}
labels: {n: MARKUP, source: MARKUP}
cells:
  - text: "MARKUP [link](javascript:void(0))\n\n| a |\n|--:|\n| MARKUP |"
  - {id: own, stage: load, with: {file: links.csv}}
  - {id: numbers, stage: count, sweep: {to: [1, 2]}}
  - {table: all, from: own, caption: MARKUP}
  - {figure: line, from: numbers, x: to, y: n, caption: MARKUP}
  - {claim: c, says: MARKUP, from: numbers, measure: n, where: {to: 1}, equals: 1}
`, "MARKUP", markup))
	t.sees("#run-state", "up to date")
	t.sees(".claim", markup)
	t.click(`[aria-label="stage own"] .result summary`)
	for _, selector := range []string{"h1", ".prose", ".param", ".result td", table + " td", table + " th", "figcaption"} {
		t.sees(selector, markup)
	}
	t.until("one('.picture img').naturalWidth > 0")
	t.change("stage: load", "stage: "+markup)
	t.sees(".mistakes", markup)
	t.until("!one('.injected, main svg, a[href^=javascript]')")
}

func testScreens(t tab) {
	light := "getComputedStyle(document.body).backgroundColor.startsWith('rgb(25')"
	t.until(light)
	t.click("#theme")
	t.until("!" + light)
	t.do(chromedp.EmulateViewport(360, 700))
	t.until("document.documentElement.scrollWidth <= 360 && all('#toolbar button, #param-last').every(e => e.getBoundingClientRect().right <= 360)")
}

// testReconnecting goes through a tunnel, and breaks it.
func testReconnecting(t tab) {
	direct, err := url.Parse(t.url)
	t.must(err)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: direct.Host})
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	tunnel := httptest.NewServer(proxy)
	defer tunnel.Close()
	defer t.stop()
	t.do(chromedp.Navigate(tunnel.URL + direct.Path))
	t.sees("#run-state", "up to date")
	t.retype(table+" textarea", "numbers", "other")
	tunnel.CloseClientConnections()
	t.change("prose", "verse")
	t.sees(prose, "verse")
	t.until("one('#gone').hidden")
	t.shiftEnter()
	t.saved(strings.NewReplacer("prose", "verse", "from: numbers", "from: other").Replace(sample))
}
