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
	stamp := r.stamp()
	if bytes.HasPrefix(r.options.Store.Recall("keys "+notebook), stamp) {
		return
	}
	past := r.recall(notebook)
	maps.DeleteFunc(past, func(id string, _ snapshot) bool { return r.plan.Step(id) == nil })
	for _, s := range r.Status() {
		if s.Jobs[Cached]+s.Jobs[Ran]+s.Jobs[Unavailable] == s.Total {
			past[s.Step.ID] = r.snapshot(s.Step)
		}
	}
	text, _ := json.Marshal(past) // strings always marshal
	_ = r.options.Store.Remember("keys "+notebook, append(stamp, text...))
}

// stamp is a quick hash of all that Remember would record.
func (r *Run) stamp() []byte {
	h := sha256.New()
	for _, s := range r.Status() {
		sum := r.resultsSum(s.Step)
		for job := s.Step.First; job < s.Step.First+s.Step.Count; job++ {
			recipe := r.recipeOf(job)
			sum += r.plan.Jobs[job].Stream + firstWord(recipe.portable) + firstWord(recipe.installed)
		}
		fmt.Fprintln(h, s.Step.ID, s.Total, sum)
	}
	return h.Sum(nil)
}

// resultsSum changes if any of a step's results does.
func (r *Run) resultsSum(step *pipelines.Step) uint64 {
	var sum uint64
	for job := step.First; job < step.First+step.Count; job++ {
		sum += binary.LittleEndian.Uint64(r.digest(job, -1))
	}
	return sum
}

func firstWord(hash [32]byte) uint64 { return binary.LittleEndian.Uint64(hash[:]) }

// recall reads what Remember recorded for a notebook. The record begins with its stamp.
func (r *Run) recall(notebook string) history {
	past := history{}
	if record := r.options.Store.Recall("keys " + notebook); len(record) > sha256.Size {
		_ = json.Unmarshal(record[sha256.Size:], &past) // without it, cells count as new
	}
	return past
}

// snapshot lists the ingredients that a step has in this run.
func (r *Run) snapshot(step *pipelines.Step) snapshot {
	valuesOf := map[ingredient][]string{}
	code, _ := step.Stage.Code() // the run has hashed it already
	for i := range step.Settings {
		// A missing data set leaves its ingredient out, and is reported elsewhere.
		_ = r.eachIngredient(step, code, &step.Settings[i], func(in ingredient) {
			name := ingredient{kind: in.kind, name: in.name}
			values := valuesOf[name]
			if len(values) == 0 || values[len(values)-1] != in.value {
				valuesOf[name] = append(values, in.value)
			}
		})
	}
	m := snapshot{
		cellKind + " stream": {step.Stream},
		cellKind + " repeat": {strconv.Itoa(step.Repeat)},
	}
	for in, values := range valuesOf {
		if in.kind == environmentKind || in.kind == installedKind {
			for i, value := range values {
				values[i] = fmt.Sprintf("%x", sha256.Sum256([]byte(value)))
			}
		}
		slices.Sort(values)
		m[in.kind+" "+in.name] = slices.Compact(values)
	}
	if slices.ContainsFunc(step.Settings, func(s pipelines.Setting) bool { return s.Traits.Random }) {
		m[cellKind+" seed"] = []string{strconv.Itoa(r.plan.Seed)}
	}
	for _, input := range step.Cell().Reads {
		m[inputKind+" "+input.ID] = []string{strconv.FormatUint(r.resultsSum(input), 16)}
	}
	return m
}

// Explain says, after a dry run, why each step that has jobs to run is stale.
func Explain(r *Run, notebook string) map[*pipelines.Step][]string {
	past := r.recall(notebook)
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
