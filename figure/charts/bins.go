package charts

import "sort"

// bins are intervals that lie end to end along an axis: those of a histogram, or the columns or rows of a heat map.
// They are given by their edges, which are transformed values in ascending order.
type bins []float64

// of is the bin that holds a transformed value, or else the nearest. A value on an edge is in the bin above.
func (edges bins) of(t float64) int {
	return sort.Search(len(edges)-2, func(i int) bool { return t < edges[i+1] })
}
