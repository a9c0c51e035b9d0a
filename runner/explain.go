package runner

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner/store"
)

// A history holds what went into the keys of each step of a notebook when it last ran.
type history map[string]snapshot

// A snapshot lists the values that each ingredient has among a step's jobs. Comparing it with that of the
// last run tells why the step is stale. An ingredient goes by its kind and name, as in "parameter beta".
type snapshot map[string][]string

// Two more kinds of ingredient, which only a snapshot lists.
const (
	cellKind  = "setting" // the seed, stream or repeat
	inputKind = "input"   // the results of another cell
)

// Remember records what went into a finished run's keys under a name for the
// notebook, such as its absolute path, so that Explain can say what changed.
// If the cache cannot be written to, Explain will only know less.
func Remember(r *Run, notebook string) {
	var finished []*pipelines.Step
	summary := sha256.New() // of all that would be recorded, and far quicker to make
	for _, s := range r.Status() {
		if s.Jobs[Cached]+s.Jobs[Ran]+s.Jobs[Unavailable] == s.Total {
			finished = append(finished, s.Step)
			fmt.Fprintln(summary, s.Step.ID, sum(s.Step, func(job int) []byte { return r.jobs[job].key[:] }))
		}
	}
	// The record begins with that summary, so a run that would record the same again can stop here.
	stamp := summary.Sum(nil)
	record := r.store.Recall("keys " + notebook)
	if bytes.HasPrefix(record, stamp) {
		return
	}
	past := historyIn(record)
	maps.DeleteFunc(past, func(id string, _ snapshot) bool { return r.plan.Step(id) == nil })
	for _, step := range finished {
		past[step.ID] = r.snapshot(step)
	}
	text, _ := json.Marshal(past) // strings always marshal
	_ = r.store.Remember("keys "+notebook, append(stamp, text...))
}

// sum is a checksum of one hash for each of a step's jobs. It does not depend on their order.
func sum(step *pipelines.Step, hashOf func(job int) []byte) (total uint64) {
	for job := range step.Count {
		total += binary.LittleEndian.Uint64(hashOf(step.First + job))
	}
	return total
}

// historyIn decodes what Remember recorded, which begins with its stamp.
func historyIn(record []byte) history {
	past := history{}
	_ = json.Unmarshal(record[min(len(record), sha256.Size):], &past) // without it, cells count as new
	return past
}

// snapshot lists the ingredients that a step has in this run.
func (r *Run) snapshot(step *pipelines.Step) snapshot {
	m := snapshot{}
	add := func(kind, name, value string) {
		if kind == environmentKind || kind == installedKind {
			value = store.Hash(sha256.Sum256([]byte(value))).String()
		}
		m[kind+" "+name] = append(m[kind+" "+name], value)
	}
	add(cellKind, "stream", step.Stream)
	add(cellKind, "repeat", fmt.Sprint(step.Repeat))
	for i, setting := range step.Settings {
		_ = r.eachIngredient(step.Stage, &step.Settings[i], add) // a missing data set is reported elsewhere
		if setting.Traits.Random {
			add(cellKind, "seed", fmt.Sprint(r.plan.Seed))
		}
	}
	for _, input := range step.Cell().Reads {
		add(inputKind, input.ID, fmt.Sprintf("%x", sum(input, func(job int) []byte { return r.digest(job, -1) })))
	}
	for name, values := range m {
		slices.Sort(values)
		m[name] = slices.Compact(values)
	}
	return m
}

// Explain says, after a dry run, why each step that has jobs to run is stale.
func Explain(r *Run, notebook string) map[*pipelines.Step][]string {
	past := historyIn(r.store.Recall("keys " + notebook))
	reasons := map[*pipelines.Step][]string{}
	changed := map[*pipelines.Step]bool{} // as opposed to merely needed
	for _, s := range r.Status() {
		if s.Jobs[Stale]+s.Jobs[Waiting] == 0 {
			continue
		}
		step := s.Step
		now := r.snapshot(step)
		var inherited []string
		for _, input := range step.Cell().Reads {
			if changed[input] {
				delete(now, inputKind+" "+input.ID)
				inherited = append(inherited, "it reads "+input.ID)
			}
		}
		why := append(differences(past[step.ID], now), inherited...)
		changed[step] = true
		switch {
		case past[step.ID] == nil && s.Jobs[Cached] > 0:
			why = []string{"some of its jobs have not run before"}
		case past[step.ID] == nil:
			why = []string{"it has not run before"}
		case why != nil:
		case r.transient(step.First) && !step.Shown:
			why = []string{"it is kept only in memory, and a later cell needs it"}
			changed[step] = false
		default:
			why = []string{"these jobs are new to it, or have left the cache"}
		}
		reasons[step] = why
	}
	return reasons
}

// differences describes the ingredients that have a new value, and those that have gone.
func differences(before, now snapshot) (all []string) {
	either := maps.Clone(now)
	maps.Copy(either, before)
	for _, name := range slices.Sorted(maps.Keys(either)) {
		was, is := before[name], now[name]
		added := slices.DeleteFunc(slices.Clone(is), func(value string) bool {
			_, known := slices.BinarySearch(was, value)
			return known
		})
		kind, subject, _ := strings.Cut(name, " ")
		name = strings.TrimPrefix(name, cellKind+" ")
		var words string
		switch {
		case kind == inputKind && (was == nil || is == nil), is != nil && len(added) == 0:
			continue // a cell that it reads may only have been renamed
		case is == nil && kind == parameterKind:
			words = name + " is no longer set"
		case is == nil:
			words = name + " is gone"
		case kind == codeKind:
			words = "the code of stage " + subject + " changed"
		case was == nil && kind != parameterKind:
			words = name + " is new"
		case kind != parameterKind && kind != cellKind:
			words = name + " changed"
		case len(was) == 1 && len(is) == 1:
			words = name + " changed from " + brief(was) + " to " + brief(is)
		default:
			words = name + " now takes " + brief(added)
		}
		all = append(all, words)
	}
	return all
}

// brief puts values on one short line.
func brief(values []string) string {
	text := strings.ReplaceAll(cmp.Or(strings.Join(values, ", "), "unset"), "\n", " ")
	if start := fmt.Sprintf("%.60s", text); start != text {
		return start + "…"
	}
	return text
}
