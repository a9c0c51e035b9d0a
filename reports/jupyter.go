package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/reports/internal/markup"
	"github.com/reweave/reweave/views/words"
)

// An object is the data of a template, or of JSON.
type object = map[string]any

// jupyter writes a notebook in version 4.5 of Jupyter's format. read gives a picture by its path, or nil.
func jupyter(r *record, read func(path string) []byte) []byte {
	body := flatMap(r.Sections, func(s *Section) []JupyterCell { return s.Jupyter })
	title := JupyterCell{Markdown: "# " + markup.EscapeMarkdown(r.Title) + words.If(r.Quick, "\n\n"+words.QuickRun)}
	imports := JupyterCell{Code: "import pandas as pd"}
	if slices.ContainsFunc(body, func(c JupyterCell) bool { return c.Picture != "" }) {
		imports.Code += "\nfrom IPython.display import Image"
	}
	var cells []object
	executed := 0
	for i, c := range slices.Insert(body, 0, title, imports) {
		cell := object{"cell_type": "markdown", "source": markup.EscapeTags(c.Markdown)}
		if c.Code != "" {
			executed++
			cell = codeCell(c, executed, read(c.Picture))
		}
		cell["id"] = fmt.Sprint("cell-", i)
		cell["metadata"] = object{}
		cells = append(cells, cell)
	}
	return encodeJSON(object{
		"nbformat": 4, "nbformat_minor": 5, "cells": cells,
		"metadata": object{
			"kernelspec":    object{"name": "python3", "display_name": "Python 3", "language": "python"},
			"language_info": object{"name": "python"},
		},
	})
}

func codeCell(c JupyterCell, count int, picture []byte) object {
	shown := object{"text/plain": c.Text}
	if c.HTML != "" {
		shown["text/html"] = c.HTML
	}
	if picture != nil {
		shown["image/png"] = picture
	}
	outputs := []object{}
	if c.Text != "" {
		outputs = append(outputs, object{
			"output_type": "execute_result", "execution_count": count, "metadata": object{}, "data": shown,
		})
	}
	return object{"cell_type": "code", "source": c.Code, "execution_count": count, "outputs": outputs}
}

// readCSV gives the Python that reads an exhibit's CSV file, whose path lacks its extension.
// It keeps text as text, so that 007 is not 7 and NA is a name.
func readCSV(path string, t *data.Table) string {
	if len(t.Columns) == 0 {
		return "pd.DataFrame()"
	}
	var texts []string
	for _, c := range t.Columns {
		if c.IsText {
			texts = append(texts, fmt.Sprintf("%q: str", c.Name))
		}
	}
	const call = `pd.read_csv(%q, dtype={%s}, keep_default_na=False, na_values=[""])`
	return fmt.Sprintf(call, path+".csv", strings.Join(texts, ", "))
}
