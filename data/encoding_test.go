package data_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/reweave/reweave/data"
)

func samples() []data.Value {
	nodes := data.Nodes{IDs: []string{"007", "7", ""}, Labels: []string{"β", "", "c"}, Groups: []int32{0, 0, 1}}
	links := data.Links{From: []int32{0, 1}, To: []int32{1, 2}, Weights: []float64{0.1, -3e300}}
	return append(data.Prototypes(),
		&data.Network{Nodes: nodes, Links: links, Directed: true},
		&data.Network{Nodes: nodes, Links: data.Links{From: []int32{}, To: []int32{}}},
		&data.TwoMode{First: nodes, Second: data.Numbered(3), Links: links},
		&data.Cascades{Nodes: nodes, Names: []string{"c"}, Start: []int32{0, 2}, Node: []int32{2, 0}, Time: []float64{0, 1}, Steps: true},
		&data.Scores{Nodes: nodes, Pairs: links},
		&data.Partition{Nodes: nodes, Community: []int32{0, 1, 0}, Second: 1},
		(&data.Network{Nodes: nodes, Links: links}).Table(),
	)
}

func TestValuesSurviveEncodingAndTruncationIsAnError(t *testing.T) {
	for _, value := range samples() {
		encoded := data.Encode(value)
		if back, err := data.Decode(encoded); err != nil || !reflect.DeepEqual(back, value) {
			t.Errorf("%+v came back as %+v, %v", value, back, err)
		}
		for n := range encoded {
			if _, err := data.Decode(encoded[:n]); err == nil {
				t.Errorf("%s: the first %d bytes decoded", value.Kind(), n)
			}
		}
	}
}

func TestDetailsSurviveEncoding(t *testing.T) {
	nodes := data.Nodes{IDs: []string{"a", "b"}, Attributes: []data.Column{
		data.Texts("party", "Green", ""), {Name: "voted", Domain: data.Booleans, Numbers: []float64{1, 0}},
	}}
	links := data.Links{From: []int32{0}, To: []int32{1}}
	for _, value := range []data.Value{
		&data.Network{Nodes: nodes, Links: links, PValues: []float64{0.01}},
		&data.TwoMode{First: data.Numbered(1), Second: nodes, Links: links},
		&data.Cascades{Nodes: nodes},
		&data.Scores{Nodes: nodes, Pairs: links, Rates: []float64{0.5}},
		&data.Partition{Nodes: nodes, Community: []int32{0, 0}, Names: []string{"all"}, Confidence: []float64{1, 0.6}},
		&data.Table{Columns: []data.Column{{Name: "count", Tally: true, Domain: data.Integers, Numbers: []float64{3}}}},
		&data.Table{
			Columns: []data.Column{{Name: "code", Numbers: []float64{1.1, 1.1}, Spelling: []string{"", "1.10"}}},
			Gaps:    &data.Table{Columns: []data.Column{data.Numbers("k", 3)}},
		},
		&data.File{Name: "huge.bin", Size: 5 << 40, Hashes: [][32]byte{{1}, {2}}},
	} {
		if back, err := data.Decode(data.Encode(value)); err != nil || !reflect.DeepEqual(back, value) {
			t.Errorf("%+v came back as %+v, %v", value, back, err)
		}
	}
}

// These are the bytes that cache format 1 has always held for such a value.
func TestAValueWithoutDetailsKeepsItsBytes(t *testing.T) {
	partition := &data.Partition{Nodes: data.Nodes{IDs: []string{"a"}}, Community: []int32{0}}
	if got, want := string(data.Encode(partition)), "\x09partition\x02\x01a\x00\x00\x02\x00\x00\x00\x00\x00"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestATableOfAnEarlierReleaseDecodes(t *testing.T) {
	const stored = "\x05table\x03\x01k\x0d\x02\x040.10\x00\x01n\x06\x02\x00\x00\x00\x00\x00\x00\x08\x40"
	want := &data.Table{Columns: []data.Column{
		{Name: "k", IsText: true, Domain: data.Levels, Texts: []string{"0.10"}},
		{Name: "n", Domain: data.Integers, Tally: true, Numbers: []float64{3}},
	}}
	if got, err := data.Decode([]byte(stored)); err != nil || !reflect.DeepEqual(got, want) || string(data.Encode(want)) != stored {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestPickedAndAddedNodesKeepTheirAttributes(t *testing.T) {
	nodes := data.Nodes{IDs: []string{"a", "b"}, Attributes: []data.Column{data.Numbers("age", 30, 40)}}
	changed := nodes.Pick([]int32{1}).With("c")
	if age := changed.Attribute("age"); !slices.Equal(changed.IDs, []string{"b", "c"}) || age.Text(0) != "40" || age.Text(1) != "" {
		t.Errorf("%+v", changed)
	}
}

func TestEveryColumnOfATableViewHasTheSameLength(t *testing.T) {
	for _, value := range samples() {
		table := value.Table()
		for _, column := range table.Columns {
			if column.Len() != table.Len() {
				t.Errorf("%s: %s has %d rows of %d", value.Kind(), column.Name, column.Len(), table.Len())
			}
		}
	}
}

func TestCommunitiesAreNumberedBySize(t *testing.T) {
	if got := data.NewPartition(data.Numbered(5), []int32{9, 4, 2, 2, 7}).Community; !slices.Equal(got, []int32{1, 2, 0, 0, 3}) {
		t.Error(got)
	}
}

func TestAdjacencyListsBothEnds(t *testing.T) {
	a := data.NewAdjacency(4, data.Links{From: []int32{2, 0}, To: []int32{1, 2}, Weights: []float64{5, 6}}, true)
	if want := (&data.Adjacency{Start: []int32{0, 1, 2, 4, 4}, To: []int32{2, 2, 1, 0}, Weights: []float64{6, 5, 5, 6}}); !reflect.DeepEqual(a, want) {
		t.Errorf("%+v", a)
	}
}
