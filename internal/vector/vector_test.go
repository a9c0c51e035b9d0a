package vector

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// twins runs a seeded trial with and without assembly, and compares what it returns.
func twins(t *testing.T, trial func(*rand.Rand) any) {
	t.Helper()
	if !hasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	defer func() { hasAVX2 = true }()
	for seed := range uint64(300) {
		hasAVX2 = true
		fast := trial(rand.New(rand.NewPCG(seed, 0)))
		hasAVX2 = false
		if plain := trial(rand.New(rand.NewPCG(seed, 0))); !reflect.DeepEqual(fast, plain) {
			t.Fatalf("seed %d: assembly gives\n%v\nand Go gives\n%v", seed, fast, plain)
		}
	}
}

func numbers(r *rand.Rand, n int, draw func(*rand.Rand) float32) []float32 {
	list := make([]float32, n)
	for i := range list {
		list[i] = draw(r)
	}
	return list
}

func anySign(r *rand.Rand) float32 { return float32(r.NormFloat64()) }
func small(r *rand.Rand) float32   { return float32(r.IntN(5)) }

// Outputs lie within longer lists, so that a stray write shows.

func TestSumRows(t *testing.T) {
	twins(t, func(r *rand.Rand) any {
		table, terms := make([]Row, 1+r.IntN(9)), make([]uint16, r.IntN(40))
		for i := range table {
			table[i] = Row(numbers(r, Width, anySign))
		}
		for i := range terms {
			terms[i] = uint16(r.IntN(len(table)))
		}
		out := numbers(r, 3*Width, anySign)
		SumRows((*Row)(out[3:]), (*Row)(out[Width+9:]), &[2]Row{table[0], Row(numbers(r, Width, anySign))}, table, numbers(r, len(table), anySign), terms)
		return out
	})
}

func TestSumRowsChecksItsTerms(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("a term past the table did not panic")
		}
	}()
	SumRows(new(Row), new(Row), new([2]Row), make([]Row, 2), make([]float32, 2), []uint16{2})
}

func TestExpand(t *testing.T) {
	twins(t, func(r *rand.Rand) any {
		n := r.IntN(30)
		var column [Width]int16
		for j := range column {
			column[j] = int16(r.IntN(n+1) - 1)
		}
		out := slices.Repeat([]Row{Row(numbers(r, Width, anySign))}, n+2)
		Expand(out[1:n+1], numbers(r, n*Stride(n), anySign), &column)
		return out
	})
}

func TestDivisions(t *testing.T) {
	twins(t, func(r *rand.Rand) any {
		n := r.IntN(50)
		out, sum, count := numbers(r, 2*n+30, anySign), numbers(r, n, anySign), numbers(r, n, small)
		OverUnion(out[10:][:n], sum, numbers(r, n, small), count, small(r))
		OverProduct(out[n+20:][:n], sum, count, small(r))
		return out
	})
}

func TestPick(t *testing.T) {
	twins(t, func(r *rand.Rand) any {
		chosen := make([]uint64, r.IntN(4))
		for w := range chosen {
			chosen[w] = []uint64{0, r.Uint64(), math.MaxUint64}[r.IntN(3)]
		}
		values := make([]int32, 64*len(chosen)+16)
		for i := range values {
			values[i] = r.Int32()
		}
		return slices.Concat(values[:8+Pick(values[8:], chosen)], values[len(values)-8:])
	})
}

func TestAbove(t *testing.T) {
	twins(t, func(r *rand.Rand) any { return Above([]int32{-1}, numbers(r, r.IntN(3*batch), small), small(r)-1) })
}

func TestRuler(t *testing.T) {
	crowded := func(r *rand.Rand) float32 {
		if r.IntN(50) == 0 {
			return float32(math.Inf(1))
		}
		return math.Float32frombits(0x3f000000 + r.Uint32N(2000))
	}
	var ruler Ruler
	twins(t, func(r *rand.Rand) any {
		draw := []func(*rand.Rand) float32{small, (*rand.Rand).Float32, crowded}[r.IntN(3)]
		values, marks := numbers(r, 1+r.IntN(3*batch), draw), []uint32{0}
		for range r.IntN(1 << r.IntN(12)) {
			marks = append(marks, math.Float32bits(values[r.IntN(len(values))]))
		}
		slices.Sort(marks)
		return slices.Clone(ruler.Count(slices.Compact(marks), values))
	})
}

func TestRulerByHand(t *testing.T) {
	marks := []uint32{0, math.Float32bits(1), math.Float32bits(3)}
	got := new(Ruler).Count(marks, []float32{0, 0, 0.5, 1, 1, 1, 3, 4, 5})
	if want := []int32{2, 1, 3, 0, 1, 2}; !slices.Equal(got, want) {
		t.Errorf("counts are %v, want %v", got, want)
	}
}
