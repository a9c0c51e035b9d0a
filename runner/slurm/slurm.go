// Package slurm fills a cache by running a plan's jobs on a Slurm cluster that
// shares a file system with this machine.
//
// A job is reweave's: one run of a stage. A task is Slurm's: one process of a
// job array. The work goes in rounds. Each round finds the jobs that the cache lacks
// (missing.go), assigns them to tasks (assign.go), submits those as one array
// (array.go) and waits for them (round.go). A task is a copy of this program,
// which plans the notebook again and runs its share into the cache (worker.go).
// Only the cache says what is done, so a task may die at any moment.
//
// Start with [Cluster.Execute].
package slurm

import "io"

// A Cluster says how to submit tasks. Where a resource is left empty, the cluster's default holds.
type Cluster struct {
	// Partition, Account, Time and Memory are spelt as sbatch takes them.
	Partition, Account, Time, Memory string
	// CPUs is the number for each task.
	CPUs int
	// Arguments are further options for sbatch.
	Arguments []string
	// Tasks is the most that one round submits. It must be at least 1.
	Tasks int
	// Retries is how often the jobs of a task that ends early are submitted again.
	Retries int
	// Worker is the arguments that make this program call [Worker.Run] with the same
	// cache. The task is added as a last one.
	Worker []string
	// Log receives a line for each event.
	Log io.Writer
}
