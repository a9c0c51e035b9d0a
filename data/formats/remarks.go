package formats

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/reweave/reweave/data"
)

// remark notes what was read as written, but may not be what was meant.
func (r *reader) remark(v data.Value) {
	switch v := v.(type) {
	case *data.Network:
		r.remarkOnSpelling(v.Nodes.IDs)
	case *data.Cascades:
		r.remarkOnSpelling(v.Nodes.IDs)
		r.remarkOnSpelling(v.Names)
	case *data.TwoMode:
		r.remarkOnSpelling(v.First.IDs)
		r.remarkOnSpelling(v.Second.IDs)
		for _, ids := range [][]string{v.First.IDs, v.Second.IDs} {
			if 2*howMany(ids, func(id string) bool { return strings.ContainsAny(id, ";|") }) > len(ids) {
				r.summary.notef("most ids look like lists, but each is one node; give each member a row")
			}
		}
		if r.declared == "sym" || r.declared == "asym" || shareNames(v.First.IDs, v.Second.IDs) {
			r.summary.notef("the two sets seem to be the same nodes, which may call for `kind: network`")
		}
	}
}

// maxTypedIDs is more ids than anybody types by hand.
const maxTypedIDs = 100_000

// remarkOnSpelling points out ids that differ only in case, spacing, Unicode form, or a last "." or ".0".
func (r *reader) remarkOnSpelling(ids []string) {
	if len(ids) > maxTypedIDs {
		return
	}
	var plain idSet
	var first []string // the first id with each plain spelling
	example, n := "", 0
	for _, id := range ids {
		spelling := id
		if !isDigits(id) {
			spelling = strings.ToLower(strings.TrimSpace(strings.ReplaceAll(norm.NFKC.String(id), "  ", " ")))
			spelling = strings.TrimSuffix(strings.TrimSuffix(spelling, ".0"), ".")
		}
		if i := int(plain.number(spelling)); i == len(first) {
			first = append(first, id)
		} else if n++; n == 1 {
			example = quote(first[i]) + " and " + quote(id)
		}
	}
	if n > 0 {
		r.summary.notef("kept apart %s spelt almost as another, such as %s", count(n, "id"), example)
	}
}

// shareNames tells whether most of the second ids are among the first. Numbers would be by chance.
func shareNames(first, second []string) bool {
	var names idSet
	for _, id := range first {
		if !isDigits(id) {
			names.number(id)
		}
	}
	return 2*howMany(second, names.has) > len(second)
}
