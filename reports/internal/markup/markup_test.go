package markup

import (
	"html"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestFormulasStayAsTyped(t *testing.T) {
	for _, formula := range []string{
		`$s_{ij} = \sum_{z} 1/k_{z}$`,
		`$a*b*c \{x\} \\ y$`,
		`$a<b$`,
		`$x$ and $y_{1} + z_{2}$`,
		"$a_{1} +\nb_{2}$",
		`$$ a_{1} \, b_{2} $$`,
		"$$\na_{1}\n- b_{2}\n=\nc\n$$",
	} {
		got, err := Markdown("Before.\n" + formula + "\n\n*After*.")
		if err != nil || !strings.Contains(string(got), html.EscapeString(formula)) {
			t.Errorf("%s became %s (%v)", formula, got, err)
		}
		if !strings.Contains(string(got), "<em>After</em>") {
			t.Errorf("%s swallowed what follows: %s", formula, got)
		}
	}
}

func TestPricesAndCodeAreNotFormulas(t *testing.T) {
	for text, want := range map[string]string{
		"$5 is *less* than $10": "$5 is <em>less</em> than $10",
		"US$5, *or* US$6":       "US$5, <em>or</em> US$6",
		`\$a *b* c$`:            "$a <em>b</em> c$",
		"`$a` *b* `c$`":         "<code>$a</code> <em>b</em> <code>c$</code>",
		"$<script>$":            "$&lt;script&gt;$",
	} {
		if got, _ := Markdown(text); string(got) != "<p>"+want+"</p>\n" {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
}

func TestPicturesAreCopied(t *testing.T) {
	files := fstest.MapFS{"art/set up.png": {Data: []byte("picture")}, "secret.txt": {Data: []byte("secret")}}
	const others = "![](secret.txt) ![](figures/ours.svg) ![](https://example.org/a.png)"
	copies := map[string][]byte{}
	text := CopyImages("![a](art/set%20up.png) ![b][b] "+others+"\n\n[b]: <art/set up.png>", files, copies)
	if len(copies) != 1 || !strings.Contains(text, others) {
		t.Fatalf("%q with the copies %q", text, copies)
	}
	page, _ := Markdown(text)
	for path, content := range copies {
		if string(content) != "picture" || strings.Count(string(page), `src="`+path+`"`) != 2 {
			t.Errorf("%s holds %q, and the page is %s", path, content, page)
		}
	}
}

func TestHeadings(t *testing.T) {
	got := Headings("# One\n\ntext\n\n## *Two* `too`\n\n### Three\n\n    # code")
	if want := []string{"One", "Two too"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
