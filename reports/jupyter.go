package reports

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
)

// A JupyterCell is a cell of the .ipynb: Markdown, or else Python with its output.
type JupyterCell struct {
	Markdown   string `json:",omitempty"`
	Code       string `json:",omitempty"`
	Text, HTML string `json:",omitempty"`
	Picture    string `json:",omitempty"` // the path of a PNG file
}

// readCSV keeps text as text, so that 007 is not 7 and NA is a name.
func readCSV(path string, t *data.Table) string {
	if len(t.Columns) == 0 {
		return "pd.DataFrame()"
	}
	var texts []string
	for _, c := range t.Columns {
		if c.IsText {
			texts = append(texts, strconv.Quote(c.Name)+": str")
		}
	}
	return "pd.read_csv(" + strconv.Quote(path) + ", dtype={" + strings.Join(texts, ", ") + `}, keep_default_na=False, na_values=[""])`
}

func loadTable(path string, t *data.Table) string { return "table = " + readCSV(path, t) + "\ntable" }

func loadFigure(path string, t *data.Table) string {
	return "points = " + readCSV(path+".csv", t) + "\nImage(" + strconv.Quote(path+".png") + ")"
}

// jupyter writes version 4.5 of the notebook format.
func jupyter(title string, sections []*Section, read func(path string) []byte) ([]byte, error) {
	type object = map[string]any
	cells := slices.Concat(collect(sections, func(s *Section) []JupyterCell { return s.Jupyter })...)
	imports := "import pandas as pd"
	if slices.ContainsFunc(cells, func(c JupyterCell) bool { return c.Picture != "" }) {
		imports += "\nfrom IPython.display import Image"
	}
	var encoded []object
	executed := 0
	for i, c := range append([]JupyterCell{{Markdown: "# " + escapeMarkdown(title)}, {Code: imports}}, cells...) {
		cell := object{"id": "cell-" + strconv.Itoa(i), "metadata": object{}, "cell_type": "markdown", "source": escapeHTML(c.Markdown)}
		if c.Code != "" {
			executed++
			outputs, shown := []object{}, object{"text/plain": c.Text}
			if c.HTML != "" {
				shown["text/html"] = c.HTML
			}
			if c.Picture != "" {
				if picture := read(c.Picture); picture != nil {
					shown["image/png"] = picture
				}
			}
			if c.Text != "" {
				outputs = append(outputs, object{"output_type": "execute_result", "execution_count": executed, "metadata": object{}, "data": shown})
			}
			cell["cell_type"], cell["source"], cell["execution_count"], cell["outputs"] = "code", c.Code, executed, outputs
		}
		encoded = append(encoded, cell)
	}
	return encodeJSON(object{
		"nbformat": 4, "nbformat_minor": 5, "cells": encoded,
		"metadata": object{
			"kernelspec":    object{"name": "python3", "display_name": "Python 3", "language": "python"},
			"language_info": object{"name": "python"},
		},
	})
}

func encodeJSON(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(value)
	return out.Bytes(), err
}
