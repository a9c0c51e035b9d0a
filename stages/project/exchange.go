package project

import (
	"fmt"
	"math"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/vm/runtime"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/portable"
)

// exchange is φ or ψ: a rate as a function of the degree.
type exchange func(k float64) (float64, error)

func constant(float64) (float64, error)          { return 1, nil }
func inverse(k float64) (float64, error)         { return 1 / k, nil }
func inverseOfOthers(k float64) (float64, error) { return 1 / (k - 1), nil }

// at checks the rate at one degree. A rate too small to multiply safely counts as 0.
func (f exchange) at(k int) (float64, error) {
	rate, err := f(float64(k))
	switch {
	case err != nil:
		return 0, err
	case !(rate >= 0 && rate <= maxFactor):
		return 0, fmt.Errorf("gives %g at k = %d, but a rate must lie between 0 and %g", rate, k, maxFactor)
	case rate < minFactor*minFactor:
		return 0, nil
	}
	return rate, nil
}

// tabulate gives the rate at each degree that occurs, from lowest up, and 0 at the others.
func (f exchange) tabulate(a *data.Adjacency, lowest int) ([]float64, error) {
	rates := make([]float64, maxDegree(a)+1)
	for i := range int32(a.Len()) {
		if k := a.Degree(i); k >= lowest {
			rates[k] = 1
		}
	}
	for k, occurs := range rates {
		if occurs == 0 {
			continue
		}
		var err error
		if rates[k], err = f.at(k); err != nil {
			return nil, err
		}
	}
	return rates, nil
}

type variables struct {
	K float64 `expr:"k"`
}

// parseExchange compiles an expression of k, such as 1/log(k).
func parseExchange(source string) (exchange, error) {
	unary := func(name string, f func(float64) float64) expr.Option {
		call := func(x ...any) (any, error) { return f(runtime.ToFloat64(x[0])), nil }
		return expr.Function(name, call, new(func(any) float64))
	}
	binary := func(name string, f func(x, y float64) float64) expr.Option {
		call := func(x ...any) (any, error) { return f(runtime.ToFloat64(x[0]), runtime.ToFloat64(x[1])), nil }
		return expr.Function(name, call, new(func(any, any) float64))
	}
	program, err := expr.Compile(source, expr.Env(variables{}), expr.AsFloat64(), expr.DisableAllBuiltins(), expr.Patch(powerToCall{}),
		unary("sqrt", math.Sqrt), unary("log", math.Log), unary("log2", math.Log2), unary("log10", math.Log10),
		unary("exp", portable.Exp), unary("abs", math.Abs), binary("pow", pow), binary("min", math.Min), binary("max", math.Max))
	if err != nil {
		return nil, fmt.Errorf("needs an expression of the degree k, such as 1/sqrt(k): %w", err)
	}
	f := exchange(func(k float64) (float64, error) {
		rate, err := expr.Run(program, variables{k})
		if err != nil {
			return 0, fmt.Errorf("fails at k = %g: %w", k, err)
		}
		x, ok := rate.(float64)
		if !ok {
			return 0, fmt.Errorf("gives no number at k = %g", k)
		}
		return x, nil
	})
	// Which degrees occur is not known yet, so refuse only what looks wrong at all of them.
	if _, err := f.at(2); err != nil {
		if _, alsoLarge := f.at(100); alsoLarge != nil {
			return nil, err
		}
	}
	return f, nil
}

// powerToCall sends ** and ^ to pow, because expr would call math.Pow.
type powerToCall struct{}

func (powerToCall) Visit(node *ast.Node) {
	if b, ok := (*node).(*ast.BinaryNode); ok && (b.Operator == "**" || b.Operator == "^") {
		ast.Patch(node, &ast.CallNode{Callee: &ast.IdentifierNode{Value: "pow"}, Arguments: []ast.Node{b.Left, b.Right}})
	}
}

// pow avoids math.Exp, whose last bit varies with the processor.
func pow(x, y float64) float64 {
	if x <= 0 || y == math.Trunc(y) || math.Abs(y) == 0.5 {
		return math.Pow(x, y) // needs no exponential in these cases
	}
	return portable.Exp(y * math.Log(x))
}
