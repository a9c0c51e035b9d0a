package figure_test

import (
	"encoding/xml"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
	"github.com/reweave/reweave/figure/charts"
)

const mm = vg.Millimeter

// A label is a line of text in an SVG.
type label struct {
	X     vg.Length `xml:"x,attr"`
	Y     vg.Length `xml:"y,attr"`
	Style string    `xml:"style,attr"`
	Text  string    `xml:",chardata"`
}

func (l label) font() canvas.Style {
	_, size, _ := strings.Cut(l.Style, "font-size:")
	style := canvas.Style{Bold: strings.Contains(l.Style, "bold")}
	_, _ = fmt.Sscanf(strings.Replace(size, "px", " ", 1), "%g", &style.Size)
	return style
}

// box reaches from the baseline to the top of a capital letter. In it, y runs downwards.
func (l label) box() vg.Rectangle {
	return canvas.Rect(l.X, l.Y, l.X+l.font().Width(l.Text)-0.05, l.Y-0.7*l.font().Size)
}

// labels lists the texts of a picture that lie flat, and those that are rotated.
func labels(t rapid.TB, picture *figure.Picture) (flat, rotated []label) {
	var svg struct {
		Flat    []label `xml:"g>g>text"`
		Rotated []label `xml:"g>g>g>g>text"`
	}
	content, _ := picture.Encode("svg")
	if err := xml.Unmarshal(content, &svg); err != nil || len(svg.Flat) == 0 {
		t.Fatal("no labels: ", err)
	}
	return svg.Flat, svg.Rotated
}

// checkSize makes sure that a picture has its size, and that its text is whole, of one size, on the page and apart.
func checkSize(t rapid.TB, picture *figure.Picture, size figure.Size) {
	near := func(a, b vg.Length) bool { return math.Abs(float64(a-b)) < 1e-3 }
	if !near(picture.Width, size.Width) || size.Height > 0 && !near(picture.Height, size.Height) {
		t.Fatalf("the picture is %v by %v, not %v", picture.Width, picture.Height, size)
	}
	flat, rotated := labels(t, picture)
	for _, l := range slices.Concat(flat, rotated) {
		isExponent := near(l.font().Size, size.Font*7/9) && strings.Trim(l.Text, "−0123456789") == ""
		isName := strings.HasPrefix(l.Text, "Mem") // a network shortens those
		if !near(l.font().Size, size.Font) && !isExponent || strings.Contains(l.Text, "…") && !isName {
			t.Fatalf("%q has %v points", l.Text, l.font().Size)
		}
	}
	page := canvas.Rect(0, 0, picture.Width, picture.Height)
	for i, l := range flat {
		a := l.box()
		if !canvas.Inside(page, a.Min) || !canvas.Inside(page, a.Max) {
			t.Fatalf("%q lies at %v, off the page", l.Text, a)
		}
		for _, other := range flat[:i] {
			if b := other.box(); a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y {
				t.Fatalf("%q covers %q", l.Text, other.Text)
			}
		}
	}
}

func TestEveryKindFitsAJournal(t *testing.T) {
	for name, f := range gallery() {
		f.Reflow = true
		for _, f.Size = range []figure.Size{{Width: 86 * mm, Font: 8}, {Width: 180 * mm, Height: 200 * mm, Font: 7}} {
			picture, err := figure.Draw(f)
			if name == "awkward" {
				if err == nil {
					t.Error("labels that no size holds were accepted")
				}
				continue
			} else if err != nil {
				t.Fatal(name, err)
			}
			checkSize(t, picture, f.Size)
			if *galleryDir != "" {
				path := filepath.Join(*galleryDir, fmt.Sprintf("%s-%.0fmm.pdf", name, f.Size.Width/mm))
				if err := os.WriteFile(path, render(t, f, "pdf"), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

func TestAnySizeIsMetOrRefused(t *testing.T) {
	figures := []figure.Figure{curves(1), curves(2), curves(6), heatMaps(), mixed(), crowded(), toys()}
	met := 0
	rapid.Check(t, func(t *rapid.T) {
		f := figures[rapid.IntRange(0, len(figures)-1).Draw(t, "figure")]
		f.Reflow = rapid.Bool().Draw(t, "reflow")
		f.Size.Width = 10 * mm * vg.Length(rapid.IntRange(3, 20).Draw(t, "width"))
		f.Size.Height = 20 * mm * vg.Length(rapid.IntRange(0, 12).Draw(t, "height"))
		f.Size.Font = vg.Length(rapid.IntRange(5, 12).Draw(t, "font"))
		if picture, err := figure.Draw(f); err == nil {
			met++
			checkSize(t, picture, f.Size)
		}
	})
	if met < 20 {
		t.Errorf("only %d sizes were met", met)
	}
}

func TestMisfitsSayWhy(t *testing.T) {
	column := figure.Size{Width: 86 * mm, Font: 8}
	low := figure.Size{Width: 86 * mm, Height: 40 * mm, Font: 8}
	many := figure.Axis{Categories: strings.Split("abcdefghijklmnopqrstuvwxyz", "")}
	for want, f := range map[string]figure.Figure{
		"less than the 20 × 14 mm":       {Panels: curves(6).Panels, Columns: 3, Size: column},
		"does not fit a height of 40 mm": {Panels: curves(6).Panels, Size: low},
		"no room for the text":           {Panels: []figure.Panel{{X: many, Plot: charts.Bars{}}}, Size: column},
		"which no page holds":            {Panels: curves(30).Panels, Columns: 1, Size: figure.Size{Width: 900 * mm}},
	} {
		if _, err := figure.Draw(f); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
