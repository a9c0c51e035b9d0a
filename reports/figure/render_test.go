package figure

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

	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"
)

var galleryDir = flag.String("gallery", "", "write the test figures to this folder, to be looked at")

// TestMain seeds the property tests, unless -rapid.seed does.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func render(t rapid.TB, f Figure, format string) []byte {
	t.Helper()
	out, err := Render(f, format)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// texts parses the figure's SVG, and lists the text in it.
func texts(t rapid.TB, f Figure) []string {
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
		figures["large"] = Figure{Panels: []Panel{{Plot: planted(3000, 30, 12000, 0.93)}}}
	}
	for name, f := range figures {
		for format := range formats {
			var other []byte
			var wg sync.WaitGroup
			wg.Go(func() { other, _ = Render(f, format) })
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
	if n := bytes.Count(render(t, Figure{}, "pdf"), []byte("Date (D:19700101000000)")); n != 2 {
		t.Errorf("%d fixed dates, want 2", n)
	}
}

func TestPDFTakesEveryCharacter(t *testing.T) {
	p := page{100, 100, func(s *sheet) {
		for r := rune(' '); r < 0x2700; r++ {
			s.text(labelText, vg.Point{}, left, clean(string(r)))
		}
	}}
	if _, err := encodePDF(p); err != nil {
		t.Error(err)
	}
}

func TestTextStaysText(t *testing.T) {
	const title = `<a href="x">&amp; $\beta$ 网 style="font-family:Liberation Sans`
	got := texts(t, Figure{Panels: []Panel{{Title: title, X: Axis{Label: "a\x00b\xff\nc"}}}})
	for _, want := range []string{title, "a�b� c"} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
}

func TestMissingCharactersLeaveTheirOwnMark(t *testing.T) {
	seen := map[string]string{}
	for _, title := range []string{"k", "k⟨", "k⟩", "k网", "k络", "k😀"} {
		picture := string(render(t, Figure{Panels: []Panel{{Title: title}}}, "png"))
		if other, ok := seen[picture]; ok {
			t.Errorf("%q looks like %q", title, other)
		}
		seen[picture] = title
	}
}

func TestFigureSaysWhatItLeavesOut(t *testing.T) {
	named := planted(300, 3, 600, 0.9)
	named.Names = true
	log := Axis{Log: true}
	for want, panel := range map[string]Panel{
		"no data":             {Plot: Lines{{X: []float64{1}, Y: []float64{math.NaN()}}}},
		"not shown: 2.":       {Y: log, Plot: Scatter{{X: []float64{1, 2, 3, 4}, Y: []float64{0, -1, 1, math.NaN()}}}},
		"mean of up to 3 × 1": {Plot: surface(400, 2, math.Hypot)},
		"1000 of the 1200":    {Plot: planted(1200, 3, 300, 0.9)},
		"of 300 names":        {Plot: named},
	} {
		if got := strings.Join(texts(t, Figure{Panels: []Panel{panel}}), " "); !strings.Contains(got, want) {
			t.Errorf("%q is not in %q", want, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, panel := range map[string]Panel{
		"1 x values, 0 y":     {Plot: Lines{{X: []float64{1}}}},
		"0 x, 0 y and 1 z":    {Plot: HeatMap{Z: []float64{1}}},
		"in a network of 0":   {Plot: Network{Links: []Link{{}}}},
		"bins, not -1":        {Plot: Histogram{Bins: -1}},
		"less than the maxim": {X: Axis{Min: new(2.0), Max: new(1.0)}},
	} {
		if _, err := Render(Figure{Panels: []Panel{panel}}, "svg"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Render(Figure{}, "gif"); err == nil {
		t.Error("gif was accepted")
	}
}

func TestAnyValuesGiveAPicture(t *testing.T) {
	value := rapid.OneOf(rapid.Float64(), rapid.Float64Range(-3, 3),
		rapid.SampledFrom([]float64{0, 1, 1 + 1e-15, 1 + 1e-11, 2, 1e300, -1e300, 1e-300, math.NaN(), math.Inf(1)}))
	axis := rapid.Custom(func(t *rapid.T) Axis {
		a := Axis{Label: rapid.String().Draw(t, "label"), Log: rapid.Bool().Draw(t, "log")}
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
		s := Series{rapid.String().Draw(t, "name"), column.Draw(t, "x"), column.Draw(t, "y"), column.Draw(t, "err")}
		flags := rapid.IntRange(0, 3).Draw(t, "flags")
		network := Network{Names: true, Weights: true, Directed: flags&1 > 0, Layers: flags&2 > 0}
		for i, w := range s.Y {
			to := rapid.IntRange(0, n-1).Draw(t, "to")
			network.Nodes = append(network.Nodes, Node{Name: s.Name, Second: to%2 == 1})
			network.Links = append(network.Links, Link{i, to, w})
		}
		x, y := axis.Draw(t, "x axis"), axis.Draw(t, "y axis")
		plots := []Plot{Lines{s}, Scatter{s}, Bars{s}, HeatMap{s.X, s.Y, s.Err, y}, Histogram{Samples: []Sample{{s.Name, s.X}}}, network}
		var f Figure
		for _, plot := range plots {
			f.Panels = append(f.Panels, Panel{s.Name, x, y, plot})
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
	h := HeatMap{X: []float64{1, 0, 0, 1}, Y: []float64{1, 1, 0, 0}, Z: []float64{10, 5, 0, math.NaN()}}
	picture, err := png.Decode(bytes.NewReader(render(t, Figure{Panels: []Panel{{Plot: h}}}, "png")))
	if err != nil {
		t.Fatal(err)
	}
	size := picture.Bounds().Size()
	for third, want := range map[image.Point]color.NRGBA{{1, 2}: viridis(0), {1, 1}: viridis(0.5), {2, 1}: viridis(1), {2, 2}: white} {
		if got := color.NRGBAModel.Convert(picture.At(third.X*size.X/3, third.Y*size.Y/3)); got != want {
			t.Errorf("at %v thirds: %v, want %v", third, got, want)
		}
	}
}

func TestShortenedTextFits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		room := vg.Length(rapid.IntRange(15, 200).Draw(t, "room"))
		for _, line := range labelText.wrap(rapid.StringMatching(`[a-zW网 ]{0,90}`).Draw(t, "text"), room, 2) {
			if w := labelText.width(line); w > room+1e-3 {
				t.Fatalf("%q is %v wide", line, w)
			}
		}
	})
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
