package codex

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"reins/backends"
	"reins/backends/transcripts"
	"reins/thread"
)

// record is a line of a rollout. Its payload is read field by field, as each type gives the same names other shapes.
type record struct {
	gjson.Result
	line []byte
	at   int64
}

func (r record) text(path string) string { return r.Get(path).Str }

// reading is the pass over one thread that makes its turns.
type reading struct {
	archive
	ctx    context.Context
	take   func(*backends.PastTurn) error
	report func(backends.Flaw)
	// err is the first that take returned.
	err error
	// above are the files that led here, and rootTurn is set for a subagent: only its work for that turn is read.
	above    []string
	rootTurn string

	title, dir, turnDir string
	settings            thread.Settings
	total               tokens
	context             thread.ContextFill
	checklist           []thread.ChecklistStep
	at                  int64

	turn *backends.PastTurn
	// root is the main agent's turn that this one serves, and framed means that the rollout marks where turns begin.
	root   string
	framed bool
	calls  map[string]*pastCall
	// images are those of the last input, whose item names only their files.
	images []string
}

func (r *reading) read(path string) error {
	err := r.readFile(path, math.MaxInt64)
	if err == nil {
		r.endTurn()
	}
	return cmp.Or(err, r.err)
}

// readFile reads what a file continues, and then its own records before that ordinal.
func (r *reading) readFile(path string, end int64) error {
	if !strings.HasSuffix(path, ".jsonl") {
		return errors.New("only rollouts in plain text can be read")
	}
	r.above = append(r.above, path)
	err := transcripts.Entries(r.ctx, path, r.report, func(number int, kind string, line []byte) error {
		whole := gjson.ParseBytes(line)
		if whole.Get("ordinal").Int() >= end {
			return io.EOF
		}
		r.at = transcripts.Time(whole.Get("timestamp").Str, r.at, backends.Flaw{Path: path, Line: number}, r.report)
		payload := record{whole.Get("payload"), line, r.at}
		if kind == "session_meta" {
			return r.onMeta(payload, path, number)
		}
		if !r.onRecord(kind, payload) {
			r.report(transcripts.Unknown(path, number, kind))
		}
		return r.err
	})
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (r *reading) onMeta(meta record, path string, line int) error {
	r.dir = cmp.Or(r.dir, meta.text("cwd"))
	base := meta.text("history_base.thread_id")
	if base == "" || r.rootTurn != "" {
		return nil
	}
	if earlier := r.files[base]; earlier != "" && !slices.Contains(r.above, earlier) {
		return r.readFile(earlier, meta.Get("history_base.end_ordinal_exclusive").Int())
	}
	r.report(backends.Flaw{Path: path, Line: line, Cause: "The file with the earlier turns of this session is gone."})
	return nil
}

func (r *reading) beginTurn(key string, at int64) {
	r.endTurn()
	r.turn, r.calls = &backends.PastTurn{Key: cmp.Or(key, fmt.Sprint(r.dir, at))}, map[string]*pastCall{}
	r.turn.StartedAt, r.turn.Status = at, thread.TurnInterrupted
}

func (r *reading) endTurn() {
	t := r.turn
	if t == nil || len(t.Items) == 0 || r.err != nil || r.rootTurn != "" && r.root != "" && r.root != r.rootTurn {
		return
	}
	if !r.framed && t.Items[len(t.Items)-1].Kind == thread.ItemAssistant {
		t.Status = thread.TurnCompleted
	}
	t.Dir, t.Title, t.Settings, t.Checklist, t.Context = r.dir, r.title, r.settings, r.checklist, r.context
	r.err = r.take(t)
}

func (r *reading) onRecord(kind string, p record) (known bool) {
	if r.turn == nil {
		r.beginTurn("", p.at)
	}
	switch kind {
	case "turn_context":
		r.turnDir, r.settings = p.text("cwd"), thread.Settings{Model: p.text("model"), Effort: p.text("effort")}
	case "compacted":
		summary := p.text("message")
		if strings.HasPrefix(summary, "Another language model") {
			_, summary, _ = strings.Cut(summary, "\n")
		}
		r.turn.Add(p.at, thread.Item{Kind: thread.ItemCompaction, Text: strings.Clone(summary)})
	case "event_msg":
		r.onEvent(p)
	case "response_item":
		r.onResponseItem(p)
	case "world_state", "token_usage_record", "inter_agent_communication", "inter_agent_communication_metadata":
	default:
		return false
	}
	return true
}

func (r *reading) onEvent(p record) {
	switch t := r.turn; p.text("type") {
	case "task_started":
		r.beginTurn(p.text("turn_id"), p.at)
		r.root, r.framed = p.text("root_turn_id"), true
	case "task_complete":
		t.Status, t.EndedAt = thread.TurnCompleted, p.at
		if message := p.text("error.message"); message != "" {
			failure := turnError{Message: message, CodexErrorInfo: json.RawMessage(p.Get("error.codex_error_info").Raw)}
			t.Status = thread.TurnFailed
			t.Add(p.at, thread.Item{Kind: thread.ItemError, Problem: failure.problem(r.backend.Traits().SignInCommand)})
		}
	case "turn_aborted":
		t.Status, t.EndedAt = thread.TurnInterrupted, p.at
	case "token_count":
		if total, last := tokensIn(p.Get("info.total_token_usage")), tokensIn(p.Get("info.last_token_usage")); total != r.total && total != (tokens{}) {
			r.total, r.context = total, thread.ContextFill{Used: last.TotalTokens, Window: p.Get("info.model_context_window").Int()}
			t.Spend(p.at, r.settings.Model, last.usage(r.settings.Model))
		}
	case "item_completed":
		r.onItem(p)

	// Older versions write these in place of items.
	case "user_message":
		if !r.framed {
			r.beginTurn("", p.at)
		}
		r.addWords(p, p.text("message"), p.text("client_id"))
	case "agent_message":
		r.addText(p, thread.ItemAssistant, p.text("message"))
	case "agent_reasoning":
		r.addText(p, thread.ItemReasoning, p.text("text"))
	case "thread_rolled_back":
		r.addText(p, thread.ItemNotice, fmt.Sprintf("The conversation was rewound here. Turns taken back: %d.", p.Get("num_turns").Int()))
	}
}

func tokensIn(usage gjson.Result) tokens {
	count := func(name string) int64 { return usage.Get(name + "_tokens").Int() }
	return tokens{
		TotalTokens: count("total"), InputTokens: count("input"), OutputTokens: count("output"),
		CachedInputTokens: count("cached_input"), CacheWriteInputTokens: count("cache_write_input"),
	}
}

func (r *reading) addText(p record, kind thread.ItemKind, text string) {
	if text != "" {
		r.turn.Add(p.at, thread.Item{Kind: kind, Text: text})
	}
}

func (r *reading) addWords(p record, text, clientID string) {
	// The editor extension puts the open files ahead of the message.
	if _, request, found := strings.Cut(text, "\n## My request for Codex:\n"); found && strings.HasPrefix(strings.TrimSpace(text), "# ") {
		text = request
	}
	r.turn.Own = r.turn.Own || strings.HasPrefix(clientID, ownPrefix)
	r.turn.Add(p.at, thread.Item{Kind: thread.ItemUser, Text: strings.TrimSpace(text)}).Images = r.images
	r.images = nil
}

// joined is the strings of a list, as one text.
func joined(list gjson.Result, between string) string {
	var texts []string
	for _, text := range list.Array() {
		texts = append(texts, text.Str)
	}
	return strings.Join(texts, between)
}

// imagesIn returns the data of the images in a list of parts.
func imagesIn(parts gjson.Result) (encoded []string) {
	for _, url := range parts.Get("#.image_url").Array() {
		if _, data, found := strings.Cut(url.Str, ";base64,"); found {
			encoded = append(encoded, data)
		}
	}
	return encoded
}
