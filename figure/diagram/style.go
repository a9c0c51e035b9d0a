package diagram

import (
	"cmp"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
)

// A colouring has the colour of each node, and what explains them.
type colouring struct {
	palette []color.NRGBA
	colours []int         // of each node, in the palette
	legend  [][2]string   // for a web page: names, with their colours in CSS
	bar     *figure.Scale // if the nodes are shaded
}

// add colours the next node.
func (c *colouring) add(colour color.NRGBA) {
	c.palette = list.AddNew(c.palette, colour)
	c.colours = append(c.colours, slices.Index(c.palette, colour))
}

func (c *colouring) colourOf(node int) color.NRGBA { return c.palette[c.colours[node]] }

// explain lists a colour in the web page's legend, once.
func (c *colouring) explain(name string, colour color.NRGBA) {
	c.legend = list.AddNew(c.legend, [2]string{name, css(colour)})
}

// addOther colours the next node in a colour that is no pen's, and explains that colour.
func (c *colouring) addOther(legend *figure.Legend, name string, colour color.NRGBA) {
	c.add(colour)
	c.explain(name, colour)
	legend.Remark(name, func(_ figure.Pen, s *canvas.Surface, at vg.Point) { paintKey(s, at, colour) })
}

// colourByShade colours the nodes along a colour bar, and those without a value white.
func (d *diagram) colourByShade(legend *figure.Legend) {
	bar := d.scale(d.ShadeBy, func(node Node) float64 { return node.Shade })
	lo, hi := bar.Lo, bar.Hi
	_ = bar.Fit(0, 0) // it fails only on bounds that were given
	colourAt := func(shade float64) color.NRGBA { return canvas.Viridis(bar.Fraction(shade)) }
	if bar.Seen {
		d.bar = bar
		for _, shade := range []float64{lo, (lo + hi) / 2, hi} {
			d.explain(formatNumber(shade), colourAt(shade))
		}
	}
	for _, node := range d.Nodes {
		if bar.Holds(node.Shade) {
			d.add(colourAt(node.Shade))
		} else {
			d.addOther(legend, "no value", canvas.White)
		}
	}
}

// colourByGroup gives the largest groups a colour each, and the others grey. Without groups, it colours by mode.
func (d *diagram) colourByGroup(legend *figure.Legend) {
	sizes := map[string]int{}
	for _, node := range d.Nodes {
		sizes[node.Group]++
	}
	delete(sizes, "")
	largerFirst := func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], compareNames(a, b)) }
	groups := slices.SortedFunc(maps.Keys(sizes), largerFirst)
	groups = groups[:min(len(groups), figure.Colours)]
	slices.SortFunc(groups, compareNames)

	colours := list.Map(groups, func(group string) color.NRGBA {
		pen := legend.Pen(group, func(p figure.Pen, s *canvas.Surface, at vg.Point) { paintKey(s, at, p.Colour()) })
		d.explain(group, pen.Colour())
		return pen.Colour()
	})
	for _, node := range d.Nodes {
		switch i := slices.Index(groups, node.Group); {
		case i >= 0:
			d.add(colours[i])
		case node.Group != "":
			d.addOther(legend, "smaller groups", canvas.Pale)
		case len(groups) > 0:
			d.addOther(legend, "none", canvas.White)
		case node.Second:
			d.add(canvas.Mix(figure.Pen(4).Colour(), canvas.White, 0.4))
		default:
			d.add(canvas.Mix(figure.Pen(5).Colour(), canvas.White, 0.3))
		}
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

// scale covers some number of each node.
func (n Network) scale(label string, number func(Node) float64) *figure.Scale {
	scale := figure.NewScale(figure.Axis{Label: label})
	scale.Include(list.Map(n.Nodes, number)...)
	return scale
}

// sizes is the scale of the nodes' sizes. They are all equally large unless its Lo is below its Hi.
func (n Network) sizes() *figure.Scale {
	return n.scale("", func(node Node) float64 { return node.Size })
}

// radiiFor gives each node an area that grows linearly with its size, from somewhat less than the usual one.
func (n Network) radiiFor(usual vg.Length) []vg.Length {
	sizes := n.sizes()
	if sizes.Lo >= sizes.Hi {
		return slices.Repeat([]vg.Length{usual}, len(n.Nodes))
	}
	least := 0.7 * usual
	growth := math.Pow(float64(min(3.2*usual, 1.4*usual+3)/least), 2) // of the area, from the least to the most
	// Sizes that differ little must not look as if they differed much.
	if sizes.Lo > 0 {
		growth = min(growth, sizes.Hi/sizes.Lo)
	}
	return list.Map(n.Nodes, func(node Node) vg.Length {
		if !sizes.Holds(node.Size) {
			return least
		}
		return least * vg.Length(math.Sqrt(1+(growth-1)*sizes.Fraction(node.Size)))
	})
}

// formatNumber keeps three significant digits, or all before the point.
func formatNumber(x float64) string {
	if size := math.Abs(x); size >= 100 && size < 1e6 {
		return spell.Minus(strconv.FormatFloat(x, 'f', 0, 64))
	}
	return spell.Minus(strconv.FormatFloat(x, 'g', 3, 64))
}
