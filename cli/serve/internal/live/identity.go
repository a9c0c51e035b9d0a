package live

// The page knows each cell by a key, which is a number that the file does not hold. Edits, outputs
// and the graph all name cells by their keys. This file alone decides which cell gets which key.

// inherit finds each cell's predecessor: by its text, or else by its name, or else by its place.
func (n *Notebook) inherit(cells, before []*cell) {
	sameText := func(i, j int) bool { return cells[i].Text != "" && cells[i].Text == before[j].Text }
	sameName := func(i, j int) bool {
		return cells[i].ID != "" && cells[i].ID == before[j].ID && cells[i].Kind == before[j].Kind
	}
	samePlace := func(i, j int) bool {
		follows := i == 0 && j == 0 || i > 0 && j > 0 && cells[i-1].key == before[j-1].key
		return follows && (cells[i].Kind == before[j].Kind || cells[i].Kind == "" || before[j].Kind == "")
	}
	taken := make([]bool, len(before))
	for _, same := range []func(i, j int) bool{sameText, sameName, samePlace} {
		for i, c := range cells {
			for j := 0; j < len(before) && c.key == 0; j++ {
				if !taken[j] && same(i, j) {
					taken[j] = true
					c.succeed(before[j])
				}
			}
		}
	}
	for _, c := range cells {
		if c.key == 0 {
			n.lastKey++
			c.key = n.lastKey
		}
	}
}

// succeed takes over what a cell keeps from one revision to the next.
func (c *cell) succeed(old *cell) {
	c.key = old.key
	c.output = old.output
	c.took = old.took
	c.quotesValues = old.quotesValues
	if c.Kind == "" && old.Kind != "text" { // it does not parse on its own
		c.Kind = old.Kind
		c.ID = old.ID
	}
}
