package slurm

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/stages"
)

const (
	mebibyte = 1 << 20
	// leastMemory is what a task asks for however small its jobs are, since it holds the plan too.
	leastMemory = 512 * mebibyte
)

// needsOf returns the most threads, and the most memory, that one of some jobs declares.
func (e *execution) needsOf(jobs graph) stages.Needs {
	var most stages.Needs
	for _, n := range jobs {
		step, _ := e.plan.Lookup(n.job)
		most.Threads = max(most.Threads, step.Needs.Threads)
		most.Memory = max(most.Memory, step.Needs.Memory)
	}
	return most
}

// memoryOption matches --mem, --mem-per-cpu and --mem-per-gpu, but not --mem-bind, which asks for no amount.
var memoryOption = regexp.MustCompile(`^--mem($|=|-p)`)

// raisedTo returns the cluster with each task's resources raised to what one job needs.
func (c Cluster) raisedTo(needs stages.Needs) Cluster {
	c.CPUs = max(c.CPUs, needs.Threads)
	// sbatch refuses --mem beside --mem-per-cpu, so an option of the user's has the last word.
	ownOption := slices.ContainsFunc(c.Arguments, memoryOption.MatchString)
	given := parseMemory(c.Memory)
	switch {
	case needs.Memory == 0 || ownOption:
	case c.Memory == "":
		atOnce := max(c.CPUs/cmp.Or(needs.Threads, 1), 1)
		c.Memory = formatMemory(max(int64(atOnce)*needs.Memory, leastMemory))
	case 0 < given && given < needs.Memory:
		c.Memory = formatMemory(max(needs.Memory, leastMemory))
	}
	return c
}

// allocation returns what Slurm has given this task. Whatever it does not say is 0.
func allocation() stages.Needs {
	number := func(variable string) int {
		n, _ := strconv.Atoi(os.Getenv(variable))
		return n
	}
	cpus := number("SLURM_CPUS_ON_NODE")
	mebibytes := cmp.Or(number("SLURM_MEM_PER_NODE"), cpus*number("SLURM_MEM_PER_CPU"))
	return stages.Needs{Threads: cpus, Memory: int64(mebibytes) * mebibyte}
}

var memorySize = regexp.MustCompile(`^(\d+)([KMGT]?)B?$`)

// parseMemory reads a size as sbatch does, in bytes. It is 0 for 0, which means
// all of a node's memory, and for a mistake, which is left for sbatch to name.
func parseMemory(text string) int64 {
	match := memorySize.FindStringSubmatch(strings.ToUpper(text))
	if match == nil {
		return 0
	}
	number, _ := strconv.ParseInt(match[1], 10, 32)
	power := 1 + strings.Index("KMGT", cmp.Or(match[2], "M"))
	return number << (10 * power)
}

func formatMemory(bytes int64) string { return fmt.Sprint((bytes+mebibyte-1)/mebibyte, "M") }
