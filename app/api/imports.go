package api

import "reins/backends"

var (
	// HistoryImport begins to take in the harnesses' own history, unless that is under way. AppChanges report the progress.
	HistoryImport = method[None, ImportReport]("import.start")
	// HistoryImportStatus returns the report of this server's latest import.
	HistoryImportStatus = method[None, ImportReport]("import.status")
	// HistoryImportCancel stops the import. What it has taken in stays.
	HistoryImportCancel = method[None, None]("import.cancel")
	// HistoryOffer lists what there is to import, until the user has imported once or declined.
	HistoryOffer = method[None, []ImportOffer]("import.offer")
	// HistoryOfferDismiss declines the offer for good.
	HistoryOfferDismiss = method[None, None]("import.dismiss")

	// ThreadLeave closes the thread's session, and sets its state's Away.
	ThreadLeave = method[ThreadRef, None]("thread.leave")
	// ThreadCatchUp takes in the new turns of a thread that is away.
	ThreadCatchUp = method[ThreadRef, None]("thread.catchUp")
	// ThreadReturn does the same and ends its time away, as sending a message does.
	ThreadReturn = method[ThreadRef, None]("thread.return")
)

// ImportOffer is the number of an agent's sessions that Reins has not seen.
type ImportOffer struct {
	Agent    string `json:"agent"`
	Sessions int    `json:"sessions"`
}

// ImportReport is how far an import has come. Its status is empty if there has been none.
type ImportReport struct {
	Status string `json:"status,omitempty" jsonschema:"enum=running,enum=completed,enum=cancelled"`
	// Done of the Sessions found have been dealt with.
	Sessions int `json:"sessions"`
	Done     int `json:"done"`
	// Added threads are new, and Updated ones got new turns.
	Added   int `json:"added"`
	Updated int `json:"updated"`
	Turns   int `json:"turns"`
	Calls   int `json:"calls"`
	// Failed counts the sessions and folders that were left for the next import. Each has a flaw.
	Failed int `json:"failed"`
	// Flaws come when the import has ended, and MoreFlaws counts those left out.
	Flaws     []backends.Flaw `json:"flaws,omitempty"`
	MoreFlaws int             `json:"moreFlaws,omitempty"`
}

// Running reports whether the import is under way.
func (r ImportReport) Running() bool { return r.Status == "running" }
