//go:build unix

package cli_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// newCluster gives a bench whose paths would trip a shell or Slurm's file patterns.
func newCluster(t *testing.T) *bench {
	if _, err := exec.LookPath("sbatch"); err != nil || os.Getenv("SLURM_CONF") == "" {
		t.Skip("needs sbatch and SLURM_CONF; run under .ci/with-slurm")
	}
	t.Parallel()
	return newBench(t, `it's "100%j" $HOME`)
}

var onSlurm = []string{"run", "n.yaml", "--executor", "slurm", "--slurm-tasks", "2"}

// wrap puts a shell script in front of one of Slurm's commands, which it finds in $real.
func (b *bench) wrap(name, script string) {
	path, err := exec.LookPath(name)
	b.check(err)
	bin := b.TempDir()
	text := fmt.Appendf(nil, "#!/bin/sh\nreal='%s'\n%s\n", path, script)
	b.check(os.WriteFile(filepath.Join(bin, name), text, 0o777))
	b.path = bin + ":" + b.path
}

func (b *bench) slurm(command string, args ...string) string {
	b.Helper()
	out, err := exec.Command(command, args...).Output()
	b.check(err)
	return strings.TrimSpace(string(out))
}

func (b *bench) leftovers(pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(b.dir, "cache", "reweave-slurm-*", pattern))
	return paths
}

// arrayName is that of the first round.
func (b *bench) arrayName() string { return "--name=" + filepath.Base(b.leftovers("")[0]) + "-1" }

// gated is three jobs, of which the last does not end before the folder
// "open" exists. A file that a command names would enter its key.
func (b *bench) gated() {
	b.write("n.yaml", fmt.Sprintf(`cells:
- id: steps
  stage: command
  with:
    run: |
      echo $i >> $dir/started
      while [ $i = 3 ] && [ ! -d $dir/open ]; do sleep 0.1; done
      printf 'x\n%%s\n' $i > x.csv
    writes: x.csv
    dir: %s
  sweep: {i: [1, 2, 3]}
- {table: all, from: steps, by: [i]}`, b.notes))
}

// oneCommand is a notebook of one job, which leaves word that it started.
func (b *bench) oneCommand(id, run string) {
	b.write("n.yaml", fmt.Sprintf(`cells:
- {id: %s, stage: command, with: {writes: x.csv, run: 'echo x >> %s/started; %s'}}`, id, b.notes, run))
}

func TestSlurmGathersFilesAndSeveralOutputs(t *testing.T) {
	b := newCluster(t)
	b.write("n.yaml", `cells:
- id: parts
  stage: command
  sweep: {i: [1, 2, 3, 4]}
  needs: {threads: 1, memory: 600MiB}
  with:
    run: printf 'x\n%s\n' $i > row.csv; head -c 5000000 /dev/zero > large.bin
    writes: {row: row.csv, large: large.bin}
    kind: {large: file}
- id: total
  stage: command
  from: {rows: parts.row}
  gather: [i]
  with:
    run: printf 'lines\n%d\n' $(wc -l < rows.csv) > total.csv
    writes: total.csv
- {table: lines, from: total}`)
	b.wrap("sbatch", `echo "$@" | grep -o -- '--mem=[^ ]*' >> `+b.notes+`/started; exec "$real" "$@"`)
	b.mentions(b.run(onSlurm...), "round 1: jobs left: 5; tasks: 2", "round 2: jobs left: 1; tasks: 1", "5 ran")
	if asked := b.started(); asked != "--mem=600M" {
		t.Errorf("the two rounds asked for %q", asked)
	}
	b.mentions(b.run(append(onSlurm, "--force=total")...), "round 1: jobs left: 1;", "1 ran, 4 cached")
	b.run("run", "n.yaml", "--cache=other", "--out=local")
	b.check(compareReports(b.file("out"), b.file("local")))
}

func TestSlurmSaysWhyATaskDidNotStart(t *testing.T) {
	b := newCluster(t)
	b.oneCommand("never", "true")
	b.slurm("scontrol", "create", "PartitionName=short", "Nodes=n1", "MaxTime=1")
	defer b.slurm("scontrol", "delete", "PartitionName=short")
	log := b.start(append(onSlurm, "--slurm-partition=short", "--slurm-time=60")...).fail()
	b.mentions(log, "can never start", "PartitionTimeLimit")

	b.wrap("sbatch", `id=$("$real" --hold "$@"); scancel "$id"; echo "$id"`)
	b.mentions(b.start(append(onSlurm, "--slurm-retries=0")...).fail(), "ended as CANCELLED before it started")
}

func TestSlurmWritesTheSameReport(t *testing.T) {
	b := newCluster(t)
	b.write("n.yaml", sweep)
	b.wrap("scontrol", `"$real" "$@" | sed 's/^MaxArraySize.*/MaxArraySize = 2/'`)
	options := []string{"--set", "repeats=1", "--seed", "7"}
	cluster := append([]string{"run", "n.yaml", "--executor=slurm", "--slurm-partition=test", "--slurm-time=5",
		"--slurm-memory=1G", "--slurm-cpus=1", "--slurm-account=lab", "--slurm-arg", "--comment=a b"}, options...)
	log := b.run(cluster...)
	b.mentions(log, "round 1: jobs left: 21; tasks: 1")
	b.run(append([]string{"run", "n.yaml", "--cache=other", "--out=local"}, options...)...)
	b.check(compareReports(b.file("out"), b.file("local")))
	if got, want := b.ran("out"), b.ran("local"); got != want || b.leftovers("") != nil {
		t.Errorf("%d jobs ran, against %d locally, and %v is left", got, want, b.leftovers(""))
	}
	b.mentions(b.run(append(cluster, "--set", "repeats=5")...), "round 1: jobs left: 84; tasks: 2")
	if log := b.run(cluster...); strings.Contains(log, "slurm:") || b.ran("out") != 0 {
		t.Errorf("a cached notebook went to the cluster:\n%s", log)
	}
}

func TestSlurmResubmitsACancelledTask(t *testing.T) {
	b := newCluster(t)
	b.gated()
	p := b.start(append(onSlurm, "--slurm-tasks=1")...)
	b.await(func() bool { return b.started() == "1 2 3" })
	b.slurm("scancel", b.arrayName())
	b.await(func() bool { return b.started() == "1 2 3 3" })
	b.check(os.Mkdir(filepath.Join(b.notes, "open"), 0o777))
	b.mentions(p.succeed(), "ended as CANCELLED", "3 ran")
	b.run("run", "n.yaml", "--cache=other", "--out=local")
	b.check(compareReports(b.file("out"), b.file("local")))
}

func TestSlurmInterruptCancelsOnlyOurTasks(t *testing.T) {
	b := newCluster(t)
	b.gated()
	other := b.slurm("sbatch", "--parsable", "--hold", "--output=/dev/null", "--wrap=true")
	defer b.slurm("scancel", other)
	p := b.start(append(onSlurm, "--slurm-tasks=1")...)
	b.await(func() bool { return b.started() == "1 2 3" })
	ours := b.arrayName()
	b.check(p.Process.Signal(os.Interrupt))
	b.mentions(p.fail(), "interrupted")
	if b.slurm("squeue", "-h", ours) != "" || b.slurm("squeue", "-h", "--jobs="+other) == "" || b.leftovers("") != nil {
		t.Errorf("the queue holds\n%s\nand the cache %v", b.slurm("squeue"), b.leftovers(""))
	}
	b.check(os.Mkdir(filepath.Join(b.notes, "open"), 0o777))
	b.mentions(b.run(onSlurm...), "1 ran, 2 cached")
}

func TestSlurmReportsAFailedJobOnce(t *testing.T) {
	b := newCluster(t)
	b.oneCommand("bad", "echo no luck >&2; false")
	b.mentions(b.start(onSlurm...).fail(), "n.yaml:2: bad failed", "no luck", "logs are in")
	if left := b.leftovers("*"); b.started() != "x" || len(left) != 1 || filepath.Ext(left[0]) != ".log" {
		t.Errorf("it started as %q, and left %v", b.started(), left)
	}
}

func TestSlurmGivesUpOnATaskThatKeepsDying(t *testing.T) {
	b := newCluster(t)
	b.oneCommand("fatal", "kill -9 $PPID")
	b.wrap("squeue", `[ -e hiccup ] || { : > hiccup; echo 'Socket timed out' >&2; exit 1; }; exec "$real" "$@"`)
	log := b.start(append(onSlurm, "--slurm-retries=1")...).fail()
	b.mentions(log, "Socket timed out", "giving up on fatal after attempt 2", "FAILED")
	if started := b.started(); started != "x x" {
		t.Errorf("it started as %q", started)
	}
}

func TestSlurmWorkersCheckWhatTheySee(t *testing.T) {
	for change, complaint := range map[string]string{
		"echo 2 3 >> net.txt":                             "net: its files, programs or environment differ",
		`for f in cache/*/reweave; do echo >> "$f"; done`: "other code",
	} {
		t.Run(complaint, func(t *testing.T) {
			b := newCluster(t)
			b.write("net.txt", "1 2\n")
			b.write("n.yaml", `cells:
- {id: net, stage: command, with: {run: cp net.txt x.csv, writes: x.csv, files: [net.txt]}}`)
			b.wrap("sbatch", change+`; exec "$real" "$@"`)
			b.mentions(b.start(onSlurm...).fail(), complaint)
		})
	}
}

func TestSlurmNodesDownloadNothing(t *testing.T) {
	b := newCluster(t)
	const links = "a b\nb c\n"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if b.leftovers("") == nil { // nothing is submitted yet
			fmt.Fprint(w, links)
		}
	}))
	defer server.Close()
	b.write("n.yaml", fmt.Sprintf(`datasets:
  public: {file: p.txt, urls: ['%s'], sha256: %x}
cells:
- {stage: load, with: {dataset: public}}`, server.URL, sha256.Sum256([]byte(links))))
	b.mentions(b.run(onSlurm...), "round 1", "1 ran")
}

func TestSlurmSubmitsNothingThatLacksData(t *testing.T) {
	b := newBench(t, "work")
	b.path = "" // so that no Slurm command can be found
	b.write("n.yaml", `datasets:
  private: {file: p.txt, sha256: `+strings.Repeat("a", 64)+`}
cells:
- {id: net, stage: load, with: {dataset: private}}
- {stage: cluster, from: net}`)
	b.mentions(b.run(onSlurm...), "2 lacked data")
	b.write("n.yaml", sweep)
	b.mentions(b.start(onSlurm...).fail(), "scontrol is not on the PATH")
	b.mentions(b.start("run", "n.yaml", "--slurm-time=5").fail(), "needs --executor slurm")
	b.mentions(b.start(append(onSlurm, "--slurm-tasks=0")...).fail(), "at least 1")
}

func TestSlurmForceComputesEachJobOnceAndAPullKeepsIt(t *testing.T) {
	b := newCluster(t)
	b.write("n.yaml", fmt.Sprintf(`cells:
- id: draw
  stage: command
  sweep: {i: [1, 2]}
  with:
    run: echo $i >> $dir/started; test ! -d $dir/broken && printf 'folder\n%%s\n' "$(pwd | cksum)" > x.csv
    writes: x.csv
    dir: %s
- {id: both, stage: transform, from: draw, gather: [i]}
- {table: all, from: both}`, b.notes))
	table := func() string {
		text, err := os.ReadFile(b.file("out/n/tables/all.csv"))
		b.check(err)
		return string(text)
	}
	b.run("run", "n.yaml")
	b.run("cache", "push", "shared", "--all")
	old := table()

	forced := slices.Concat(onSlurm, []string{"--force=draw"})
	broken := filepath.Join(b.notes, "broken")
	b.check(os.Mkdir(broken, 0o777))
	b.mentions(b.start(forced...).fail(), "draw (i=1) failed")
	b.mentions(b.run("plan", "n.yaml"), "3 of 3 jobs would run")

	b.check(os.Remove(broken))
	b.mentions(b.run(forced...), "round 1: jobs left: 3; tasks: 2", "round 2: jobs left: 1;", "3 ran")
	if started := b.started(); len(strings.Fields(started)) != 3*2 {
		t.Errorf("three runs of two jobs started them as %q", started)
	}
	remade := table()
	b.run("cache", "pull", "shared")
	b.mentions(b.run("run", "n.yaml"), "0 ran")
	if remade == old || table() != remade {
		t.Errorf("the table was\n%sthen\n%sand after a pull\n%s", old, remade, table())
	}

	// The second cell has no key until the first has run, and that happens on the cluster too.
	b.mentions(b.run(append(forced, "--force=both")...), "round 1: jobs left: 2;", "round 1: jobs left: 1;", "3 ran")
}
