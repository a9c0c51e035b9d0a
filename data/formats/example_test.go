package formats_test

import (
	"errors"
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
	// column "From" is the source
	// column "To" is the target
	// added up the weights of 1 repeated link
	// dropped 1 self-loop
	// source,target,weight
	// 007,Ann,1.5
}

func ExampleQuestion() {
	file := "site,bee,flower,visits\nA,Apis,Rosa,3\nA,Apis,Iris,1\n"
	_, _, err := formats.Read("visits.csv", []byte(file), data.KindTwoMode, formats.Options{})
	if question, ok := errors.AsType[*formats.Question](err); ok {
		fmt.Println(question.Problem)
		for _, column := range question.Columns {
			fmt.Println(column.Number, column.Heading, column.Type, column.Distinct, column.Example)
		}
		fmt.Println(question.Open)
	}
	// Output:
	// visits.csv: line 1: no known headings say which columns hold the two ends of a link
	// 1 site text 1 A
	// 2 bee text 1 Apis
	// 3 flower text 2 Rosa
	// 4 visits number 2 3
	// [source target]
}
