package runner

import (
	"crypto/sha256"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner/store"
)

// A job has one entry in the store, so its outputs can never come from different
// runs of it. The entry may refer to pieces, which are entries of their own under
// keys made from their contents: a bundle lists the hashes of its outputs, a file
// lists those of its chunks, and any entry may name a log.

func pieceKey(hash store.Hash) store.Key { return sha256.Sum256(append([]byte("piece "), hash[:]...)) }

// putPiece stores bytes, unless the store has them already.
func (r *Run) putPiece(content []byte) (store.Hash, error) {
	hash := store.Hash(sha256.Sum256(content))
	if _, found := r.options.Store.Lookup(pieceKey(hash)); found {
		if _, err := r.options.Store.Read(hash); err == nil {
			return hash, nil
		}
	}
	return r.options.Store.Put(pieceKey(hash), content, "")
}

// chunks keeps the chunks of files as pieces.
type chunks struct{ run *Run }

func (c chunks) Put(chunk []byte) ([32]byte, error) { return c.run.putPiece(chunk) }

func (c chunks) Get(hash [32]byte) ([]byte, error) { return c.run.options.Store.Read(hash) }

// encode gives the value of a job's entry, and stores the pieces that it refers to.
func (r *Run) encode(step *pipelines.Step, value data.Value) ([]byte, error) {
	bundle, several := value.(data.Bundle)
	if !several {
		return data.Encode(value), nil
	}
	var hashes []byte
	for _, output := range step.Outputs {
		hash, err := r.putPiece(data.Encode(bundle[output.Name]))
		if err != nil {
			return nil, err
		}
		hashes = append(hashes, hash[:]...)
	}
	return hashes, nil
}

// outputsOf gives the hashes of the outputs in a stored bundle, and nil for any other result.
func (r *Run) outputsOf(step *pipelines.Step, hash store.Hash) ([]store.Hash, error) {
	if step.Outputs == nil {
		return nil, nil
	}
	listed, err := r.options.Store.Read(hash)
	if err != nil {
		return nil, err
	}
	var hashes []store.Hash
	for one := range slices.Chunk(listed, len(hash)) {
		hashes = append(hashes, store.Hash(one))
	}
	return hashes, nil
}

// read is the inverse of encode, for the value with that hash.
func (r *Run) read(step *pipelines.Step, hash store.Hash) (data.Value, error) {
	if step.Outputs == nil {
		return r.readOne(hash)
	}
	hashes, err := r.outputsOf(step, hash)
	if err != nil {
		return nil, err
	}
	bundle := data.Bundle{}
	for i, output := range step.Outputs {
		bundle[output.Name], err = r.readOne(hashes[i])
		if err != nil {
			return nil, err
		}
	}
	return bundle, nil
}

// readOne decodes a value that is no bundle. A file reads its chunks from the store later.
func (r *Run) readOne(hash store.Hash) (data.Value, error) {
	encoded, err := r.options.Store.Read(hash)
	if err != nil {
		return nil, err
	}
	value, err := data.Decode(encoded)
	if file, ok := value.(*data.File); ok {
		file.Chunks = chunks{r}
	}
	return value, err
}

// pieces lists the keys of the pieces of a stored result, and makes sure that the store has them all.
// outputs is what outputsOf gives for it.
func (r *Run) pieces(step *pipelines.Step, hash store.Hash, outputs []store.Hash) ([]store.Key, error) {
	var keys []store.Key
	var files []store.Hash
	if step.Output == data.KindFile {
		files = append(files, hash)
	}
	for i, output := range outputs {
		keys = append(keys, pieceKey(output))
		if step.Outputs[i].Kind == data.KindFile {
			files = append(files, output)
		}
	}
	for _, hash := range files {
		file, err := r.readOne(hash)
		if err != nil {
			return nil, err
		}
		for _, chunk := range file.(*data.File).Hashes {
			keys = append(keys, pieceKey(chunk))
		}
	}
	for _, key := range keys {
		if _, found := r.options.Store.Lookup(key); !found {
			return nil, store.ErrLost
		}
	}
	return keys, nil
}

// lookup finds a job's whole result. It reads one that will be shown, so that a damaged one is made again now.
func (r *Run) lookup(job int, key store.Key) (outcome, bool) {
	entry, found := r.options.Store.Lookup(key)
	if !found {
		return outcome{}, false
	}
	step, _ := r.plan.Lookup(job)
	outputs, err := r.outputsOf(step, entry.Value)
	if err == nil {
		_, err = r.pieces(step, entry.Value, outputs)
	}
	if step.Shown || r.held(job) {
		for _, hash := range append([]store.Hash{entry.Value}, outputs...) {
			if err == nil {
				_, err = r.options.Store.Read(hash)
			}
		}
	}
	if entry.Log != (store.Hash{}) {
		r.options.Store.Lookup(pieceKey(entry.Log)) // counts as a use, so that the log lasts as long as the result
	}
	return outcome{state: Cached, hash: entry.Value, outputs: outputs, notes: entry.Notes}, err == nil
}

// put stores what a job has computed, with encoded as its value, and fills in its hashes.
func (r *Run) put(job int, key store.Key, encoded []byte, result *outcome) error {
	log, err := r.putLog(result.log)
	if err != nil {
		return err
	}
	// The key may still have an entry whose pieces are lost, and that must not win over the new one.
	if old, found := r.options.Store.Lookup(key); found && old.Value != sha256.Sum256(encoded) {
		if err := r.options.Store.Remove([]store.Key{key}); err != nil {
			return err
		}
	}
	result.hash, err = r.options.Store.PutWithLog(key, encoded, result.notes, log)
	if err != nil {
		return err
	}
	step, _ := r.plan.Lookup(job)
	result.outputs, err = r.outputsOf(step, result.hash)
	return err
}
