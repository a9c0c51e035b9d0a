package words

// Formula is a regular expression for $$…$$ or $…$, with a group for each. The second has no space just
// inside either dollar sign and no digit just after the last, so that "$5 or $10" is not a formula.
// To check that, it also matches the character that follows.
const Formula = `(?s:(\$\$.+?\$\$)|(\$` + edge + `(?:` + inner + `*` + edge + `)?\$)(?:\D|$))`

// These match one character of a formula, or a backslash and the next. That at an edge is not a space.
const (
	inner = `(?:\\.|[^$\\])`
	edge  = `(?:\\.|[^$\\\s])`
)
