// Package data holds the values that flow between stages: networks, two-mode
// networks, cascades, scores, partitions, tables and files. Start with [Value]
// and [Nodes]; each kind of value has a source file of its own.
//
// A value never changes once a stage has returned it, so values may share
// slices and be read from many goroutines.
package data

// Kind names a type of value, as notebooks spell it.
type Kind string

// The kinds of value.
const (
	KindNetwork   Kind = "network"
	KindTwoMode   Kind = "two-mode"
	KindCascades  Kind = "cascades"
	KindScores    Kind = "scores"
	KindPartition Kind = "partition"
	KindTable     Kind = "table"
	KindFile      Kind = "file"
	KindBundle    Kind = "bundle"
)

// Value is what a stage takes and returns. Kind works on a nil pointer.
type Value interface {
	Kind() Kind
	// Table gives the value as rows, which is how files and reports show it.
	Table() *Table
}

// Graph is a *Network or a *TwoMode.
type Graph interface {
	Value
	graph()
}

// Linked is a *Network, a *TwoMode or *Scores: any value that is links between nodes.
type Linked interface {
	Value
	linked()
}

func (*Network) linked() {}
func (*TwoMode) linked() {}
func (*Scores) linked()  {}

// OneMode is a *Network, or *Scores taken as a weighted network.
type OneMode interface {
	Value
	Network() *Network
}

// Prototypes returns an empty value of each kind that a stage can take.
func Prototypes() []Value {
	return []Value{new(Network), new(TwoMode), new(Cascades), new(Scores), new(Partition), new(Table), new(File)}
}

// Blank returns an empty value of a kind that a stage can take, or else nil.
func Blank(kind Kind) Value {
	if kind == KindTable { // nearly every cached value
		return new(Table)
	}
	for _, v := range Prototypes() {
		if v.Kind() == kind {
			return v
		}
	}
	return nil
}
