package thread

// Checkpoint names the files of a workspace at one moment. Two have the same name if they saved and skipped the same.
type Checkpoint string

// TurnCheckpoints are those of one turn. One that is empty has not been taken.
type TurnCheckpoints struct {
	Before Checkpoint `json:"before,omitempty"`
	After  Checkpoint `json:"after,omitempty"`
	// Workspace is where they were taken, and so what the turn's paths lie in. A fork or a project that has moved has another by now.
	Workspace string `json:"workspace,omitempty"`
	// Problem is why one could not be taken.
	Problem string `json:"problem,omitempty"`
}

// FilesTotal counts all the files that a turn changed, and their lines.
type FilesTotal struct {
	Count   int `json:"count"`
	Added   int `json:"added"`
	Removed int `json:"removed"`
}
