package runner

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner/store"
)

// An ingredient is one thing, other than its inputs, its point and its stream, that can change a job's result.
type ingredient struct{ kind, name, value string }

// The kinds of ingredient. The values of the last two may be secrets, and are recorded only as hashes.
const (
	codeKind        = "code"
	parameterKind   = "parameter"
	fileKind        = "file"
	datasetKind     = "data set"
	environmentKind = "environment"
	installedKind   = "installed"
)

// A recipe is the hash of a setting's ingredients, which all its jobs share.
type recipe struct {
	// portable covers all but the installed software, and so is the same on every machine.
	portable [32]byte
	// installed covers the installed software.
	installed [32]byte
	err       error // why there is no recipe
}

// prepareRecipes hashes the ingredients of every setting, once for all its jobs. An ingredient that cannot
// be read fails only the jobs that have it.
func (r *Run) prepareRecipes() error {
	r.recipes = make([][]recipe, len(r.plan.Steps))
	var portable, installed []byte
	for s, step := range r.plan.Steps {
		if step.Cell().Skipped {
			continue
		}
		code, err := step.Stage.Code()
		if err != nil {
			return fmt.Errorf("hashing the code of stage %s: %w", step.Stage.Name, err)
		}
		r.recipes[s] = make([]recipe, len(step.Settings))
		for i := range step.Settings {
			portable = portable[:0]
			installed = installed[:0]
			err := r.eachIngredient(step, code, &step.Settings[i], func(in ingredient) {
				if in.kind == installedKind {
					installed = appendTexts(installed, in.name, in.value)
				} else {
					portable = appendTexts(portable, in.kind, in.name, in.value)
				}
			})
			r.recipes[s][i] = recipe{sha256.Sum256(portable), sha256.Sum256(installed), err}
		}
	}
	return r.readRecordedSoftware()
}

// appendTexts puts its length before each text, so that no two lists give the same bytes.
func appendTexts(bytes []byte, texts ...string) []byte {
	for _, text := range texts {
		bytes = binary.AppendUvarint(bytes, uint64(len(text)))
		bytes = append(bytes, text...)
	}
	return bytes
}

// eachIngredient visits the ingredients of a setting, always in the same order. Keys and their
// explanations both come from here, so the two cannot disagree.
func (r *Run) eachIngredient(
	step *pipelines.Step, code string, setting *pipelines.Setting, visit func(ingredient),
) error {
	visit(ingredient{codeKind, step.Stage.Name, code})
	for _, value := range setting.Values {
		visit(ingredient{parameterKind, value.Name, value.Text})
	}
	for _, name := range setting.Files {
		file, err := r.files.file(name)
		if err != nil {
			return err
		}
		visit(ingredient{fileKind, string(name), file.hash + file.mode})
	}
	for _, name := range setting.Datasets {
		hash, err := r.files.datasetHash(name)
		if err != nil {
			return err
		}
		visit(ingredient{datasetKind, string(name), hash + r.plan.Datasets[name].File})
	}
	for _, fact := range setting.Facts {
		visit(ingredient{environmentKind, fact.Name, fact.Value})
	}
	for _, fact := range setting.Installed {
		visit(ingredient{installedKind, fact.Name, fact.Value})
	}
	return nil
}

func (r *Run) recipeOf(job int) *recipe {
	return &r.recipes[r.plan.Jobs[job].Step][r.plan.Jobs[job].Setting]
}

// key is a job's key with the software of this machine.
func (r *Run) key(job int) store.Key { return r.keyWith(job, r.recipeOf(job).installed) }

// keyWith hashes a job's recipe with some installed software, its stream if it
// is random, its point if it sees that, and a digest of each input.
func (r *Run) keyWith(job int, installed [32]byte) store.Key {
	step, setting := r.plan.Lookup(job)
	text := append(make([]byte, 0, 256), r.recipeOf(job).portable[:]...)
	text = append(text, installed[:]...)
	if setting.Traits.Random {
		text = binary.LittleEndian.AppendUint64(text, r.plan.Jobs[job].Stream)
	}
	if setting.Traits.SeesPoint {
		text = append(text, byte(len(step.Points.Columns)))
		for _, axis := range step.Point(job) {
			text = appendTexts(text, axis.Name, axis.Value)
		}
	}
	for i, input := range step.Inputs {
		feeders := step.FeedersOf(job, i)
		if len(feeders) == 0 {
			continue
		}
		text = appendTexts(text, step.Stage.Inputs[i].Name)
		text = appendTexts(append(text, byte(len(input.Gathered))), input.Gathered...)
		text = binary.AppendUvarint(text, uint64(len(feeders)))
		for _, feeder := range feeders {
			source := input.Source(feeder)
			text = append(text, r.digest(int(feeder), source.Index)...)
			for _, axis := range input.Gathered {
				text = appendTexts(text, source.Step.Points.Column(axis).Text(int(feeder)-source.Step.First))
			}
		}
	}
	return sha256.Sum256(text)
}

// digest gives the bytes that stand for a job's result in the keys of its readers: the hash of one output,
// or of the whole result if output is −1. A transient job has no hash, so its key stands for it.
func (r *Run) digest(job, output int) []byte {
	if output >= 0 {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.outputs[job][output][:]
	}
	if r.transient(job) {
		return r.jobs[job].key[:]
	}
	return r.jobs[job].hash[:]
}

func (r *Run) transient(job int) bool {
	_, setting := r.plan.Lookup(job)
	return setting.Traits.Transient
}

// receipt is the key under which a transient job leaves its notes, or just the fact that it ran.
func receipt(key store.Key) store.Key {
	key[len(key)-1] ^= 0xff
	return key
}
