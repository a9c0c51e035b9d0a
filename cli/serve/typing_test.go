package serve_test

import (
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (t tab) ctrlS() { t.press("s", chromedp.KeyModifiers(chromedp.ModifierCtrl)) }

// rewordProse changes the sample's prose in the page, and waits to see it.
func (t tab) rewordProse() {
	t.Helper()
	t.click(prose + " .edit")
	t.retype(prose+" textarea", "Some", "Newer")
	t.shiftEnter()
	t.sees(prose+" .output", "Newer")
}

// hasCursor waits until a field has the focus.
func (t tab) hasCursor(selector string) {
	t.Helper()
	t.until("document.activeElement === one('" + selector + "')")
}

func testSavingKeepsTheCursor(t tab) {
	t.click(prose + " .edit")
	t.retype(prose+" textarea", "**prose**.", "words.")
	t.ctrlS()
	t.sees(prose+" .output", "Some words.")
	t.until("!one('.dirty')")
	t.press(" The hidden links were found.\r\r")
	t.ctrlS()
	t.sees(prose+" .output", "were found.")
	t.until("!one('.dirty')")
	t.press("More.")
	t.ctrlS()
	t.saved(strings.Replace(sample, "**prose**.", "words. The hidden links were found.\n\n      More.", 1))

	// Nor does the cursor go when another editor moves the cell.
	t.retype(table+" textarea", "numbers", "oth")
	t.change("  - table: all\n    from: numbers\n\n", "")
	t.change("cells:\n", "cells:\n  - table: all\n    from: numbers\n")
	t.until("one('.live').ariaLabel === 'table all'")
	t.press("er")
	t.sees(table+" textarea", "from: other")
}

func testTypingIsNoCommand(t tab) {
	t.retype(numbers+" textarea", "", kb.Escape)
	t.hasCursor(numbers)
	t.press("The hidden links, kdd")
	t.sees("#toast", "Enter")
	t.evaluate("document.querySelector('" + other + "').focus(); ''")
	t.press("dd")
	t.hasCursor(other)
	t.press(kb.Escape + "d" + kb.Backspace + "dx")
	t.retype(other+" textarea", "count", "c")
	t.click(other + " .discard")
	t.press("dd")
	t.retype(other+" textarea", "count", "count # words")
	t.click(other + " .save")
	t.hasCursor(other)
	t.press("dd")
	t.rewordProse() // edits take turns, so any removal would have come first
	t.wantText(strings.NewReplacer("Some", "Newer", "other\n    stage: count", "other\n    stage: count # words").Replace(sample))

	t.write("n.yaml", sample)
	t.sees(prose+" .output", "Some")
	t.retype(other+" textarea", "", kb.Escape+"dd")
	t.saved(strings.TrimSuffix(sample, "\n  - id: other\n    stage: count\n"))
}

const twins = `cells:
  - text: |
      TODO
  - text: |
      TODO
  - id: numbers
    stage: count
`

func testCellsWithTheSameText(t tab) {
	const first, second = ".live:nth-child(1)", ".live:nth-child(2)"
	for _, cell := range []string{second, first} {
		t.click(cell + " .edit")
	}
	t.retype(second+" textarea", "TODO", "Second")
	t.retype(first+" textarea", "TODO", "First")
	t.ctrlEnter()
	t.sees(first+" .output", "First")
	t.retype(second+" textarea", "Second", "Last")
	t.ctrlEnter()
	t.saved(strings.Replace(strings.Replace(twins, "TODO", "First", 1), "TODO", "Last", 1))
	t.until("all('.live').length === 3 && !one('.dirty')")
}

func testUndoingSeveralRemovals(t tab) {
	t.click(table + " .remove")
	t.sees("#toast", "Removed all")
	t.click(numbers + " .remove")
	t.sees("#toast", "Removed numbers")
	t.press("zz")
	t.saved(sample)
	t.until("all('.live').map(e => e.ariaLabel).join() === 'text ,stage numbers,table all,stage other'")
}

func testUndoingTheRemovalOfANewCell(t tab) {
	t.click(table + " .add")
	t.click(".menu [name=table]")
	t.click(".dirty .discard")
	t.click(table + " .remove")
	t.sees("#toast", "Removed all")
	t.press("zz")
	t.hasCursor(".dirty textarea")
	t.shiftEnter()
	t.saved(strings.Replace(sample, "  - id: other", "  - table: results\n    from: numbers\n\n  - id: other", 1))
}

func testCuttingAndPastingElsewhere(t tab) {
	const lines = "  - table: all\n    from: numbers\n\n"
	t.retype(table+" textarea", "numbers", "other")
	t.change(lines, "")
	t.sees(table+" .warning", "has left the file")
	t.change("  # About", lines+"  # About")
	t.until("all('.live').map(e => e.ariaLabel).join() === 'text ,table all,stage numbers,stage other'")
	t.until("all('.warning').every(e => e.hidden)")
	want := strings.Replace(t.text(), "from: numbers", "from: other", 1)
	t.ctrlS()
	t.saved(want)
}

func testAnOpenBrace(t tab) {
	t.click(numbers + " .result summary")
	t.sees(numbers+" .result", "rows 1–10 of 11")
	t.retype(numbers+" textarea", "}", kb.Backspace)
	t.shiftEnter()
	t.sees(numbers+" .mistakes", "n.yaml:12:11: this { is not closed")
	t.sees(numbers+" .marked", "with: {")
	t.sees(table+" .state", "blocked")
	t.sees(numbers+" .outdated", "Last good output")
	t.until("getComputedStyle(one('" + numbers + " .result table')).opacity < 1")
}

func testProseRunsNothing(t tab) {
	t.write("n.yaml", sample+"    with: {then: fail}\n")
	t.sees(other+" .mistakes", "it lost count")
	t.retype(other+" textarea", "", "")
	t.ctrlS()
	t.retype(numbers+" textarea", "", "")
	t.shiftEnter()
	t.hasCursor(table)
	t.rewordProse()
	t.sees(numbers+" .state", "cached")
	t.sees("#run", "Run again")
	t.sees(other+" .mistakes", "it lost count")
	t.wantStarted(3)

	t.retype(other+" textarea", "", "")
	t.shiftEnter()
	eventually(func() bool { return t.started.Load() > 3 })
	t.wantStarted(4)
}

const quoting = `cells:
  - text: |
      It was {{last}}.
  - {id: other, stage: count, with: {to: 1}}
  - {value: last, from: other, measure: n, digits: 0}
`

func testProseDoesNotWaitForItsValues(t tab) {
	t.sees(prose+" .output", "It was 1.")
	t.change("to: 1", "to: 1, then: hang")
	t.sees(other+" .jobs", "40%")
	t.sees(prose+" .output", "It was 1.")
	t.click(prose + " .edit")
	t.retype(prose+" textarea", "was", "is")
	t.shiftEnter()
	t.sees(prose+" .output", "It is {{last}}.")
	t.write("go", "")
	t.sees(prose+" .output", "It is 1.")
}

func testProjectingOnesOwnFile(t tab) {
	t.write("visits.csv", "person,event\nAnn,fair\nBob,fair\nAnn,ball\nCat,ball\n")
	for _, step := range [][2]string{{"#top", "load"}, {".live:last-child", "project"}} {
		t.click(step[0] + " .add")
		t.click(`.menu [name="` + step[1] + `"]`)
		t.until("document.activeElement.matches('.dirty textarea')")
		t.shiftEnter()
		t.until("!one('.dirty') && one('#stop').hidden")
	}
	t.sees(`[aria-label="stage projection"] .result td`, "Ann")
}

// holdAnswers keeps the server's answers to edits from the page, until the function that it returns is called.
func (t tab) holdAnswers() (release func()) {
	t.evaluate(`{
		const send = fetch, released = new Promise(resolve => window.release = resolve);
		window.fetch = (path, options) => send(path, options).then(r => path === 'edit' ? released.then(() => r) : r);
	}; ''`)
	return func() { t.evaluate("release(); ''") }
}

func testSavingSeveralCellsAtOnce(t tab) {
	const groups = `[aria-label="stage groups"]`
	t.click("#top .add")
	t.click(".menu [name=cluster]")
	t.sees(".dirty textarea", "- id: groups")
	release := t.holdAnswers()
	t.ctrlS()
	t.press(" # one")
	t.ctrlS()
	t.press(" two")
	release()
	t.until("all('.live').map(e => e.ariaLabel).join() === 'stage network,stage groups'")
	t.hasCursor(groups + " textarea")
	t.press(" three")
	t.ctrlS()
	t.saved(`cells:
  - id: network
    stage: generate # an example; for your own data, use load
    with: {model: blocks, nodes: 120, mean_degree: 8, mixing: 0.1}

  - id: groups
    stage: cluster
    from: {network: network} # one two three
`)
}

func testPastingSeveralCells(t tab) {
	const pasted = "  - table: first\n    from: numbers\n\n  - table: all\n    from: numbers\n\n  - table: last\n    from: numbers\n"
	t.retype(table+" textarea", "table: all\nfrom: numbers", kb.Backspace)
	t.evaluate("document.execCommand('insertText', false, `" + pasted + "`); ''")
	t.retype(table+" textarea", "all", "mid")
	t.ctrlS()
	t.until("!one('.dirty') && all('.live').length === 6")
	t.press("dle")
	t.ctrlS()
	t.saved(strings.Replace(sample, "  - table: all\n    from: numbers\n", strings.Replace(pasted, "all", "middle", 1), 1))
}
