package cli_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/reweave/reweave/internal/browser"
)

const exploreNotebook = `labels: {age: Age in years}
cells:
  - {id: network, stage: load, with: {file: ties.csv, nodes: people.csv}}
  - {id: people, stage: load, with: {file: people.csv, kind: table}}
  - {figure: map, kind: network, from: network, color: party, attributes: [age]}
  - {figure: ages, kind: histogram, from: people, x: age}
  - {figure: cut, kind: network, from: network, top: 1, names: false, attributes: [id]}
  - {table: people, from: people, digits: {age: 2}}
  - {id: wide, stage: load, with: {file: wide.csv, kind: table}}
  - {table: wide, from: wide}
`

const markupName = "</script><img src=x onerror=document.title=1>"

// writeRing writes 600 people, each tied to the next two. Only the last two have names worth finding.
func writeRing(t *testing.T, dir string) {
	names := make([]string, 600)
	for i := range names {
		names[i] = "p" + strconv.Itoa(i)
	}
	names[598], names[599] = markupName, "Zoë"
	people, ties := "id,party,age\n", "source,target\n"
	for i, name := range names {
		people += fmt.Sprintf("%s,%s,%d.5\n", name, []string{"Red", "Green"}[i/300], i)
		ties += fmt.Sprintf("%s,%s\n%[1]s,%[3]s\n", name, names[(i+1)%600], names[(i+2)%600])
	}
	wide := "name"
	for column := range 20 {
		wide += fmt.Sprint(",measure", column)
	}
	for row := range 15 {
		wide += fmt.Sprintf("\nrow%c%s,%d", 'A'+row, strings.Repeat(",1", 19), 7000+row)
	}
	mustWrite(t, wide, dir, "wide.csv")
	mustWrite(t, people, dir, "people.csv")
	mustWrite(t, ties, dir, "ties.csv")
	mustWrite(t, exploreNotebook, dir, "ring.yaml")
}

func (p page) number(expression string) float64 {
	p.Helper()
	x, err := strconv.ParseFloat(p.ask(expression), 64)
	if err != nil {
		p.Fatal(expression, err)
	}
	return x
}

// enter replaces the text in an input.
func (p page) enter(selector, text string) {
	p.Helper()
	p.ask(fmt.Sprintf("(one(%q).value = %q, one(%[1]q).dispatchEvent(new Event('input')))", selector, text))
}

// middleOfView scrolls the network into sight, and gives its middle in the window.
func (p page) middleOfView() (x, y float64) {
	p.Helper()
	p.ask("one('canvas').scrollIntoView({block: 'center'})")
	const box = "one('canvas').getBoundingClientRect()"
	return p.number(box + ".x + " + box + ".width / 2"), p.number(box + ".y + " + box + ".height / 2")
}

// await asks again and again, since chromedp's own polling can be left behind in the page before.
func (p page) await(condition string) {
	p.Helper()
	for start := time.Now(); p.ask("Boolean("+condition+")") != "true"; time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			p.Fatal("this never came true: ", condition)
		}
	}
}

// touch moves some fingers through their places, which are given as distances to the right of a point.
func (p page) touch(x, y float64, steps ...[]float64) {
	p.Helper()
	for i, fingers := range append(steps, nil) {
		event := input.DispatchTouchEventParams{Type: "touchMove", TouchPoints: []*input.TouchPoint{}}
		if i == 0 {
			event.Type = "touchStart"
		} else if fingers == nil {
			event.Type = "touchEnd"
		}
		for id, offset := range fingers {
			event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: x + offset, Y: y, ID: new(float64(id))})
		}
		if _, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, event); err != nil {
			p.Fatal(err)
		}
	}
}

func TestExploring(t *testing.T) {
	tab := browser.Start(t)
	dir := t.TempDir()
	writeRing(t, dir)
	mustRun(t, dir, "reweave", "run", "ring.yaml", "--out", "out")
	run := func(name string, test func(page)) {
		t.Run(name, func(t *testing.T) {
			p := page{t, tab}
			p.open(dir, "out/ring/index.html")
			p.await("document.querySelector('canvas')?.height !== 150")
			test(p)
		})
	}
	const (
		card     = "one('.card').hidden ? 'none' : one('.card').innerText"
		rows     = "all('#table-people .explored tr').map(tr => tr.innerText).join('|')"
		filter   = ".table input"
		sortAges = "all('.scroll th button').find(b => b.textContent === 'Age in years').click()"
	)

	run("a node is found by name, and shows its attributes and neighbours", func(p page) {
		p.matches(p.ask("one('.legend').innerText"), `party\s*Green\s*Red`)
		p.enter(".search input", "zoe")
		p.ask("one('.matches button').click()")
		p.matches(p.ask(card), `^Zoë\s+party\s+Green.*Age in years\s+599.5.*Linked with 4 nodes.*p597`)
		p.ask("all('.card button').find(b => b.textContent === 'p0').click()")
		p.matches(p.ask(card), `^p0\s+party\s+Red`)
	})
	run("pointing shows a node, and dragging moves it", func(p page) {
		p.enter(".search input", "p150")
		p.ask("one('.matches button').click()")
		x, y := p.middleOfView()
		p.ask("one('canvas').dispatchEvent(new KeyboardEvent('keydown', {key: 'Escape'}))")
		p.matches(p.ask(card), "^none$")
		p.do(chromedp.MouseEvent("mouseMoved", x, y))
		p.matches(p.ask(card), `^p150\s`)

		p.do(chromedp.MouseEvent("mousePressed", x, y, chromedp.ButtonLeft),
			chromedp.MouseEvent("mouseMoved", x+7, y+9, chromedp.ButtonLeft),
			chromedp.MouseEvent("mouseReleased", x+7, y+9, chromedp.ButtonLeft),
			chromedp.MouseEvent("mouseMoved", 1, 1))
		p.matches(p.ask(card), "^none$")
		p.do(chromedp.MouseEvent("mouseMoved", x+7, y+9))
		p.matches(p.ask(card), `^p150\s`)
	})
	run("on a phone, a pinch zooms and ticks can be read", func(p page) {
		p.do(chromedp.EmulateViewport(360, 700, chromedp.EmulateTouch))
		defer p.do(chromedp.ResetViewport())
		p.open(dir, "out/ring/index.html")
		p.matches(p.ask("document.documentElement.scrollWidth <= 360"), "true")
		const image = "one('#figure-ages img')"
		if ticks := p.number("12 * " + image + ".getBoundingClientRect().width / " + image + ".naturalWidth"); ticks < 9 {
			p.Errorf("the ticks are %g pixels high", ticks)
		}
		x, y := p.middleOfView()
		p.touch(x, y, []float64{-20, 20}, []float64{-50, 50}, []float64{-90, 90})
		p.await("document.querySelector('canvas.zoomed') !== null")
	})
	run("a table sorts and filters past its excerpt", func(p page) {
		p.ask(sortAges)
		p.matches(p.ask(rows), `^Zoë\tGreen\t599\.50\|`)
		p.ask(sortAges)
		p.matches(p.ask(rows), `^p0\tRed\t0\.50\|p1\t.*\|p9\t[^|]*\|p10\t`)
		p.enter(filter, "green")
		p.matches(p.ask("one('[role=status]').innerText"), "^The first 30 of 300 rows found among 600 rows")
		p.ask("one('[role=status] + button').click()")
		p.matches(p.ask("all('#table-people .explored tr').length"), "^130$")
		p.enter(filter, "> 598.5")
		p.matches(p.ask(rows), `^Zoë\tGreen\t599\.50$`)
	})
	run("names stay text", func(p page) {
		p.enter(filter, "<img")
		p.enter(".search input", "<img")
		p.ask("one('.matches button').click()")
		for _, shown := range []string{p.ask(rows), p.ask(card)} {
			if !strings.HasPrefix(shown, markupName) {
				p.Errorf("the name is not in %q", shown)
			}
		}
		p.matches(p.ask("all('img[src=x]').length"), "^0$")
	})
	run("a card counts the links that the figure leaves out", func(p page) {
		p.enter("#figure-cut .search input", "p0")
		p.ask("one('.matches button').click()")
		p.matches(p.ask("one('#figure-cut .card').innerText"), `^node 1\s.*Linked with 4 nodes; 1 listed here\s+node 2$`)
	})
	run("the arrow keys choose among the matches", func(p page) {
		p.do(chromedp.SendKeys("#figure-map .search input", "p59"))
		second := p.ask("all('.matches button')[1].textContent")
		p.do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowDown + kb.ArrowDown + kb.ArrowUp + kb.Enter))
		p.matches(p.ask(card), "^"+second+`\s`)
	})
	run("paper has the rows that a filter found, and says so", func(p page) {
		p.enter(filter, "zoe")
		printed := p.printed()
		p.matches(printed, "Zoë Green 599.50 1 row found among 600 rows, for “zoe” in any column")
		if strings.Contains(printed, "p0 Red") {
			p.Errorf("other rows are on paper:\n%s", printed)
		}
	})
	run("a filter holds in each part of a table that is too wide for paper", func(p page) {
		p.enter("#table-wide input", "rowc")
		printed := p.printed()
		if strings.Count(printed, "7002") != 1 || strings.Count(printed, "measure0") != 1 || strings.Contains(printed, "rowA") {
			p.Errorf("paper should have each value of rowC once, and no other row:\n%s", printed)
		}
	})
	run("paper has the picture, and the first rows of a long table", func(p page) {
		printed := p.printed()
		p.matches(printed, "party Green Red.*p0 Red 0.50.*The first 30 of 600 rows")
		if strings.Contains(printed, "Point at") || strings.Contains(printed, "599.50") {
			p.Errorf("the script's work is on paper:\n%s", printed)
		}
	})
	run("a cell that is added later is explorable too", func(p page) {
		p.ask("document.body.insertAdjacentHTML('beforeend', '<figure class=cell id=late><div class=picture></div>' + one('script.networks').outerHTML)")
		p.await("document.querySelector('#late canvas') !== null")
	})
}
