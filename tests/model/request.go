package model

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// API is a wire protocol.
type API string

const (
	Messages  API = "anthropic"
	Responses API = "responses"
	Chat      API = "chat"
	Google    API = "google"
)

// Purpose is what a request is for.
type Purpose string

const (
	ForTurn    Purpose = "turn"
	ForTitle   Purpose = "title"
	ForSummary Purpose = "summary"
	ForReview  Purpose = "review"
	ForDream   Purpose = "dream"
	// ForProbe is a harness's check that a model exists.
	ForProbe Purpose = "probe"
)

// Role says what an entry of a conversation is.
type Role string

const (
	System    Role = "system"
	User      Role = "user"
	Assistant Role = "assistant"
	Thinking  Role = "thinking"
	Call      Role = "call"
	Result    Role = "result"
	Image     Role = "image"
	// Searching and Searched are a search of the provider's own and its result. On Responses the second is both.
	Searching Role = "searching"
	Searched  Role = "searched"
)

// Entry is one block of a conversation.
type Entry struct {
	Role Role `json:"role"`
	// Text is the arguments of a call, and the data URL of an image.
	Text string `json:"text"`
	// ID pairs a call with its result. For thinking it is the signature.
	ID string `json:"id,omitempty"`
	// Tool is the name of a call's tool.
	Tool string `json:"tool,omitempty"`
	// Failed marks a result as an error, which only Anthropic Messages can.
	Failed bool `json:"failed,omitempty"`
}

// Request is what a harness sent, in the same form for every API.
type Request struct {
	API     API     `json:"api"`
	Purpose Purpose `json:"purpose"`
	// Marker is that of the script in play, and Reply the number of replies since.
	Marker string `json:"marker,omitempty"`
	Reply  int    `json:"reply"`
	Model  string `json:"model"`
	Effort string `json:"effort,omitempty"`
	Key    string `json:"key"`
	// Session is the harness's id for the conversation or, if it sends none, stands for how that opens.
	Session string   `json:"session,omitempty"`
	Tools   []string `json:"tools,omitempty"`
	Entries []Entry  `json:"entries"`
	// Refused is why the request got a 400 that no script asked for.
	Refused string `json:"refused,omitempty"`
	// Declined is why it got one that the test did ask for: it overflowed the script's window, held what that refuses, or offered tools to NoTools.
	Declined string `json:"declined,omitempty"`
	// TextTools means that the tools are listed in the system prompt, and called in text.
	TextTools bool `json:"textTools,omitempty"`
	// Bytes is the size of the body.
	Bytes int `json:"bytes"`

	streamed bool
	// encrypts means that the request asks for its reasoning in a form that can be sent back.
	encrypts   bool
	wantsUsage bool
	// hostsSearch means that the provider's own search is offered, and wantsSources that its pages are asked for.
	hostsSearch, wantsSources bool
	// toolsHash stands for the tools' whole definitions.
	toolsHash string
	// flaw is the first thing in the API's own format that a strict server refuses.
	flaw error
	// body is in pieces, which requests share.
	body []string
}

// Texts returns the text of each entry with that role.
func (r Request) Texts(role Role) []string {
	var texts []string
	for _, entry := range r.Entries {
		if entry.Role == role {
			texts = append(texts, entry.Text)
		}
	}
	return texts
}

// Has reports whether any entry holds the text.
func (r Request) Has(text string) bool {
	return slices.ContainsFunc(r.Entries, func(entry Entry) bool { return strings.Contains(entry.Text, text) })
}

func (r Request) offers(tool string) bool { return slices.Contains(r.Tools, tool) }

// find returns the first group of the pattern's last match in what the harness wrote.
func (r Request) find(pattern *regexp.Regexp) string {
	for _, entry := range slices.Backward(r.Entries) {
		if match := pattern.FindStringSubmatch(entry.Text); match != nil && !entry.byModel() {
			return match[1]
		}
	}
	return ""
}

var workingFolder = regexp.MustCompile(`(?:Primary working directory: |<cwd>)([^\n<]+)`)

func (r Request) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(r.find(workingFolder), path)
}

var planNotice = regexp.MustCompile(`(Plan mode (?:is|still) active|Exited Plan Mode|<collaboration_mode>\W*\w+)`)

// Planning reports whether the harness last told the model that it is in plan mode.
func (r Request) Planning() bool {
	notice := r.find(planNotice)
	return strings.HasSuffix(notice, "active") || strings.HasSuffix(notice, "Plan")
}

// harnessNote matches the texts that a harness sends in the user's name.
var harnessNote = regexp.MustCompile(`^(<[\w-]+>|# AGENTS\.md|\[Request interrupted)`)

// lastPrompt returns the index of the newest text that the user typed, or -1.
func (r Request) lastPrompt() int {
	for i, entry := range slices.Backward(r.Entries) {
		if entry.Role == User && !harnessNote.MatchString(entry.Text) {
			return i
		}
	}
	return -1
}

// opening is a hash of the user's texts up to the first that the user typed.
func (r Request) opening() string {
	texts := r.Texts(User)
	return hash(texts[:1+slices.IndexFunc(texts, func(text string) bool { return !harnessNote.MatchString(text) })]...)
}

var asksForSummary = regexp.MustCompile(`^CRITICAL: Respond with TEXT ONLY|CONTEXT CHECKPOINT COMPACTION|^Here is the conversation so far:|(?m:^<compaction>)`)

func (r Request) purpose() Purpose {
	switch {
	case r.wantsTitle():
		return ForTitle
	case slices.ContainsFunc(r.Texts(System), func(text string) bool {
		return strings.HasPrefix(text, "Review one tool call") || strings.HasPrefix(text, "Judge whether")
	}):
		return ForReview
	case slices.ContainsFunc(r.Texts(System), func(text string) bool { return strings.HasPrefix(text, "Consolidate the notes") }):
		return ForDream
	case asksForSummary.MatchString(r.Last(User)):
		return ForSummary
	}
	return ForTurn
}

func (r Request) wantsTitle() bool {
	return slices.ContainsFunc(r.Texts(System), func(text string) bool {
		return strings.HasPrefix(text, "Write a title") || strings.HasPrefix(text, "You are a title generator")
	})
}

// Last returns the text of the newest entry with that role, or "".
func (r Request) Last(role Role) string {
	for _, entry := range slices.Backward(r.Entries) {
		if entry.Role == role {
			return entry.Text
		}
	}
	return ""
}

func (e Entry) byModel() bool {
	return slices.Contains([]Role{Assistant, Thinking, Call, Searching, Searched}, e.Role)
}

// countReplies counts the runs of the model's own entries.
func countReplies(entries []Entry) int {
	replies := 0
	for i, entry := range entries {
		if entry.byModel() && (i == 0 || !entries[i-1].byModel()) {
			replies++
		}
	}
	if len(entries) > 0 && entries[len(entries)-1].byModel() { // The last is paused.
		replies--
	}
	return replies
}

// resultEntries joins the texts of a tool's result into one entry, which its images follow.
func resultEntries(id string, parts []Entry) []Entry {
	text := strings.Join(Request{Entries: parts}.Texts(Result), "\n")
	images := slices.DeleteFunc(parts, func(part Entry) bool { return part.Role != Image })
	return append([]Entry{{Role: Result, Text: text, ID: id}}, images...)
}
