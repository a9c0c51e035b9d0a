package table

import (
	"math"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/vm"
	"github.com/expr-lang/expr/vm/runtime"

	"github.com/reweave/reweave/internal/portable"
)

// builtins are those of the library's functions that users get. Its others
// include some, such as now, that would give another result on each run.
var builtins = []string{
	"abs", "ceil", "floor", "round", "float", "string",
	"len", "lower", "upper", "trim", "replace", "split", "hasPrefix", "hasSuffix",
}

// CompileFormula checks a formula, such as 1/sqrt(k) or party == "Green", whose variables are the
// fields or keys of variables.
// It gives the same bits on every processor.
func CompileFormula(source string, variables any, options ...expr.Option) (*vm.Program, error) {
	all := []expr.Option{
		expr.Env(variables),
		expr.DisableAllBuiltins(),
		expr.Patch(operatorsToCalls{}),
		unary("sqrt", math.Sqrt),
		unary("log", math.Log),
		unary("log2", math.Log2),
		unary("log10", math.Log10),
		unary("exp", portable.Exp),
		binary("pow", pow),
		binary("mod", math.Mod),
		extreme("min", func(x, y float64) float64 { return min(x, y) }),
		extreme("max", func(x, y float64) float64 { return max(x, y) }),
		expr.Function("missing", missing, new(func(any) bool)),
	}
	for _, name := range builtins {
		all = append(all, expr.EnableBuiltin(name))
	}
	return expr.Compile(source, append(all, options...)...)
}

func unary(name string, f func(float64) float64) expr.Option {
	call := func(x ...any) (any, error) { return f(runtime.ToFloat64(x[0])), nil }
	return expr.Function(name, call, new(func(any) float64))
}

func binary(name string, f func(x, y float64) float64) expr.Option {
	call := func(x ...any) (any, error) { return f(runtime.ToFloat64(x[0]), runtime.ToFloat64(x[1])), nil }
	return expr.Function(name, call, new(func(any, any) float64))
}

// extreme is missing if any of its arguments is. The library's own would overlook all but the first.
func extreme(name string, pick func(x, y float64) float64) expr.Option {
	call := func(x ...any) (any, error) {
		best := runtime.ToFloat64(x[0])
		for _, other := range x[1:] {
			best = pick(best, runtime.ToFloat64(other))
		}
		return best, nil
	}
	return expr.Function(name, call, new(func(any, ...any) float64))
}

func missing(arguments ...any) (any, error) {
	x, isNumber := arguments[0].(float64)
	return isNumber && math.IsNaN(x) || arguments[0] == "", nil
}

// operatorsToCalls replaces the operators that the library does otherwise: its
// powers call math.Pow, and its remainder takes only integers.
type operatorsToCalls struct{}

var functionOf = map[string]string{"**": "pow", "^": "pow", "%": "mod"}

func (operatorsToCalls) Visit(node *ast.Node) {
	operation, ok := (*node).(*ast.BinaryNode)
	if ok && functionOf[operation.Operator] != "" {
		ast.Patch(node, &ast.CallNode{
			Callee:    &ast.IdentifierNode{Value: functionOf[operation.Operator]},
			Arguments: []ast.Node{operation.Left, operation.Right},
		})
	}
}

// pow avoids math.Exp, whose last bit varies with the processor.
func pow(x, y float64) float64 {
	if x <= 0 || y == math.Trunc(y) || math.Abs(y) == 0.5 {
		return math.Pow(x, y) // needs no exponential in these cases
	}
	return portable.Exp(y * math.Log(x))
}
