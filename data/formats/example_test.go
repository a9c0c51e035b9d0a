package formats_test

import (
	"fmt"
	"log"
	"os"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
)

func Example() {
	file := "From;To;Weight\n007;Ann;0,5\n007;Ann;1\nAnn;Ann;2\n"
	network, summary, err := formats.Read("links.csv", []byte(file), data.KindNetwork, formats.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Contents)
	for _, note := range summary.Notes {
		fmt.Println(note)
	}
	if err := formats.Write(os.Stdout, "csv", network); err != nil {
		log.Fatal(err)
	}
	// Output:
	// an undirected network of 2 nodes and 1 weighted link
	// decimal commas
	// "From" is the source, "To" is the target
	// added up the weights of 1 repeated link
	// dropped 1 self-loop
	// source,target,weight
	// 007,Ann,1.5
}
