package api

// The handshake's headers for an upgrade. Every version must go on reading them as they are.
const (
	// VersionHeader holds the client's version in the request, and the server's in the response.
	VersionHeader = "Reins-Version"
	// ProgramHeader holds the path of the client's program, escaped. If that is newer, it asks the server to make way for it.
	ProgramHeader = "Reins-Program"
	// StaysHeader, in the response, tells the user why the server has not done so.
	StaysHeader = "Reins-Stays"
)
