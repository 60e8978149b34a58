// Package cli tests the command line of the real binary, on the real harnesses.
package cli
