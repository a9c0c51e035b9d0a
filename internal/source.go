// Package internal holds the source of the packages below it.
package internal

import "embed"

// Source lets a stage's key cover the kernels that it imports.
//
//go:embed [a-z]*.go [a-z]*/[a-z]*
var Source embed.FS
