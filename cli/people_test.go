package cli_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reweave/reweave/internal/browser"
)

// writeStaff writes two departments of twelve people, each of whom mails the others in theirs, and attends its meetings.
// The four whose names have a stroke or lack a dot come last in Legal.
func writeStaff(t *testing.T, dir string) {
	names := make([]string, 20)
	for i := range names {
		names[i] = fmt.Sprintf("Person %c", 'A'+i)
	}
	names = append(names, "Łukasz", "Søren", "Đorđe", "Işık")
	staff, mail, meetings := "id,name,dept,salary,passport\n", "source,target\n", "person,event\n"
	for i, name := range names {
		dept := []string{"Sales", "Legal"}[i/12]
		staff += fmt.Sprintf("%d,%s,%s,%d,SECRET-%[1]d\n", 100+i, name, dept, 7654000+i)
		for j := i / 12 * 12; j < i; j++ {
			mail += fmt.Sprintf("%d,%d\n", 100+j, 100+i)
		}
		for meeting := range 6 {
			meetings += fmt.Sprintf("%d,%s-%d\n", 100+i, dept, meeting)
		}
	}
	// Each rumour passes along four neighbours in one department.
	rumours := "cascade,node,time\n"
	for rumour := range 240 {
		for step := range 4 {
			rumours += fmt.Sprintf("%d,%d,%d\n", rumour, 100+rumour%2*12+(rumour/2+step)%12, step)
		}
	}
	mustWrite(t, rumours, dir, "rumours.csv")
	mustWrite(t, staff, dir, "staff.csv")
	mustWrite(t, mail, dir, "mail.csv")
	mustWrite(t, meetings, dir, "meetings.csv")
}

// holds says whether any file in a folder holds some text.
func holds(t *testing.T, dir, text string) (found bool) {
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		found = found || strings.Contains(string(content), text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestAReportHoldsOnlyTheAttributesThatWereAskedFor(t *testing.T) {
	dir := t.TempDir()
	writeStaff(t, dir)
	for _, c := range []struct{ keys, held, withheld string }{
		{"", "Person", "SECRET 76540 Legal 122,123"},
		{"attributes: [id]", "Person 122,123", "SECRET"},
		{"color: dept", "Person Legal", "SECRET 76540"},
		{"attributes: [salary]", "Person 76540", "SECRET Legal"},
		{"names: false", "", "Person SECRET 76540 Legal 122,123"},
	} {
		mustWrite(t, `cells:
- {id: mail, stage: load, with: {file: mail.csv, nodes: staff.csv}}
- {figure: map, kind: network, from: mail, `+c.keys+"}", dir, "map.yaml")
		out := t.TempDir()
		mustRun(t, dir, "reweave", "run", "map.yaml", "--out", out)
		for text := range strings.FieldsSeq(c.held + " " + c.withheld) {
			if want := strings.Contains(c.held, text); holds(t, out, text) != want {
				t.Errorf("with {%s}, whether the report holds %s should be %t", c.keys, text, want)
			}
		}
	}
	for command, file := range map[string]string{
		"cluster": "mail.csv", "communities": "meetings.csv", "project": "meetings.csv", "infer": "rumours.csv",
	} {
		for _, details := range []bool{false, true} {
			out := t.TempDir()
			mustRun(t, dir, "reweave", command, file, "--nodes", "staff.csv", "--report", out, fmt.Sprint("--details=", details))
			if holds(t, out, "SECRET") != details {
				t.Errorf("whether the report of %s holds attributes should be %t", command, details)
			}
		}
	}
}

func TestFindingPeople(t *testing.T) {
	tab := browser.Start(t)
	dir := t.TempDir()
	writeStaff(t, dir)
	mustRun(t, dir, "reweave", "cluster", "mail.csv", "--nodes", "staff.csv", "--details", "--report", "out")
	mustRun(t, dir, "reweave", "project", "meetings.csv", "--nodes", "staff.csv", "--projection", "swp", "--report", "out")
	mustRun(t, dir, "reweave", "infer", "rumours.csv", "--nodes", "staff.csv", "--report", "out")
	run := func(name, command string, test func(page)) {
		t.Run(name, func(t *testing.T) {
			p := page{t, tab}
			p.open(dir, "out", command, "index.html")
			p.await("document.querySelector('canvas')")
			test(p)
		})
	}

	run("a node is found by its name in plain letters, or by its id", "cluster", func(p page) {
		for typed, name := range map[string]string{
			"lukasz": "Łukasz", "soren": "Søren", "dorde": "Đorđe", "isik": "Işık", "Işık": "Işık", "101": "Person B",
		} {
			p.enter(".search input", typed)
			p.ask("one('.matches button').click()")
			p.matches(p.ask("one('.card').innerText"), "^"+name+`\s.*dept.*Linked with 11 nodes\n`)
		}
	})
	run("details are in the table, and categories are compared", "cluster", func(p page) {
		p.matches(p.ask("one('#table-result table').innerText"), `name\s+confidence\s+dept\s+salary.*Søren.*Legal`)
		p.matches(p.ask("one('#table-agreement tbody').innerText.trim()"), `^dept\s+1.00$`)
	})
	run("a page says what a weight means", "project", func(p page) {
		p.matches(p.ask("one('main').innerText"), `weight \(swp\) is the number of events that its two nodes share`)
	})
	run("inferred links have communities, and names", "infer", func(p page) {
		p.enter("#table-communities input", "isik")
		p.matches(p.ask("one('#table-communities .explored').innerText.trim()"), `^\d\s+\d+\s+Işık; [^\n]*$`)
		p.matches(p.ask("one('#table-influential thead').innerText.trim()"), `^node\s+name\s+influence$`)
	})
	for _, command := range []string{"cluster", "project"} {
		run("a community lists all its members, and a filter finds any", command, func(p page) {
			const rows = "one('#table-communities .explored').innerText.trim()"
			p.matches(p.ask(rows), `Person Q and 7 more`)
			p.enter("#table-communities input", "isik")
			p.matches(p.ask(rows), `^\d\s+12\s+Işık; Person M; [^\n]* and 7 more$`)
			p.ask("one('#table-communities td button').click()")
			p.matches(p.ask(rows), `^\d\s+12\s+([^;]+; ){11}Đorđe$`)
		})
	}
}
