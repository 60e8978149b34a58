package wide

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"reins/tests/rig"
)

type object = map[string]any

// transcript is a session as it is written, in the form of Claude Code or of Codex. Its texts are pieces of the Go source.
type transcript struct {
	strings.Builder
	id, dir string
	lines   int
	at      time.Time
}

func (t *transcript) add(line object) {
	t.lines, t.at = t.lines+1, t.at.Add(time.Second)
	line["timestamp"] = t.at.Format(time.RFC3339)
	t.WriteString(rig.JSON(line) + "\n")
}

func (t *transcript) key() string { return fmt.Sprint(t.id, "-", t.lines) }

func (t *transcript) claude(kind string, block, result object) {
	t.add(object{
		"type": kind, "uuid": fmt.Sprint(t.id, "-", t.lines+1), "parentUuid": t.key(), "cwd": t.dir, "sessionId": t.id, "toolUseResult": result,
		"message": object{"id": t.key(), "role": kind, "model": "claude-sonnet-4-6", "content": []object{block}, "usage": object{"input_tokens": 900, "output_tokens": 80}},
	})
}

func (t *transcript) codex(kind string, payload object) {
	t.add(object{"type": kind, "payload": payload})
}

func (t *transcript) say(isClaude bool, role, text string) {
	if isClaude {
		t.claude(role, object{"type": "text", "text": text}, nil)
	} else {
		t.codex("event_msg", object{"type": strings.Replace(role, "assistant", "agent", 1) + "_message", "message": text})
		t.codex("response_item", object{"type": "message", "role": role, "content": []object{{"type": "input_text", "text": text}}})
	}
}

func (t *transcript) run(isClaude bool, command, output string) {
	id := t.key()
	if isClaude {
		t.claude("assistant", object{"type": "tool_use", "id": id, "name": "Bash", "input": object{"command": command}}, nil)
		t.claude("user", object{"type": "tool_result", "tool_use_id": id, "content": output}, object{"stdout": output})
	} else {
		t.codex("response_item", object{"type": "function_call", "call_id": id, "name": "exec_command", "arguments": rig.JSON(object{"cmd": command})})
		t.codex("response_item", object{"type": "function_call_output", "call_id": id, "output": "Process exited with code 0\nOutput:\n" + output})
	}
}

// writeTranscripts writes sessions of about that many bytes in all. The last is the longest, with a twentieth of them.
func (s scene) writeTranscripts(total int) (sessions int) {
	next, random := s.excerpts(), rand.New(rand.NewPCG(1, 1))
	for left, longest := total, total/20; left > 0; sessions++ {
		size, isClaude := int(random.ExpFloat64()*(1<<20)), sessions%3 != 0
		if left <= longest+size {
			size = left
		}
		t := &transcript{id: fmt.Sprintf("01a2e148-ab4d-7e83-9309-%012d", sessions), dir: s.Project, at: time.Date(2026, 1, 1, sessions, 0, 0, 0, time.UTC)}
		path := ".claude/projects/p/" + t.id + ".jsonl"
		if !isClaude {
			path = ".codex/sessions/2026/01/01/rollout-2026-01-01T00-00-00-" + t.id + ".jsonl"
			t.codex("session_meta", object{"cwd": t.dir})
		}
		for t.Len() <= size {
			_, words := next(200)
			t.say(isClaude, "user", "Explain "+words)
			for range random.IntN(20) {
				file, output := next(int(random.ExpFloat64() * 4000))
				t.run(isClaude, "cat "+file, output)
			}
			_, words = next(800)
			t.say(isClaude, "assistant", "It is "+words)
		}
		s.WriteFiles(s.Home, map[string]string{path: t.String()})
		left -= t.Len()
	}
	return sessions
}
