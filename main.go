// Command reweave runs reproducible notebooks of network science.
package main

import (
	"github.com/reweave/reweave/cli"
	"github.com/reweave/reweave/stages/builtin"
)

func main() { cli.Main(builtin.Stages()...) }
