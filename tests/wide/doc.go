// Package wide times every feature on a small and a large input, through the real binary: `make bench-wide`.
// It reads /proc, so it runs only on Linux.
package wide
