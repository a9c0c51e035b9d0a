// Package contagion samples the networks that could have carried some cascades,
// under a model in which all links are equally strong.
//
// Time runs in ticks. Once a node is reached, each of its links may transmit at each later tick.
// The chance of that, if it has not transmitted yet, is the hazard h(Δ), which depends on the
// delay Δ. Causes outside the network have a hazard too. A node arrives at the first tick at
// which any cause succeeds, so the likelihood of its arrival is
//
//	(Π 1/(1 − h) − 1) × Π (1 − h)
//
// where the first product is over the causes at the tick of its arrival, and
// the second over all causes and ticks up to and including that one. A node
// that never arrives has only the second, up to the last tick. With h(1) = β and
// no other hazard this is the independent cascade model, and with short ticks
// it is a survival model in continuous time.
//
// The first factor is the odds of the arrival: the chance that some cause succeeds at that
// tick, over the chance that none does. Minus the logarithm of the second is the cumulative hazard.
//
// A Gibbs sampler draws the links (sampler.go, swap.go) among some candidates (candidates.go), and any unknown
// times (impute.go). Between its sweeps, stochastic EM (model.go) fits the links' hazard (hazard.go), that
// of outside causes (outside.go) and a prior on networks (prior.go). Start reading at [Sampler.BurnIn].
package contagion
