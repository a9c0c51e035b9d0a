package diagram

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/internal/list"
)

// A Scene is the [figure.Scene] of a network: what the script of a web page reads, as JSON, to draw it.
// Lengths are in points, from the top left corner.
type Scene struct {
	Title    string  `json:"title"`
	Width    float64 `json:"width"`
	Height   float64 `json:"height"`
	Directed bool    `json:"directed"`
	Named    bool    `json:"named"` // names may be written without being asked for
	// PictureFirst says that the picture shows more than the script can, such as weights or other panels.
	PictureFirst bool   `json:"pictureFirst"`
	Note         string `json:"note"`

	// Each of these has an item for each node.
	Names   []string   `json:"names"`
	X       []float64  `json:"x"`
	Y       []float64  `json:"y"`
	Radii   []float64  `json:"radii"`
	Colours []int      `json:"colours"` // in Palette
	Details [][]string `json:"details"` // one for each of Headings
	Degrees [][2]int   `json:"degrees"` // its links out and in, with those that Links leaves out

	Second   int         `json:"second"` // how many nodes, at the end, are of the second mode
	Headings []string    `json:"headings"`
	Palette  []string    `json:"palette"`
	Legend   [][2]string `json:"legend"`   // names and their colours
	ColourBy string      `json:"colourBy"` // the legend's heading
	Links    [][2]int    `json:"links"`
	Weights  []string    `json:"weights"` // of the links, or nil if all are equal

	diagram *diagram
}

// fill takes the scene from its diagram, once that is fitted.
func (s *Scene) fill() {
	d := s.diagram
	s.Width, s.Height = rounded(d.area.Size().X), rounded(d.area.Size().Y)
	s.Directed = d.Directed
	s.Named = d.Naming != NoNames
	s.Note = d.Note
	s.Headings = d.Details
	s.Colours, s.Palette, s.Legend = d.colours, list.Map(d.palette, css), d.legend
	s.Radii = list.Map(d.radii, rounded)
	s.Second = len(d.modes()[1])
	for v, node := range d.Nodes {
		s.Names = append(s.Names, node.Name)
		s.X = append(s.X, rounded(d.positions[v].X-d.area.Min.X))
		s.Y = append(s.Y, rounded(d.area.Max.Y-d.positions[v].Y))
		s.Details = append(s.Details, node.Details)
		s.Degrees = append(s.Degrees, [2]int{node.Out, node.In})
	}
	s.Links = list.Map(d.Links, Link.ends)
	if slices.ContainsFunc(d.Links, func(l Link) bool { return l.Weight != d.Links[0].Weight }) {
		s.Weights = list.Map(d.Links, func(l Link) string { return formatNumber(l.Weight) })
	}
}

func rounded(length vg.Length) float64 { return math.Round(100*length.Points()) / 100 }

func css(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
