// This program is reweave with one more stage.
package main

import (
	"github.com/reweave/reweave/cli"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/builtin"
)

type params struct {
	Degree int `doc:"The least degree of a hub." min:"1"`
}

type inputs struct {
	Network *data.Network `doc:"The network to look at."`
}

var hubs = stages.New(stages.Spec[params, inputs, *data.Table]{
	Name:     "hubs",
	Doc:      "Counts the nodes of high degree.",
	Defaults: params{Degree: 10},
	Run: func(_ *stages.Env, p params, in inputs) (*data.Table, error) {
		links, count := in.Network.Out(), 0.0
		for node := range int32(links.Len()) {
			if links.Degree(node) >= p.Degree {
				count++
			}
		}
		return &data.Table{Columns: []data.Column{data.Numbers("hubs", count)}}, nil
	},
})

func main() { cli.Main(append(builtin.Stages(), hubs)...) }
