package diagram

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
	"github.com/reweave/reweave/internal/spell"
)

// A colouring has the colour of each node, and what explains them.
type colouring struct {
	colours []color.NRGBA
	legend  []swatch
	bar     *figure.Scale // if the nodes are shaded
}

// A swatch is a colour with its entry in the legend.
type swatch struct {
	name   string
	colour color.NRGBA
}

// colour colours the nodes by shade, by group or else by mode, and lists the colours in the legend.
func (n Network) colour(legend *figure.Legend) colouring {
	switch {
	case n.ShadeBy != "":
		return n.colourByShade(legend)
	case slices.ContainsFunc(n.Nodes, func(node Node) bool { return node.Group != "" }):
		return n.colourByGroup(legend)
	}
	var c colouring
	for _, node := range n.Nodes {
		colour := canvas.Mix(figure.Pen(5).Colour(), canvas.White, 0.3)
		if node.Second {
			colour = canvas.Mix(figure.Pen(4).Colour(), canvas.White, 0.4)
		}
		c.colours = append(c.colours, colour)
	}
	return c
}

// colourByShade colours the nodes along a colour bar, and those without a value white.
func (n Network) colourByShade(legend *figure.Legend) colouring {
	bar := figure.NewScale(figure.Axis{Label: n.ShadeBy})
	for _, node := range n.Nodes {
		bar.Include(node.Shade)
	}
	var c colouring
	if bar.Seen {
		c.bar = bar
		for _, share := range []float64{0, 0.5, 1} {
			c.legend = append(c.legend, swatch{formatNumber(bar.Lo + share*(bar.Hi-bar.Lo)), canvas.Viridis(share)})
		}
	}
	if bar.Lo == bar.Hi {
		c.legend = c.legend[1:2]
	}
	_ = bar.Fit(0, 0) // it fails only on bounds that were given
	for _, node := range n.Nodes {
		if bar.Holds(node.Shade) {
			c.colours = append(c.colours, canvas.Viridis(bar.Fraction(node.Shade)))
		} else {
			c.addOther(legend, swatch{"no value", canvas.White})
		}
	}
	return c
}

// colourByGroup gives the largest groups a colour each, and the others grey.
func (n Network) colourByGroup(legend *figure.Legend) colouring {
	sizes := map[string]int{}
	for _, node := range n.Nodes {
		sizes[node.Group]++
	}
	delete(sizes, "")
	largerFirst := func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], compareNames(a, b)) }
	groups := slices.SortedFunc(maps.Keys(sizes), largerFirst)
	groups = groups[:min(len(groups), figure.Colours)]
	slices.SortFunc(groups, compareNames)

	var c colouring
	byGroup := map[string]color.NRGBA{}
	for _, group := range groups {
		pen := legend.Pen(group, func(p figure.Pen, s *canvas.Surface, at vg.Point) { paintKey(s, at, p.Colour()) })
		byGroup[group] = pen.Colour()
		c.legend = append(c.legend, swatch{group, pen.Colour()})
	}
	for _, node := range n.Nodes {
		colour, ok := byGroup[node.Group]
		switch {
		case ok:
			c.colours = append(c.colours, colour)
		case node.Group == "":
			c.addOther(legend, swatch{"none", canvas.White})
		default:
			c.addOther(legend, swatch{"smaller groups", canvas.Pale})
		}
	}
	return c
}

// addOther colours the next node in a colour that is no pen's, and explains that colour once.
func (c *colouring) addOther(legend *figure.Legend, other swatch) {
	c.colours = append(c.colours, other.colour)
	if !slices.Contains(c.legend, other) {
		c.legend = append(c.legend, other)
		legend.Remark(other.name, func(_ figure.Pen, s *canvas.Surface, at vg.Point) { paintKey(s, at, other.colour) })
	}
}

// compareNames puts numbers first and in order, so that 2 comes before 10.
func compareNames(a, b string) int {
	number := func(name string) float64 {
		x, err := strconv.ParseFloat(name, 64)
		if err != nil {
			return math.Inf(1)
		}
		return x
	}
	return cmp.Or(cmp.Compare(number(a), number(b)), cmp.Compare(a, b))
}

func paintKey(s *canvas.Surface, at vg.Point, colour color.NRGBA) {
	const radius = 4.2
	at.X += figure.KeyWidth/2 - 5
	paintNodes(s, colour, radius, canvas.AppendScaled(nil, canvas.Circle(), at, radius))
}

// sizes is the scale of the nodes' sizes, or nil if they are all equally large.
func (n Network) sizes() *figure.Scale {
	scale := figure.NewScale(figure.Axis{})
	for _, node := range n.Nodes {
		scale.Include(node.Size)
	}
	if n.SizeBy == "" || scale.Lo >= scale.Hi {
		return nil
	}
	return scale
}

func (n Network) sizeNote() string {
	sizes := n.sizes()
	if sizes == nil {
		return ""
	}
	return fmt.Sprintf(" Node size shows %s, from %s to %s.", n.SizeBy, formatNumber(sizes.Lo), formatNumber(sizes.Hi))
}

// radiiFor gives each node an area that grows linearly with its size, from somewhat less than the usual one.
func (n Network) radiiFor(usual vg.Length) []vg.Length {
	radii := slices.Repeat([]vg.Length{usual}, len(n.Nodes))
	sizes := n.sizes()
	if sizes == nil {
		return radii
	}
	least, most := 0.7*usual, min(3.2*usual, 1.4*usual+3)
	// Sizes that differ little must not look as if they differed much.
	if sizes.Lo > 0 {
		most = min(most, least*vg.Length(math.Sqrt(sizes.Hi/sizes.Lo)))
	}
	for i, node := range n.Nodes {
		radii[i] = least
		if sizes.Holds(node.Size) {
			square := least*least + (most*most-least*least)*vg.Length(sizes.Fraction(node.Size))
			radii[i] = vg.Length(math.Sqrt(float64(square)))
		}
	}
	return radii
}

// formatNumber keeps three significant digits, or all before the point.
func formatNumber(x float64) string {
	if size := math.Abs(x); size >= 100 && size < 1e6 {
		return spell.Minus(strconv.FormatFloat(x, 'f', 0, 64))
	}
	return spell.Minus(strconv.FormatFloat(x, 'g', 3, 64))
}
