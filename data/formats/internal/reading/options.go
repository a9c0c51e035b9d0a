package reading

// Options are the fields of formats.Options, which documents them and converts to this type.
type Options struct {
	Format                          string
	Directed                        *bool
	Encoding, Sheet, Relation       string
	Separator, Decimal              string
	Header                          *bool
	Source, Target, Weight          string
	Cascade, Node, Time, Community  string
	Split, Missing, Keep, DateOrder string
	Steps                           *bool
}

// None is the value of an option that says that the file has no such thing.
const None = "none"

// EachRow is the value of the option cascade for a matrix whose rows are cascades with no names.
const EachRow = "row"

// Names tells whether an option names something, rather than being unset or [None].
func Names(option string) bool { return option != "" && option != None }
