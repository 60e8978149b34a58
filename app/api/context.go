package api

import "reins/backends"

var (
	// ContextView lists what the built-in harness sent its model at a step, or for step 0 at the newest.
	ContextView = method[StepRef, backends.ContextView]("context.view")
	// ContextText returns the text of one of a view's parts.
	ContextText = method[PartRef, string]("context.text")
	// ContextRequest returns the exact body of a step's request.
	ContextRequest = method[StepRef, string]("context.request")
	// ContextExport offers that body as a file.
	ContextExport = method[StepRef, Download]("context.export")
)

// StepRef names a step by its place in the thread's journal, as Item.Step does.
type StepRef struct {
	Thread string `json:"thread"`
	Step   int64  `json:"step,omitempty"`
}

// PartRef names a part by its view's At and its index in Parts.
type PartRef struct {
	Thread string `json:"thread"`
	At     int64  `json:"at"`
	Index  int    `json:"index"`
}
