package claude

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"reins/thread"
)

// handle translates one line of output.
func (s *session) handle(e *event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch e.Type {
	case "stream_event":
		s.onStream(e)
	case "assistant":
		s.onAssistant(e)
	case "user":
		s.onUser(e)
	case "system":
		s.onSystem(e)
	case "command_lifecycle":
		s.onLifecycle(e)
	case "result":
		if !s.open {
			s.refusal = e
		}
		s.onResult(e)
	case "control_request":
		s.onControlRequest(e)
	case "control_cancel_request":
		if cancel := s.questions[e.RequestID]; cancel != nil {
			cancel()
		}
	case "rate_limit_event":
		s.reportLimit(e.RateLimit)
	case "conversation_reset":
		s.onReset()
	case "tool_progress", "tool_use_summary":
		s.heard()
	case "keep_alive", "auth_status", "prompt_suggestion", "active_goal":
	default:
		s.addItem(e.Parent, thread.Item{Kind: thread.ItemRaw, Text: e.Type, Raw: string(e.line)})
	}
}

func (s *session) onSystem(e *event) {
	switch e.Subtype {
	case "init":
		s.onInit(e)
	case "session_state_changed":
		s.onState(e.State)
	case "status":
		s.onStatus(e)
	case "api_retry":
		s.emit(thread.Retrying{Retry: retryOf(e, time.Now())})
	case "compact_boundary":
		s.onCompacted(e)
	case "task_started":
		s.onTaskStarted(e)
	case "task_notification":
		s.onTaskEnded(e)
	case "background_tasks_changed":
		s.onTasksChanged(e.Tasks)
	case "informational", "notification", "local_command_output", "model_fallback", "model_refusal_fallback":
		if text := cmp.Or(e.Content, e.Text); text != "" {
			s.addItem(e.Parent, thread.Item{Kind: thread.ItemNotice, Text: text})
		}
	default:
		s.heard()
	}
}

// onInit opens every run. It is the only source of the session id: hook events can carry another.
func (s *session) onInit(e *event) {
	s.beginRun()
	s.id = cmp.Or(e.SessionID, s.id)
	s.permissionMode = cmp.Or(e.PermissionMode, s.permissionMode)
	s.meter.model, s.memory = e.Model, filepath.Clean(e.Memory.Folder)
	s.tasks.untold = false
	for _, server := range e.Servers {
		if server.Status == "failed" && !s.failedServers[server.Name] {
			s.failedServers[server.Name] = true
			s.addItem("", thread.Item{Kind: thread.ItemNotice, Text: fmt.Sprintf("The MCP server `%s` failed to start.", server.Name)})
		}
	}
}

// saveSession is called once the model has spoken, by when the harness keeps a transcript.
func (s *session) saveSession() {
	if s.saved != s.id {
		s.saved = s.id
		s.emit(thread.SessionSaved{Handle: s.id})
	}
}

// onReset follows the harness's own ways to clear, such as /new. The old handle would bring the context back.
func (s *session) onReset() {
	s.id, s.checklist, s.meter.fill.Used = "", nil, 0
	s.saveSession()
	s.emit(thread.ChecklistChanged{})
	s.addItem("", thread.Item{Kind: thread.ItemCleared})
}

func (s *session) onStatus(e *event) {
	s.permissionMode = cmp.Or(e.PermissionMode, s.permissionMode)
	switch {
	case e.Status == "requesting":
		s.tasks.untold = s.tasks.untold && (s.turn == nil || !s.turn.running)
		s.heard()
	case e.Status == "compacting" && (s.compaction.key == "" || s.compaction.finished):
		s.compaction.key, s.compaction.finished = s.addItem("", thread.Item{Kind: thread.ItemCompaction, Streaming: true}), false
	case e.Status == "compacting":
		s.heard()
	case e.CompactResult == "failed" && s.compaction.key != "":
		s.emit(thread.ItemDropped{Key: s.compaction.key})
		s.compaction.key = ""
	}
}

func (s *session) onCompacted(e *event) {
	if e.Parent != "" {
		return
	}
	if s.compaction.key == "" || s.compaction.finished {
		s.compaction.key = s.newKey()
	}
	s.compaction.finished = true
	s.emit(thread.ItemChanged{Key: s.compaction.key, Item: thread.Item{Kind: thread.ItemCompaction}})
	s.meter.fill.Used = e.Compaction.TokensAfter
	s.reportContext()
	s.saveSession()
}

// onUser takes tool results and the summary of a compaction. Other user text is the harness's own markers and echoes.
func (s *session) onUser(e *event) {
	for _, block := range e.Message.Content {
		if block.Type == "tool_result" {
			s.onToolResult(e, block)
		}
	}
	if e.IsSynthetic && e.Parent == "" && s.compaction.key != "" && s.compaction.finished {
		item := thread.Item{Kind: thread.ItemCompaction, Text: summaryOf(e.Message.Content.text())}
		s.emit(thread.ItemChanged{Key: s.compaction.key, Item: item})
		s.compaction.key = ""
	}
}

// summaryOf takes off the instructions to the model that surround a summary.
func summaryOf(text string) string {
	if _, summary, found := strings.Cut(text, "\nSummary:\n"); found {
		text = summary
	}
	text, _, _ = strings.Cut(text, "\n\nIf you need specific details from before compaction")
	return strings.TrimSpace(text)
}

func (s *session) newKey() string {
	s.lastKey++
	return "item-" + strconv.Itoa(s.lastKey)
}

func (s *session) addItem(parent string, item thread.Item) (key string) {
	key = s.newKey()
	s.emit(thread.ItemChanged{Key: key, ParentKey: parent, Item: item})
	return key
}

// heard reports a sign of life, at most once a second.
func (s *session) heard() {
	if s.turn != nil && time.Since(s.lastHeard) >= time.Second {
		s.lastHeard = time.Now()
		s.emit(thread.Heard{})
	}
}
