package runner_test

import (
	"errors"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
)

func TestAReplacedRunDropsATransientJobThatIsNoLongerWanted(t *testing.T) {
	type params struct{ Transient, Hang bool }
	hanging := make(chan struct{})
	stage := stages.New(stages.Spec[params, sumInputs, *data.Table]{
		Name: "toy",
		Check: func(p params, _ stages.Kinds) (stages.Traits, error) {
			return stages.Traits{Transient: p.Transient}, nil
		},
		Run: func(env *stages.Env, p params, _ sumInputs) (*data.Table, error) {
			if p.Hang {
				close(hanging)
				<-env.Context.Done()
			}
			return total(1), nil
		},
	})
	l := newLab(t)
	cache, err := store.Open(l.dir)
	l.check(err)
	defer cache.Close()
	start := func(hang string, earlier *runner.Run) *runner.Run {
		text := "cells:\n- {id: a, stage: toy, with: {transient: true, hang: " + hang + "}}\n- {id: b, stage: toy, from: {a: a}}"
		plan, err := pipelines.Compile(pipelines.Source{Text: []byte(text)}, pipelines.Options{Stages: []*stages.Stage{stage}})
		l.check(err)
		return runner.Start(t.Context(), plan, runner.Options{Store: cache, Replaces: earlier})
	}
	first := start("true", nil)
	<-hanging
	l.check(start("false", first).Wait())
	if err := first.Wait(); !errors.Is(err, runner.ErrReplaced) {
		t.Errorf("the first run gave %v", err)
	}
}

func TestAKnownFailureIsNotRunAgain(t *testing.T) {
	started := 0
	stage := stages.New(stages.Spec[struct{ N int }, struct{}, *data.Table]{
		Name: "toy",
		Run: func(env *stages.Env, _ struct{ N int }, _ struct{}) (*data.Table, error) {
			started++
			env.Log.Stderr = "the log"
			return nil, errors.New("the cause")
		},
	})
	l := newLab(t)
	cache, err := store.Open(l.dir)
	l.check(err)
	defer cache.Close()
	known := new(runner.KnownFailures)
	run := func(values string, want int) {
		t.Helper()
		text := "cells:\n- {stage: toy, sweep: {n: " + values + "}}"
		plan, err := pipelines.Compile(pipelines.Source{Text: []byte(text)}, pipelines.Options{Stages: []*stages.Stage{stage}})
		l.check(err)
		run := runner.Start(t.Context(), plan, runner.Options{Store: cache, Threads: 1, KnownFailures: known})
		failures, _ := errors.AsType[runner.Failures](run.Wait())
		last := len(plan.Jobs) - 1
		if started != want || failures[0].Jobs != len(plan.Jobs) || run.Log(last).Stderr != "the log" {
			t.Errorf("after %s, %d jobs have started, want %d; the run gave %v", values, started, want, failures)
		}
	}
	run("[1]", 1)
	run("[2, 1]", 2)
	known.Forget()
	run("[1]", 3)
}
