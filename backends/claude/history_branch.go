package claude

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"reins/backends/transcripts"
)

// notes are the types, or their beginnings, of the entries that are no part of the conversation.
var notes = []string{
	"agent-", "api-request", "atis-", "attribution-", "call-started", "content-replacement", "declined-call", "file-history-",
	"mode", "permission-mode", "pr-link", "progress", "queue-operation", "tag", "tools-used", "worktree-state",
}

// outline is what a first pass learns of a transcript, which is a tree.
type outline struct {
	// live holds the numbers of the lines to read.
	live  map[int]bool
	title string
	// endings are the notifications of background tasks, by the id of their call.
	endings map[string]string
	// spent is the harness's last total for each model.
	spent map[string]modelUsage
}

type node struct {
	line, parent int
	// prompt marks where a rewind can cut, and shown what can become an item.
	prompt, shown bool
}

func (s *pastSession) outline(path string, subagent bool) (outline, error) {
	o := outline{live: map[int]bool{}, endings: map[string]string{}}
	nodes, places, leaf := []node{{}}, map[string]int{}, 0
	var custom, generated string
	err := transcripts.Entries(s.ctx, path, s.report, func(number int, kind string, line []byte) error {
		get := func(path string) gjson.Result { return gjson.GetBytes(line, path) }
		n := node{line: number, shown: true}
		switch kind {
		case "custom-title":
			custom = get("customTitle").Str
		case "ai-title", "summary":
			generated = cmp.Or(get("aiTitle").Str, get("summary").Str)
		case "cost-state":
			decode([]byte(get("modelUsage").Raw), &o.spent)
		case "last-prompt":
			if get("explicit").Bool() {
				leaf = cmp.Or(places[get("leafUuid").Str], leaf)
			}
		case "user":
			if n.prompt = get("message.content.0.type").Str != "tool_result"; n.prompt {
				o.noteEnding(cmp.Or(get("message.content.0.text").Str, get("message.content").Str))
			}
		case "attachment":
			if n.shown = get("attachment.type").Str == "queued_command"; n.shown {
				o.noteEnding(get("attachment.prompt").Str)
			}
		case "assistant", "system":
		default:
			if n.shown = !slices.ContainsFunc(notes, func(note string) bool { return strings.HasPrefix(kind, note) }); n.shown {
				s.report(transcripts.Unknown(path, number, kind))
			}
		}
		id := get("uuid").Str
		if id == "" || places[id] != 0 || !subagent && get("isSidechain").Bool() {
			return nil
		}
		parent := get("parentUuid").Str
		if parent == "" {
			parent = get("logicalParentUuid").Str
		}
		// Past a line that is lost, the one before it stands in.
		if parent != "" || kind == "system" {
			n.parent = cmp.Or(places[parent], leaf)
		}
		nodes, places[id] = append(nodes, n), len(nodes)
		if kind == "user" || kind == "assistant" || n.parent == leaf || get("subtype").Str == "compact_boundary" {
			leaf = places[id]
		}
		return nil
	})
	live := make([]bool, len(nodes))
	for ; leaf != 0; leaf = nodes[leaf].parent {
		live[leaf] = true
	}
	// Parallel calls and their results sit on side branches, which no prompt leads to.
	for i, n := range nodes {
		live[i] = live[i] || !n.prompt && live[n.parent]
		o.live[n.line] = live[i] && n.shown
	}
	o.title = cmp.Or(custom, generated)
	return o, err
}

func (o outline) noteEnding(text string) {
	if strings.HasPrefix(text, "<task-notification>") {
		o.endings[tagged(text, "tool-use-id")] = text
	}
}

// tagged returns what is between the first such opening tag and the last closing one.
func tagged(text, tag string) string {
	_, text, _ = strings.Cut(text, "<"+tag+">")
	return text[:max(0, strings.LastIndex(text, "</"+tag+">"))]
}
