package document

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/reweave/reweave/yamltree"
)

// A Param is a param as it is written.
type Param struct {
	Name, Text string
	Quick      bool // this is its entry under quick
	// Settable is false for an alias and for a value of several lines, which may hold comments.
	Settable bool

	line       int
	start, end int // of Text in that line
}

// maxSettable is the length of the longest value that is worth a control.
const maxSettable = 1000

// Params lists the params. It fails if there is a syntax error outside the cells.
// With quick set, an entry under quick stands in for the one that it overrides.
func (d *Document) Params(quick bool) (params []Param, err error) {
	top := d.header()
	if top == nil {
		return nil, errors.New("the notebook has a syntax error outside its cells; mend that first")
	}
	for _, e := range lookup(top, "params").Entries {
		p := Param{Name: e.Key.Text}
		if override := lookup(top, "quick").Entry(p.Name); quick && override.Key != nil {
			e = override
			p.Quick = true
		}
		p.Text = e.Value.String()
		p.line = e.Key.Line
		p.locate(d.lines[p.line-1], e.Key.Column)
		params = append(params, p)
	}
	return params, nil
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

// locate finds where the value is written, in a line that has its key at a column. The parser does not say where
// a value ends, so locate tries longer and longer texts until one parses to that value.
func (p *Param) locate(line string, column int) {
	letters := []rune(line)
	from := len(string(letters[:min(max(column-2, 0), len(letters))]))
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

// SetParam gives a param a new value, which is YAML, provided that its text is still base.
func (d *Document) SetParam(name string, quick bool, base, value string) ([]byte, error) {
	params, err := d.Params(quick)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(params, func(p Param) bool { return p.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("the file no longer has the param %s", name)
	}
	p := params[i]
	if p.Text != base {
		return nil, ErrConflict
	}
	wanted, err := yamltree.Parse(name, []byte(value))
	if err != nil {
		return nil, err
	}
	// What was typed may mean something else in its place, as a comma does between braces. So it is read back.
	line := d.lines[p.line-1]
	for _, spelling := range []string{strings.TrimSpace(value), wanted.String()} {
		text := d.splice(p.line-1, p.line, line[:p.start]+spelling+line[p.end:])
		after, _ := New(text).Params(quick) // with a syntax error, there are none
		if p.Settable && len(after) == len(params) && after[i].Settable && after[i].Text == spelling {
			return text, nil
		}
	}
	return nil, fmt.Errorf("%s cannot take that value where it is written; edit the whole file", name)
}
