package typeset

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/words"
)

// maxEntries is the most entries, filled or not, in a table whose values stand side by side.
const maxEntries = 5_000_000

// Arrange chooses the rows, the columns, the decimals and the bold type of an evaluated table.
func Arrange(view *views.Table, summary *views.Summary, labels words.Labels) (*Table, error) {
	if summary.Listed {
		return listing(view, summary.Keys, labels), nil
	}
	p := &pivot{Summary: summary, view: view, labels: labels, down: summary.Keys}
	p.blocks = slices.Collect(slices.Chunk(table.Range(0, len(p.Groups)), 1))
	if view.Across != "" {
		blocks := p.groupWithout(view.Across)
		p.down = blocks.Keys()
		p.across = table.Distinct(p.Keys.Column(view.Across))
		if blocks.Len()*len(p.across) > maxEntries {
			return nil, fmt.Errorf("across makes %d rows of %d values, past the limit of %d in all; "+
				"keep fewer with where, or leave across out", blocks.Len(), len(p.across), maxEntries)
		}
		p.blocks = make([][]int32, blocks.Len())
		for i := range p.blocks {
			p.blocks[i] = slices.Repeat([]int32{-1}, len(p.across))
		}
		for record, level := range table.GroupBy(p.Keys, view.Across).Of {
			p.blocks[blocks.Of[record]][level] = int32(record)
		}
	}
	shown := p.table(true)
	if view.Marks != nil && !*view.Marks {
		shown.unmarked = p.table(false)
	}
	return shown, nil
}

// A pivot arranges the rows of a summary, here called records, in blocks. A block holds the records that differ
// only in the key that runs across, and makes one row of the table. Without such a key, each record is a block.
type pivot struct {
	*views.Summary
	view   *views.Table
	labels words.Labels

	down   *data.Table   // the keys of each block
	across []table.Level // the levels of the key that runs across, if any
	blocks [][]int32     // each has a record, or −1, for each level of across; without those, one record
}

// groupWithout gathers the records that differ only in one key.
func (p *pivot) groupWithout(key string) *table.Groups {
	return table.GroupBy(p.Keys, table.Without(p.Keys, key).Names()...)
}

// bestKey is the key along which the best value is sought: across, or else the last. It is empty if there is none.
func (p *pivot) bestKey() string {
	keys := append([]string{""}, p.Keys.Names()...)
	return cmp.Or(p.view.Across, keys[len(keys)-1])
}

// A line is a row of the table: one quantity of a block.
type line struct {
	block int
	quantity
}

// table gives the measured values alone, or with their marks: errors, bold type and published values. Those last get
// columns of their own or, if a key already runs across, further rows of the block.
func (p *pivot) table(marked bool) *Table {
	t := &Table{Stacked: marked && p.view.Across != "" && p.view.Published != "", bestAmong: p.labels.Name(p.bestKey())}
	var lines []line
	for block := range p.blocks {
		lines = append(lines, line{block, asMeasured})
		if t.Stacked {
			lines = append(lines, line{block, asError}, line{block, asPublished}, line{block, asDifference})
		}
	}
	for _, key := range p.down.Columns {
		t.Columns = append(t.Columns, Column{Heading: p.labels.Name(key.Name), At: func(i int) Entry {
			return Entry{Text: words.If(lines[i].quantity == asMeasured, p.labels.Value(key.Name, key.Text(lines[i].block)))}
		}})
	}
	if t.Stacked {
		t.Columns = append(t.Columns, Column{At: func(i int) Entry {
			return Entry{Text: string(lines[i].quantity), Minor: true}
		}})
	}

	var values []Column
	for _, summary := range p.Measures {
		m := p.newMeasure(summary, marked, marked && !t.Stacked)
		name := p.labels.Name(m.Mean.Name)
		// add gives the measure a column, at one level of across. If q is empty, each line has its own quantity.
		add := func(group, heading string, level int, q quantity) {
			values = append(values, Column{
				Group: group, Heading: heading, Numeric: group != "" || !m.Mean.IsText,
				At: func(i int) Entry { return m.entry(p.blocks[lines[i].block][level], cmp.Or(q, lines[i].quantity)) },
			})
		}
		switch {
		case p.view.Across != "":
			for k, level := range p.across {
				add(name, p.labels.Level(p.view.Across, level), k, "")
			}
		case m.Judged != nil && marked:
			for _, q := range []quantity{asMeasured, asPublished, asDifference} {
				add(name, string(q), 0, q)
			}
		default:
			add("", name, 0, "")
		}
	}
	t.Columns = append(t.Columns, values...)

	// A further row of a block stays only if it has a value.
	var filled []line
	for i, l := range lines {
		if l.quantity == asMeasured || slices.ContainsFunc(values, func(c Column) bool { return c.At(i).Text != "" }) {
			filled = append(filled, l)
		}
	}
	lines = filled
	t.Rows = len(lines)
	t.Opens = func(i int) bool {
		if t.Stacked {
			return lines[i].quantity == asMeasured
		}
		return i > 0 && len(p.down.Columns) > 1 && p.down.Columns[0].Text(i) != p.down.Columns[0].Text(i-1)
	}
	return t
}
