package table

import (
	"fmt"
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"github.com/reweave/reweave/data"
)

// Expression is a formula of the columns of one row, such as 1 - recall. It
// writes a column whose name is no plain word as $env["% removed"].
type Expression struct {
	source string
	// Columns names the columns that it reads.
	Columns []string
}

// Parse checks the syntax of an expression. Its types can only be checked against a table.
func Parse(source string) (*Expression, error) {
	tree, err := parser.Parse(source)
	if err != nil {
		return nil, err
	}
	var finder columnFinder
	ast.Walk(&tree.Node, &finder)
	return &Expression{source, finder.columns()}, nil
}

// columnFinder collects the names in an expression, and those of them that are no columns.
type columnFinder struct {
	names  []ast.Node
	others []string
}

func (f *columnFinder) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		f.names = append(f.names, n)
	case *ast.CallNode:
		f.names = slices.DeleteFunc(f.names, func(name ast.Node) bool { return name == n.Callee })
	case *ast.VariableDeclaratorNode:
		f.others = append(f.others, n.Name)
	case *ast.MemberNode:
		if key, ok := n.Property.(*ast.StringNode); ok && n.Node.String() == "$env" {
			f.names = append(f.names, &ast.IdentifierNode{Value: key.Value})
		}
	}
}

func (f *columnFinder) columns() []string {
	var columns []string
	for _, node := range f.names {
		name := node.(*ast.IdentifierNode).Value
		if name != "$env" && !slices.Contains(f.others, name) && !slices.Contains(columns, name) {
			columns = append(columns, name)
		}
	}
	return columns
}

// Derive computes a column from each row of t. It holds text, numbers or booleans,
// as the expression gives. The result nil is a missing value of any type.
func (e *Expression) Derive(t *data.Table, name string) (data.Column, error) {
	numbers := slices.Repeat([]float64{math.NaN()}, t.Len())
	var texts []string
	var hasNumbers, hasBooleans bool
	err := e.evaluate(t, func(row int, result any) error {
		switch result := result.(type) {
		case string:
			if texts == nil {
				texts = make([]string, t.Len())
			}
			texts[row] = result
		case float64:
			numbers[row] = result
			hasNumbers = true
		case int:
			numbers[row] = float64(result)
			hasNumbers = true
		case bool:
			numbers[row] = numberOf[result]
			hasBooleans = true
		case nil:
		default:
			return fmt.Errorf("%s gives %v, which is neither a number nor text", e.source, result)
		}
		if texts != nil && (hasNumbers || hasBooleans) {
			return fmt.Errorf("%s gives text in some rows, and not in others", e.source)
		}
		return nil
	})
	if texts != nil {
		return data.Texts(name, texts...), err
	}
	column := data.Numbers(name, numbers...)
	if hasBooleans && !hasNumbers {
		column.Domain = data.Booleans
	}
	return column, err
}

var numberOf = map[bool]float64{false: 0, true: 1}

// Where lists the rows of t in which the expression is true.
func (e *Expression) Where(t *data.Table) ([]int32, error) {
	rows := []int32{}
	err := e.evaluate(t, func(row int, result any) error {
		truth, ok := result.(bool)
		if !ok {
			return fmt.Errorf("%s gives %v, but this needs a test, such as weight > 0", e.source, result)
		}
		if truth {
			rows = append(rows, int32(row))
		}
		return nil
	})
	return rows, err
}

// evaluate passes on the result in each row, in order.
func (e *Expression) evaluate(t *data.Table, take func(row int, result any) error) error {
	if err := Require(t, e.Columns...); err != nil {
		return err
	}
	if t.Len() == 0 {
		return nil // the types of columns without rows mean nothing
	}
	columns := Plain(Select(t, e.Columns...)).Columns
	for i, c := range columns {
		if c.Domain == data.Levels {
			columns[i] = data.Numbers(c.Name, Numbers(&c)...)
		}
	}
	program, err := e.compile(columns)
	if err != nil {
		return err
	}
	variables := map[string]any{}
	var machine vm.VM
	for row := range t.Len() {
		setVariables(variables, columns, row)
		result, err := machine.Run(program, variables)
		if err != nil {
			return fmt.Errorf("in row %d: %w", row+1, err)
		}
		if err := take(row, result); err != nil {
			return err
		}
	}
	return nil
}

// compile checks the expression against the types of some columns. A column with only missing
// values could be of any type, so it is changed to one that the expression takes.
func (e *Expression) compile(columns []data.Column) (*vm.Program, error) {
	variables := map[string]any{}
	attempt := func() (*vm.Program, error) {
		setVariables(variables, columns, 0)
		return CompileFormula(e.source, variables)
	}
	program, mismatch := attempt()
	if mismatch == nil {
		return program, nil
	}
	for _, blank := range []data.Column{{}, {IsText: true}, {Domain: data.Booleans}} {
		for i, c := range columns {
			if !hasValue(&c) {
				blank.Name = c.Name
				columns[i] = blank.Pick(slices.Repeat([]int32{-1}, c.Len()))
			}
		}
		if program, err := attempt(); err == nil {
			return program, nil
		}
	}
	return nil, mismatch
}

// setVariables takes a missing boolean as false.
func setVariables(variables map[string]any, columns []data.Column, row int) {
	for i := range columns {
		c := &columns[i]
		switch {
		case c.IsText:
			variables[c.Name] = c.Text(row)
		case c.Domain == data.Booleans:
			variables[c.Name] = c.Numbers[row] == 1
		default:
			variables[c.Name] = c.Numbers[row]
		}
	}
}
