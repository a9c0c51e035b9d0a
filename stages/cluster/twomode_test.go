package cluster

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/evaluate"
	"github.com/reweave/reweave/stages/generate"
	"github.com/reweave/reweave/stages/project"
)

func plantedTwoMode(mu float64, seed uint64) *data.TwoMode {
	return must(generate.PlantedTwoMode([]int{10, 14, 18, 22}, 0.5, mu, seed))
}

func projected(t *testing.T, twoMode *data.TwoMode, projection, onto string) *data.Network {
	p := project.Stage.Defaults.(project.Params)
	p.Projection, p.Onto = projection, onto
	return must(project.Project(t.Context(), twoMode, p, 1))
}

func TestOtherNodesFollowTheirWeight(t *testing.T) {
	// The projection has the communities {0, 1, 2} and {3, 4, 5}, and leaves out node 6.
	twoMode := &data.TwoMode{First: data.Numbered(7), Second: data.Nodes{IDs: []string{"0", "heavy", "tie", "lone", "left out"}}, Links: links(
		[3]float64{0, 0, 1}, [3]float64{3, 0, 1}, [3]float64{4, 0, 1},
		[3]float64{0, 1, 5}, [3]float64{3, 1, 1}, [3]float64{4, 1, 1},
		[3]float64{5, 2, 1}, [3]float64{1, 2, 1},
		[3]float64{6, 4, 1},
	)}
	got := must(FindTwoMode(t.Context(), twoTriangles(6, false, 1), twoMode, Params{Algorithm: Infomap}, 1, 1)).BothSets
	if want := []int32{0, 0, 0, 1, 1, 1, 2, 1, 0, 0, 3, 2}; !slices.Equal(got.Community, want) || got.Second != 5 {
		t.Errorf("onto first: got %v and %d, want %v", got.Community, got.Second, want)
	}
	got = must(FindTwoMode(t.Context(), twoTriangles(6, false, 1), twoMode.Transposed(), Params{Algorithm: Infomap}, 1, 1)).BothSets
	if want := []int32{1, 0, 0, 3, 2, 0, 0, 0, 1, 1, 1, 2}; !slices.Equal(got.Community, want) || got.Second != 7 || got.Nodes.IDs[1] != "heavy" {
		t.Errorf("onto second: got %v and %d, want %v", got.Community, got.Second, want)
	}
	if _, err := FindTwoMode(t.Context(), twoTriangles(9, false, 1), twoMode, Params{}, 1, 1); err == nil || !strings.Contains(err.Error(), "no projection") {
		t.Errorf("got %v for nodes of neither set", err)
	}
}

func TestLinksTellSetsWithTheSameIDsApart(t *testing.T) {
	for _, p := range []float64{0.3, 1} { // at 1 both projections are complete
		twoMode := must(generate.PlantedTwoMode([]int{15, 15}, p, 0.5, 1))
		twoMode.Second = twoMode.First
		adjacency := data.NewAdjacency(60, oneMode(twoMode).Links, true)
		for _, projection := range []string{"swp", "iercp", "wrap", "jaccard"} {
			for _, onto := range []string{"first", "second"} {
				if _, second, err := locate(projected(t, twoMode, projection, onto), twoMode, adjacency); err != nil || second != (onto == "second") {
					t.Errorf("%s onto %s at p = %v: got %v, %v", projection, onto, p, second, err)
				}
			}
		}
	}
}

func TestAutoDoesNotDependOnTheSide(t *testing.T) {
	twoMode := plantedTwoMode(0.65, 1)
	want := must(FindTwoMode(t.Context(), nil, twoMode, Params{}, 1, 1))
	if ami := must(evaluate.Compare(want.BothSets, twoMode)).AMI; ami < 0.5 {
		t.Errorf("got %v, with AMI %v", want, ami)
	}
	if barber := must(evaluate.Modularity(want.BothSets, twoMode)); math.Abs(want.Quality-barber) > 1e-9 {
		t.Errorf("got %v, but Barber's modularity is %v", want, barber)
	}
	for _, onto := range []string{"first", "second"} {
		got := must(FindTwoMode(t.Context(), projected(t, twoMode, "iercp", onto), twoMode, Params{}, 1, 1))
		alone := must(Stage.Run(&stages.Env{Context: t.Context(), Seed: 1}, stageParams{Params: defaults, Onto: onto}, twoMode, nil))
		if !reflect.DeepEqual(got.BothSets, want.BothSets) || !reflect.DeepEqual(alone, data.Value(got.Partition)) {
			t.Errorf("onto %s: got %v, want %v", onto, got, want)
		}
	}
	got := must(FindTwoMode(t.Context(), nil, twoMode.Transposed(), Params{}, 1, 1)).BothSets
	if !slices.Equal(slices.Concat(got.Confidence[64:], got.Confidence[:64]), want.BothSets.Confidence) {
		t.Error("swapping the sets changed the confidence")
	}
}

func TestEveryAlgorithmTakesATwoModeNetworkAlone(t *testing.T) {
	twoMode := must(generate.PlantedTwoMode([]int{8, 8}, 0.9, 0.95, 1))
	twoMode.Second.Attributes = []data.Column{data.Numbers("year", slices.Repeat([]float64{1999}, 16)...)}
	for _, algorithm := range algorithms {
		got := must(FindTwoMode(t.Context(), nil, twoMode, Params{Algorithm: algorithm}, 1, 1))
		if must(evaluate.NMI(got.BothSets, twoMode)) < 0.999 || got.Partition.Nodes.Len() != 16 {
			t.Errorf("%s: got %v", algorithm, got.BothSets.Community)
		}
		if year := got.BothSets.Nodes.Attribute("year").Numbers; !math.IsNaN(year[15]) || year[16] != 1999 {
			t.Errorf("%s: got the years %v", algorithm, year)
		}
	}
}

// randomEvents gives each of 150 events six of 300 people, drawn from its own one of some groups.
func randomEvents(groups int, seed uint64) *data.TwoMode {
	r := rand.New(rand.NewPCG(seed, 0))
	twoMode := &data.TwoMode{First: data.Numbered(300), Second: data.Numbered(150)}
	for event := range 150 {
		for _, person := range r.Perm(300 / groups)[:6] {
			if r.IntN(20) > 0 {
				person = person*groups + event%groups
			} else {
				person = person*groups + r.IntN(groups)
			}
			twoMode.Links.From = append(twoMode.Links.From, int32(person))
			twoMode.Links.To = append(twoMode.Links.To, int32(event))
		}
	}
	return twoMode
}

func TestAProjectionIsJudgedByItsSource(t *testing.T) {
	random := must(data.Decode(data.Encode(projected(t, randomEvents(1, 1), "iercp", "first")))).(*data.Network)
	if got := must(Find(t.Context(), random, Params{}, 1, 1)); !strings.HasPrefix(got.Remark, "no groups beyond chance") {
		t.Errorf("random events: got %v", got)
	}
	if got := must(Find(t.Context(), random, Params{Groups: 20}, 1, 1)); !strings.HasPrefix(got.Remark, "chance could") {
		t.Errorf("20 groups in random events: got %v", got)
	}
	random.Source = nil
	if got := must(Find(t.Context(), random, Params{}, 1, 1)); got.Remark != "" {
		t.Errorf("the cliques alone should pass for groups, but got %v", got)
	}

	grouped := projected(t, randomEvents(3, 1), "iercp", "first")
	truth := make([]int32, 300)
	for person := range truth {
		truth[person] = int32(person % 3)
	}
	got := must(Find(t.Context(), grouped, Params{}, 1, 1))
	if ami := must(evaluate.Compare(got.Partition, data.NewPartition(grouped.Nodes, truth))).AMI; ami < 0.75 {
		t.Errorf("three groups: got %v, with AMI %.3f", got, ami)
	}
}

// Two parties vote, and many motions pass with both, so those would rather form groups of their own.
func TestGroupsAreCountedAmongTheListedNodes(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	votes := &data.TwoMode{First: data.Numbered(20), Second: data.Numbered(90)}
	for member := range int32(20) {
		for motion := range int32(90) {
			if (motion%3 == 2 || motion%3 == member%2) != (r.IntN(20) == 0) {
				votes.Links.From = append(votes.Links.From, member)
				votes.Links.To = append(votes.Links.To, motion)
			}
		}
	}
	for _, p := range []stageParams{{Onto: "first"}, {Onto: "second"}, {Both: true}} {
		for _, groups := range []int{1, 2, 3, 4, 6, 20} {
			p.Params = defaults
			p.Groups = groups
			got := must(Stage.Run(&stages.Env{Context: t.Context(), Seed: 1}, p, votes, nil)).(*data.Partition)
			if got.Len() != groups {
				t.Errorf("%+v: got %d groups", p, got.Len())
			}
		}
	}
	if _, err := FindTwoMode(t.Context(), nil, votes, Params{Groups: 21}, 1, 1); err == nil {
		t.Error("made 21 groups of 20 members")
	}
}
