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

// history holds, for each step of a notebook, the parts of its keys when it
// last ran: for "parameter beta", say, the values that it had.
type history map[string]map[string][]string

// Remember records the parts of a finished run's keys under a name for the
// notebook, such as its absolute path, so that Explain can say what changed.
func (r *Run) Remember(notebook string) error {
	edition := r.edition()
	if bytes.HasPrefix(r.options.Store.Recall("keys "+notebook), edition) {
		return nil
	}
	past := r.recall(notebook)
	maps.DeleteFunc(past, func(id string, _ map[string][]string) bool { return r.plan.Step(id) == nil })
	for _, s := range r.Status() {
		if s.Jobs[Cached]+s.Jobs[Ran]+s.Jobs[Unavailable] == s.Total {
			past[s.Step.ID] = r.parts(s.Step)
		}
	}
	text, err := json.Marshal(past)
	if err != nil {
		return err
	}
	return r.options.Store.Remember("keys "+notebook, append(edition, text...))
}

// edition is a quick hash of all that Remember would record.
func (r *Run) edition() []byte {
	h := sha256.New()
	for _, s := range r.Status() {
		fmt.Fprintln(h, s.Step.ID, s.Total, r.digest(s.Step))
	}
	return h.Sum(nil)
}

func (r *Run) recall(notebook string) history {
	past := history{}
	if record := r.options.Store.Recall("keys " + notebook); len(record) > sha256.Size {
		_ = json.Unmarshal(record[sha256.Size:], &past) // without it, cells count as new
	}
	return past
}

// digest changes if a step's recipes or streams do, or its results.
func (r *Run) digest(step *pipelines.Step) uint64 {
	sum := r.results(step)
	for _, job := range r.plan.Jobs[step.First:][:step.Count] {
		sum += job.Stream + binary.LittleEndian.Uint64(r.recipes[job.Step][job.Setting].hash[:])
	}
	return sum
}

// results changes if any of a step's results does.
func (r *Run) results(step *pipelines.Step) (sum uint64) {
	for j := range step.Count {
		sum += binary.LittleEndian.Uint64(r.jobs[step.First+j].identity[:])
	}
	return sum
}

func (r *Run) parts(step *pipelines.Step) map[string][]string {
	byPart, code, random := map[part][]string{}, r.Code(step), false
	for i := range step.Settings {
		random = random || step.Settings[i].Traits.Random
		// A missing data set leaves its part out, and is reported elsewhere.
		_ = r.eachPart(step, code, &step.Settings[i], func(p part) {
			name := part{kind: p.kind, name: p.name}
			if values := byPart[name]; len(values) == 0 || values[len(values)-1] != p.value {
				byPart[name] = append(values, p.value)
			}
		})
	}
	parts := map[string][]string{}
	for p, values := range byPart {
		if p.kind == environment {
			for i, value := range values {
				values[i] = fmt.Sprintf("%x", sha256.Sum256([]byte(value)))
			}
		}
		slices.Sort(values)
		parts[p.kind+" "+p.name] = slices.Compact(values)
	}
	if random {
		parts["setting seed"] = []string{strconv.Itoa(r.plan.Seed)}
	}
	parts["setting stream"], parts["setting repeat"] = []string{step.Stream}, []string{strconv.Itoa(step.Repeat)}
	for _, input := range step.Cell().Needs {
		parts["input "+input.ID] = []string{strconv.FormatUint(r.results(input), 16)}
	}
	return parts
}

// Explain says, after a survey, why each step that has jobs to run is stale.
func (r *Run) Explain(notebook string) map[*pipelines.Step][]string {
	past, reasons := r.recall(notebook), map[*pipelines.Step][]string{}
	changed := map[*pipelines.Step]bool{} // as opposed to merely needed
	for _, s := range r.Status() {
		if s.Jobs[Stale]+s.Jobs[Waiting] == 0 {
			continue
		}
		step, now := s.Step, r.parts(s.Step)
		var why []string
		for _, input := range step.Cell().Needs {
			if changed[input] {
				delete(now, "input "+input.ID)
				why = append(why, "it reads "+input.ID)
			}
		}
		switch {
		case past[step.ID] != nil:
			why = append(differences(past[step.ID], now), why...)
		case s.Jobs[Cached] > 0:
			why = []string{"some of its jobs have not run before"}
		default:
			why = []string{"it has not run before"}
		}
		switch changed[step] = true; {
		case why != nil:
		case step.Settings[0].Traits.Transient && !step.Shown:
			why, changed[step] = []string{"it is kept only in memory, and a later cell needs it"}, false
		default:
			why = []string{"these jobs are new to it, or have left the cache"}
		}
		reasons[step] = why
	}
	return reasons
}

// differences words the parts that are new, and those that have gone.
func differences(before, now map[string][]string) []string {
	var all []string
	for _, name := range slices.Sorted(maps.Keys(now)) {
		was, is := before[name], now[name]
		added := slices.DeleteFunc(slices.Clone(is), func(value string) bool {
			_, known := slices.BinarySearch(was, value)
			return known
		})
		kind, subject, _ := strings.Cut(name, " ")
		switch name = strings.TrimPrefix(name, "setting "); {
		case len(added) == 0, kind == "input" && was == nil: // that cell may only have been renamed
		case kind == "code":
			all = append(all, "the code of stage "+subject+" changed")
		case was == nil && kind != "parameter":
			all = append(all, name+" is new")
		case kind != "parameter" && kind != "setting":
			all = append(all, name+" changed")
		case len(was) == 1 && len(is) == 1:
			all = append(all, fmt.Sprintf("%s changed from %s to %s", name, brief(was), brief(added)))
		default:
			all = append(all, fmt.Sprintf("%s now takes %s", name, brief(added)))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if kind, _, _ := strings.Cut(name, " "); now[name] == nil && (kind == "parameter" || kind == environment) {
			all = append(all, name+" is no longer set")
		}
	}
	return all
}

func brief(values []string) string {
	text := []rune(strings.ReplaceAll(cmp.Or(strings.Join(values, ", "), "unset"), "\n", " "))
	if len(text) > 60 {
		return string(text[:60]) + "…"
	}
	return string(text)
}
