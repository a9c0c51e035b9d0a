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
	"strconv"
	"strings"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner/store"
)

// history holds what went into the keys of each step of a notebook when it last ran.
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

// sum changes if a hash of any of a step's jobs does.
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
	m := snapshot{
		cellKind + " stream": {step.Stream},
		cellKind + " repeat": {fmt.Sprint(step.Repeat)},
	}
	seen := map[[3]string]bool{}
	for i := range step.Settings {
		if step.Settings[i].Traits.Random {
			m[cellKind+" seed"] = []string{strconv.Itoa(r.plan.Seed)}
		}
		// A missing data set is reported elsewhere.
		_ = r.eachIngredient(step.Stage, &step.Settings[i], func(kind, name, value string) {
			seen[[3]string{kind, name, value}] = true
		})
	}
	for ingredient := range seen {
		kind, name, value := ingredient[0], ingredient[1], ingredient[2]
		if kind == environmentKind || kind == installedKind {
			value = store.Hash(sha256.Sum256([]byte(value))).String()
		}
		m[kind+" "+name] = append(m[kind+" "+name], value)
	}
	for _, values := range m {
		slices.Sort(values)
	}
	for _, input := range step.Cell().Reads {
		results := sum(input, func(job int) []byte { return r.digest(job, -1) })
		m[inputKind+" "+input.ID] = []string{strconv.FormatUint(results, 16)}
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
		why := r.whyChanged(s, past[step.ID], changed)
		changed[step] = true
		switch {
		case why != nil:
		case step.Settings[0].Traits.Transient && !step.Shown:
			why = []string{"it is kept only in memory, and a later cell needs it"}
			changed[step] = false
		default:
			why = []string{"these jobs are new to it, or have left the cache"}
		}
		reasons[step] = why
	}
	return reasons
}

// whyChanged compares a step with its snapshot when it last ran, given which of the steps before it have changed.
func (r *Run) whyChanged(s Status, before snapshot, changed map[*pipelines.Step]bool) []string {
	switch {
	case before == nil && s.Jobs[Cached] > 0:
		return []string{"some of its jobs have not run before"}
	case before == nil:
		return []string{"it has not run before"}
	}
	now := r.snapshot(s.Step)
	var inherited []string
	for _, input := range s.Step.Cell().Reads {
		if changed[input] {
			delete(now, inputKind+" "+input.ID)
			inherited = append(inherited, "it reads "+input.ID)
		}
	}
	return append(differences(before, now), inherited...)
}

// differences words the ingredients that are new, and those that have gone.
func differences(before, now snapshot) []string {
	var all []string
	for _, name := range slices.Sorted(maps.Keys(now)) {
		was, is := before[name], now[name]
		added := slices.DeleteFunc(slices.Clone(is), func(value string) bool {
			_, known := slices.BinarySearch(was, value)
			return known
		})
		kind, subject, _ := strings.Cut(name, " ")
		if kind == cellKind {
			name = subject
		}
		switch {
		case len(added) == 0:
		case kind == inputKind && was == nil: // that cell may only have been renamed
		case kind == codeKind:
			all = append(all, "the code of stage "+subject+" changed")
		case was == nil && kind != parameterKind:
			all = append(all, name+" is new")
		case kind != parameterKind && kind != cellKind:
			all = append(all, name+" changed")
		case len(was) == 1 && len(is) == 1:
			all = append(all, fmt.Sprintf("%s changed from %s to %s", name, brief(was), brief(added)))
		default:
			all = append(all, fmt.Sprintf("%s now takes %s", name, brief(added)))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(before)) {
		kind, _, _ := strings.Cut(name, " ")
		switch {
		case now[name] != nil:
		case kind == parameterKind || kind == environmentKind:
			all = append(all, name+" is no longer set")
		case kind == fileKind || kind == installedKind:
			all = append(all, name+" is gone")
		}
	}
	return all
}

// brief puts values on one short line.
func brief(values []string) string {
	const longest = 60
	text := []rune(strings.ReplaceAll(cmp.Or(strings.Join(values, ", "), "unset"), "\n", " "))
	if len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return string(text)
}
