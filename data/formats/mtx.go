package formats

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
)

// matrixMarket is the state of reading a Matrix Market file.
type matrixMarket struct {
	*reader
	g                      graph
	dense, symmetric, skew bool
	sized                  bool
	rows, columns          int
	entries, seen          int
	row, column            int // the next cell of a dense matrix, which is stored by columns
}

func (r *reader) matrixMarket() (data.Value, error) {
	r.summary.Format = "Matrix Market"
	banner := strings.Fields(strings.ToLower(firstLine(strings.TrimSpace(r.text))))
	has := func(word string) bool { return slices.Contains(banner, word) }
	if has("complex") {
		return nil, errors.New("line 1: complex numbers cannot be weights")
	}
	m := &matrixMarket{reader: r, dense: has("array"), skew: has("skew-symmetric")}
	m.symmetric = m.skew || has("symmetric") || has("hermitian")
	if err := r.eachLine("%", m.line); err != nil {
		return nil, err
	}
	if m.seen < m.entries {
		return nil, fmt.Errorf("the file ends after %d of the %d entries that it declares", m.seen, m.entries)
	}
	g := &m.g
	if g.nodes = serial(m.rows); m.rows != m.columns || r.kind == data.KindTwoMode {
		g.second = new(serial(m.columns))
	}
	g.matrix = !m.symmetric
	return r.value(g)
}

func (m *matrixMarket) line(words []string) (err error) {
	if !m.sized {
		return m.declare(words)
	}
	if m.seen++; m.seen > m.entries {
		return fmt.Errorf("there are more than the %d entries that the file declares", m.entries)
	}
	row, column := int32(m.row), int32(m.column)
	if m.dense {
		if m.row++; m.row == m.rows {
			m.column++
			m.row = m.topOf(m.column)
		}
		if isZero(words[0]) {
			return nil
		}
	} else {
		if len(words) < 2 {
			return errors.New("an entry needs a row and a column")
		}
		if row, err = index(words[0], m.rows); err != nil {
			return err
		}
		if column, err = index(words[1], m.columns); err != nil {
			return err
		}
		words = words[2:]
	}
	weight := 1.0
	if len(words) > 0 {
		if weight, err = m.weight(&m.g, words[0]); err != nil {
			return err
		}
	}
	m.g.add(row, column, weight, !m.symmetric || m.skew)
	switch {
	case m.skew:
		m.g.add(column, row, -weight, true)
	case m.symmetric && row != column && (m.kind == data.KindTwoMode || m.Directed != nil && *m.Directed):
		m.g.add(column, row, weight, false)
	}
	return nil
}

// topOf is the first row that a dense matrix stores in a column.
func (m *matrixMarket) topOf(column int) int {
	switch {
	case m.skew:
		return column + 1
	case m.symmetric:
		return column
	}
	return 0
}

func (m *matrixMarket) declare(words []string) (err error) {
	if m.sized = true; len(words) < 2 || !m.dense && (len(words) < 3 || !isDigits(words[2])) {
		return errors.New("expected the numbers of rows, columns and entries")
	}
	if m.rows, err = declaredNodes(words[0]); err != nil {
		return err
	}
	if m.columns, err = declaredNodes(words[1]); err != nil {
		return err
	}
	switch m.row = m.topOf(0); {
	case m.symmetric && m.rows != m.columns:
		return errors.New("a symmetric matrix must be square")
	case !m.dense:
		m.entries, err = strconv.Atoi(words[2])
	case m.symmetric:
		m.entries = (m.rows - m.row) * (m.rows - m.row + 1) / 2
	default:
		m.entries = m.rows * m.columns
	}
	return err
}
