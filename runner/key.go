package runner

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner/store"
)

// part is one thing, other than its inputs and its stream, that can change a job's result.
type part struct{ kind, name, value string }

// environment is the kind of part that may be a secret, and is recorded only as a hash.
const environment = "environment"

// recipe is the hash of the parts of a setting, which all its jobs share.
type recipe struct {
	hash [32]byte
	err  error // why there is none
}

func (r *Run) prepareRecipes() error {
	r.recipes = make([][]recipe, len(r.plan.Steps))
	var text []byte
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
			text = text[:0]
			err := r.eachPart(step, code, &step.Settings[i], func(p part) {
				for _, field := range [...]string{p.kind, p.name, p.value} {
					text = append(binary.AppendUvarint(text, uint64(len(field))), field...)
				}
			})
			r.recipes[s][i] = recipe{sha256.Sum256(text), err}
		}
	}
	return nil
}

func (r *Run) eachPart(step *pipelines.Step, code string, setting *pipelines.Setting, visit func(part)) error {
	visit(part{"code", step.Stage.Name, code})
	for _, value := range setting.Values {
		visit(part{"parameter", value.Name, value.Text})
	}
	for _, name := range setting.Files {
		file, err := r.files.file(name)
		if err != nil {
			return err
		}
		visit(part{"file", string(name), file.hash + file.mode})
	}
	for _, name := range setting.Datasets {
		hash, err := r.files.datasetHash(name)
		if err != nil {
			return err
		}
		visit(part{"data set", string(name), hash + r.plan.Datasets[name].File})
	}
	for _, fact := range setting.Traits.Ambient {
		visit(part{environment, fact.Name, fact.Value})
	}
	return nil
}

// key hashes a job's recipe, its stream if it is random, and the identities of its inputs.
func (r *Run) key(j int) (store.Key, error) {
	job := r.plan.Jobs[j]
	step, setting := r.plan.Lookup(j)
	recipe := &r.recipes[job.Step][job.Setting]
	text := append(make([]byte, 0, 192), recipe.hash[:]...)
	if setting.Traits.Random {
		text = binary.LittleEndian.AppendUint64(text, job.Stream)
	}
	for i, input := range step.Inputs(j) {
		if input >= 0 {
			text = append(append(text, byte(i)), r.jobs[input].identity[:]...)
		}
	}
	return sha256.Sum256(text), recipe.err
}

// receipt is the key under which a transient job leaves its notes, or just the fact that it ran.
func receipt(key store.Key) store.Key {
	key[len(key)-1] ^= 0xff
	return key
}
