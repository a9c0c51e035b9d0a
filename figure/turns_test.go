package figure_test

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"testing"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/charts"
)

// Two steep curves overlap although one is several lines' widths higher. Two level ones that far apart do not.
func TestSteepCurvesCoincideFromFurtherApart(t *testing.T) {
	for rise, want := range map[float64]bool{0: false, 0.9: true} {
		x := []float64{0.5, 0.55}
		lines := charts.Lines{{X: x, Y: []float64{0, rise}}, {X: x, Y: []float64{0.02, rise + 0.02}}}
		unit := figure.Axis{Min: new(0.0), Max: new(1.0)}
		svg := render(t, figure.Figure{Panels: []figure.Panel{{X: unit, Y: unit, Plot: lines}}}, "svg")
		if striped := bytes.Contains(svg, []byte("stroke-dasharray:6,6")); striped != want {
			t.Errorf("with a rise of %g, striped is %v", rise, striped)
		}
	}
}

func TestCoincidingCurvesAllShow(t *testing.T) {
	for _, c := range []struct{ curves, points int }{{2, 2}, {5, 2}, {4, 7}, {7, 30}, {5, 3000}, {3, 1}} {
		var lines charts.Lines
		f := figure.Figure{}
		for k := range c.curves {
			// They differ by less than a line's width.
			s := sampled(fmt.Sprint(k), c.points, func(x float64) float64 { return x*x + float64(k)*1e-5 })
			s.Err = nil
			lines = append(lines, s)
		}
		f.Panels = []figure.Panel{{Y: figure.Axis{Min: new(-0.1), Max: new(1.1)}, Plot: lines}}
		picture, err := png.Decode(bytes.NewReader(render(t, f, "png")))
		if err != nil {
			t.Fatal(err)
		}
		const legendPixels = 60
		pixels := map[color.Color]int{}
		for y := range picture.Bounds().Dy() - legendPixels {
			for x := range picture.Bounds().Dx() {
				pixels[color.NRGBAModel.Convert(picture.At(x, y))]++
			}
		}
		least := 100
		if c.points == 1 {
			least = 15
		}
		for k := range c.curves {
			if n := pixels[figure.Pen(k).Colour()]; n < least {
				t.Errorf("of %d curves with %d points, number %d has %d pixels", c.curves, c.points, k, n)
			}
		}
	}
}
