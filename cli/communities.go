package cli

import (
	"cmp"
	_ "embed"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/shortcut"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/cluster"
	"github.com/reweave/reweave/stages/load"
	"github.com/reweave/reweave/stages/project"
)

//go:embed communities.yaml
var communitiesNotebook []byte

// communitiesCommand finds the communities of a two-mode network.
func communitiesCommand(all stageSet) *cli.Command {
	return shortcut.Shortcut{
		Name:        "communities",
		Usage:       "find the communities of a two-mode network: node,community",
		Argument:    "TWO_MODE",
		Title:       "The communities of",
		Template:    communitiesNotebook,
		Uses:        []shortcut.Use{loadTwoMode(), {Stage: project.Stage}, {Stage: cluster.Stage}},
		Adapt:       adaptCommunities,
		AdaptReport: adaptCommunitiesReport,
	}.Command(all)
}

func loadTwoMode() shortcut.Use {
	hidden := hiddenLoadParams(append(cascadeParams(), "directed")...)
	return shortcut.Use{Stage: load.Stage, Fixed: shortcut.Settings{"kind": "two-mode"}, Hidden: hidden}
}

// A view keeps a row for each link, so past this size a report draws the two-mode network and not its projection.
const mostDrawnLinks = 1_000_000

// draw chooses the cell that the picture of the network shows.
func draw(n *shortcut.Notebook, id string) {
	n.Choices["drawn"] = id
	n.Choices["drawn-caption"] = "The projection, coloured by community."
	if id == "two-mode" {
		n.Choices["drawn-caption"] = "The two-mode network, coloured by community."
	}
}

// chooseDivided chooses what the cluster stage reads, and says whether that includes the cell of the projection.
//
// The default algorithm divides the two-mode network itself, unless the user shaped a projection for it.
// A named algorithm divides the projection, and reads the two-mode network to place the other set.
func chooseDivided(n *shortcut.Notebook, projection string) (projected bool) {
	clustering := n.Settings["cluster"]
	divided := shortcut.Settings{"network": projection}
	n.Settings["divided"] = divided
	n.Choices["method"] = "The communities are those of the projection."
	delete(clustering, "onto")
	switch {
	case !isAuto(n):
		divided["two_mode"] = "two-mode"
	case !isShaped(n.Settings["project"]) || clustering["both"] == "true":
		divided["network"] = "two-mode"
		n.Choices["method"] = "The communities were found in the two-mode network itself, and not in its projection."
		if onto, given := n.Settings["project"]["onto"]; given {
			clustering["onto"] = onto
		}
		return false
	}
	return true
}

func isAuto(n *shortcut.Notebook) bool {
	return cmp.Or(n.Settings["cluster"]["algorithm"], "auto") == "auto"
}

// isShaped says whether any of a projection's settings bears on its weights or on which links it keeps.
func isShaped(projection shortcut.Settings) bool {
	for name := range projection {
		if name != "onto" && name != "max_links" {
			return true
		}
	}
	return false
}

// adaptCommunities chooses what is divided, and warns of flags that do not do what a user may expect.
func adaptCommunities(c *cli.Context, n *shortcut.Notebook) {
	projected := chooseDivided(n, "network")
	n.Examined = "two-mode"
	if projected {
		n.Examined = "network"
	}
	switch {
	case projected && isAuto(n):
		n.Advice = "dividing the projection, into no more communities than the two-mode network has; " +
			"without its flags, the two-mode network itself is divided"
	case !projected && isShaped(n.Settings["project"]):
		n.Advice = "--both divides the two-mode network itself; to divide your projection, name an --algorithm"
	}
	n.Links = "network"
	if c.Bool("both") {
		n.Links = "two-mode"
		n.Remarks = "quality"
	}
	draw(n, n.Links)
	n.Lists["categories"] = []string{""} // until the file has been read
	n.Settings["measured"] = shortcut.Settings{"partition": "result", "network": n.Links}
	n.Choices["separate"] = "conductance == 0"
	n.Settings["default"] = shortcut.Settings{"both": "true"}
	n.Choices["scored"] = "quality"
}

// chooseChecks chooses where the page's modularity comes from, and whether it speaks of chance.
//
// The cell "default" divides both node sets by the default method, and has two uses. If the user chose another method,
// it tells whether there are any groups beyond chance. If the result lists only one set of a network that was divided
// whole, it supplies the other set, without which there is no modularity.
func chooseChecks(n *shortcut.Notebook, both bool) {
	otherSetHidden := n.Examined == "two-mode" && !both
	switch {
	case !needsEvidence(n):
		if otherSetHidden {
			n.Omit("table: modularity")
		}
		return
	case otherSetHidden:
		n.Settings["default"]["trials"] = cmp.Or(n.Settings["cluster"]["trials"], "0")
		n.Choices["scored"] = "judged"
	default:
		n.Omit("id: default", "id: judged")
	}
	omitChance(n)
}

// adaptCommunitiesReport draws the two-mode network where the projection would be too large.
func adaptCommunitiesReport(c *cli.Context, n *shortcut.Notebook, values shortcut.Values) {
	showPartitionDetails(c, n, values)
	chooseChecks(n, c.Bool("both"))
	n.Choices["strongest-caption"] = "The heaviest links of the projection. " + explainWeights(c)
	projection, made := values["network"].(*data.Network)
	var links int64
	if made {
		links = int64(projection.Links.Len())
	} else {
		links = mostPairs(values["two-mode"].(*data.TwoMode), c.String("onto"))
	}
	if links <= mostDrawnLinks {
		return
	}
	if !made {
		n.Omit("id: network", "id: strongest", "table: strongest")
	}
	draw(n, "two-mode")
	if !c.Bool("both") { // a two-mode network gives no modularity to a partition of one set
		delete(n.Settings["measured"], "network")
		n.Choices["separate"] = "false"
		if n.Choices["scored"] == "quality" {
			n.Omit("table: modularity")
		}
	}
}

// mostPairs bounds the number of links in a projection without making it.
func mostPairs(t *data.TwoMode, onto string) int64 {
	if strings.EqualFold(onto, "second") {
		t = t.Transposed()
	}
	members := make([]int64, t.Second.Len())
	var pairs int64
	for _, event := range t.Links.To {
		pairs += members[event]
		members[event]++
	}
	nodes := int64(t.First.Len())
	return min(pairs, nodes*(nodes-1)/2)
}
