package figure_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"flag"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
	"github.com/reweave/reweave/figure/charts"
	"github.com/reweave/reweave/figure/diagram"
)

var galleryDir = flag.String("gallery", "", "write the test figures to this folder, to be looked at")

// TestMain seeds the property tests, unless -rapid.seed does.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func encode(f figure.Figure, format string) ([]byte, error) {
	surface, err := figure.Draw(f)
	if err != nil {
		return nil, err
	}
	return surface.Encode(format)
}

func render(t rapid.TB, f figure.Figure, format string) []byte {
	t.Helper()
	out, err := encode(f, format)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// texts parses the figure's SVG, and lists the text in it.
func texts(t rapid.TB, f figure.Figure) []string {
	t.Helper()
	var found []string
	decoder := xml.NewDecoder(bytes.NewReader(render(t, f, "svg")))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return found
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			if text := strings.TrimSpace(string(token)); text != "" {
				found = append(found, text)
			}
		case xml.StartElement:
			for _, a := range token.Attr {
				if strings.Contains(a.Value, "NaN") || strings.Contains(a.Value, "Inf") {
					t.Fatalf("<%s> has %s=%q", token.Name.Local, a.Name.Local, a.Value)
				}
			}
		}
	}
}

func TestSameBytesConcurrently(t *testing.T) {
	figures := gallery()
	if *galleryDir != "" {
		figures["large"] = figure.Figure{Panels: []figure.Panel{{Plot: planted(3000, 30, 12000, 0.93)}}}
	}
	for name, f := range figures {
		for _, format := range []string{"svg", "pdf", "png"} {
			var other []byte
			var wg sync.WaitGroup
			wg.Go(func() { other, _ = encode(f, format) })
			out := render(t, f, format)
			wg.Wait()
			if !bytes.Equal(out, other) {
				t.Errorf("%s.%s differs between two renderings", name, format)
			}
			if *galleryDir != "" {
				if err := os.WriteFile(filepath.Join(*galleryDir, name+"."+format), out, 0o644); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

func TestPDFHasNoDateOfItsOwn(t *testing.T) {
	if n := bytes.Count(render(t, figure.Figure{}, "pdf"), []byte("Date (D:19700101000000)")); n != 2 {
		t.Errorf("%d fixed dates, want 2", n)
	}
}

func TestTextStaysText(t *testing.T) {
	const title = `<a href="x">&amp; $\beta$ 网 style="font-family:Liberation Sans`
	got := texts(t, figure.Figure{Panels: []figure.Panel{{Title: title, X: figure.Axis{Label: "a\x00b\xff\nc"}, Plot: charts.Lines{}}}})
	for _, want := range []string{title, "a�b� c"} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
}

func TestMissingCharactersLeaveTheirOwnMark(t *testing.T) {
	seen := map[string]string{}
	for _, title := range []string{"k", "k⟨", "k⟩", "k⁺", "k⁻", "k网"} {
		picture := string(render(t, figure.Figure{Panels: []figure.Panel{{Title: title}}}, "png"))
		if other, ok := seen[picture]; ok {
			t.Errorf("%q looks like %q", title, other)
		}
		seen[picture] = title
	}
}

func TestFigureSaysWhatItLeavesOut(t *testing.T) {
	named := planted(300, 3, 600, 0.9)
	named.Naming = diagram.AllNames
	log := figure.Axis{Log: true}
	for want, panel := range map[string]figure.Panel{
		"no data":             {Plot: charts.Lines{{X: []float64{1}, Y: []float64{math.NaN()}}}},
		"not shown: 2.":       {Y: log, Plot: charts.Scatter{{X: []float64{1, 2, 3, 4}, Y: []float64{0, -1, 1, math.NaN()}}}},
		"mean of up to 3 × 1": {Plot: surface(400, 2, math.Hypot)},
		"20000 of the 20002":  {Plot: planted(20002, 3, 300, 0.9)},
		"× marks a missing":   {X: figure.Axis{Categories: []string{"a", "b"}}, Plot: charts.Bars{{X: []float64{0}, Y: []float64{1}}}},
		"of 300 names":        {Plot: named},
	} {
		if got := strings.Join(texts(t, figure.Figure{Panels: []figure.Panel{panel}}), " "); !strings.Contains(got, want) {
			t.Errorf("%q is not in %q", want, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, panel := range map[string]figure.Panel{
		"1 x values, 0 y":     {Plot: charts.Lines{{X: []float64{1}}}},
		"0 x, 0 y and 1 z":    {Plot: charts.HeatMap{Z: []float64{1}}},
		"in a network of 0":   {Plot: diagram.Network{Links: []diagram.Link{{}}}},
		"bins, not -1":        {Plot: charts.Histogram{Bins: -1}},
		"less than the maxim": {X: figure.Axis{Min: new(2.0), Max: new(1.0)}, Plot: charts.Lines{}},
	} {
		if _, err := encode(figure.Figure{Panels: []figure.Panel{panel}}, "svg"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := encode(figure.Figure{}, "gif"); err == nil {
		t.Error("gif was accepted")
	}
}

func TestAnyValuesGiveAPicture(t *testing.T) {
	value := rapid.OneOf(rapid.Float64(), rapid.Float64Range(-3, 3),
		rapid.SampledFrom([]float64{0, 1, 1 + 1e-15, 1 + 1e-11, 2, 1e300, -1e300, 1e-300, math.NaN(), math.Inf(1)}))
	axis := rapid.Custom(func(t *rapid.T) figure.Axis {
		a := figure.Axis{Label: rapid.String().Draw(t, "label"), Log: rapid.Bool().Draw(t, "log")}
		switch rapid.IntRange(0, 5).Draw(t, "bound") {
		case 3:
			a.Min = new(value.Draw(t, "min"))
		case 4:
			a.Max = new(value.Draw(t, "max"))
		case 5:
			a.Categories = rapid.SliceOf(rapid.String()).Draw(t, "categories")
		}
		return a
	})
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 5).Draw(t, "n")
		column := rapid.SliceOfN(value, n, n)
		s := charts.Series{Name: rapid.String().Draw(t, "name"), X: column.Draw(t, "x"), Y: column.Draw(t, "y"), Err: column.Draw(t, "err")}
		flags := rapid.IntRange(0, 3).Draw(t, "flags")
		network := diagram.Network{Naming: diagram.AllNames, SizeBy: "x", ShadeBy: s.Name, Weights: true, Directed: flags&1 > 0, Layers: flags&2 > 0}
		for i, w := range s.Y {
			to := rapid.IntRange(0, n-1).Draw(t, "to")
			network.Nodes = append(network.Nodes, diagram.Node{Name: s.Name, Second: to%2 == 1, Size: s.X[i], Shade: s.Err[i]})
			network.Links = append(network.Links, link(i, to, w))
		}
		x, y := axis.Draw(t, "x axis"), axis.Draw(t, "y axis")
		plots := []figure.Plot{charts.Lines{s}, charts.Scatter{s}, charts.Bars{s}, charts.HeatMap{X: s.X, Y: s.Y, Z: s.Err, Colour: y}, charts.Histogram{Samples: []charts.Sample{{Name: s.Name, Values: s.X}}}, network}
		var f figure.Figure
		for _, plot := range plots {
			f.Panels = append(f.Panels, figure.Panel{Title: s.Name, X: x, Y: y, Plot: plot})
		}
		if !slices.Contains(texts(t, f), "(f)") {
			t.Fatal("the last panel is missing")
		}
		if rapid.IntRange(0, 9).Draw(t, "raster") == 5 {
			render(t, f, "png")
			render(t, f, "pdf")
		}
	})
}

func TestHeatMapCellsLieWhereTheirValuesSay(t *testing.T) {
	h := charts.HeatMap{X: []float64{1, 0, 0, 1}, Y: []float64{1, 1, 0, 0}, Z: []float64{10, 5, 0, math.NaN()}}
	picture, err := png.Decode(bytes.NewReader(render(t, figure.Figure{Panels: []figure.Panel{{Plot: h}}}, "png")))
	if err != nil {
		t.Fatal(err)
	}
	size := picture.Bounds().Size()
	for third, want := range map[image.Point]color.NRGBA{{1, 2}: canvas.Viridis(0), {1, 1}: canvas.Viridis(0.5), {2, 1}: canvas.Viridis(1), {2, 2}: canvas.White} {
		if got := color.NRGBAModel.Convert(picture.At(third.X*size.X/3, third.Y*size.Y/3)); got != want {
			t.Errorf("at %v thirds: %v, want %v", third, got, want)
		}
	}
}

func TestHeatMapEndsAtItsLastValue(t *testing.T) {
	h := charts.HeatMap{X: []float64{0.1, 0.2, 0.6, 1}, Y: make([]float64, 4), Z: make([]float64, 4)}
	got := texts(t, figure.Figure{Panels: []figure.Panel{{Y: figure.Axis{Categories: []string{"y"}}, Plot: h}}})
	if !slices.Contains(got, "1.0") || slices.Contains(got, "1.2") {
		t.Errorf("the ticks are %q", got)
	}
}

func TestMissingBarDiffersFromZeroAndFromNothing(t *testing.T) {
	paths := func(y ...float64) (all, cross int) {
		bars := charts.Bars{{X: []float64{0, 1}[:len(y)], Y: y}}
		svg := string(render(t, figure.Figure{Panels: []figure.Panel{{Plot: bars}}}, "svg"))
		return strings.Count(svg, "Z"), strings.Count(svg, "stroke:#0072B2")
	}
	one, _ := paths(1)
	if shapes, crosses := paths(1, 0); shapes != one+1 || crosses != 0 {
		t.Errorf("a zero gives %d more bars and %d crosses", shapes-one, crosses)
	}
	if shapes, crosses := paths(1, math.NaN()); shapes != one || crosses != 1 {
		t.Errorf("a missing value gives %d more bars and %d crosses", shapes-one, crosses)
	}
}

func TestLongLabelsWidenThePage(t *testing.T) {
	names := figure.Axis{Categories: []string{strings.Repeat("wide ", 8), "b"}}
	panel := figure.Panel{Y: names, Plot: charts.HeatMap{X: []float64{0, 1}, Y: []float64{0, 1}, Z: []float64{1, 2}}}
	surface, err := figure.Draw(figure.Figure{Panels: []figure.Panel{panel, panel, panel}})
	if err != nil || surface.Width <= 645 {
		t.Errorf("the frames are squeezed into %v: %v", surface.Width, err)
	}
}

func BenchmarkRender(b *testing.B) {
	figures := gallery()
	for _, name := range []string{"lines-3", "heat", "two-mode"} {
		for _, format := range []string{"svg", "pdf", "png"} {
			b.Run(name+"."+format, func(b *testing.B) {
				for b.Loop() {
					render(b, figures[name], format)
				}
			})
		}
	}
}
