package markup

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// EscapeLaTeX spells text so that LaTeX shows it as it is. Letters beyond ASCII
// stay as they are, and pdfLaTeX needs [DeclareLetters] for them.
func EscapeLaTeX(text string) string {
	if isPlain(text) {
		return text
	}
	text = latexEscaper().Replace(norm.NFC.String(oneLine(text)))
	for strings.Contains(text, "--") { // which would be set as a dash
		text = strings.ReplaceAll(text, "--", "-{}-")
	}
	return text
}

// mathSymbols gives each symbol, followed by the name of its command.
const mathSymbols = `αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ιiota κkappa λlambda
	μmu νnu ξxi πpi ρrho σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega
	ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega
	⟨langle ⟩rangle ≤le ≥ge ≠ne ≈approx ∼sim ∝propto ±pm ×times →to ↔leftrightarrow
	∞infty √surd ∑sum ∈in ∩cap ∪cup ∂partial ℓell`

// latexEscaper covers LaTeX's special characters, and the symbols that it sets as mathematics.
var latexEscaper = sync.OnceValue(func() *strings.Replacer {
	pairs := []string{
		`\`, `\textbackslash{}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "`", `\textasciigrave{}`,
		"&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`, "{", `\{`, "}", `\}`,
		"[", "{[}", "]", "{]}", "*", "{*}", // at the start of a row, they would belong to the \\ before
		"<", "$<$", ">", "$>$", "|", "$|$", "−", "$-$", "′", "$'$", "ο", "$o$", "⁻", "$^-$",
		"\u200b", `\allowbreak{}`, // a zero-width space
	}
	spell := func(r rune, spelling string) { pairs = append(pairs, string(r), spelling) }
	for digit, r := range []rune("⁰¹²³⁴⁵⁶⁷⁸⁹") {
		spell(r, fmt.Sprintf("$^%d$", digit))
		spell('₀'+rune(digit), fmt.Sprintf("$_%d$", digit))
	}
	for i, r := range []rune("ΑΒΕΖΗΙΚΜΝΟΡΤΧ") {
		spell(r, "ABEZHIKMNOPTX"[i:i+1])
	}
	for symbol := range strings.FieldsSeq(mathSymbols) {
		r, size := utf8.DecodeRuneInString(symbol)
		spell(r, `$\`+symbol[size:]+"$")
	}
	return strings.NewReplacer(pairs...)
})

// DeclareLetters returns the definitions that pdfLaTeX needs to set some LaTeX with its default
// fonts and no package. They belong in a group, and XeLaTeX and LuaLaTeX ignore them.
//
// pdfLaTeX sets a character c of UTF-8 input by the command named "u8:c". A Latin letter that the
// default fonts lack is built from its accents. Any other character that the document has not set
// up is shown as [?], with a warning.
func DeclareLetters(latex string) string {
	var out strings.Builder
	declared := map[rune]bool{}
	for _, r := range latex {
		if r < utf8.RuneSelf || declared[r] {
			continue
		}
		declared[r] = true
		name := fmt.Sprintf(`u8:\detokenize{%c}\endcsname`, r)
		if built := buildLetter(r); built != "" {
			fmt.Fprintf(&out, "\\expandafter\\def\\csname %s{%s}%%\n", name, built)
		} else {
			lacking := fmt.Sprintf(`{[}?{]}\PackageWarning{reweave}{U+%04X needs XeLaTeX or LuaLaTeX}`, r)
			fmt.Fprintf(&out, "\\ifcsname %s\\else\\expandafter\\def\\csname %[1]s{%s}\\fi%%\n", name, lacking)
		}
	}
	return out.String()
}

// overlay prints a mark over a letter, moved to the right and up.
func overlay(letter, mark string, right, up float64) string {
	const format = `{\leavevmode\ooalign{%s\crcr\hidewidth\kern%.2fem\raise%.2fex\hbox{%s}\hidewidth\crcr}}`
	return fmt.Sprintf(format, letter, 2*right, up, mark)
}

// accents are the combining marks that LaTeX's default font encoding, OT1, puts above a letter.
var accents = map[rune]string{
	'\u0300': "\\`", '\u0301': `\'`, '\u0302': `\^`, '\u0303': `\~`, '\u0304': `\=`, '\u0306': `\u`,
	'\u0307': `\.`, '\u0308': `\"`, '\u030a': `\r`, '\u030b': `\H`, '\u030c': `\v`,
}

// sideMarks are the combining marks that go below or beside a letter, which stands at the %s.
var sideMarks = map[rune]string{
	'\u0323': `\d{%s}`,                               // dot below
	'\u0331': `\b{%s}`,                               // bar below
	'\u0327': `\c{%s}`,                               // cedilla
	'\u0326': overlay("%s", `\scriptsize,`, 0, -0.4), // comma below
	'\u0328': `{\fontencoding{T1}\selectfont\k{%s}}`, // ogonek
	'\u031b': overlay("%s", ",", 0.24, 1.05),         // horn
}

// outsideOT1 are the characters without accents that LaTeX knows, but refuses in that encoding.
var outsideOT1 = map[rune]string{
	'đ': overlay("d", "-", 0.1, 0.85), 'Đ': overlay("D", "-", -0.2, 0.3), 'ħ': overlay("h", "-", -0.1, 0.85),
	'ð': `\UseTextSymbol{T1}\dh`, 'Ð': `\UseTextSymbol{T1}\DH`,
	'þ': `\UseTextSymbol{T1}\th`, 'Þ': `\UseTextSymbol{T1}\TH`,
	'ŋ': `\UseTextSymbol{T1}\ng`, 'Ŋ': `\UseTextSymbol{T1}\NG`,
	'«': `$\scriptstyle\ll$`, '»': `$\scriptstyle\gg$`, '‹': `$\scriptstyle<$`, '›': `$\scriptstyle>$`,
	'„': `,\kern-.1em,`, '‚': ",",
}

// buildLetter spells a Latin letter as its base with each of its marks added in turn. It is empty for any other.
func buildLetter(r rune) string {
	parts := []rune(norm.NFD.String(string(r)))
	if len(parts) == 1 || parts[0] >= utf8.RuneSelf {
		return outsideOT1[r]
	}
	base, marks := string(parts[0]), parts[1:]
	height := 0.0 // of what a mark above must clear, over that of an x
	if unicode.IsUpper(parts[0]) {
		height = 0.58
	}
	// TeX can put only a bare letter under an accent, so the first such accent goes on first.
	if i := slices.IndexFunc(marks, func(mark rune) bool { return accents[mark] != "" }); i >= 0 {
		if base == "i" || base == "j" {
			base = `\` + base // without its dot
		}
		base = accents[marks[i]] + "{" + base + "}"
		marks = slices.Delete(marks, i, i+1)
		height += 0.45
	}
	for _, mark := range marks {
		switch {
		case sideMarks[mark] != "":
			base = fmt.Sprintf(sideMarks[mark], base)
		case accents[mark] != "":
			base = overlay(base, accents[mark]+"{}", 0, height)
		case mark == '\u0309': // hook above
			base = overlay(base, ",", 0, height+1.5)
		default:
			return ""
		}
	}
	return base
}
