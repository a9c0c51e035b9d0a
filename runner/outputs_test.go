package runner_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
)

type forkParams struct {
	Left, Right float64
	Bytes       int
}

func total(x float64) *data.Table {
	return &data.Table{Columns: []data.Column{data.Numbers("total", x)}}
}

// fork has two tables and a file as its outputs, prints a line, and depends on l.software.
func (l *lab) fork() *stages.Stage {
	return stages.New(stages.Spec[forkParams, struct{}, data.Bundle]{
		Name: "fork",
		Check: func(forkParams, stages.Kinds) (stages.Traits, error) {
			return stages.Traits{Outputs: []stages.Output{
				{Name: "left", Kind: data.KindTable}, {Name: "right", Kind: data.KindTable}, {Name: "blob", Kind: data.KindFile},
			}}, nil
		},
		Inspect: func(_ *stages.Project, _ forkParams, deps *stages.Dependencies) error {
			deps.Installed = []stages.Fact{{Name: "python", Value: l.software}}
			return nil
		},
		Run: func(env *stages.Env, p forkParams, _ struct{}) (data.Bundle, error) {
			env.Log.Stdout = fmt.Sprint("call ", l.calls.Add(1))
			if p.Left < 0 {
				return nil, errors.New("negative")
			}
			file, err := data.NewFile("blob.bin", bytes.NewReader(blob(p.Bytes)), env.Chunks)
			return data.Bundle{"left": total(p.Left), "right": total(p.Right), "blob": file}, err
		},
	})
}

func blob(size int) []byte { return bytes.Repeat([]byte("abcdefg"), size/7+1)[:size] }

// echo gives back its table, or the number of bytes in its file if they are those of blob.
func (l *lab) echo() *stages.Stage {
	type inputs struct{ Value data.Value }
	return stages.New(stages.Spec[struct{ Spare int }, inputs, *data.Table]{
		Name: "echo",
		Run: func(_ *stages.Env, _ struct{ Spare int }, in inputs) (*data.Table, error) {
			l.calls.Add(1)
			file, isFile := in.Value.(*data.File)
			if !isFile {
				return in.Value.Table(), nil
			}
			content, err := io.ReadAll(file.Reader())
			if err == nil && !bytes.Equal(content, blob(len(content))) {
				err = errors.New("other bytes")
			}
			return total(float64(len(content))), err
		},
	})
}

func (r result) rows() string {
	step := r.plan.Steps[len(r.plan.Steps)-1]
	value, err := r.Value(step.First)
	if err != nil {
		return err.Error()
	}
	t := value.Table()
	lines := []string{strings.Join(t.Names(), ",")}
	for row := range t.Len() {
		var cells []string
		for _, column := range t.Columns {
			cells = append(cells, column.Text(row))
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, " ")
}

func TestOneMoreRepeatRerunsItAndWhatGathersIt(t *testing.T) {
	l := newLab(t)
	const text = `cells:
- {id: a, stage: sum, with: {random: true, spare: %d}, sweep: {add: [1, 2]}, repeat: %d}
- {stage: echo, from: a, gather: [repeat], where: {add: 1}}`
	l.expect(2*3+1, fmt.Sprintf(text, 0, 3))
	l.expect(2+1, fmt.Sprintf(text, 0, 4))
	l.expect(0, fmt.Sprintf(text, 0, 3))
	l.options.Mode = runner.DryRun
	if got := runner.Sum(l.run(fmt.Sprintf(text, 0, 5)).Status()).Jobs; got[runner.Stale] != 2 || got[runner.Waiting] != 1 {
		t.Errorf("the dry run found %v", got)
	}
}

func TestAGatheredTableHasItsAxesAndEarlyCutoff(t *testing.T) {
	l := newLab(t)
	const text = `cells:
- {id: a, stage: sum, with: {spare: %d}, sweep: {case: {%s: {add: 1}, y: {add: 2}}}, repeat: 2}
- {id: b, stage: sum, sweep: {case: {z: {add: 3}}}, repeat: 2}
- {stage: echo, from: [a, b], gather: [case, repeat], where: {case: [%[2]s, z]}}`
	l.options.Mode = runner.Verify // keeps the store open
	if got, want := l.run(fmt.Sprintf(text, 0, "x")).rows(), "case,repeat,total x,1,1 x,2,1 z,1,3 z,2,3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	l = newLab(t)
	l.expect(3+1, fmt.Sprintf(text, 0, "x"))
	l.expect(2, fmt.Sprintf(text, 1, "x")) // the same results
	l.expect(1, fmt.Sprintf(text, 1, "w")) // the same results under another name
}

func TestAGatherLacksDataIfAnyOfItsJobsDoes(t *testing.T) {
	r := newLab(t).run(`
datasets: {gone: {file: gone.txt, optional: true}}
cells:
- {id: a, stage: sum, sweep: {case: {here: {}, gone: {dataset: gone}}}}
- {stage: echo, from: a, gather: [case]}`)
	if _, err := r.Value(r.plan.Step("echo").First); r.err != nil || !errors.Is(err, stages.ErrUnavailable) {
		t.Errorf("the run gave %v, and the gather %v", r.err, err)
	}
}

func TestEachOutputHasAnIdentityOfItsOwn(t *testing.T) {
	l := newLab(t)
	const text = `cells:
- {stage: fork, with: {left: 1, right: %d}}
- {id: l, stage: sum, from: fork.left}
- {id: r, stage: sum, from: {b: fork.right}}`
	l.expect(3, fmt.Sprintf(text, 2))
	if r := l.expect(2, fmt.Sprintf(text, 5)); !slices.Equal(r.totals, []float64{5}) {
		t.Error(r.totals)
	}
	l.expect(0, fmt.Sprintf(text, 2))
}

func TestAFileComesBackFromTheCacheOrIsMadeAgain(t *testing.T) {
	l := newLab(t)
	const size = 2*data.ChunkSize + 5
	notebook := func(spare int) string {
		return fmt.Sprintf("cells:\n- {stage: fork, with: {bytes: %d}}\n- {stage: echo, from: fork.blob, with: {spare: %d}}", size, spare)
	}
	check := func(r result, calls int) {
		t.Helper()
		if r.err != nil || r.calls != calls || !slices.Equal(r.totals, []float64{size}) {
			t.Errorf("%d calls gave %v, %v", r.calls, r.totals, r.err)
		}
	}
	aChunk := func() string {
		packs, _ := filepath.Glob(filepath.Join(l.dir, store.PackFolder, "*"))
		return packs[slices.IndexFunc(packs, func(path string) bool {
			info, err := os.Stat(path)
			return err == nil && info.Size() > data.ChunkSize
		})]
	}
	check(l.run(notebook(0)), 2)
	check(l.run(notebook(1)), 1)

	l.check(os.Remove(aChunk()))
	check(l.run(notebook(2)), 2)
	check(l.run(notebook(3)), 1)

	path := aChunk()
	content, err := os.ReadFile(path)
	l.check(err)
	content[len(content)/2]++
	l.check(os.Remove(path))
	l.check(os.WriteFile(path, content, 0o600))
	check(l.run(notebook(4)), 3) // the reader meets the damage, and then both run
	check(l.run(notebook(5)), 1)
}

func TestLogsLastAsLongAsResultsAndOutliveFailures(t *testing.T) {
	l := newLab(t)
	const text = "cells:\n- {stage: fork, sweep: {left: [1, -1]}}"
	l.options.Threads = 1
	l.run(text)
	l.options.Mode = runner.DryRun
	if r := l.run(text); r.Log(0).Stdout != "call 1" || r.Log(1).Stdout != "call 2" {
		t.Error(r.Log(0), r.Log(1))
	}
}

func TestAPackageFindsItsResultsUnderOtherSoftwareButStoresNoneThere(t *testing.T) {
	l := newLab(t)
	const one, two = "cells:\n- {stage: fork, sweep: {left: [1]}}", "cells:\n- {stage: fork, sweep: {left: [1, 2]}}"
	l.software = "3.12"
	l.expect(1, one)
	l.options.Mode = runner.DryRun
	l.check(os.WriteFile(filepath.Join(l.dir, runner.InstalledFile), runner.ManifestOf(l.run(one).Run).Installed, 0o600))
	l.options.Mode = runner.Execute
	l.software = "3.13"
	if r := l.expect(1, two); r.Progress().Borrowed != 1 {
		t.Errorf("%d results were borrowed", r.Progress().Borrowed)
	}
	l.software = "3.12"
	l.expect(1, two)
	l.software = "3.13"
	l.force = "fork"
	l.expect(2, two)
}

func TestVerifySaysWhichRowDiffersAndConfirmsOnlyWhatItCompared(t *testing.T) {
	l := newLab(t)
	const unsteady, transient = "cells:\n- {stage: sum, with: {unsteady: true}}", `cells:
- {id: unread, stage: sum, with: {transient: true, unsteady: true}}
- {stage: sum}`
	l.expect(1, unsteady)
	l.expect(2, transient)
	l.options.Mode = runner.Verify
	if err := l.run(unsteady).err; err == nil || !strings.Contains(err.Error(), "in row 1, total was 100, and now is 400") {
		t.Error(err)
	}
	if got := runner.Sum(l.run(transient).Status()).Jobs; got[runner.Confirmed] != 1 || got[runner.Ran] != 1 {
		t.Errorf("only one result could be compared: %v", got)
	}
}

func TestNeedsLimitWhatRunsAtOnce(t *testing.T) {
	for needs, most := range map[string]int{"{threads: 2}": 2, "{memory: 600M}": 1, "{threads: 64, memory: 9T}": 1} {
		l := newLab(t)
		l.options.Threads = 4
		l.options.Memory = 1 << 30
		var running atomic.Int32
		l.during = func() {
			if int(running.Add(1)) > most {
				t.Errorf("more than %d jobs with the needs %s ran at once", most, needs)
			}
			_ = blob(1 << 20) // takes a moment, so that jobs could overlap
			running.Add(-1)
		}
		l.expect(40, "cells:\n- {stage: sum, sweep: {add: {from: 1, to: 40, step: 1}}, needs: "+needs+"}")
		l.expect(0, "cells:\n- {stage: sum, sweep: {add: {from: 1, to: 40, step: 1}}}")
	}
}

func TestALaterRunKeepsTheRunningJobsThatItHasToo(t *testing.T) {
	started, finish := make(chan int, 4), make(chan struct{})
	var cancelled sync.WaitGroup
	cancelled.Add(1)
	wait := stages.New(stages.Spec[struct{ N int }, struct{}, *data.Table]{
		Name: "wait",
		Run: func(env *stages.Env, p struct{ N int }, _ struct{}) (*data.Table, error) {
			started <- p.N
			select {
			case <-finish:
			case <-env.Context.Done():
				cancelled.Done()
			}
			return total(float64(p.N)), nil
		},
	})
	cache, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer cache.Close()
	start := func(values string, earlier *runner.Run) *runner.Run {
		source := pipelines.Source{Text: []byte("cells:\n- {stage: wait, sweep: {n: " + values + "}}")}
		plan, err := pipelines.Compile(source, pipelines.Options{Stages: []*stages.Stage{wait}})
		if err != nil {
			t.Fatal(err)
		}
		return runner.Start(context.Background(), plan, runner.Options{Store: cache, Threads: 2, Replaces: earlier})
	}
	first := start("[1, 2, 4]", nil)
	<-started
	<-started
	second := start("[1, 3]", first)
	cancelled.Wait()
	if n := <-started; n != 3 {
		t.Errorf("job %d started", n)
	}
	if active := second.Progress().Active; len(active) != 2 {
		t.Errorf("the second run says that it is running %v", active)
	}
	close(finish)
	if err := second.Wait(); err != nil || !errors.Is(first.Wait(), runner.ErrReplaced) || len(started) > 0 {
		t.Errorf("the runs gave %v and %v, and %d more jobs started", first.Wait(), err, len(started))
	}
	if ran := second.Status()[0].Jobs[runner.Ran]; ran != 2 {
		t.Errorf("the second run counts %d jobs as its own, want 2", ran)
	}
}

func TestAFileThatIsCollectedUnderItsReadersIsMadeAgain(t *testing.T) {
	l := newLab(t)
	cache, err := store.Open(l.dir)
	l.check(err)
	defer cache.Close()
	var collected sync.Map
	type inputs struct{ File *data.File }
	// Just before each reader first reads, another process empties the cache.
	reader := stages.New(stages.Spec[struct{ Spare int }, inputs, *data.Table]{
		Name: "reader",
		Run: func(env *stages.Env, p struct{ Spare int }, in inputs) (*data.Table, error) {
			if _, again := collected.LoadOrStore(p, true); !again {
				other, err := store.Open(l.dir)
				l.check(errors.Join(err, cache.Flush()))
				_, err = other.GC(env.Context, store.Policy{MaxSize: new(int64(0))})
				l.check(errors.Join(err, other.Close()))
			}
			size, err := io.Copy(io.Discard, in.File.Reader())
			return total(float64(size)), err
		},
	})
	const text = `cells:
- {stage: fork, with: {bytes: 5000000}}
- {stage: reader, from: fork.blob, sweep: {spare: [1, 2, 3, 4, 5]}}`
	plan, err := pipelines.Compile(pipelines.Source{Text: []byte(text)}, pipelines.Options{Stages: []*stages.Stage{l.fork(), reader}})
	l.check(err)
	l.check(runner.Start(t.Context(), plan, runner.Options{Store: cache, Threads: 1}).Wait())
}
