package vector

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// twins runs a seeded trial in Go and with each level of assembly, and compares what it returns.
func twins(t *testing.T, trial func(*rand.Rand) any) {
	t.Helper()
	highest := level
	defer func() { level = highest }()
	for seed := range uint64(300) {
		level = plainGo
		want := trial(rand.New(rand.NewPCG(seed, 0)))
		for level = avx2; level <= highest; level++ {
			got := trial(rand.New(rand.NewPCG(seed, 0)))
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: level %d gives\n%v\nand Go gives\n%v", seed, level, got, want)
			}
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

func integers(r *rand.Rand, n, below int) []int32 {
	list := make([]int32, n)
	for i := range list {
		list[i] = int32(r.IntN(below))
	}
	return list
}

func anySign(r *rand.Rand) float32 { return float32(r.NormFloat64()) }
func small(r *rand.Rand) float32   { return float32(r.IntN(5)) }

// Outputs lie within longer lists, so that a stray write shows.

func TestSumRows(t *testing.T) {
	twins(t, func(r *rand.Rand) any {
		table := make([]Row, 1+r.IntN(9))
		for i := range table {
			table[i] = Row(numbers(r, Width, anySign))
		}
		terms := make([]uint16, r.IntN(40))
		for i := range terms {
			terms[i] = uint16(r.IntN(len(table)))
		}
		out := numbers(r, 3*Width, anySign)
		base := &[2]Row{table[0], Row(numbers(r, Width, anySign))}
		SumRows((*Row)(out[3:]), (*Row)(out[Width+9:]), base, table, numbers(r, len(table), anySign), terms)
		return out
	})
}

func TestSumRowsChecksItsTerms(t *testing.T) {
	twins(t, func(*rand.Rand) (panicked any) {
		defer func() { panicked = recover() != nil }()
		SumRows(new(Row), new(Row), new([2]Row), make([]Row, 2), make([]float32, 2), []uint16{2})
		return nil
	})
}

func TestExpand(t *testing.T) {
	twins(t, func(r *rand.Rand) any {
		n := r.IntN(45)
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
		out := numbers(r, 2*n+30, anySign)
		sum := numbers(r, n, anySign)
		count := numbers(r, n, small)
		OverUnion(out[10:][:n], sum, numbers(r, n, small), count, small(r))
		OverProduct(out[n+20:][:n], sum, count, small(r))
		return out
	})
}

func TestConcat(t *testing.T) {
	twins(t, func(r *rand.Rand) any {
		start := []int32{0}
		for i := range 20 {
			start = append(start, start[i]+int32(r.IntN(1<<r.IntN(8))))
		}
		values := integers(r, int(start[20])+r.IntN(2*Overrun), 1000)
		chosen := integers(r, r.IntN(30), 20)
		want := []int32{}
		for _, i := range chosen {
			want = append(want, values[start[i]:start[i+1]]...)
		}
		out := integers(r, len(want)+r.IntN(2*Overrun)+8, 1000)
		n := Concat(out[:len(out)-8], values, start, chosen)
		if !slices.Equal(out[:n], want) {
			t.Fatalf("got %v, want %v", out[:n], want)
		}
		return out[len(out)-8:]
	})
}

func TestPick(t *testing.T) {
	twins(t, func(r *rand.Rand) any {
		chosen := make([]uint64, r.IntN(4))
		for w := range chosen {
			chosen[w] = []uint64{0, r.Uint64(), math.MaxUint64}[r.IntN(3)]
		}
		values := integers(r, 64*len(chosen)+16, 1<<30)
		return slices.Concat(values[:8+Pick(values[8:], chosen)], values[len(values)-8:])
	})
}

func TestAbove(t *testing.T) {
	twins(t, func(r *rand.Rand) any { return Above([]int32{-1}, numbers(r, r.IntN(3*batch), small), small(r)-1) })
}

func TestRulerAgreesWithSorting(t *testing.T) {
	crowded := func(r *rand.Rand) float32 {
		if r.IntN(50) == 0 {
			return float32(math.Inf(1))
		}
		return math.Float32frombits(r.Uint32N(2000))
	}
	var ruler Ruler
	twins(t, func(r *rand.Rand) any {
		draw := []func(*rand.Rand) float32{small, (*rand.Rand).Float32, crowded}[r.IntN(3)]
		size := 1 + r.IntN(3000)
		if r.IntN(150) == 0 {
			size = 150_000 // more than one part
		}
		values := numbers(r, size, draw)
		marks := []float32{0}
		for range r.IntN(1 << r.IntN(12)) {
			marks = append(marks, values[r.IntN(size)])
		}
		slices.Sort(marks)
		marks = slices.Compact(marks)
		below, notAbove := ruler.Count(marks, values)
		slices.Sort(values)
		for k, mark := range marks {
			first, _ := slices.BinarySearch(values, mark)
			end := first
			for end < size && values[end] == mark {
				end++
			}
			if int(below[k]) != first || int(notAbove[k]) != end {
				t.Fatalf("level %d, mark %v: got %d and %d, want %d and %d", level, mark, below[k], notAbove[k], first,
					end)
			}
		}
		return nil
	})
}
