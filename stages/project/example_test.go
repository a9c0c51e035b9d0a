package project_test

import (
	"context"
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/project"
)

func ExampleProject() {
	// Ann and Bo wrote a paper together, and another with Cy.
	papers := &data.TwoMode{
		First:  data.Nodes{IDs: []string{"Ann", "Bo", "Cy"}},
		Second: data.Numbered(2),
		Links:  data.Links{From: []int32{0, 1, 0, 1, 2}, To: []int32{0, 0, 1, 1, 1}},
	}
	authors, err := project.Project(context.Background(), papers, project.Params{Projection: "hwp"}, 1)
	if err != nil {
		panic(err)
	}
	for e, i := range authors.Links.From {
		fmt.Println(authors.Nodes.IDs[i], authors.Nodes.IDs[authors.Links.To[e]], authors.Links.Weight(e))
	}
	// Output:
	// Ann Bo 1.5
	// Ann Cy 0.5
	// Bo Cy 0.5
}
