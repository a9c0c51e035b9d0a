package slurm

import (
	"regexp"
	"slices"
	"strings"
)

// A status is what squeue says of a task.
type status struct {
	state      string
	reason     string // why it is in that state, or "None"
	partitions string // with commas, while it may still go to any of several
	node       string // empty until it has been given one
}

var endStates = []string{
	"BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT",
}

func (s status) ended() bool { return slices.Contains(endStates, s.state) }

// lastingReasons are the reasons for waiting that lie in the request itself, so
// that no other job's end removes them. A limit for each job is one; a limit for
// each user or group is not. Nor are InvalidAccount and InvalidQOS: sbatch refuses a request
// that names a wrong one, so in the queue they tell of the accounting database, which may recover.
var lastingReasons = regexp.MustCompile(`^(PartitionTimeLimit|PartitionConfig|BadConstraints|` +
	`DependencyNeverSatisfied|AccountNotAllowed|QOSNotAllowed|MaxMemPerLimit|` +
	`QOSMin\w+|(QOS|Assoc)Max\w+Per(Job|Node)(Limit)?)$`)

// canNeverStart says whether a task waits for a lasting reason. With several
// partitions, the reason may hold for only one of them.
func (s status) canNeverStart() bool {
	return s.state == "PENDING" && lastingReasons.MatchString(s.reason) && !strings.Contains(s.partitions, ",")
}

func (s status) because() string {
	if s.reason == "" || s.reason == "None" {
		return ""
	}
	return " (" + s.reason + ")"
}

func (s status) String() string {
	switch s.state {
	case "":
		return "gone"
	case "PENDING":
		return "pending" + s.because()
	}
	return strings.ToLower(s.state)
}
