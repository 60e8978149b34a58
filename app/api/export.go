package api

import "reins/thread"

// ImportsPath takes a POST of an exported thread, with a bearer token, and answers with an ImportedThread or a problem.
// With ?folder= it goes to the project in that folder, and with ?copy it gets a new id.
const ImportsPath = "/imports"

// ThreadExport offers a thread as a file.
var ThreadExport = method[ExportParams, Download]("thread.export")

// ExportParams names a thread and a format: "md" or "json".
type ExportParams struct {
	Thread string `json:"thread"`
	Format string `json:"format"`
	// Env is the environment of the caller's shell. Providers' keys in it are hidden too.
	Env []string `json:"env,omitempty"`
}

// ImportedThread is the outcome of importing a file.
type ImportedThread struct {
	Thread thread.Thread `json:"thread"`
	// Existed means that the thread was here already, and nothing was imported. Behind means that the file goes further than it.
	Existed bool `json:"existed,omitempty"`
	Behind  bool `json:"behind,omitempty"`
	// FolderMissing means that its workspace is not on this machine.
	FolderMissing bool `json:"folderMissing,omitempty"`
}
