//go:build !amd64

package vector

const level = plainGo
