package reports

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"
)

// latex is a tabular, for a document that loads booktabs.
func (s *sheet) latex() []byte {
	var out bytes.Buffer
	out.WriteString("% Needs \\usepackage{booktabs}.\n\\begin{tabular}{")
	for _, h := range s.columns {
		out.WriteString(when(h.Numeric, "r") + when(!h.Numeric, "l"))
	}
	out.WriteString("}\n\\toprule\n")
	if groups := s.groups(); groups != nil {
		latexRow(&out, groups)
		column := 1
		for _, g := range groups {
			if g.Text != "" {
				fmt.Fprintf(&out, `\cmidrule(lr){%d-%d}`, column, column+g.Span-1)
			}
			column += g.Span
		}
		out.WriteString("\n")
	}
	latexRow(&out, collect(s.columns, func(h heading) entry { return entry{Text: h.Text} }))
	out.WriteString("\\midrule\n")
	for i := range s.rows {
		row := s.row(i)
		out.WriteString(when(i > 0 && len(row) > 0 && row[0].Opens, "\\addlinespace\n"))
		latexRow(&out, row)
	}
	out.WriteString("\\bottomrule\n\\end{tabular}\n")
	return out.Bytes()
}

func latexRow(out *bytes.Buffer, row []entry) {
	for i, e := range row {
		out.WriteString(when(i > 0, " & "))
		if e.Span > 0 {
			fmt.Fprintf(out, `\multicolumn{%d}{c}{%s}`, e.Span, escapeLaTeX(e.Text))
			continue
		}
		write(out, when(e.Bold, `\textbf{`), escapeLaTeX(e.Text), when(e.Bold, "}"), when(e.Error != "", ` $\pm$ `), e.Error, when(e.Differs, `$^\times$`))
	}
	out.WriteString(" \\\\\n")
}

func escapeLaTeX(text string) string {
	text = escape(text, func(r rune) string { return latexSpellings()[r] })
	for strings.Contains(text, "--") { // which would be set as a dash
		text = strings.ReplaceAll(text, "--", "-{}-")
	}
	return text
}

// latexSpellings covers LaTeX's special characters, and the symbols that pdfLaTeX lacks.
var latexSpellings = sync.OnceValue(func() map[rune]string {
	spellings := map[rune]string{
		'\\': `\textbackslash{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '`': `\textasciigrave{}`,
		'−': "$-$", '′': "$'$", 'ο': "$o$", '⁻': "$^-$",
	}
	for _, r := range "&%$#_{}" {
		spellings[r] = `\` + string(r)
	}
	for _, r := range "[]*" { // at the start of a row, they would belong to the \\ before
		spellings[r] = "{" + string(r) + "}"
	}
	for _, r := range "<>|" {
		spellings[r] = "$" + string(r) + "$"
	}
	for digit, r := range []rune("⁰¹²³⁴⁵⁶⁷⁸⁹") {
		spellings[r], spellings['₀'+rune(digit)] = fmt.Sprintf("$^%d$", digit), fmt.Sprintf("$_%d$", digit)
	}
	for i, r := range []rune("ΑΒΕΖΗΙΚΜΝΟΡΤΧ") {
		spellings[r] = "ABEZHIKMNOPTX"[i : i+1]
	}
	for symbol := range strings.FieldsSeq(`αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ιiota κkappa λlambda
		μmu νnu ξxi πpi ρrho σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi
		ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ⟨langle ⟩rangle ≤le ≥ge ≠ne ≈approx ∼sim ∝propto ±pm ×times →to ↔leftrightarrow
		∞infty √surd ∑sum ∈in ∩cap ∪cup ∂partial ℓell`) {
		r, size := utf8.DecodeRuneInString(symbol)
		spellings[r] = `$\` + symbol[size:] + "$"
	}
	return spellings
})
