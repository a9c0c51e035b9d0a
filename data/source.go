package data

import "embed"

// Source is the code of this package and those below it, which the key of a
// stage that imports them must cover.
//
//go:embed [a-z]*.go [a-z]*/[a-z]*
var Source embed.FS
