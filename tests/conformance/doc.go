// Package conformance holds the scenarios that every backend must pass, played through
// the real binary and the real harnesses. harness_test.go has the table of harnesses:
// how each is configured, and what it cannot do.
package conformance
