package formats

import (
	"cmp"
	"errors"
	"strings"

	"github.com/reweave/reweave/data"
)

func startsDictionary(cell string) bool { return cell == "{}" || strings.HasPrefix(cell, "{'") }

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
			if len(row) > 2 && !startsDictionary(row[2]) {
				return errors.New("a name holds the separator; write the file with another delimiter")
			}
			link[0], link[1], link[2] = "", "", "1"
			if _, value, found := strings.Cut(strings.Join(row[copy(link[:2], row):], " "), key); found {
				value = strings.TrimSpace(value) + "}"
				value = value[:strings.IndexAny(value, " ,)}")]
				link[2] = value[strings.IndexByte(value, '(')+1:] // as in np.float64(2.5)
			}
			return visit(link[:len(s.header)])
		})
	}
	return s.edgeList()
}
