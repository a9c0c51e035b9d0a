package runner

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
)

// A job has one entry in the store, so its outputs can never come from different runs of it. The entry may refer to
// pieces. A piece is an entry whose key is made from the hash of its own bytes, so it is stored once however many
// results have it. A bundle lists the hashes of its outputs, a file those of its chunks, and any entry may name a log.

func pieceKey(hash store.Hash) store.Key { return sha256.Sum256(append([]byte("piece "), hash[:]...)) }

// pieces keeps the pieces in a store. It is a [data.Chunks].
type pieces struct{ store *store.Store }

// Put stores a copy of some bytes, unless the store has them already.
func (p pieces) Put(content []byte) (hash [32]byte, err error) {
	hash = sha256.Sum256(content)
	if _, err = p.Get(hash); err != nil {
		_, err = p.store.Put(pieceKey(hash), bytes.Clone(content), "")
	}
	return hash, err
}

func (p pieces) Get(hash [32]byte) ([]byte, error) { return p.store.Read(pieceKey(hash), hash) }

// An output is a value in the store that is no bundle: a piece, or else a job's whole result.
type output struct {
	stages.Output
	key  store.Key
	hash store.Hash
}

// outputsOf lists the outputs of a job's stored result.
func (r *Run) outputsOf(job int, key store.Key, hash store.Hash) (outputs []output, err error) {
	step := r.stepOf(job)
	if step.Outputs == nil {
		return []output{{stages.Output{Kind: step.Output}, key, hash}}, nil
	}
	listed, err := r.store.Read(key, hash)
	for piece := range slices.Chunk(listed, len(hash)) {
		hash := store.Hash(piece)
		outputs = append(outputs, output{step.Outputs[len(outputs)], pieceKey(hash), hash})
	}
	return outputs, err
}

// encode gives the value of a job's entry, and stores the pieces that it refers to.
func (r *Run) encode(job int, value data.Value) (encoded []byte, err error) {
	bundle, several := value.(data.Bundle)
	if !several {
		return data.Encode(value), nil
	}
	for _, output := range r.stepOf(job).Outputs {
		hash, failure := pieces{r.store}.Put(data.Encode(bundle[output.Name]))
		encoded = append(encoded, hash[:]...)
		err = cmp.Or(err, failure)
	}
	return encoded, err
}

// read is the inverse of encode.
func (r *Run) read(job int, key store.Key, hash store.Hash) (data.Value, error) {
	outputs, _, err := r.contentsOf(job, key, hash)
	bundle := data.Bundle{}
	for _, o := range outputs {
		value, failure := r.decode(o)
		bundle[o.Name] = value
		err = cmp.Or(err, failure)
	}
	if lone := bundle[""]; lone != nil {
		return lone, err
	}
	return bundle, err
}

// decode reads an output. A file reads its chunks from the store later.
func (r *Run) decode(o output) (data.Value, error) {
	encoded, err := r.store.Read(o.key, o.hash)
	if err != nil {
		return nil, err
	}
	value, err := data.Decode(encoded)
	if file, isFile := value.(*data.File); isFile {
		file.Chunks = pieces{r.store}
	}
	return value, err
}

// contentsOf lists the outputs of a job's stored result, and the keys of all the pieces that those lie in.
// It fails unless the store has them all.
func (r *Run) contentsOf(job int, key store.Key, hash store.Hash) (outputs []output, pieces []store.Key, err error) {
	outputs, err = r.outputsOf(job, key, hash)
	for _, o := range outputs {
		if o.key != key {
			pieces = append(pieces, o.key)
		}
		if o.Kind == data.KindFile {
			file, err := r.decode(o)
			if err != nil {
				return nil, nil, err
			}
			for _, chunk := range file.(*data.File).Hashes {
				pieces = append(pieces, pieceKey(chunk))
			}
		}
	}
	for _, piece := range pieces {
		if _, found := r.store.Lookup(piece); !found {
			err = store.ErrLost
		}
	}
	return outputs, pieces, err
}

// lookup finds a job's whole result, or else gives the state Stale.
// It reads a result that will be shown, so that a damaged one is made again now.
func (r *Run) lookup(job int, key store.Key) outcome {
	entry, found := r.store.Lookup(key)
	if !found {
		return outcome{state: Stale}
	}
	outputs, _, err := r.contentsOf(job, key, entry.Value)
	for _, o := range outputs {
		if err == nil && (r.stepOf(job).Shown || r.held(job)) {
			_, err = r.store.Read(o.key, o.hash)
		}
	}
	if err != nil {
		return outcome{state: Stale}
	}
	if entry.Log != (store.Hash{}) {
		r.store.Lookup(pieceKey(entry.Log)) // counts as a use, so that the log lasts as long as the result
	}
	return outcome{state: Cached, key: key, hash: entry.Value, outputs: outputs, notes: entry.Notes}
}

// put stores what a job has computed, and fills in its hashes. Unless keep is set, it leaves out the value.
func (r *Run) put(job int, key store.Key, result outcome, keep bool) outcome {
	var encoded []byte
	var log store.Hash
	var err error
	if keep {
		encoded, err = r.encode(job, result.value)
	}
	if err == nil && result.log != (stages.Log{}) {
		log, err = pieces{r.store}.Put(encodeLog(result.log))
	}
	// The key may still have an entry whose pieces are lost, and that must not win over the new one.
	if old, found := r.store.Lookup(key); err == nil && found && old.Value != sha256.Sum256(encoded) {
		err = r.store.Remove([]store.Key{key})
	}
	if err == nil {
		result.hash, err = r.store.PutWithLog(key, encoded, result.notes, log)
	}
	if err == nil {
		result.outputs, err = r.outputsOf(job, key, result.hash)
	}
	result.err = err
	return result
}
