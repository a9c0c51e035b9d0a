package portable

import "math"

const anchorBits = 9

// anchors holds 1/c and ln c for the middle c of each of 512 slices of [1, 2).
var anchors = func() (table [1 << anchorBits]struct{ inverse, log float64 }) {
	for i := range table {
		c := 1 + (float64(i)+0.5)/(1<<anchorBits)
		table[i].inverse = 1 / c
		table[i].log = math.Log(c)
	}
	return table
}()

// Log is ln |x| to within about 10⁻¹⁵, and is finite even at 0. It is several times as
// fast as [math.Log].
// With x = 2ᵉ c (1 + r), ln x = e ln 2 + ln c + r − r²/2 + r³/3 − r⁴/4.
func Log(x float64) float64 {
	bits := math.Float64bits(x)
	c := &anchors[bits<<12>>(64-anchorBits)]
	r := math.Float64frombits(bits<<12>>12|1023<<52)*c.inverse - 1
	return float64(int(bits<<1>>53)-1023)*math.Ln2 + c.log + r + r*r*(r*(1./3-r*0.25)-0.5)
}

// LogGamma is ln Γ(x) for positive x, to within 0.003, by Stirling's series.
func LogGamma(x float64) float64 {
	const halfLog2Pi = 0.9189385332046728
	if x < 1 {
		return LogGamma(x+1) - Log(x)
	}
	return (x-0.5)*Log(x) - x + halfLog2Pi + 1/(12*x)
}
