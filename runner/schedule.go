package runner

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/reweave/reweave/runner/store"
)

// A job is what a run knows of one job. It holds no pointer, so that the garbage
// collector never reads the millions that there can be.
type job struct {
	key      store.Key  // under which its result was found or stored; zero until its inputs have results
	hash     store.Hash // of its result; zero if the store does not hold that
	took     time.Duration
	waiting  int32 // inputs that have not ended
	users    int32 // readers that may still ask for its value
	readers  int32 // the first link in the list of its wanted readers
	state    State
	demanded bool // it is deferred, and a reader has needed it
}

// A link is one element of a list of readers. Link 0 ends every list.
type link struct{ reader, next int32 }

// A schedule is where the jobs of a run stand. It hands them out depth first, so that a bulky value is used and freed
// before the next is made. Each worker has a stack of ready jobs. An idle one
// takes the next job that has no inputs, or else another worker's oldest.
type schedule struct {
	jobs   []job
	links  []link
	roots  []int32   // the jobs without inputs that have not started
	stacks [][]int32 // of ready jobs, by worker
	queued int       // jobs in roots and stacks
	busy   int       // workers that have a job
	wake   *sync.Cond

	steps    []stepRecord
	values   map[int]*sharedValue // by job, while they are in memory
	outputs  map[int][]output     // of the jobs that have several
	failures map[int]*jobError    // by job: why it has no result
}

// reset makes pending the targets and all that they read or, without targets, every job that is not skipped.
func (r *Run) reset() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.schedule = schedule{
		jobs:     make([]job, len(r.plan.Jobs)),
		links:    make([]link, 1, len(r.plan.Jobs)+1),
		stacks:   make([][]int32, r.options.Threads),
		wake:     sync.NewCond(&r.mu),
		values:   map[int]*sharedValue{},
		outputs:  map[int][]output{},
		failures: map[int]*jobError{},
	}
	for _, step := range r.plan.Steps {
		r.steps = append(r.steps, stepRecord{Status{Step: step}, map[string]int{}})
	}
	for _, target := range r.options.Targets {
		r.jobs[target].state = Pending
	}
	for job := range slices.Backward(r.plan.Jobs) { // so each job comes before those that it reads
		if r.jobs[job].state != Pending && (r.options.Targets != nil || r.stepOf(job).Cell().Skipped) {
			continue
		}
		r.jobs[job].state = Pending
		r.recordOf(job).Total++
		r.recordOf(job).Jobs[Pending]++
		for _, feeder := range r.feeders(job) {
			r.jobs[job].waiting++
			read := &r.jobs[feeder]
			r.links = append(r.links, link{int32(job), read.readers})
			read.readers = int32(len(r.links) - 1)
			read.users++
			read.state = Pending
		}
		if r.jobs[job].waiting == 0 {
			r.roots = append(r.roots, int32(job))
		}
	}
	// Roots go in order of their share of the way through their step. Steps thus advance together,
	// and the results that a later step joins come at the same time.
	share := func(job int32) float64 {
		step := r.stepOf(int(job))
		return float64(int(job)-step.First) / float64(step.Count)
	}
	slices.SortFunc(r.roots, func(a, b int32) int { return cmp.Or(cmp.Compare(share(a), share(b)), int(a-b)) })
	r.queued = len(r.roots)
}

// awaitJob waits for a ready job, and returns false when there will be no more.
func (r *Run) awaitJob() bool {
	for r.queued == 0 && r.busy > 0 {
		r.wake.Wait()
	}
	return r.queued > 0 && !r.stopped()
}

// next hands a worker one of the ready jobs.
func (s *schedule) next(worker int) int {
	s.queued--
	s.busy++
	if own := s.stacks[worker]; len(own) > 0 {
		s.stacks[worker] = own[:len(own)-1]
		return int(own[len(own)-1])
	}
	from := &s.roots
	for i := 0; len(*from) == 0; i++ {
		from = &s.stacks[i]
	}
	job := (*from)[0]
	*from = (*from)[1:]
	return int(job)
}

// advance queues the readers that were waiting for one job alone, and says whether there were any.
func (s *schedule) advance(worker, job int) bool {
	stack := s.stacks[worker]
	for at := s.jobs[job].readers; at != 0; at = s.links[at].next {
		reader := s.links[at].reader
		s.jobs[reader].waiting--
		if s.jobs[reader].waiting == 0 {
			stack = append(stack, reader)
		}
	}
	ready := stack[len(s.stacks[worker]):]
	slices.Reverse(ready) // the first goes on top
	s.stacks[worker] = stack
	s.queued += len(ready)
	if s.queued > 1 && s.busy < len(s.stacks)-1 {
		s.wake.Broadcast()
	}
	return len(ready) > 0
}
