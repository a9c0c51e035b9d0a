package slurm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// An array is a job array. It is known by its name, which is random, since an
// sbatch that is cut short gives no id.
type array struct {
	name, id string
	cluster  string // if the user's options sent it to another
}

// script takes the prefix of the task's files and then the command, as arguments,
// so that no path is ever read as shell code. With exec, Slurm's SIGTERM
// reaches the worker, and the task lasts until it has saved its work.
const script = `#!/bin/sh
task=$1-$SLURM_ARRAY_TASK_ID
shift
exec "$@" "$task" >>"$task` + logSuffix + `" 2>&1
`

// submit queues so many tasks, whose files begin with prefix.
func (a *array) submit(ctx context.Context, c Cluster, f folder, prefix string, tasks int) error {
	log := logPattern(prefix)
	fixed := []string{
		"--parsable", "--job-name=" + a.name, fmt.Sprint("--array=0-", tasks-1),
		"--nodes=1", "--ntasks=1", "--no-requeue", "--export=ALL", "--chdir=.",
		"--output=" + log, "--error=" + log, "--open-mode=append",
		f.path(scriptName), prefix, f.path(programName),
	}
	// Of two like options the later holds, and the fixed ones are not the user's to change.
	out, err := call(ctx, "sbatch", slices.Concat(c.options(), c.Arguments, fixed, c.Worker)...)
	if err != nil {
		return err
	}
	match := submitted.FindStringSubmatch(out)
	if match == nil {
		return fmt.Errorf("sbatch gave no job id, but %q", out)
	}
	a.id, a.cluster = match[1], match[2]
	return nil
}

// options spells the cluster's settings for sbatch.
func (c Cluster) options() []string {
	options := []string{
		"--partition=" + c.Partition, "--account=" + c.Account, "--time=" + c.Time, "--mem=" + c.Memory,
		fmt.Sprint("--cpus-per-task=", c.CPUs),
	}
	return slices.DeleteFunc(options, isUnset)
}

var isUnset = regexp.MustCompile(`^[^=]*=$|^--cpus-per-task=0$`).MatchString

// label is what messages call the array.
func (a *array) label() string { return cmp.Or(a.id, a.name) }

// submitted matches the answer of sbatch --parsable: an id, and perhaps a cluster.
var submitted = regexp.MustCompile(`(?m)^(\d+)(?:;(\S+))?$`)

// logPattern is where Slurm adds its own remarks to a task's log. A backslash
// turns off the expansion of %a, so such a path has to go without them.
func logPattern(prefix string) string {
	if strings.Contains(prefix, `\`) {
		return "/dev/null"
	}
	return strings.ReplaceAll(prefix, "%", "%%") + "-%a" + logSuffix
}

// selection is the options with which squeue and scancel take this array alone.
func (a *array) selection() []string {
	args := []string{"--name=" + a.name, fmt.Sprint("--user=", os.Getuid())}
	if a.cluster != "" {
		args = append(args, "--clusters="+a.cluster)
	}
	return args
}

func (a *array) cancel(ctx context.Context) error {
	_, err := call(ctx, "scancel", a.selection()...)
	return err
}

// poll gives, by index, the status of each task that the controller remembers,
// which it does for some minutes after the task has ended.
func (a *array) poll(ctx context.Context) (map[int]status, error) {
	options := append(a.selection(), "--noheader", "--all", "--array", "--states=all", "--format=%K|%T|%P|%N|%r")
	out, err := call(ctx, "squeue", options...)
	queue := map[int]status{}
	for line := range strings.Lines(out) {
		fields := strings.SplitN(strings.TrimSpace(line), "|", 5)
		index, err := strconv.Atoi(fields[0])
		if err == nil && len(fields) == 5 {
			queue[index] = status{state: fields[1], partitions: fields[2], node: fields[3], reason: fields[4]}
		}
	}
	return queue, err
}

var arrayLimits = regexp.MustCompile(`(?im)(?:^MaxArraySize\s*=\s*|\bmax_array_tasks=)(\d+)`)

// limitTasks lowers a number of tasks to the most that the cluster takes in one array.
func limitTasks(ctx context.Context, tasks int) (int, error) {
	config, err := call(ctx, "scontrol", "show", "config")
	for _, match := range arrayLimits.FindAllStringSubmatch(config, -1) {
		limit, _ := strconv.Atoi(match[1]) // digits, which at worst give the largest int
		tasks = min(tasks, limit)
	}
	if tasks == 0 {
		err = errors.New("this cluster allows no job arrays (MaxArraySize is 0); run locally inside one sbatch job instead")
	}
	return tasks, err
}

// isHarmful matches the variables that would hide tasks from squeue,
// spare them from scancel, or keep sbatch from returning.
var isHarmful = regexp.MustCompile(`^(SQUEUE_|SCANCEL_|SBATCH_WAIT=)`).MatchString

// call runs one of Slurm's commands.
func call(ctx context.Context, name string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	defer cancel()
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stderr = &complaint
	cmd.WaitDelay = time.Second
	cmd.Env = slices.DeleteFunc(os.Environ(), isHarmful)
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("%s is not on the PATH; run this on a login node of the Slurm cluster", name)
	case err != nil:
		return "", errors.New(strings.TrimSpace(fmt.Sprintf("%s failed (%v)\n%s", name, err, &complaint)))
	}
	return string(out), nil
}
