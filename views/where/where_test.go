package where_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/views/where"
	"github.com/reweave/reweave/yamltree"
)

func TestNarrow(t *testing.T) {
	points := table.New(table.Axis("k", strings.Fields("1.1 1.10 2 0.50 few"), nil))
	for written, want := range map[string]string{
		"k: 1.10":               "[1.10]",
		"k: 1.100":              "[1.1 1.10]",
		"k: [few, 0.5]":         "[0.50 few]",
		"k: {from: 1.1, to: 2}": "[1.1 1.10 2]",
		"k: {to: 1}":            "[0.50]",
		"k: [2, fwe]":           `1:8: k is never fwe; did you mean "few"?`,
		"k: {from: 3}":          "k is never in this range",
		"k: {form: 3}":          `did you mean "from"?`,
		"k: []":                 "k needs a value",
	} {
		var got string
		err := yamltree.Try(func() {
			var filter where.Filter
			yamltree.Read("n.yaml", []byte(written)).Decode("where", &filter)
			got = fmt.Sprint(filter.Narrow(points).Column("k").Texts)
		})
		if !strings.Contains(fmt.Sprint(got, err), want) {
			t.Errorf("%s: got %s, %v; want %s", written, got, err, want)
		}
	}
}
