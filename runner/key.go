package runner

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
)

// An ingredient is one thing, other than its inputs, its point and its stream, that can change a job's result.
// These are the kinds of ingredient. The values of the last two may be secrets, and are recorded only as hashes.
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
	portable store.Hash
	// installed covers the installed software.
	installed store.Hash
	err       error // why there is no recipe
}

// prepareRecipes hashes the ingredients of every setting of the wanted steps, once for all its jobs.
// An ingredient that cannot be read fails only the jobs that have it.
func (r *Run) prepareRecipes() {
	r.recipes = make([][]recipe, len(r.plan.Steps))
	var portable, installed []byte
	for s, step := range r.plan.Steps {
		if r.steps[s].Total == 0 {
			continue
		}
		r.recipes[s] = make([]recipe, len(step.Settings))
		for i := range step.Settings {
			portable = portable[:0]
			installed = installed[:0]
			err := r.eachIngredient(step.Stage, &step.Settings[i], func(kind, name, value string) {
				if kind == installedKind {
					installed = appendTexts(installed, name, value)
				} else {
					portable = appendTexts(portable, kind, name, value)
				}
			})
			r.recipes[s][i] = recipe{sha256.Sum256(portable), sha256.Sum256(installed), err}
		}
	}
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
	stage *stages.Stage, setting *pipelines.Setting, visit func(kind, name, value string),
) error {
	code, err := stage.Code()
	visit(codeKind, stage.Name, code)
	for _, value := range setting.Values {
		visit(parameterKind, value.Name, value.Text)
	}
	for _, name := range setting.Files {
		file := r.files.fileDigest(name)
		visit(fileKind, string(name), file.hash+file.mode)
		err = cmp.Or(err, file.err)
	}
	for _, name := range setting.Datasets {
		file := r.files.datasetDigest(name)
		visit(datasetKind, string(name), file.hash+r.plan.Datasets[name].File)
		err = cmp.Or(err, file.err)
	}
	for _, fact := range setting.Facts {
		visit(environmentKind, fact.Name, fact.Value)
	}
	for _, fact := range setting.Installed {
		visit(installedKind, fact.Name, fact.Value)
	}
	return err
}

func (r *Run) recipeOf(job int) *recipe {
	return &r.recipes[r.plan.Jobs[job].Step][r.plan.Jobs[job].Setting]
}

// key is a job's key with the software of this machine.
func (r *Run) key(job int) store.Key { return r.keyWith(job, r.recipeOf(job).installed) }

// keyWith hashes a job's recipe with some installed software, its stream if it
// is random, its point if it sees that, and a digest of each input.
func (r *Run) keyWith(job int, installed store.Hash) store.Key {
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
		return r.outputs[job][output].hash[:]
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

// receipt turns a transient job's key into that of its receipt: an entry without a value, which
// says that the job ran without error, and holds its notes.
func receipt(key store.Key) store.Key {
	key[len(key)-1] ^= 0xff
	return key
}
