package canvas

import (
	"flag"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"
)

func TestPDFTakesEveryCharacter(t *testing.T) {
	s := &Surface{Width: 100, Height: 100}
	for r := ' '; r < 0x2700; r++ {
		s.Text(plain, vg.Point{}, Left, Clean(string(r)))
	}
	if _, err := s.Encode("pdf"); err != nil {
		t.Error(err)
	}
}

func TestTextsWithMissingGlyphsAreListedOnce(t *testing.T) {
	var s Surface
	for _, text := range []string{"Łukasz β ⟨k⟩ Иван", "山田", "김민준", "محمد", "דוד", "山田"} {
		s.Text(plain, vg.Point{}, Left, text)
	}
	if got, want := s.MissingGlyphs(), []string{"山田", "김민준", "محمد", "דוד"}; !slices.Equal(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
}

func TestShortenedTextFits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		room := vg.Length(rapid.IntRange(15, 200).Draw(t, "room"))
		for _, line := range plain.Wrap(rapid.StringMatching(`[a-zW网 ]{0,90}`).Draw(t, "text"), room, 2) {
			if w := plain.Width(line); w > room+1e-3 {
				t.Fatalf("%q is %v wide", line, w)
			}
		}
	})
}

// TestMain seeds the property tests, unless -rapid.seed does.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

var plain = Style{Size: 10.5}
