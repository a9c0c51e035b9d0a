package forecast

import (
	"math"

	"github.com/reweave/reweave/internal/random"
)

// hiddenUnits is the number of rectified linear units in the hidden layer.
const hiddenUnits = 8

// The weights of a regression give the log of a pair's rate, from its description x:
//
//	linear·x + Σ height × max(0, slope·x + offset)
//
// It is a neural network with one small hidden layer. They lie in one array, so
// that a step of training can treat them alike.
type weights [(hiddenUnits+1)*features + 2*hiddenUnits + 1]float32

func (w *weights) linear() *description     { return (*description)(w[:]) }
func (w *weights) slope(h int) *description { return (*description)(w[(h+1)*features:]) }
func (w *weights) offset(h int) *float32    { return &w[(hiddenUnits+1)*features+h] }
func (w *weights) height(h int) *float32    { return &w[(hiddenUnits+1)*features+hiddenUnits+h] }

// background is the log of the weight of activity alone, which explains the arrivals that no listed pair does.
func (w *weights) background() *float32 { return &w[len(w)-1] }

// firstWeights follow the guess, and have random hidden units of no height.
func firstWeights(scale *scaling, stream *random.Stream) *weights {
	w := new(weights)
	w.linear()[0] = 0.7 / scale.factor[0]
	*w.background() = 4
	for h := range hiddenUnits {
		for f := range features {
			w.slope(h)[f] = float32(stream.Float64()-0.5) / 2
		}
	}
	return w
}

// predict returns the log of a rate, and sets the activation of each hidden unit.
func (w *weights) predict(x *description, activations *[hiddenUnits]float32) float32 {
	sum := w.linear().dot(x)
	for h := range hiddenUnits {
		activations[h] = max(0, w.slope(h).dot(x)+*w.offset(h))
		sum += activations[h] * *w.height(h)
	}
	return max(-20, min(sum, 20))
}

// differentiate adds to gradient the derivative of a prediction, times a factor.
func (w *weights) differentiate(x *description, activations *[hiddenUnits]float32, factor float32, gradient *weights) {
	gradient.linear().add(factor, x)
	for h := range hiddenUnits {
		if activations[h] > 0 {
			through := factor * *w.height(h)
			gradient.slope(h).add(through, x)
			*gradient.offset(h) += through
			*gradient.height(h) += factor * activations[h]
		}
	}
}

// dot keeps four sums, which the processor can work on at once.
func (d *description) dot(x *description) float32 {
	var a, b, c, e float32
	for f := 0; f < features-3; f += 4 {
		a += d[f] * x[f]
		b += d[f+1] * x[f+1]
		c += d[f+2] * x[f+2]
		e += d[f+3] * x[f+3]
	}
	return a + b + c + e
}

func (d *description) add(factor float32, x *description) {
	for f := range d {
		d[f] += factor * x[f]
	}
}

// A scaling gives each feature mean 0 and variance about 1 over the pairs that were trained on.
type scaling struct{ mean, factor description }

// standardise finds the scaling of some folds, and applies it to them.
func standardise(folds []*fold) *scaling {
	var pairs []*description
	for _, l := range folds {
		for _, r := range l.rows {
			for k := range r.pairs {
				pairs = append(pairs, &r.pairs[k])
			}
		}
	}
	var means, squares [features]float64
	weight := 1 / float64(len(pairs))
	for _, x := range pairs {
		for f, value := range x {
			means[f] += weight * float64(value)
			squares[f] += weight * float64(value) * float64(value)
		}
	}
	s := new(scaling)
	for f, mean := range means {
		const leastVariance = 0.01 // so that a feature that hardly varies is not blown up
		s.mean[f] = float32(mean)
		s.factor[f] = float32(1 / math.Sqrt(squares[f]-mean*mean+leastVariance))
	}
	for _, x := range pairs {
		s.apply(x)
	}
	return s
}

func (s *scaling) apply(x *description) {
	for f := range x {
		x[f] = (x[f] - s.mean[f]) * s.factor[f]
	}
}
