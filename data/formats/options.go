package formats

import (
	"fmt"
	"reflect"

	"github.com/reweave/reweave/internal/spell"
)

// Options settle what a file leaves open. The zero value reads it as it evidently is.
// The fields are also the parameters of the load stage, and the flags of the commands that take a file.
type Options struct {
	Format    string `doc:"The file's format or layout, if its contents do not show it." oneof:"csv,matrix,adjlist,baskets,panel,lines,netinf,gml,graphml,gexf,json,pajek,dl,mtx,parquet,arrow,xlsx"`
	Directed  *bool  `doc:"Whether links have a direction. By default as the file declares, or else not."`
	Encoding  string `doc:"The encoding of text that is not UTF-8, such as windows-1252 or shift_jis."`
	Sheet     string `doc:"The sheet of a workbook, or the file in a zip archive."`
	Relation  string `doc:"Which of several relations or networks in one file to read, by name or by number, or all to add them up."`
	Separator string `doc:"What separates columns: comma, semicolon, tab, space or the characters themselves."`
	Decimal   string `doc:"The decimal mark, which settles a number such as 1,234." oneof:"point,comma"`
	Header    *bool  `doc:"Whether a row names the columns."`
	Source    string `doc:"The column of sources, or of the first node set, by name or by number from 1, or none if the rows of a matrix have no names."`
	Target    string `doc:"The column of targets, or of the second node set."`
	Weight    string `doc:"The column or link attribute that holds weights or scores, or none."`
	Cascade   string `doc:"The column that names the cascade, none if the file is one cascade, or row if each row of a matrix is one."`
	Node      string `doc:"The column of nodes, in cascades or a partition."`
	Time      string `doc:"The column of arrival times, or none if there are no times."`
	Community string `doc:"The column of communities, in a partition."`
	Split     string `doc:"What separates a list of ids within a cell, such as a paper's authors, or none."`
	Missing   string `doc:"The text that stands for no node, such as NA or 0, or none."`
	Keep      string `doc:"Read only the rows for which this expression on their columns is true, as in weight > 0."`
	DateOrder string `doc:"The order of day, month and year, which settles a date such as 03/04/2020." oneof:"dmy,mdy,ymd"`
	Steps     *bool  `doc:"Whether times count hops. By default they do if they lie on a coarse regular grid."`
}

// Setting is one option as a notebook spells it, such as date_order and dmy.
type Setting struct{ Name, Value string }

// Settings lists the options that are set.
func (o Options) Settings() []Setting {
	var settings []Setting
	for field, value := range reflect.ValueOf(o).Fields() {
		if !value.IsZero() {
			settings = append(settings, Setting{spell.SnakeCase(field.Name), fmt.Sprint(reflect.Indirect(value))})
		}
	}
	return settings
}

// With returns o, overruled by the options that are set in more.
func (o Options) With(more Options) Options {
	merged := reflect.ValueOf(&o).Elem()
	for field, value := range reflect.ValueOf(more).Fields() {
		if !value.IsZero() {
			merged.FieldByIndex(field.Index).Set(value)
		}
	}
	return o
}
