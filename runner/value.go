package runner

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
)

// slot holds a value in memory from its first use to its last.
type slot struct {
	get  func() (data.Value, error)
	made outcome // of a deferred job, once get has run
}

// releaser is a transient value that can hand its memory on after its last use.
type releaser interface{ Release() }

func (r *Run) inputs(j int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, input := range r.plan.Steps[r.plan.Jobs[j].Step].Inputs(j) {
			if input >= 0 && !yield(int(input)) {
				return
			}
		}
	}
}

// shared returns the value of a job for one of its current users, making it once.
func (r *Run) shared(j int) (data.Value, error) {
	r.mu.Lock()
	s, deferred := r.values[j], r.jobs[j].state == Deferred
	if s == nil {
		s = new(slot)
		s.get = sync.OnceValues(func() (data.Value, error) {
			if !deferred {
				return r.restore(j)
			}
			if s.made = r.compute(j, true); s.made.err == nil && s.made.notes != "" {
				if _, err := r.options.Store.Put(receipt(r.jobs[j].identity), nil, s.made.notes); err != nil {
					s.made = failed(j, err)
				}
			}
			return s.made.value, s.made.err
		})
		r.values[j] = s
	}
	r.mu.Unlock()
	return s.get()
}

// leaveInputs tells the inputs of j that it is done with them. In a survey,
// demanded says that j would have asked for their values.
func (r *Run) leaveInputs(j int, demanded bool) {
	for i := range r.inputs(j) {
		input := &r.jobs[i]
		input.demanded = input.demanded || demanded
		if input.users--; input.users > 0 || r.held(i) {
			continue
		}
		s := r.values[i]
		delete(r.values, i)
		if input.state != Deferred {
			continue
		}
		result := outcome{state: Cached}
		if s != nil {
			result = s.made
		} else if input.demanded {
			result.state = Stale
		}
		if value, ok := result.value.(releaser); ok {
			value.Release()
		}
		input.state = result.state
		r.tallies[r.plan.Jobs[i].Step].add(i, result)
		r.leaveInputs(i, input.demanded)
	}
}

// restore reads a job's result from the store, or makes it again if it is not there.
func (r *Run) restore(j int) (data.Value, error) {
	step, setting := r.plan.Lookup(j)
	hash, stored := store.Hash(r.jobs[j].identity), true
	if setting.Traits.Transient {
		var entry store.Entry
		entry, stored = r.options.Store.Lookup(r.jobs[j].identity)
		hash = entry.Value
	}
	if stored {
		encoded, err := r.options.Store.Read(hash)
		if err == nil {
			return data.Decode(encoded)
		}
		if !errors.Is(err, store.ErrLost) {
			return nil, err
		}
	}
	result := r.compute(j, false)
	if result.err != nil || setting.Traits.Transient && !step.Shown {
		return result.value, result.err
	}
	key, _ := r.key(j)
	again, err := r.options.Store.Put(key, data.Encode(result.value), result.notes)
	if err == nil && again != hash && !setting.Traits.Transient {
		r.mu.Lock()
		r.unsteady = true // the keys of its readers were made from the old bytes
		r.mu.Unlock()
		err = failed(j, errors.New("its result was lost from the cache, and came back different")).err
	}
	return result.value, err
}

// compute runs a job. Only a job that still counts among its inputs' users may share their values.
func (r *Run) compute(j int, share bool) outcome {
	step, setting := r.plan.Lookup(j)
	fetch := r.restore
	if share {
		fetch = r.shared
	}
	inputs := make([]data.Value, len(step.Stage.Inputs))
	for i, input := range step.Inputs(j) {
		if input < 0 {
			continue
		}
		var err error
		if inputs[i], err = fetch(int(input)); err != nil {
			return failed(j, err)
		}
	}
	files := &jobFiles{inputFiles: r.files, setting: setting}
	env := &stages.Env{Context: r.ctx, Files: files}
	if setting.Traits.Random {
		env.Seed = r.plan.Jobs[j].Stream
	}
	r.mu.Lock()
	env.Threads = r.freeThreads()
	r.mu.Unlock()
	began := time.Now()
	value, err := runStage(step.Stage, env, setting.Params, inputs)
	if changed := files.verify(); changed != nil {
		err = changed
	}
	if err == nil && value.Kind() != step.Output {
		err = fmt.Errorf("the stage gave %s in place of %s", value.Kind(), step.Output)
	}
	if err != nil {
		return failed(j, err)
	}
	if _, recycled := value.(releaser); recycled && slices.ContainsFunc(inputs, sameKind(value)) {
		value, _ = data.Decode(data.Encode(value)) // it may share memory with an input that will be released
	}
	return outcome{state: Ran, value: value, notes: strings.Join(env.Notes, "\n"), took: time.Since(began)}
}

func sameKind(value data.Value) func(data.Value) bool {
	return func(other data.Value) bool { return other != nil && other.Kind() == value.Kind() }
}

func runStage(stage *stages.Stage, env *stages.Env, params any, inputs []data.Value) (value data.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("stage %s has a bug: %v\n%s", stage.Name, cause, debug.Stack())
		}
	}()
	if value, err = stage.Run(env, params, inputs...); err == nil {
		err = env.Context.Err() // a stage that was cut short may not know it
	}
	return value, err
}

// verified compares a recomputed result with the cached one.
func verified(j int, cached, result outcome, encoded []byte) outcome {
	if sha256.Sum256(encoded) != cached.identity {
		return failed(j, errors.New("the result differs from the one in the cache"))
	}
	result.state, result.identity = Confirmed, cached.identity
	return result
}
