package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/shortcut"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/views"
)

// showDetails lets a shortcut's page hold what --details adds to its output, and nothing of that without the flag.
// The table of the result then reads the cell "details", and the network's figure gets the nodes' attributes.
func showDetails(c *cli.Context, n *shortcut.Notebook, nodes data.Nodes) {
	n.Choices["listed"] = "details"
	n.Lists["attributes"] = append([]string{"id"}, table.New(nodes.Attributes...).Names()...)
	if !c.Bool("details") {
		n.Choices["listed"] = "result"
		n.Lists["attributes"] = []string{"id"}
		n.Omit("id: details")
	}
}

// showPartitionDetails also compares the communities with each attribute that puts the nodes in categories.
func showPartitionDetails(c *cli.Context, n *shortcut.Notebook, values shortcut.Values) {
	nodes := values["result"].(*data.Partition).Nodes
	showDetails(c, n, nodes)
	delete(n.Lists, "categories")
	for _, attribute := range nodes.Attributes {
		if c.Bool("details") && isCategorical(&attribute) {
			n.Lists["categories"] = append(n.Lists["categories"], attribute.Name)
		}
	}
	if n.Lists["categories"] == nil {
		n.Omit("id: agreement", "table: agreement")
	}
}

// isCategorical says whether an attribute sorts the nodes into categories, as a department does. A salary does not,
// as it is a quantity. Nor does an address, as fewer than two nodes share a value on average.
func isCategorical(attribute *data.Column) bool {
	nodes, values := 0, map[string]bool{}
	for row := range attribute.Len() {
		if !attribute.Missing(row) {
			nodes++
			values[attribute.Text(row)] = true
		}
	}
	return !views.IsQuantity(attribute) && len(values) > 1 && 2*len(values) <= nodes
}
