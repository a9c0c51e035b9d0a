package runner

import (
	"cmp"
	"slices"
	"sync"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner/store"
)

// job is what a run knows of one job. It holds no pointer, so that the garbage
// collector never reads the millions that there can be.
type job struct {
	key      store.Key  // zero until its inputs have results
	hash     store.Hash // of its result; zero if the store does not hold that
	waiting  int32      // inputs that have not ended
	users    int32      // readers that may still ask for its value
	state    State
	demanded bool // it is deferred, and a reader has needed it
}

// schedule hands out jobs depth first, so that a bulky value is used and freed
// before the next is made. Each worker has a stack of ready jobs. An idle one
// takes the next job that has no inputs, or else another worker's oldest.
type schedule struct {
	jobs        []job
	readerStart []int32 // where each job's part of readers begins
	readers     []int32
	totals      []int     // wanted jobs, by step
	roots       []int32   // the jobs without inputs that have not started
	stacks      [][]int32 // of ready jobs, by worker
	queued      int       // jobs in roots and stacks
	busy        int       // workers that have a job
	wake        *sync.Cond
}

// init makes pending the targets and all that they read or, without targets, every job that is not
// skipped.
func (s *schedule) init(plan *pipelines.Plan, options Options, lock sync.Locker) {
	*s = schedule{
		jobs:        make([]job, len(plan.Jobs)),
		readerStart: make([]int32, len(plan.Jobs)+1),
		totals:      make([]int, len(plan.Steps)),
		stacks:      make([][]int32, options.Threads),
		wake:        sync.NewCond(lock),
	}
	for _, target := range options.Targets {
		s.jobs[target].state = Pending
	}
	eachBackward(plan, func(j int, step *pipelines.Step) {
		if s.jobs[j].users > 0 || options.Targets == nil && !step.Cell().Skipped {
			s.jobs[j].state = Pending
		}
		if s.jobs[j].state != Pending {
			return
		}
		s.totals[plan.Jobs[j].Step]++
		for _, feeder := range step.Feeders(j) {
			s.jobs[j].waiting++
			s.jobs[feeder].users++
		}
		if s.jobs[j].waiting == 0 {
			s.roots = append(s.roots, int32(j))
		}
	})
	s.listReaders(plan)
	// Roots go in order of their share of the way through their step. Steps thus advance together,
	// and the results that a later step joins come at the same time.
	share := func(j int32) float64 {
		step, _ := plan.Lookup(int(j))
		return float64(int(j)-step.First) / float64(step.Count)
	}
	slices.SortFunc(s.roots, func(a, b int32) int {
		return cmp.Or(cmp.Compare(share(a), share(b)), int(a-b))
	})
	s.queued = len(s.roots)
}

// listReaders inverts the lists of feeders, by a counting sort.
func (s *schedule) listReaders(plan *pipelines.Plan) {
	total := int32(0)
	for j := range s.jobs {
		total += s.jobs[j].users
		s.readerStart[j] = total
	}
	s.readerStart[len(s.jobs)] = total
	s.readers = make([]int32, total)
	eachBackward(plan, func(j int, step *pipelines.Step) {
		if s.jobs[j].state != Pending {
			return
		}
		for _, feeder := range step.Feeders(j) {
			s.readerStart[feeder]--
			s.readers[s.readerStart[feeder]] = int32(j)
		}
	})
}

// readersOf lists the wanted jobs that read a job.
func (s *schedule) readersOf(job int) []int32 {
	return s.readers[s.readerStart[job]:s.readerStart[job+1]]
}

// eachBackward visits every job before those that it reads.
func eachBackward(plan *pipelines.Plan, visit func(int, *pipelines.Step)) {
	for j, job := range slices.Backward(plan.Jobs) {
		visit(j, plan.Steps[job.Step])
	}
}

// next waits for a ready job, and returns false when there will be no more.
func (s *schedule) next(worker int) (int, bool) {
	for s.queued == 0 {
		if s.busy == 0 {
			s.wake.Broadcast()
			return 0, false
		}
		s.wake.Wait()
	}
	s.queued--
	s.busy++
	if own := s.stacks[worker]; len(own) > 0 {
		s.stacks[worker] = own[:len(own)-1]
		return int(own[len(own)-1]), true
	}
	from := &s.roots
	for i := 0; len(*from) == 0; i++ {
		from = &s.stacks[i]
	}
	j := (*from)[0]
	*from = (*from)[1:]
	return int(j), true
}

// advance queues the readers that were waiting for j alone, and says whether there were any.
func (s *schedule) advance(worker, j int) bool {
	before := s.queued
	for _, reader := range slices.Backward(s.readersOf(j)) {
		s.jobs[reader].waiting--
		if s.jobs[reader].waiting == 0 {
			s.stacks[worker] = append(s.stacks[worker], reader)
			s.queued++
		}
	}
	s.busy--
	if s.queued > 1 && s.busy < len(s.stacks)-1 {
		s.wake.Broadcast()
	}
	return s.queued > before
}

// freeThreads is how many threads a job that starts now may use.
func (s *schedule) freeThreads() int {
	return max(len(s.stacks)-max(s.busy-1, 0)-s.queued, 1)
}
