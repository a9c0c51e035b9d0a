package serve_test

import (
	"io"
	"log"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/reweave/reweave/internal/browser"
)

const (
	prose   = `[data-kind="text"]`
	numbers = `[aria-label="stage numbers"]`
	other   = `[aria-label="stage other"]`
	table   = `[aria-label="table all"]`
)

// TestPage opens each notebook in a tab and, once it is up to date, runs a test there.
func TestPage(t *testing.T) {
	chromium := browser.Start(t)
	for _, test := range []struct {
		name, notebook string
		run            func(tab)
	}{
		{"model", sample, testModel},
		{"editing", sample, testEditing},
		{"taken back", sample, testTypingThatIsTakenBack},
		{"cursor", sample, testSavingKeepsTheCursor},
		{"commands", sample, testTypingIsNoCommand},
		{"twins", twins, testCellsWithTheSameText},
		{"undo", sample, testUndoingSeveralRemovals},
		{"undo new", sample, testUndoingTheRemovalOfANewCell},
		{"cut", sample, testCuttingAndPastingElsewhere},
		{"brace", sample, testAnOpenBrace},
		{"failure", sample, testProseRunsNothing},
		{"quoting", quoting, testProseDoesNotWaitForItsValues},
		{"own file", "", testProjectingOnesOwnFile},
		{"several", "", testSavingSeveralCellsAtOnce},
		{"pasted", sample, testPastingSeveralCells},
		{"params", sample, testParams},
		{"adding", sample, testAddingAndRemoving},
		{"tab", sample, testProseThatStartsWithATab},
		{"conflicts", sample, testConflicts},
		{"newcomer", "", testFromNothingToANetwork},
		{"completion", sample, testCompletion},
		{"long jobs", sample, testJobsGoOn},
		{"stop", sample, testAStoppedRunStaysStopped},
		{"result", lacking, testChoosingAJob},
		{"outputs", drawing, testOutputsAndFiles},
		{"long table", long, testALongTable},
		{"verdicts", lacking, testVerdicts},
		{"text", sample, testTextStaysText},
		{"screens", sample, testScreens},
		{"reconnecting", sample, testReconnecting},
	} {
		t.Run(test.name, func(t *testing.T) {
			page := openTab(chromium, newSite(t, test.notebook, "data/here.csv", "source,target\nant,bee\n"))
			page.sees("#run-state", "up to date")
			test.run(page)
		})
	}
}

func testJobsGoOn(t tab) {
	t.write("n.yaml", sample+"    with: {to: 4, then: hang}\n")
	t.sees(other+" .jobs", "other is at 40%")
	t.rewordProse()
	t.change("from: numbers", "from: nmbers")
	t.sees(table+" .mistakes", "did you mean")
	t.change("from: nmbers", "from: other")
	t.sees(other+" .state", "running")
	t.sees(other+" .jobs", "other is at 40%")
	t.write("go", "")
	t.sees(table+" td", "4")
	t.sees("#run-state", "up to date")
	t.wantStarted(3)
}

func testAStoppedRunStaysStopped(t tab) {
	t.write("n.yaml", sample+"    with: {then: hang}\n    sweep: {to: [4]}\n")
	t.sees(other+" .jobs", "40%")
	t.click("#stop")
	t.sees("#run-state", "stopped")
	t.rewordProse()
	t.sees("#run-state", "stopped")
	t.sees(other+" .state", "stopped")
	t.click(numbers + " .result summary")
	t.sees(numbers+" .result", "rows 1–10 of 11")
	t.wantStarted(3)

	t.write("go", "")
	t.click("#run")
	t.sees("#run-state", "up to date")
}

// lacking has a data set that is not at hand.
const lacking = `datasets:
  here: {file: here.csv, optional: true}
  gone: {file: gone.csv, optional: true}
cells:
  - {id: sets, stage: load, sweep: {dataset: [gone, here]}}
  - {table: links, from: sets}
  - {id: numbers, stage: count, sweep: {to: {from: 1, to: 40, step: 1}, then: [end]}}
  - {claim: right, says: It is 1., from: numbers, where: {to: 1, then: end}, measure: n, equals: 1, within: 0}
  - {claim: wrong, says: It is 2., from: numbers, where: {to: 1, then: end}, measure: n, equals: 2, within: 0}
`

func testChoosingAJob(t tab) {
	const sets = `[aria-label="stage sets"]`
	t.click(sets + " .result summary")
	t.sees(sets+" .result td", "bee")
	t.choose(sets+" [name=dataset]", "gone")
	t.sees(sets+" .problem", "gone.csv")
	t.choose(sets+" [name=dataset]", "here")
	t.sees(sets+" .result td", "bee")

	t.change("[end]", "[end, fail]")
	t.sees("#run-state", "40 failed")
	t.click(numbers + " .failed-job")
	t.sees(numbers+" .problem", "it lost count")
	t.sees(numbers+" .log", "counting to 1")
	t.choose(numbers+" [name=then]", "end")
	t.sees(numbers+" .result td", "1")
	t.choose(numbers+" [name=to]", "37")
	t.sees(numbers+" .log", "counting to 37")

	t.change("stage: load", "stage: lode")
	t.sees(sets+" .mistakes", "did you mean")
	t.click(numbers + " .later-rows")
	t.sees(numbers+" .result", "rows 11–20 of 37")
	t.click(numbers + " .result th button")
	t.sees(numbers+" .result [aria-sort=ascending]", "n")
	t.click(numbers + " .result th button")
	t.sees(numbers+" .result tr:first-child td", "37")
}

const long = `labels: {n: Number}
cells:
  - {id: numbers, stage: count, with: {to: 500}}
  - {table: all, from: numbers, digits: 2}
`

func testALongTable(t tab) {
	const firstRow = table + " .explored tr:first-child"
	t.change("stage: count", "stage: cuont")
	t.sees(table, "Last good output")
	t.click(table + " th button")
	t.sees(firstRow, "500.00")
	t.change("stage: cuont", "stage: count")
	t.sees("#run-state", "up to date")
	t.sees(firstRow, "500.00")
	t.sees(table+" th", "Number")

	response, csv := t.call(t.evaluate(`document.querySelector('.downloads a').getAttribute('href')`), nil)
	if !strings.HasSuffix(csv, "\n499\n500\n") || response.Header.Get("Content-Disposition") != "attachment; filename=all.csv" {
		t.Errorf("downloaded %q with %v", csv, response.Header)
	}
}

func testVerdicts(t tab) {
	row := func(name string) string { return `#graph [title$=" ` + name + `"] .state` }
	t.sees(row("sets"), "partial")
	t.sees(row("links"), "done")
	t.sees(row("right"), "reproduced")
	t.sees(row("wrong"), "differs")
	t.until("getComputedStyle(one('" + row("wrong") + "')).color !== getComputedStyle(one('" + row("right") + "')).color")
}

// drawing gathers jobs into a command with two outputs, of which one is an SVG that holds a script.
const drawing = `cells:
  - text: The last is {{last}}. ![A dot](data/dot.svg)
  - {id: numbers, stage: count, sweep: {to: [2, 3]}}
  - id: fit
    stage: command
    from: numbers
    gather: [to]
    with:
      run: |
        echo '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>document.title = "ran"</script></svg>' > plot.svg
        (head -n 1 table.csv; tail -n 1 table.csv) > last.csv
      writes: {last: last.csv, plot: plot.svg}
  - {figure: plot, from: fit.plot}
  - {value: last, from: fit.last, measure: n, digits: 0}
`

func testOutputsAndFiles(t tab) {
	const fit = `[aria-label="stage fit"]`
	t.sees(prose+" .output", "The last is 3.")
	t.write("data/dot.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>`)
	t.until("one('.prose img').naturalWidth === 7 && one('.picture img').naturalWidth === 9")
	t.change("[2, 3]", "[2, 5]")
	t.sees(prose+" .output", "The last is 5.")

	t.click(fit + " .result summary")
	t.sees(fit+" .result td", "5")
	t.choose(fit+" [name=output]", "fit.plot")
	t.until("one('.preview img').naturalWidth === 9 && document.title !== 'ran'")
	for _, image := range []string{".picture img", ".preview img"} {
		response, _ := t.call(t.evaluate("document.querySelector('"+image+"').getAttribute('src')"), nil)
		if !strings.HasPrefix(response.Header.Get("Content-Security-Policy"), "sandbox;") ||
			!strings.HasPrefix(response.Header.Get("Content-Disposition"), "attachment") {
			t.Errorf("%s is served with %v", image, response.Header)
		}
	}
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
  - {claim: c, says: MARKUP, from: numbers, measure: n, where: {to: 1}, equals: 1, within: 0}
`, "MARKUP", markup))
	t.sees(".claim", markup)
	t.sees("#run-state", "up to date")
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
