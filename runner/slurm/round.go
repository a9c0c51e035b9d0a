package slurm

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// A round is the submission of one job array, and the wait for it.
type round struct {
	*execution
	prefix string // begins the paths of its tasks' files
	array  array
	tasks  []*task
	shown  map[string]string // the last line that was logged, by topic
}

// newRound makes a task for each list of targets, and counts an attempt at each target.
func (e *execution) newRound(number int, targets [][]int) *round {
	r := &round{
		execution: e,
		prefix:    e.folder.path(fmt.Sprint("task-", number)),
		array:     array{name: fmt.Sprint(e.folder.name(), "-", number)},
		shown:     map[string]string{},
	}
	for i, jobs := range targets {
		r.tasks = append(r.tasks, &task{path: fmt.Sprint(r.prefix, "-", i), targets: jobs})
		for _, j := range jobs {
			e.attempts[j]++
		}
	}
	return r
}

// run submits the tasks with some resources, and returns when none is left in
// the queue. It cancels a task only if ctx ends, or the task can never start.
func (r *round) run(ctx context.Context, resources Cluster) error {
	order, err := newOrder(r.plan, r.fingerprints)
	if err != nil {
		return err
	}
	for _, t := range r.tasks {
		order.Targets = t.targets
		if err := write(t.path+orderSuffix, order); err != nil {
			return err
		}
	}
	err = r.submit(ctx, resources)
	if err == nil {
		err = r.wait(ctx)
	}
	cancel := err != nil || slices.ContainsFunc(r.tasks, (*task).stuck)
	r.awaitExit(context.WithoutCancel(ctx), cancel)
	return err
}

// submit succeeds if the array is in the queue, as it may be though sbatch timed out.
func (r *round) submit(ctx context.Context, resources Cluster) error {
	err := r.array.submit(ctx, resources, r.folder, r.prefix, len(r.tasks))
	if err == nil {
		return nil
	}
	queue, _ := r.array.poll(ctx)
	if len(queue) == 0 {
		return err
	}
	r.logf("the tasks are queued, though %v", err)
	return nil
}

// wait returns when no task is awaited, or ctx ends. Neither the controller's
// silence nor the file server's is a reason to stop, since the tasks go on.
func (r *round) wait(ctx context.Context) error {
	began := time.Now()
	asked := began
	for slices.ContainsFunc(r.tasks, (*task).awaited) {
		if err := sleep(ctx, delays.files.since(began)); err != nil {
			return err
		}
		if time.Since(asked) >= delays.queue.since(began) {
			r.askQueue(ctx)
			r.folder.touch()
			asked = time.Now()
		}
		if err := r.readReports(); err != nil {
			r.show("files", fmt.Sprintf("still waiting, though %v", err))
		}
	}
	return nil
}

// askQueue updates the tasks' status, and shows how many are in each.
func (r *round) askQueue(ctx context.Context) {
	queue, err := r.array.poll(ctx)
	if err != nil {
		if ctx.Err() == nil {
			r.show("queue", fmt.Sprintf("still waiting, though %v", err))
		}
		return
	}
	counts := map[string]int{}
	for i, t := range r.tasks {
		now, listed := queue[i]
		t.observe(now, listed)
		counts[now.String()]++
	}
	var parts []string
	for _, state := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(counts[state], " ", state))
	}
	r.show("queue", strings.Join(parts, ", "))
}

// show logs a line, unless it repeats the last one on its topic.
func (r *round) show(topic, line string) {
	if line != r.shown[topic] {
		r.shown[topic] = line
		r.logf("job %s: %s", r.array.label(), line)
	}
}

// readReports reads the new reports. One that fails is read again next time.
func (r *round) readReports() error {
	present, failed := r.folder.list()
	for _, t := range r.tasks {
		if t.report != nil || !present[t.path+reportSuffix] {
			continue
		}
		var err error
		t.report, err = read[report](t.path + reportSuffix)
		failed = errors.Join(failed, err)
		if t.cannotWork() {
			r.show("fault", "a task "+t.outcome()) // at once, since the others may take hours
		}
	}
	return failed
}

// awaitExit waits a while for the array to leave the queue, having cancelled it if asked.
func (r *round) awaitExit(ctx context.Context, cancel bool) {
	ctx, stop := context.WithTimeout(ctx, delays.exit)
	defer stop()
	if cancel {
		if err := r.array.cancel(ctx); err != nil {
			r.logf("%v\nif tasks are left, end them with: scancel --name=%s", err, r.array.name)
			return
		}
	}
	for pause := delays.files.least; sleep(ctx, pause) == nil; pause *= 2 {
		queue, err := r.array.poll(ctx)
		live := false
		for i, t := range r.tasks {
			now, listed := queue[i]
			live = live || listed && !now.ended()
			if listed && !cancel { // our own cancelling must not hide why a task was stuck
				t.observe(now, listed)
			}
		}
		if err != nil || !live {
			return
		}
	}
}
