package api

import "reins/store"

// Search finds items by their text, newest first.
var Search = method[SearchParams, SearchPage]("search")

// SearchParams is plain text to find, everywhere or in one project or thread.
type SearchParams struct {
	Text    string `json:"text"`
	Project string `json:"project,omitempty"`
	Thread  string `json:"thread,omitempty"`
	// Cursor is the Next of the page before.
	Cursor string `json:"cursor,omitempty"`
}

// SearchPage may be short or empty though there is more.
type SearchPage struct {
	Hits []store.Hit `json:"hits,omitempty"`
	Next string      `json:"next,omitempty"`
}
