package serve_test

import (
	"os"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// testModel runs the tests of the page's modules that know no DOM.
func testModel(t tab) {
	script, err := os.ReadFile("testdata/model.js")
	t.must(err)
	t.evaluate("(async () => {" + string(script) + "})().then(() => 'passed', String).then(r => window.outcome = r); ''")
	t.until("window.outcome")
	if outcome := t.evaluate("window.outcome"); outcome != "passed" {
		t.Error(outcome)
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

// testTypingThatIsTakenBack checks that each editor shows the file again as soon as it holds no change of the user's.
func testTypingThatIsTakenBack(t tab) {
	t.click("#edit-file")
	for _, test := range []struct{ editor, field, old, now string }{
		{numbers, numbers + " textarea", "$then", "end"},
		{".param", "#param-last", "11", "12"},
		{"#whole", "#whole textarea", "Sample", "Theirs"},
	} {
		t.retype(test.field, test.old, test.old+"0")
		t.change(test.old, test.now)
		want := t.text()
		t.sees(test.editor+" .warning", test.now)
		t.press(kb.Backspace)
		t.sees(test.field, test.now)
		t.ctrlEnter()
		t.until("all('.warning').every(e => e.hidden)")
		t.wantText(want)
	}
}

func testParams(t tab) {
	t.retype("#param-last", "11", "4"+kb.Enter+kb.ArrowUp+kb.ArrowUp)
	t.saved(strings.Replace(sample, "11", "6", 1))
	t.until("all('" + table + " .scroll tbody:first-of-type tr').length === 6")
	t.change("last: 6", "last: 7")
	t.sees("#param-last", "7")

	t.retype("#param-last", "7", "8")
	t.change("last: 7", "last: 9")
	t.sees(".param .warning", "9")
	t.press(kb.Enter + "\t") // neither is consent
	t.change("last: 9", "last: 10")
	t.sees(".param .warning", "10")
	t.click(".param .overwrite")
	t.saved(strings.Replace(sample, "11", "8", 1))

	t.retype("#param-last", "8", kb.Backspace+kb.Enter)
	t.saved(strings.Replace(sample, "11", "null", 1))
	t.retype("#param-last", "null", "11")
	t.ctrlS()
	t.saved(sample)

	t.change("from: numbers", "from: [numbers")
	t.sees("#run-state", "failed")
	t.choose("#param-then", "fail")
	t.saved(strings.NewReplacer("then: end", "then: fail", "from: numbers", "from: [numbers").Replace(sample))
	t.choose(".param [type=range]", "10000000.99")
	t.saved(strings.NewReplacer("11", "10000001", "then: end", "then: fail", "from: numbers", "from: [numbers").Replace(sample))
}

func testAddingAndRemoving(t tab) {
	t.click(table + " .add")
	t.click(".menu [name=table]")
	t.sees(".dirty textarea", "table: results")
	t.shiftEnter()
	t.sees(`[aria-label="table results"] td`, "11")
	added := strings.Replace(sample, "  - id: other", "  - table: results\n    from: numbers\n\n  - id: other", 1)
	t.saved(added)
	t.until("all('.live').length === 5 && all('#graph path').length === 2")
	t.until("document.activeElement.ariaLabel === 'stage other'")

	t.press("kkkdd")
	t.sees("#toast", "Removed numbers and the comment above it")
	if strings.Contains(t.text(), "About counting") {
		t.Error("the comment is left behind")
	}
	t.press("z")
	t.saved(added)
	t.until("all('.live').map(e => e.ariaLabel).join() === 'text ,stage numbers,table all,table results,stage other'")
}

func testProseThatStartsWithATab(t tab) {
	t.click(prose + " .edit")
	t.retype(prose+" textarea", "Some **prose**.", kb.Backspace)
	t.evaluate(`document.execCommand('insertText', false, '\tcode\n\nwords'); ''`)
	t.shiftEnter()
	t.saved(strings.Replace(sample, "|\n      Some **prose**.", "|2\n      \tcode\n\n      words", 1))
	t.sees(prose+" .output pre", "code")
	t.sees("#run-state", "up to date")
}

func testConflicts(t tab) {
	t.retype(numbers+" textarea", "$last", "20")
	t.change("$last", "30")
	t.sees(numbers+" .warning", "to: 30")
	t.shiftEnter()
	t.sees(table+" td", "30")
	t.sees(numbers+" textarea", "to: 20")
	t.wantText(strings.Replace(sample, "$last", "30", 1))
	t.click(numbers + " .overwrite")
	t.saved(strings.Replace(sample, "$last", "20", 1))
	t.until("!one('.dirty')")

	t.retype(table+" textarea", "numbers", "other")
	t.change("  - table: all\n    from: numbers\n\n", "")
	t.sees(table+" .warning", "has left the file")
	t.shiftEnter()
	t.saved(strings.NewReplacer("$last", "20", "from: numbers", "from: other").Replace(sample))
	t.until("!one('.dirty')")

	t.retype(numbers+" textarea", "20", "40")
	t.stop()
	t.sees("#gone", "server is gone")
	t.shiftEnter()
	t.sees(numbers+" .warning", "Not saved")
	t.sees(numbers+" textarea", "to: 40")
}

func testFromNothingToANetwork(t tab) {
	t.sees(".welcome", "no cells yet")
	for _, step := range [][3]string{
		{"#top", "generate", "stage network"},
		{".live:last-child", "cluster", "stage groups"},
		{".live:last-child", "network figure", "figure map"},
	} {
		t.click(step[0] + " .add")
		t.click(`.menu [name="` + step[1] + `"]`)
		t.until("document.activeElement.matches('.dirty textarea')")
		t.shiftEnter()
		t.sees(`[aria-label="`+step[2]+`"]:not(.dirty) .state`, "done")
	}
	const figure = `[aria-label="figure map"]`
	t.until("one('.picture img').naturalWidth > 0")
	t.sees(figure+" textarea", "communities: groups")
	t.click(figure + " .help")
	t.sees(figure+" .reference", "heaviest links")
	t.until("!one('" + figure + " .reference').innerText.includes('histogram has') && one('.explorer canvas')")
}

func testCompletion(t tab) {
	t.retype(numbers+" textarea", "then: $then", "th")
	t.sees(numbers+" .completions", "What to do after counting.")
	t.press("\tf\t")
	t.sees(numbers+" textarea", "{to: $last, then: fail}")
	t.retype(numbers+" textarea", "fail", "$t"+kb.ArrowDown+kb.Enter)
	t.until("!one('.dirty')")

	t.retype(table+" textarea", "numbers", "o\t"+kb.Enter+"cap\tAll.")
	t.sees(table+" textarea", "from: other\ncaption: All.")
	t.click(table + " .discard")

	// A figure is offered the keys of its own kind, and not those of another.
	t.retype(table+" textarea", "table: all", "figure: all"+kb.Enter+"kind: heatmap "+kb.Enter)
	t.press(" ", chromedp.KeyModifiers(chromedp.ModifierCtrl))
	t.sees(table+" .completions", "value_range")
	t.until("!one('" + table + " .completions').textContent.includes('bins')")
	t.press(kb.Escape)
	t.click(table + " .discard")

	t.click("#edit-file")
	t.retype("#whole textarea", "id: other", "id: other"+kb.Enter+"with:"+kb.Enter)
	t.press(" ", chromedp.KeyModifiers(chromedp.ModifierCtrl))
	t.sees("#whole .completions", "The last number.")
}
