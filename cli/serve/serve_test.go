package serve_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestSavingRerunsOnlyWhatChanged(t *testing.T) {
	s := newSite(t, sample)
	s.await("numbers is done", "other is done", "the run is done", ">11<")
	s.change("last: 11", "last: 12")
	s.await("numbers is done: 1 job, 1 ran, 0 cached · parameter to changed from 11 to 12", "other is cached", ">12<", "the run is done")
	s.change("prose", "verse")
	s.await("verse", "numbers is cached", "all is cached", "the run is done")
	s.wantStarted(3)
}

func TestAChangeEndsTheRunAndResultsComeAsTheyFinish(t *testing.T) {
	s := newSite(t, sample+"    with: {then: hang}\n")
	s.await("other is running", "all is done", ">11<")
	s.call("stop", struct{}{})
	s.await("other is stopped", "the run is stopped")
	s.call("run", struct{}{})
	s.await("other is running")
	s.change("hang", "end")
	s.await("other is done", "numbers is cached", "the run is done")
}

func TestCachedResultsDoNotWaitForOtherJobs(t *testing.T) {
	s := newSite(t, sample)
	s.await("the run is done")
	s.change("cells:\n", "cells:\n  - {id: slow, stage: count, with: {then: hang}, sweep: {to: [1, 2]}}\n  - {table: new, from: other}\n")
	s.await("slow is running", "new is done", "all is done", "numbers is cached")
}

func TestEveryInputIsWatched(t *testing.T) {
	s := newSite(t, `datasets: sets.yaml
cells:
  - {id: own, stage: load, with: {file: links.csv}}
  - {id: pinned, stage: load, with: {dataset: set}}
  - {table: a, from: own}
  - {table: b, from: pinned}
  - {id: numbers, stage: count, sweep: {to: [1]}}
  - {table: c, from: numbers, by: [to], within: 0, published: paper.csv}
`, "sets.yaml", "set: {file: one.csv, optional: true}", "paper.csv", "to,n\n1,1\n")
	s.await("own is failed", "links.csv")
	s.write("links.csv", "source,target\nant,bee\n")
	s.await(">bee<", "pinned is no data", "the run is done")
	s.must(os.WriteFile(filepath.Join(s.dir, "links.csv"), []byte("source,target\nant,cow\n"), 0o666))
	s.await(">cow<")
	s.write("data/deep/two.csv", "source,target\ndog,eel\n")
	s.write("sets.yaml", "set: {file: two.csv, optional: true}")
	s.await(">eel<", "the run is done")
	s.write("data/deep/two.csv", "source,target\ndog,fox\n")
	s.await(">fox<", "1 of 1 claim reproduced")
	s.write("paper.csv", "to,n\n1,2\n")
	s.await("0 of 1 claim reproduced")
}

func TestTheLastGoodOutputStays(t *testing.T) {
	s := newSite(t, sample)
	s.await(">11<", "the run is done")
	for _, mistake := range [][]string{
		{"stage: count", "stage: cuont", "numbers is failed", "did you mean", "^^^^^", "all is blocked"},
		{"from: numbers", "from: numbers: x", "all is failed", "15 |     from: numbers: x"},
		{"then: end", "then: fail", "numbers is failed", "it lost count", "all is blocked", "other is cached"},
		{"cells:", "cels:", "at the top: [map", "cels"},
	} {
		s.write("n.yaml", strings.Replace(sample, mistake[0], mistake[1], 1))
		s.await(append([]string{">11<", "the run is failed"}, mistake[2:]...)...)
	}
	s.must(os.Remove(filepath.Join(s.dir, "n.yaml")))
	s.await("open ", ">11<")
	s.write("n.yaml", sample)
	s.await("numbers is cached", "the run is done")
}

func TestANotebookThatNeverWorked(t *testing.T) {
	s := newSite(t, strings.Replace(sample, "from: numbers", "from: nmbers", 1))
	s.await("all is failed", "<strong>prose</strong>")
	if response, page := s.call("", nil); response.StatusCode != http.StatusOK || !strings.Contains(page, "<h1>n.yaml</h1>") {
		t.Errorf("got %s: %s", response.Status, page)
	}
}

func TestAnEditKeepsNewerChanges(t *testing.T) {
	s := newSite(t, sample)
	edit := func(want string, action string, key int, base, text string) {
		t.Helper()
		s.edit(want, map[string]any{"action": action, "key": key, "name": "last", "base": base, "text": text})
	}
	s.change("  - text:", "  - text: First.\n  - text:")
	s.change("last: 11", "last: 5")
	newer := s.text()
	edit("changed on disk", "param", 0, "11", "6")
	edit("changed on disk", "file", 0, sample, "cells: []")
	edit("changed on disk", "remove", 3, "table: all\nfrom: other", "")
	edit("changed on disk", "cell", 99, "table: all\nfrom: numbers", "text: a")
	edit("last:1:", "param", 0, "5", "[6")
	s.wantText(newer)
	edit("revision", "cell", 3, "table: all\nfrom: numbers", "table: all\nfrom: other")
	s.wantText(strings.Replace(newer, "from: numbers", "from: other", 1))
}

func TestRemovingTheLastCell(t *testing.T) {
	s := newSite(t, "cells:\n  - stage: count\n")
	s.edit("revision", map[string]any{"action": "remove", "key": 1, "base": "stage: count"})
	s.wantText("cells:\n")
	if page := s.await("the run is done"); strings.Contains(page, "count is") {
		t.Errorf("the page still has it:\n%s", page)
	}
}

func TestOnlyResultsAreServed(t *testing.T) {
	s := newSite(t, sample)
	s.await("the run is done")
	if _, csv := s.call("results/4/download", nil); csv != "n\n1\n2\n3\n" {
		t.Errorf("downloaded %q", csv)
	}
	for _, path := range []string{"results/4?place=[", "results/1", "results/9", "files/0/n.yaml", "n.yaml"} {
		if response, _ := s.call(path, nil); response.StatusCode < 400 {
			t.Errorf("%s gave %s", path, response.Status)
		}
	}
}

func TestFoldersAndGlobsAreWatched(t *testing.T) {
	s := newSite(t, `cells:
  - {id: each, stage: load, sweep: {file: {glob: "**/*.csv"}}}
  - {id: listing, stage: command, with: {files: scripts, run: "echo name > o.csv; ls scripts >> o.csv", writes: o.csv}}
  - {table: links, from: each}
  - {table: names, from: listing}
`, "scripts/ant", "")
	s.await("each is failed")
	s.write("one.csv", "source,target\nbee,cow\n")
	s.await(">cow<", ">ant<", "the run is done")
	s.write("deep/er/two.csv", "source,target\ndog,eel\n")
	s.await(">eel<", "the run is done")
	s.write("scripts/fox", "")
	s.await(">fox<", "the run is done")
	s.must(os.Remove(filepath.Join(s.dir, "one.csv")))
	s.await("each is cached: 1 job, 0 ran, 1 cached", "the run is done")
}

func TestNoCellTakesTheServerDown(t *testing.T) {
	s := newSite(t, sample)
	for text, want := range map[string]string{
		"    with: {then: panic}\n":       "it lost its head",
		"    with: {then: panic-early}\n": "it cannot count",
		"  - {id: net, stage: generate, with: {nodes: 20}}\n  - {figure: map, kind: network, from: net, panels: ''}\n": "map is done",
	} {
		s.write("n.yaml", sample+text)
		s.await(want)
	}
	s.write("n.yaml", sample+"  - text: The end.\n")
	s.await("The end.", "the run is done")
}

// The tests may run as root, whom no permission stops. So the records that the
// server keeps in the cache are blocked by folders in their places.
func TestACacheThatTakesNoRecordsServes(t *testing.T) {
	s := newSite(t, sample)
	s.await("the run is done")
	s.stop()
	records, _ := filepath.Glob(filepath.Join(s.dir, "cache", "*", "*.rwmemo"))
	if len(records) == 0 {
		t.Fatal("the server kept no records")
	}
	for _, record := range records {
		s.must(os.Remove(record))
		s.must(os.MkdirAll(filepath.Join(record, "blocked"), 0o777))
	}
	s.start()
	s.await("numbers is cached", ">11<", "the run is done")
}

// TestEveryStarterRuns adds each starter to an empty notebook, and below cells of every sort.
func TestEveryStarterRuns(t *testing.T) {
	for name, notebook := range map[string]string{
		"empty": "",
		"swept": `cells:
  - {id: net, stage: generate, with: {nodes: 30}, sweep: {mean_degree: [4, 6]}, repeat: 2}
  - {id: parts, stage: split, from: net}
  - {id: groups, stage: cluster, from: {network: parts.train}, sweep: {algorithm: [leiden, louvain]}}
  - {id: quality, stage: evaluate, from: {partition: groups, network: parts.train}}
`,
		"two-mode": "cells:\n  - {id: visits, stage: generate, with: {model: planted-two-mode}}\n",
		"gathered": `cells:
  - {id: numbers, stage: count, sweep: {to: [2, 3]}}
  - {id: all, stage: transform, from: numbers, gather: [to]}
  - id: drawn
    stage: command
    with: {run: "echo '<svg/>' > a.svg; printf 'name,x\\n%s,1\\n' $shape > b.csv", writes: {plot: a.svg, fit: b.csv}}
    sweep: {shape: [round, square]}
`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, notebook, "links.csv", "source,target\nant,bee\n")
			_, answer := s.call("language", nil)
			var language struct{ Starters []struct{ Name string } }
			s.must(json.Unmarshal([]byte(answer), &language))
			if !slices.Contains(language.Starters, struct{ Name string }{"network figure"}) {
				t.Fatalf("the starters are %v", language.Starters)
			}
			last := strings.Count(notebook, "\n  - ")
			for _, starter := range language.Starters {
				s.await("the run is done")
				_, answer := s.call("starter?"+url.Values{"name": {starter.Name}, "after": {strconv.Itoa(last)}}.Encode(), nil)
				var text string
				s.must(json.Unmarshal([]byte(answer), &text))
				cells := []string{text}
				if list, isList := strings.CutPrefix(text, "- "); isList { // which the page would split
					cells = strings.Split(strings.ReplaceAll(list, "\n  ", "\n"), "\n\n- ")
				}
				for i, cell := range slices.Backward(cells) {
					s.edit("revision", map[string]any{"action": "insert", "key": 1000 + i, "above": last, "text": cell})
				}
				if page := s.await("the run has ended"); !strings.Contains(page, "the run is done") {
					t.Errorf("the starter\n%s\ngave\n%s", text, page)
				}
				s.edit("revision", map[string]any{"action": "file", "base": strings.TrimSuffix(s.text(), "\n") + "\n", "text": notebook})
			}
		})
	}
}
