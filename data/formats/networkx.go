package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
)

// networkXEdgeList reads what networkx's write_edgelist writes: "a b {'weight': 2, …}".
func (s *sheet) networkXEdgeList() (data.Value, error) {
	s.summary.Format = "networkx edge list"
	name, rows := cmp.Or(s.Weight, "weight"), s.rows
	key := "'" + name + "':"
	s.header, s.sample = []string{"source", "target"}, nil
	if strings.Contains(s.text, key) {
		s.header = append(s.header, name)
	}
	s.rows = func(visit func([]string) error) error {
		link := make([]string, 3)
		return rows(func(row []string) error {
			link[0], link[1], link[2] = "", "", "1"
			copy(link[:2], row)
			if i := slices.IndexFunc(row, func(word string) bool { return strings.TrimPrefix(word, "{") == key }); i >= 2 && i+1 < len(row) {
				link[2] = strings.TrimRight(row[i+1], ",}")
			}
			return visit(link[:len(s.header)])
		})
	}
	return s.edgeList()
}
