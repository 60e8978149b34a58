// Package native tests the built-in harness through the real binary, where it
// goes beyond what the conformance suite asks of every backend.
package native
