package table

import (
	"fmt"
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/parser"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
)

// Expression is a formula of the columns of one row, such as 1 - recall, or of a group of rows, such as
// mean(recall). It writes a column whose name is no plain word as $env["% removed"].
//
// The library expr only parses it. This package evaluates it, so that missing values behave as they do in SQL.
type Expression struct {
	tree ast.Node
	// Columns names the columns that it reads.
	Columns []string
}

// Parse checks an expression of one row. Its types can only be checked against a table.
func Parse(source string) (*Expression, error) { return parse(source, false) }

// ParseSummary checks an expression of a group of rows, which may hold aggregates.
func ParseSummary(source string) (*Expression, error) { return parse(source, true) }

func parse(source string, summary bool) (e *Expression, err error) {
	defer catch(&err)
	// Calls of these are to be plain calls, though the library has a syntax of its own for them.
	config := &conf.Config{Functions: map[string]*builtin.Function{"count": nil, "sum": nil}}
	tree, err := parser.ParseWithConfig(source, config)
	if err != nil {
		return nil, err
	}
	e = &Expression{tree: tree.Node}
	row := scope{column: func(name string) term {
		e.Columns = list.AddNew(e.Columns, name)
		return nil
	}}
	group := row
	if summary {
		group.aggregate = func(_ string, argument ast.Node) term { return row.compile(argument) }
	}
	group.compile(e.tree)
	return e, nil
}

// Derive computes a column from each row of t. It holds text if any row gives text, and otherwise
// truth values or numbers.
func (e *Expression) Derive(t *data.Table, name string) (column data.Column, err error) {
	defer catch(&err)
	return collect(name, t.Len(), rowsOf(t).compile(e.tree)), nil
}

// Where lists the rows of t in which the expression is true, and those in which it cannot be decided.
func (e *Expression) Where(t *data.Table) (passed, undecided []int32, err error) {
	defer catch(&err)
	test := rowsOf(t).compile(e.tree)
	for row := range t.Len() {
		switch asTruth(test(row)) {
		case true:
			passed = append(passed, int32(row))
		case nil:
			undecided = append(undecided, int32(row))
		}
	}
	return passed, undecided, nil
}

// Summarise computes a column with a row for each of some groups of the rows of t. An aggregate is a statistic of a
// group, such as mean(x). Within one, a name is a column of t. Outside, it is a column of known, which has a row for
// each group. Aggregates leave out missing values, and mark the row of each in skipped.
func (e *Expression) Summarise(
	t *data.Table, groups [][]int32, known *data.Table, name string, skipped []bool,
) (column data.Column, err error) {
	defer catch(&err)
	var sample []float64
	aggregate := func(statistic string, argument ast.Node) term {
		of := rowsOf(t).compile(argument)
		return func(group int) any {
			sample = sample[:0]
			for _, row := range groups[group] {
				switch value := of(int(row)); {
				case isMissing(value):
					skipped[row] = true
				case statistic == "count":
					sample = append(sample, 1)
				default:
					sample = append(sample, asNumber(value))
				}
			}
			if len(sample) == 0 && statistic != "count" {
				return nil
			}
			return aggregates[statistic](sample)
		}
	}
	shared := func(name string) term {
		if known.Column(name) == nil && t.Column(name) != nil {
			fail("%s has a value in each row; put it under by, or in an aggregate such as mean(%[1]s)", name)
		}
		return rowsOf(known).column(name)
	}
	return collect(name, len(groups), scope{shared, aggregate}.compile(e.tree)), nil
}

// collect makes a column of the value of a term in each row.
func collect(name string, rows int, of term) data.Column {
	column := data.Numbers(name, slices.Repeat([]float64{math.NaN()}, rows)...)
	var booleans, numbers bool
	for row := range rows {
		switch value := of(row).(type) {
		case nil:
		case float64:
			column.Numbers[row] = value
			numbers = numbers || !math.IsNaN(value)
		case bool:
			column.Numbers[row] = asNumber(value)
			booleans = true
		case Level:
			column.Numbers[row] = value.Number
			column.Spell(row, value.Text)
			numbers = numbers || !math.IsNaN(value.Number)
		default:
			texts := make([]string, rows)
			for row := range texts {
				texts[row] = asText(of(row))
			}
			return data.Texts(name, texts...)
		}
	}
	if booleans && !numbers {
		column.Domain = data.Booleans
	}
	return column
}

// A term is a compiled part of an expression. It gives the value in one row; values.go lists the types.
type term func(row int) any

// A scope says what the names in an expression stand for.
type scope struct {
	column    func(name string) term
	aggregate func(statistic string, argument ast.Node) term // nil outside a summary
}

// rowsOf is the scope in which a name is a cell of t.
func rowsOf(t *data.Table) scope {
	return scope{column: func(name string) term {
		if err := Require(t, name); err != nil {
			fail("%v", err)
		}
		c := t.Column(name)
		return func(row int) any {
			switch {
			case c.Missing(row) && c.Text(row) == "":
				return nil
			case c.IsText:
				return c.Text(row)
			case c.Domain == data.Booleans && !c.Missing(row):
				return c.Numbers[row] != 0
			case c.Spelling != nil && c.Spelling[row] != "":
				return At(c, row)
			}
			return c.Numbers[row]
		}
	}}
}

func constant(value any) term { return func(int) any { return value } }

func (s scope) compile(node ast.Node) term {
	switch n := node.(type) {
	case *ast.NilNode, nil:
		return constant(nil)
	case *ast.IntegerNode:
		return constant(float64(n.Value))
	case *ast.FloatNode:
		return constant(n.Value)
	case *ast.BoolNode:
		return constant(n.Value)
	case *ast.StringNode:
		return constant(n.Value)
	case *ast.IdentifierNode:
		return s.column(n.Value)
	case *ast.VariableDeclaratorNode:
		value, outer := s.compile(n.Value), s.column
		s.column = func(name string) term {
			if name == n.Name {
				return value
			}
			return outer(name)
		}
		return s.compile(n.Expr)
	case *ast.MemberNode:
		if key, ok := n.Property.(*ast.StringNode); ok && n.Node.String() == "$env" {
			return s.column(key.Value)
		}
		return s.call("[]", n.Node, n.Property)
	case *ast.SliceNode:
		return s.call("[:]", n.Node, n.From, n.To)
	case *ast.ArrayNode:
		return s.call("[,]", n.Nodes...)
	case *ast.UnaryNode:
		return s.call("unary "+n.Operator, n.Node)
	case *ast.BinaryNode:
		return s.binary(n)
	case *ast.BuiltinNode:
		return s.call(n.Name, n.Arguments...)
	case *ast.CallNode:
		return s.call(n.Callee.String(), n.Arguments...)
	case *ast.ConditionalNode:
		test := s.compile(n.Cond)
		branches := map[any]term{true: s.compile(n.Exp1), false: s.compile(n.Exp2), nil: constant(nil)}
		return func(row int) any { return branches[asTruth(test(row))](row) }
	}
	fail("an expression cannot hold %s", node)
	return nil
}

// binary compiles an operator. Those of logic look at their right side only if the left leaves the answer open.
func (s scope) binary(n *ast.BinaryNode) term {
	switch n.Operator {
	case "&&", "and", "||", "or":
		left, right := s.compile(n.Left), s.compile(n.Right)
		decisive := n.Operator == "||" || n.Operator == "or"
		return func(row int) any {
			a := asTruth(left(row))
			if a == decisive {
				return a
			}
			if b := asTruth(right(row)); b == decisive || a != nil {
				return b
			}
			return nil
		}
	case "==", "!=":
		if blank := n.Right.String(); blank == "nil" || blank == `""` {
			left := s.compile(n.Left)
			return func(row int) any { return isMissing(left(row)) == (n.Operator == "==") }
		}
	}
	return s.call(n.Operator, n.Left, n.Right)
}

// call compiles a function or an operator of some arguments. With one argument, min and max are aggregates.
func (s scope) call(name string, arguments ...ast.Node) term {
	if aggregates[name] != nil && len(arguments) <= 1 {
		switch {
		case s.aggregate == nil:
			fail("%s takes a whole column, and so belongs directly under summarise, as in summarise: {y: %[1]s(x)}", name)
		case len(arguments) == 1:
			return s.aggregate(name, arguments[0])
		case name == "count":
			return s.aggregate(name, &ast.IntegerNode{})
		}
	}
	f, known := functions[name]
	if !known || f.arguments > 0 && len(arguments) != f.arguments || name != "[,]" && len(arguments) == 0 {
		fail("there is no function %s of %d arguments", name, len(arguments))
	}
	terms := list.Map(arguments, s.compile)
	values := make([]any, len(terms))
	return func(row int) any {
		for i, of := range terms {
			values[i] = of(row)
		}
		return f.apply(values)
	}
}

// fail stops the work on an expression. The mistake travels up through the terms as a panic.
func fail(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

// catch, when deferred, turns the panic of [fail] into an error. The library also panics, at an index out of range.
func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%v", cause)
	}
}
