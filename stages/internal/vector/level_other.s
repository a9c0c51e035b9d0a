//go:build !amd64

// This empty file lets the package declare the routines of assembly.go without bodies.
