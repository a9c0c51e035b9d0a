package figure

import (
	"bytes"
	"image/color"
	"sync"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

var formats = map[string]func(page) ([]byte, error){"svg": encodeSVG, "pdf": encodePDF, "png": encodePNG}

// encodeSVG keeps text as text. Arial and Helvetica have the same widths as
// the font that it was measured in.
func encodeSVG(p page) ([]byte, error) {
	c := vgsvg.New(p.width, p.height)
	p.paint(&sheet{c})
	var out bytes.Buffer
	_, err := c.WriteTo(&out)
	// Users' text cannot match, since its quotation marks are escaped.
	const family = `style="font-family:Liberation Sans`
	return bytes.ReplaceAll(out.Bytes(), []byte(family), []byte(family+",Arial,Helvetica,sans-serif")), err
}

// steadyPDF removes what varies between runs. vgpdf hides its document, so
// fpdf's defaults are the only way in.
var steadyPDF = sync.OnceFunc(func() {
	epoch := time.Unix(0, 0).UTC()
	fpdf.SetDefaultCreationDate(epoch)
	fpdf.SetDefaultModificationDate(epoch)
	fpdf.SetDefaultCatalogSort(true)
})

func encodePDF(p page) ([]byte, error) {
	steadyPDF()
	c := vgpdf.New(p.width, p.height)
	p.paint(&sheet{outlined{straightAlpha{c}}})
	var out bytes.Buffer
	_, err := c.WriteTo(&out)
	return out.Bytes(), err
}

// outlined draws text as shapes: vgpdf garbles all but Latin-1, and vgimg
// resamples every glyph.
type outlined struct{ vg.Canvas }

func (c outlined) FillString(face font.Face, at vg.Point, text string) {
	c.Fill(style{size: face.Font.Size, bold: face.Face == bold().font}.outline(at, text))
}

// straightAlpha stops vgpdf from greying translucent colours, which it takes
// not to be premultiplied.
type straightAlpha struct{ vg.Canvas }

func (c straightAlpha) SetColor(colour color.Color) {
	c.Canvas.SetColor(color.RGBA(color.NRGBAModel.Convert(colour).(color.NRGBA)))
}
