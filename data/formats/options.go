package formats

// Options settles what a file leaves open. The zero value reads it as it evidently is.
type Options struct {
	Format    string `doc:"The file's format, if its contents do not show it." oneof:"csv,matrix,gml,graphml,gexf,pajek,dl,mtx,netinf,lines,parquet,arrow"`
	Directed  *bool  `doc:"Whether links have a direction. By default as the file declares, or else not."`
	Separator string `doc:"What separates columns: comma, semicolon, tab, space or any one character."`
	Decimal   string `doc:"The decimal mark, which settles a number such as 1,234." oneof:"point,comma"`
	Header    *bool  `doc:"Whether the first row names the columns."`
	Source    string `doc:"The column of sources, or of the first node set, by name or by number from 1."`
	Target    string `doc:"The column of targets, or of the second node set."`
	Weight    string `doc:"The column or link attribute that holds weights or scores, or none."`
	Cascade   string `doc:"The column that names the cascade."`
	Node      string `doc:"The column of nodes, in cascades or a partition."`
	Time      string `doc:"The column of arrival times."`
	Community string `doc:"The column of communities, in a partition."`
	DateOrder string `doc:"The order of day, month and year, which settles a date such as 03/04/2020." oneof:"dmy,mdy,ymd"`
	Steps     *bool  `doc:"Whether times count hops. By default they do if they lie on a coarse regular grid."`
}

// noWeight is the value of Options.Weight that ignores any weights.
const noWeight = "none"

// Limits on what a small file may make us allocate.
const (
	maxDeclaredNodes = 10_000_000
	maxUnpackedBytes = 512 << 20
	maxCells         = 100_000_000
	maxNesting       = 100
)
