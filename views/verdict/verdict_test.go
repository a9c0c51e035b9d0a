package verdict

import (
	"math"
	"math/rand/v2"
	"testing"
)

// noisy draws a sample of n repeats, with a spread of 1, around each of the means.
func noisy(r *rand.Rand, n int, means ...float64) []Sample {
	var samples []Sample
	for _, mean := range means {
		values := make([]float64, n)
		for i := range values {
			values[i] = mean + r.NormFloat64()
		}
		samples = append(samples, sampleOf(values...))
	}
	return samples
}

func atLeast(q Quantity, low float64) Test { return Between(q, Zero, low, math.Inf(1)) }

func peaked(curve []Sample) Test {
	end := len(curve) - 1
	return Above(Quantity{Samples: curve[1:end]}, Quantity{Samples: []Sample{curve[0], curve[end]}}, 0)
}

// Each case gives the greatest share of seeds that may get the wrong verdict. At the very edge of a claim
// that is the rule's own risk: 5% of being shown, and with ten repeats 0.75% of being refuted.
func TestNoiseRarelyGivesAWrongVerdict(t *testing.T) {
	const seeds, repeats = 1500, 10
	level := make([]float64, 20)
	for _, c := range []struct {
		name  string
		means []float64
		test  func([]Sample) Test
		wrong string
		most  float64
	}{
		{"barely false", []float64{0}, func(s []Sample) Test { return atLeast(Greatest(s[0]), 1e-9) }, Reproduced, 0.06},
		{"false", []float64{0}, func(s []Sample) Test { return atLeast(Greatest(s[0]), 0.5) }, Reproduced, 0.003},
		{"barely true", []float64{0}, func(s []Sample) Test { return atLeast(Greatest(s[0]), 0) }, Differs, 0.012},
		{"true", []float64{0}, func(s []Sample) Test { return atLeast(Greatest(s[0]), -0.5) }, Differs, 0.001},
		{"false equality", []float64{0.2}, func(s []Sample) Test { return Between(Greatest(s[0]), Zero, -0.1, 0.1) }, Reproduced, 0},
		{"tie as a lead", []float64{0, 0}, func(s []Sample) Test { return Above(Greatest(s[0]), Greatest(s[1]), 0) }, Reproduced, 0.06},
		{"best of many", level, func(s []Sample) Test { return atLeast(Quantity{Samples: s}, 1e-9) }, Reproduced, 0.06},
		{"worst of many", level, func(s []Sample) Test { return atLeast(Quantity{s, true}, 0) }, Differs, 0.012},
		{"peak of a level line", level, peaked, Reproduced, 0.02},
		{"slight peak", []float64{0, 0.1, 0.2, 0.1, 0}, peaked, Differs, 0.001},
		{"plateau", level, func(s []Sample) Test { test, _ := NeverFalls(s, 0); return test }, Differs, 0.012},
		{"hidden fall", []float64{0, 3, 2.8, 6}, func(s []Sample) Test { test, _ := NeverFalls(s, 0); return test }, Reproduced, 0.03},
	} {
		r := rand.New(rand.NewPCG(1, 2))
		wrong := 0
		for range seeds {
			if c.test(noisy(r, repeats, c.means...)).Verdict() == c.wrong {
				wrong++
			}
		}
		share := float64(wrong) / seeds
		t.Logf("%s: %s for %.2f%% of seeds", c.name, c.wrong, 100*share)
		if share > c.most {
			t.Errorf("%s: %s for %v of the seeds, past %v", c.name, c.wrong, share, c.most)
		}
	}
}

func TestEnoughRepeatsSettleAClaim(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		curve := noisy(r, 400, 0, 0.5, 1, 0.5, 0)
		rises, fall := NeverFalls(curve, 0)
		if peaked(curve).Verdict() != Reproduced || rises.Verdict() != Differs || fall != (Fall{2, 4}) {
			t.Fatalf("peaked: %s; rising: %s, with the fall %v", peaked(curve).Verdict(), rises.Verdict(), fall)
		}
	}
}

func TestOpposedClaimsAreNeverBothReproduced(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		q := Greatest(noisy(r, 2+r.IntN(4), 0)[0])
		if atLeast(q, 0.01).Verdict() == Reproduced && Between(q, Zero, math.Inf(-1), 0).Verdict() == Reproduced {
			t.Fatal(q)
		}
	}
}
