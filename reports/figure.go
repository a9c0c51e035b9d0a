package reports

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/figure"
	"github.com/reweave/reweave/reports/rows"
)

// A drawing is a figure in the making, with the data that it shows.
type drawing struct {
	figure.Figure
	data  records
	notes []string
}

func (r *Renderer) figure(ctx context.Context, cell *pipelines.Cell, s *Section) error {
	f, d := cell.Figure, new(drawing)
	for i, plot := range f.Plots() {
		if len(f.Plots()) > 1 {
			d.data.part = cmp.Or(plot.Title, strconv.Itoa(i+1))
		}
		var err error
		if plot.Kind == "network" {
			err = r.drawNetworks(plot, d)
		} else {
			err = r.drawChart(ctx, plot, d)
		}
		if err != nil {
			return err
		}
	}
	d.Columns = cmp.Or(f.Columns, d.Columns)
	path, formats := "figures/"+cell.ID, []string{"svg", "pdf", "png", "csv"}
	key, files, errs := fingerprint(d.Figure), make([][]byte, len(formats)), make([]error, len(formats))
	tidy := d.data.table()
	err := parallel.For(ctx, r.options.Threads, len(formats), func(_, i int) {
		if format := formats[i]; format == "csv" {
			files[i], errs[i] = encode(format, tidy)
		} else {
			files[i], errs[i] = r.results.Memo(append([]byte(format), key...), func() ([]byte, error) { return figure.Render(d.Figure, format) })
		}
	})
	if err = cmp.Or(err, cmp.Or(errs...)); err != nil {
		return err
	}
	for i, format := range formats {
		s.Files[path+"."+format] = files[i]
	}
	caption := strings.TrimSpace(f.Caption)
	s.Jupyter = []JupyterCell{
		{Code: loadFigure(path, tidy), Picture: path + ".png", Text: title(cell)},
		{Markdown: join(" ", "**"+escapeMarkdown(title(cell))+".**", caption)},
	}
	return s.render("figure", map[string]any{
		"Title": title(cell), "Caption": caption, "Notes": without(distinct(d.notes), func(n string) bool { return n == "" }),
		"Footer": footer{path, formats, r.command(cell), r.source(cell)},
	})
}

// arrange proposes a number of columns, if the first part has a natural one.
func (d *drawing) arrange(panels []*rows.Set, perSet int) {
	switch {
	case len(d.Panels) > 0 || len(panels) == 0:
	case perSet > 1 && perSet <= 4:
		d.Columns = perSet
	case len(panels[0].Key) == 2:
		d.Columns = min(len(rows.Runs(panels, 1)[0]), 5)
	}
}

// panelTitle says so if the panel stays empty for lack of data.
func (r *Renderer) panelTitle(p *pipelines.Plot, key []pipelines.Level, measure string, lacksData bool) string {
	return join(": ", join(", ", p.Title, r.labels.point(p.Panels, key), measure), when(lacksData, unavailable))
}
