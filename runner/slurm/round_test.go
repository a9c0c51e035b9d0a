//go:build unix

package slurm

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/reweave/reweave/pipelines"
)

// playRound runs a round of two tasks against shell scripts in place of Slurm's
// commands. The script for squeue has the number of its call in $n, and the
// round's folder in $dir. A finished task's report lies ready in $dir/../done.
func playRound(t *testing.T, sbatch, squeue string) (r *round, log string, cancelled bool) {
	normal := delays
	t.Cleanup(func() { delays = normal })
	delays.files = interval{time.Millisecond, time.Millisecond}
	delays.queue = delays.files
	delays.fileServer = 50 * time.Millisecond

	bin := t.TempDir()
	dir := filepath.Join(bin, "folder")
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	t.Setenv("dir", dir)
	errs := []error{os.Mkdir(dir, 0o700), write(filepath.Join(bin, "done"), report{Abandoned: map[int]bool{0: true}})}
	for name, script := range map[string]string{
		"sbatch":  sbatch,
		"squeue":  `echo >> "$dir.calls"; n=$(($(wc -l < "$dir.calls"))); ` + squeue,
		"scancel": `: > "$dir.cancelled"`,
	} {
		errs = append(errs, os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script), 0o700))
	}
	var logged bytes.Buffer
	e := &execution{Cluster: Cluster{Log: &logged}, plan: &pipelines.Plan{}, folder: folder(dir), attempts: map[int]int{}}
	r = e.newRound(1, [][]int{{0}, {1}})
	if err := errors.Join(append(errs, r.run(t.Context(), e.Cluster))...); err != nil {
		t.Fatal(err)
	}
	_, err := os.Stat(dir + ".cancelled")
	return r, logged.String(), err == nil
}

func TestGoodWorkIsNeverCancelled(t *testing.T) {
	const (
		running = `echo '0|RUNNING|p|n1|None'; echo '1|RUNNING|p|n2|None'; exit`
		finish  = `cp "$dir/../done" "$dir/task-1-0.report"; cp "$dir/../done" "$dir/task-1-1.report"`
	)
	for name, test := range map[string]struct{ sbatch, squeue, logged string }{
		"squeue never answers": {"echo 7", `[ $n -lt 20 ] || { ` + finish + `; }; echo down >&2; exit 1`, "down"},
		"a listing fails": {
			"echo 7", `case $n in 1) mv "$dir" "$dir.away"; ` + running + `;; 2) mv "$dir.away" "$dir";; esac; ` + finish,
			"no such file",
		},
		"a read fails": {
			"echo 7", `[ $n -gt 1 ] || { : > "$dir/task-1-0.report"; ` + running + `; }; ` + finish, "EOF",
		},
		"sbatch times out": {"exit 1", `[ $n -gt 2 ] || { ` + running + `; }; ` + finish, "are queued"},
	} {
		t.Run(name, func(t *testing.T) {
			r, log, cancelled := playRound(t, test.sbatch, test.squeue)
			if cancelled || !r.tasks[0].finished() || !r.tasks[1].finished() || !strings.Contains(log, test.logged) {
				t.Errorf("cancelled: %t; the log is:\n%s", cancelled, log)
			}
		})
	}
}

func TestATasksOutcomeIsItsTrueReason(t *testing.T) {
	for answer, want := range map[string]string{
		"PENDING|p||PartitionTimeLimit":            "can never start, for the reason PartitionTimeLimit; ask for less time",
		"PENDING|p||QOSMaxWallDurationPerJobLimit": "can never start, for the reason QOSMaxWall",
		"CANCELLED|p||None":                        "ended as CANCELLED before it started",
		"DEADLINE|p||DeadLine":                     "ended as DEADLINE before it started (DeadLine)",
		"NODE_FAIL|p|n1|NodeDown":                  "ended as NODE_FAIL on n1 before it began its work (NodeDown)",
		"FAILED|p|n1|JobLaunchFailure":             "ended as FAILED on n1 (JobLaunchFailure) and left no log",
	} {
		t.Run(answer, func(t *testing.T) {
			r, _, cancelled := playRound(t, "echo 7", `[ -e "$dir.cancelled" ] || echo '0|`+answer+`'`)
			if outcome := r.tasks[0].outcome(); !strings.HasPrefix(outcome, want) || cancelled != strings.Contains(want, "never") {
				t.Errorf("it %s; cancelled: %t", outcome, cancelled)
			}
		})
	}
}

func TestAWaitThatMayEndIsNotGivenUp(t *testing.T) {
	for _, s := range []status{
		{state: "PENDING", reason: "Resources"},
		{state: "PENDING", reason: "JobHeldAdmin"},
		{state: "PENDING", reason: "InvalidAccount"},
		{state: "PENDING", reason: "QOSMaxJobsPerUserLimit"},
		{state: "PENDING", reason: "AssocGrpCpuLimit"},
		{state: "PENDING", reason: "PartitionTimeLimit", partitions: "short,long"},
	} {
		if s.canNeverStart() {
			t.Errorf("%s is given up", s)
		}
	}
}
