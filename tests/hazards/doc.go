// Package hazards plays faults against the real binary and the real harnesses: crashes,
// hangs, broken streams, poor links and stray processes. What a harness will not do on
// demand is done to its stream by a relay that stands between it and the server.
package hazards
