package shortcut

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages/load"
)

// tellIDs tells the Python client which columns of its table the result's ids came from, so that it can give
// them their types back. A cached result does not record that, so the table is read once more.
// That reading is cancelled beforehand, and so stops once it has chosen its columns.
func tellIDs(c *cli.Context, plan *pipelines.Plan, table Input) {
	params := plan.Steps[0].Settings[0].Params.(load.Params)
	cancelled, cancel := context.WithCancel(c.Context)
	cancel()
	_, summary, _ := formats.ReadContext(cancelled, table.Name, table.Content, data.Kind(params.Kind), params.Options)
	ends := summary.Ends
	if strings.EqualFold(c.String("onto"), "second") && !c.Bool("both") {
		slices.Reverse(ends[:])
	}
	launch.Tell(c.App.ErrWriter, "ids", ends)
}

// pythonCall spells a command line as a call of the client. Its first argument is the data.
func pythonCall(command string, settings []formats.Setting) string {
	arguments := []string{"data"}
	for _, setting := range settings {
		value := strconv.Quote(setting.Value)
		if truth, isTruth := map[string]string{"true": "True", "false": "False"}[setting.Value]; isTruth {
			value = truth
		}
		arguments = append(arguments, strings.ReplaceAll(setting.Name, "-", "_")+"="+value)
	}
	return fmt.Sprintf("reweave.%s(%s)", command, strings.Join(arguments, ", "))
}
