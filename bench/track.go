package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// track runs and times commands.
type track struct {
	reweave, peers, scratch string
	rounds                  int
	outcomes                map[string]outcome // of the peers, by their arguments
}

type timing struct {
	cpu, wall      float64 // seconds; cpu includes children
	stdout, stderr string
}

func (t *track) path(name string) string { return filepath.Join(t.scratch, name) }

func once(program string, args ...string) timing {
	var stdout, stderr strings.Builder
	command := exec.Command(program, args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	// Where these are set, they slow NumPy down.
	command.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "OPENBLAS_") })
	began := time.Now()
	if err := command.Run(); err != nil {
		panic(fmt.Sprintf("%s: %v\n%s", command, err, &stderr))
	}
	wall := time.Since(began)
	process := command.ProcessState
	cpu := process.UserTime() + process.SystemTime()
	return timing{cpu.Seconds(), wall.Seconds(), stdout.String(), stderr.String()}
}

// best keeps the least times of several runs.
func (t *track) best(run func() timing) timing {
	best := run()
	for round := 1; round < t.rounds && best.wall < 10; round++ {
		next := run()
		best.cpu = min(best.cpu, next.cpu)
		best.wall = min(best.wall, next.wall)
	}
	return best
}

// cold times the whole reweave process, from an empty cache and on one thread unless args say otherwise.
func (t *track) cold(args ...string) timing {
	return t.best(func() timing {
		check(os.RemoveAll(t.path("cache")))
		check(os.RemoveAll(t.path("out")))
		return t.warm(args...)
	})
}

func (t *track) warm(args ...string) timing {
	if !slices.Contains(args, "--jobs") {
		args = append(args, "--jobs", "1")
	}
	return once(t.reweave, append(args, "--cache", t.path("cache"))...)
}

func (t *track) python(script string, args ...string) timing {
	args = append([]string{"-B", filepath.Join("bench", "peers", script)}, args...)
	return once(filepath.Join(t.peers, "bin", "python"), args...)
}

// An outcome is the last line of a peer's script, which times itself without Python's start-up.
type outcome struct{ seconds, quality float64 }

// peer runs such a script, unless an earlier race has.
func (t *track) peer(script string, args ...string) outcome {
	key := fmt.Sprint(script, args)
	if known, ok := t.outcomes[key]; ok {
		return known
	}
	var o outcome
	o.seconds = t.best(func() timing {
		run := t.python(script, args...)
		words := strings.Fields(run.stdout)
		run.cpu = number(words[len(words)-2])
		o.quality = number(words[len(words)-1])
		return run
	}).cpu
	t.outcomes[key] = o
	return o
}

// An attempt does some work with the track's reweave.
// It gives the CPU seconds, and an accuracy that is better if higher.
type attempt func(t *track) (seconds, accuracy float64)

// sinceEarlier races an attempt against the same by the build that EARLIER names.
// Our accuracy may be lower by the slack.
func sinceEarlier(measure string, slack float64, try attempt) func(*track) result {
	return func(t *track) result {
		earlier := *t
		earlier.reweave = os.Getenv("EARLIER")
		if earlier.reweave == "" {
			return result{answers: "skipped: EARLIER names no earlier build", agree: true}
		}
		ours, ourAccuracy := try(t)
		theirs, theirAccuracy := try(&earlier)
		answers := fmt.Sprintf("%s %.3f against %.3f", measure, ourAccuracy, theirAccuracy)
		return result{filepath.Base(earlier.reweave), ours, theirs, answers, ourAccuracy >= theirAccuracy-slack}
	}
}

func text(path string) string { return string(must(os.ReadFile(path))) }

func number(text string) float64 { return must(strconv.ParseFloat(strings.TrimSpace(text), 64)) }
