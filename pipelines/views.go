package pipelines

// Selection says which results a table, figure or claim reads.
type Selection struct {
	From  []string `doc:"The stage cell to read, or a list of them, whose rows are put together."`
	Where Filter   `doc:"Keeps only the rows with these values."`
	located
}

// Table is a table cell.
type Table struct {
	Table string `required:"true" doc:"The table's id, which names its files."`
	Selection
	By      []string `doc:"The axes or columns that make the rows."`
	Caption string   `doc:"What the table shows."`
}

// Figure is a figure cell.
type Figure struct {
	Figure string `required:"true" doc:"The figure's id, which names its files."`
	Selection
	X       string   `doc:"The axis or column along x."`
	Y       []string `doc:"The measures along y."`
	Color   string   `doc:"The axis that tells the series apart."`
	Panels  []string `doc:"The axes that make the panels."`
	Caption string   `doc:"What the figure shows."`
}

// Claim is a claim cell.
type Claim struct {
	Claim string `required:"true" doc:"The claim's id."`
	Says  string `required:"true" doc:"The claim in words."`
	Selection
	Measure string   `required:"true" doc:"The column that it is about."`
	Equals  *float64 `doc:"The published value."`
	Within  float64  `min:"0" doc:"The tolerance, to which three standard errors are added."`
	Above   Filter   `doc:"The rows that it must exceed."`
	Expect  []string `oneof:"reproduced,differs,not-checked" doc:"The verdicts that --strict accepts."`
	Because string   `doc:"Why the verdict is not reproduced."`
}

func (c *compiler) checkView(cell *Cell) {
	switch {
	case cell.malformed:
	case cell.Table != nil:
		c.checkSelection(cell, &cell.Table.Selection)
	case cell.Figure != nil:
		c.checkSelection(cell, &cell.Figure.Selection)
	case cell.Claim != nil:
		c.checkSelection(cell, &cell.Claim.Selection)
	}
}

// checkSelection returns the steps that a view reads, or nil if it cannot read them.
func (c *compiler) checkSelection(cell *Cell, s *Selection) []*Step {
	if s.From == nil {
		c.fail(s.node, "a %s needs from, the stage cell to read", cell.Kind())
		return nil
	}
	steps := c.source(cell, s.at("from"), nil)
	for _, step := range steps {
		step.Shown = true
	}
	return steps
}
