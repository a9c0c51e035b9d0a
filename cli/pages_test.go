package cli_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/reweave/reweave/internal/browser"
)

// A page is a report, open in a browser.
type page struct {
	*testing.T
	ctx context.Context
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

func (p page) open(path ...string) {
	p.Helper()
	p.do(chromedp.Navigate(fileURL(path...)))
}

func fileURL(path ...string) string {
	return (&url.URL{Scheme: "file", Path: filepath.Join(path...)}).String()
}

// inSight is JavaScript that says whether the middle of an element is in the window, with nothing on top of it.
func inSight(element string) string {
	return `(e => {
		const box = e.getBoundingClientRect();
		return e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
	})(` + element + ")"
}

// ask evaluates JavaScript, in which all(selector) lists elements and one(selector) is the first.
func (p page) ask(expression string) string {
	p.Helper()
	const helpers = "const all = s => [...document.querySelectorAll(s)], one = s => all(s)[0]"
	answer, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("{"+helpers+"; String("+expression+")}"))
	if err != nil {
		p.Fatal(expression, err)
	}
	return answer
}

// printed is the text of the page on A4 paper.
func (p page) printed() string {
	p.Helper()
	if _, err := exec.LookPath("pdftotext"); err != nil {
		p.Skip(err)
	}
	pdf, err := chromedp.Run(p.ctx, chromedp.PrintToPDF(chromedp.PDFPaper(chromedp.PaperA4)))
	if err != nil {
		p.Fatal(err)
	}
	dir := p.TempDir()
	mustWrite(p.T, string(pdf), dir, "page.pdf")
	return strings.Join(strings.Fields(mustRun(p.T, dir, "pdftotext", "page.pdf", "-")), " ")
}

func (p page) matches(text, pattern string) {
	p.Helper()
	if !regexp.MustCompile("(?s)" + pattern).MatchString(text) {
		p.Errorf("nothing matches %s in:\n%s", pattern, text)
	}
}

const longReason = "The paper counts each link twice.*and that is the end of the reason"

func TestPages(t *testing.T) {
	tab := browser.Start(t)
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "my work"), os.DirFS("testdata/pages")); err != nil {
		t.Fatal(err)
	}
	out := filepath.Join(dir, "Ann's report")
	mustRun(t, dir, "reweave", "run", "my work/paper.yaml", "--quick", "--out", out)
	run := func(name, file string, test func(page)) {
		t.Run(name, func(t *testing.T) {
			p := page{t, tab}
			p.open(out, file)
			test(p)
		})
	}

	run("a quick run and every missing file are named first", "index.html", func(p page) {
		p.matches(p.ask("one('header').innerText"), "quick run.*first.csv.*second.csv")
		p.open(out, "paper/index.html")
		p.matches(p.ask("one('header').innerText"), "quick run.*first.csv.*second.csv")
	})
	run("the claim comes before the finding and the reason", "index.html", func(p page) {
		p.matches(p.ask("one('section.differs').innerText"), "There are 80 links.*Found: edges came to 40.*"+longReason)
		p.matches(p.printed(), "There are 80 links.*"+longReason)
	})
	run("each claim links to itself", "index.html", func(p page) {
		var links [][2]string
		listed := p.ask("JSON.stringify(all('a.statement').map(a => [a.href, a.textContent]))")
		if err := json.Unmarshal([]byte(listed), &links); err != nil || len(links) != 4 {
			p.Fatal(listed, err)
		}
		for _, link := range links {
			p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(link[0]))
			p.matches(p.ask("one(':target').textContent"), regexp.QuoteMeta(link[1]))
		}
	})
	run("the banner says how to supply data", "index.html", func(p page) {
		p.matches(p.ask("one('header').innerText"), "second.csv.*put it in a folder.*REWEAVE_DATA")
	})
	run("a link lands on the evidence, with its claim unfolded and marked", "index.html", func(p page) {
		p.do(chromedp.EmulateViewport(900, 500))
		defer p.do(chromedp.ResetViewport())
		for claim, evidence := range map[string]string{
			"claim-far":           "^Table 1",
			"claim-links":         "^Table 2",
			"claim-table-2/edges": "^40",
		} {
			p.open(out, "index.html")
			p.do(chromedp.Navigate(fileURL(out, "paper/index.html") + "#" + claim))
			p.await("document.querySelector('.marked') !== null")
			p.matches(p.ask("one('.marked').innerText"), evidence)
			p.matches(p.ask(inSight("one('.marked')")+" && "+inSight("one(':target')")), "true")
			p.matches(p.ask("(one(':target').closest('details') ?? one(':target details')).open"), "true")
			p.matches(p.ask("getComputedStyle(one(':target')).backgroundColor"), `^rgb\(255, 243`)
		}
	})
	run("a claim returns to its place once its evidence is out of sight", "paper/index.html", func(p page) {
		p.do(chromedp.EmulateViewport(900, 500))
		defer p.do(chromedp.ResetViewport())
		p.ask("location.hash = 'claim-far'")
		p.await("document.querySelector('.pinned') !== null")
		p.ask("one('#provenance').scrollIntoView()")
		p.await("document.querySelector('.pinned') === null")
	})
	run("a wide table keeps its rows' names in view", "paper/index.html", func(p page) {
		p.ask("(one('#table-table-1').scrollIntoView(), one('#table-table-1 .scroll').scrollLeft = 2000)")
		p.await("document.querySelector('#table-table-1 .scroll').style.length > 0")
		for _, name := range []string{"td:nth-child(1)", "td:nth-child(2)"} {
			p.matches(p.ask(inSight("one('#table-table-1 "+name+"')")), "true")
		}
		p.matches(p.ask(inSight("one('#table-table-1 td:nth-child(3)')")), "false")
	})
	run("a caption names the panels of each count of repeats", "paper/index.html", func(p page) {
		p.matches(p.ask("one('#figure-repeats figcaption').innerText"), `\(a\): .* 2 repeats.*\(b\): .* 3 repeats`)
	})
	run("a long page has contents", "paper/index.html", func(p page) {
		p.matches(p.ask("one('.contents').innerText"), "Sizes.*Table 1.*Table 2.*Last words")
		p.matches(p.ask("all('.contents a').every(a => one(a.hash))"), "true")
	})
	run("prose keeps its formulas and pictures", "paper/index.html", func(p page) {
		p.matches(p.ask("one('.prose').innerText"), regexp.QuoteMeta(`$k_{i} * k_{j} * 2$`))
		p.matches(p.ask("one('.prose img').naturalWidth"), "^12$")
	})
	run("paper loses no column", "paper/index.html", func(p page) {
		printed := p.printed()
		for nodes := 1001; nodes <= 1040; nodes++ {
			p.matches(printed, fmt.Sprintf(`\b%d\.000\b`, 2*nodes))
		}
	})
	run("nothing is wider than a phone", "index.html", func(p page) {
		p.do(chromedp.EmulateViewport(360, 700))
		defer p.do(chromedp.ResetViewport())
		for _, file := range []string{"index.html", "paper/index.html"} {
			p.open(out, file)
			p.matches(p.ask("document.documentElement.scrollWidth <= 360"), "true")
		}
	})
	run("the command on a page updates that page", "paper/index.html", func(p page) {
		command := p.ask("one('#table-table-2 .command').textContent")
		notebook := mustRead(p.T, dir, "my work/paper.yaml")
		mustWrite(p.T, strings.Replace(notebook, "As it was", "As it is now", 1), dir, "my work/paper.yaml")
		mustRun(p.T, dir, "sh", "-c", command)
		p.open(out, "paper/index.html")
		p.matches(p.ask("one('#table-table-2').innerText"), "As it is now")
	})
}
