package assemble

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// CheckIDs adds doubts about ids that were read as written, but may not be what was meant.
func CheckIDs(r *reading.Reading, v data.Value) {
	switch v := v.(type) {
	case *data.Network:
		checkSpelling(r, v.Nodes.IDs)
	case *data.Cascades:
		checkSpelling(r, v.Nodes.IDs)
		checkSpelling(r, v.Names)
	case *data.TwoMode:
		checkSpelling(r, v.First.IDs)
		checkSpelling(r, v.Second.IDs)
		if shareNames(v.First.IDs, v.Second.IDs) {
			r.Doubtf("the two sets seem to be the same nodes, which may call for `kind: network` (reweave cluster)")
		}
	}
}

// maxTypedIDs is more ids than anybody types by hand.
const maxTypedIDs = 100_000

// checkSpelling points out ids that differ only in case, spacing, Unicode form, or a last "." or ".0".
func checkSpelling(r *reading.Reading, names []string) {
	checkStrays(r, names)
	if len(names) > maxTypedIDs {
		return
	}
	var plain ids.Set
	var first []string // the first id with each plain spelling
	var example string
	for _, id := range names {
		i := int(plain.Number(plainSpelling(id)))
		if i == len(first) {
			first = append(first, id)
		} else if example == "" {
			example = spell.Quote(first[i]) + " and " + spell.Quote(id)
		}
	}
	if example != "" {
		r.Doubtf("kept apart %s spelt almost as another, such as %s", spell.Count(len(names)-len(first), "id"), example)
	}
}

// checkStrays points out a few words among ids that are numbers, as a second header or a remark leaves.
func checkStrays(r *reading.Reading, names []string) {
	isStray := func(id string) bool { return !cell.IsDigits(id) && !cell.IsNumber(id) }
	strays := cell.HowMany(names, isStray)
	if strays > 0 && 2*strays < len(names) {
		example := names[slices.IndexFunc(names, isStray)]
		r.Doubtf("the ids are numbers but for %d, such as %s", strays, spell.Quote(example))
	}
}

func plainSpelling(id string) string {
	if cell.IsDigits(id) {
		return id
	}
	spelling := strings.ToLower(strings.TrimSpace(strings.ReplaceAll(norm.NFKC.String(id), "  ", " ")))
	return strings.TrimSuffix(strings.TrimSuffix(spelling, ".0"), ".")
}

// shareNames tells whether most of the second ids are among the first. Numbers would be by chance.
func shareNames(first, second []string) bool {
	var names ids.Set
	for _, id := range first {
		if !cell.IsDigits(id) {
			names.Number(id)
		}
	}
	return 2*cell.HowMany(second, names.Has) > len(second)
}
