package diagram

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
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
	s.Note = d.Note + d.sizeNote()
	s.Headings = d.Details
	number := map[color.NRGBA]int{}
	for i, node := range d.Nodes {
		colour := d.colours[i]
		if _, ok := number[colour]; !ok {
			number[colour] = len(s.Palette)
			s.Palette = append(s.Palette, css(colour))
		}
		s.Names = append(s.Names, node.Name)
		s.X = append(s.X, rounded(d.positions[i].X-d.area.Min.X))
		s.Y = append(s.Y, rounded(d.area.Max.Y-d.positions[i].Y))
		s.Radii = append(s.Radii, rounded(d.radii[i]))
		s.Colours = append(s.Colours, number[colour])
		s.Details = append(s.Details, node.Details)
		s.Degrees = append(s.Degrees, [2]int{node.Out, node.In})
		if node.Second {
			s.Second++
		}
	}
	for _, entry := range d.legend {
		s.Legend = append(s.Legend, [2]string{entry.name, css(entry.colour)})
	}
	weighted := d.weighted()
	for _, l := range d.Links {
		s.Links = append(s.Links, [2]int{l.From, l.To})
		if weighted {
			s.Weights = append(s.Weights, formatNumber(l.Weight))
		}
	}
}

func rounded(length vg.Length) float64 { return math.Round(100*length.Points()) / 100 }

func css(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
