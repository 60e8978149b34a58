package backends

import "encoding/json"

// Journal is one thread's append-only record of what its models were sent. Positions are consecutive, and above 0.
type Journal interface {
	// Append adds entries, all or none, and returns the position of the last.
	Append(entries ...json.RawMessage) (int64, error)
	// Read returns the entries from one position to another, both included.
	Read(from, to int64) ([]json.RawMessage, error)
	// End returns the last position, or 0.
	End() (int64, error)
}
