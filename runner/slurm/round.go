package slurm

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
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
		array:     array{name: fmt.Sprint(filepath.Base(string(e.folder)), "-", number)},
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
	order := newOrder(r.plan, r.fingerprints)
	for _, t := range r.tasks {
		order.Targets = t.targets
		if err := write(t.path+orderSuffix, order); err != nil {
			return err
		}
	}
	err := r.array.submit(ctx, resources, r.folder, r.prefix, len(r.tasks))
	if err != nil {
		if queue, _ := r.array.poll(ctx); len(queue) > 0 { // as it may be though sbatch timed out
			r.logf("the tasks are queued, though %v", err)
			err = nil
		}
	}
	if err == nil {
		err = r.wait(ctx)
	}
	cancel := err != nil || slices.ContainsFunc(r.tasks, (*task).stuck)
	r.awaitExit(context.WithoutCancel(ctx), cancel)
	return err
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
			asked = time.Now()
			_ = os.Chtimes(string(r.folder), asked, asked) // so that it does not expire while tasks wait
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
	entries, failed := os.ReadDir(string(r.folder)) // which is one request to a file server
	present := map[string]bool{}
	for _, entry := range entries {
		present[r.folder.path(entry.Name())] = true
	}
	for _, t := range r.tasks {
		if t.report == nil && present[t.path+reportSuffix] {
			var sent report
			if err := read(t.path+reportSuffix, &sent); err != nil {
				failed = fmt.Errorf("reading a task's report: %w", err)
				continue
			}
			t.report = &sent
			if t.cannotWork() {
				r.show("fault", "a task "+t.outcome()) // at once, since the others may take hours
			}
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
