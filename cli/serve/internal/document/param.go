package document

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/reweave/reweave/yamltree"
)

// A Param is a param as it is written.
type Param struct {
	Name, Text string
	Line       int
	Quick      bool // this is its entry under quick
	// Settable is false for an alias and for a value of several lines, which may hold comments.
	Settable bool

	start, end int // of Text in its line
}

// maxSettable is the length of the longest value that is worth a control.
const maxSettable = 1000

// Params lists the params. It is false if there is a syntax error outside the cells.
// With quick set, an entry under quick stands in for the one that it overrides.
func (d *Document) Params(quick bool) ([]Param, bool) {
	top := d.header()
	if top == nil {
		return nil, false
	}
	var params []Param
	for _, e := range cmp.Or(top.Get("params"), new(yamltree.Node)).Entries {
		overridden := quick && top.Get("quick") != nil && top.Get("quick").Get(e.Key.Text) != nil
		if overridden {
			e = top.Get("quick").Entry(e.Key.Text)
		}
		p := Param{Name: e.Key.Text, Text: e.Value.String(), Line: e.Key.Line, Quick: overridden}
		p.locate(d.lines[p.Line-1], e.Key.Column)
		params = append(params, p)
	}
	return params, true
}

// header parses the notebook, or else all of it but its cells, whose mistakes are no concern of a param.
func (d *Document) header() *yamltree.Node {
	if top := parse(d.Text()); top != nil {
		return top
	}
	lines := slices.Clone(d.lines)
	for _, c := range d.Cells {
		clear(lines[c.Line-1 : c.EndLine])
	}
	return parse(strings.Join(lines, "\n"))
}

// locate finds the value after its key: the shortest text that means the same.
func (p *Param) locate(line string, column int) {
	from := 0
	if letters := []rune(line); column <= len(letters) {
		from = len(string(letters[:max(column-2, 0)]))
	}
	key := regexp.MustCompile(regexp.QuoteMeta(p.Name) + `["']?\s*:\s+(&\S+\s+)?`).FindStringIndex(line[from:])
	if key == nil {
		return
	}
	p.start = from + key[1]
	for end := p.start + 1; end <= min(len(line), p.start+maxSettable); end++ {
		if end < len(line) && !strings.ContainsRune(" \t,}", rune(line[end])) {
			continue
		}
		written := line[p.start:end]
		value := parse(written)
		if value != nil && value.String() == p.Text && written[0] != '#' {
			p.end = end
			p.Text = written
			p.Settable = true
			return
		}
	}
}

// SetParam gives one of d.Params a new value, which is YAML.
func (d *Document) SetParam(p Param, value string) ([]byte, error) {
	if !p.Settable {
		return nil, fmt.Errorf("the value of %s is not written on its line; edit the whole file", p.Name)
	}
	wanted, err := yamltree.Parse(p.Name, []byte(value))
	if err != nil {
		return nil, err
	}
	section := "params"
	if p.Quick {
		section = "quick"
	}
	line := d.lines[p.Line-1]
	// What was typed may mean something else in its place, as a comma does between braces.
	for _, spelling := range []string{strings.TrimSpace(value), wanted.String()} {
		if spelling == "" || isComment(spelling) || lineEnding.MatchString(spelling) {
			continue
		}
		text := d.splice(p.Line-1, p.Line, []string{line[:p.start] + spelling + line[p.end:]})
		top := New(text).header()
		if top != nil && top.Get(section).Get(p.Name).String() == wanted.String() {
			return text, nil
		}
	}
	return nil, fmt.Errorf("%s cannot take that value where it is written; edit the whole file", p.Name)
}
