package codex

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reins/backends/proc"
	"reins/thread"
)

// rolloutTail is how far from the end of Codex's record a call's result is looked for.
const rolloutTail = 256 << 10

// ruleRejection follows a command that one of Codex's own rules forbids, in what the model is told.
const ruleRejection = "` rejected: "

// finishUnreported ends an allowed call for which Codex made no item: a rule refused
// it, it could not start, or its tool has no item. Only the model was told which.
func (s *session) finishUnreported(c *call) {
	c.tool.Output = s.recordedResult(c)
	switch {
	case c.succeeded:
		s.finish(c, thread.OutcomeOK)
	case c.tool.Kind == thread.ToolShell && strings.Contains(c.tool.Output, ruleRejection):
		c.tool.DecidedBy, c.tool.Reason = thread.ByHarness, "One of Codex's own rules forbids it."
		s.finish(c, thread.OutcomeDenied)
	default:
		c.tool.Output = cmp.Or(c.tool.Output, "Codex did not carry out this call.")
		s.finish(c, thread.OutcomeFailed)
	}
}

// recoverOutput fills in a background command's first output, which Codex sends in no delta.
func (s *session) recoverOutput(c *call) {
	_, output, _ := strings.Cut(s.recordedResult(c), "\nOutput:\n")
	if len(output) > len(c.live.String()) {
		c.live = proc.Tail{Max: liveOutputMax}
		_, _ = c.live.Write([]byte(output + "\n"))
	}
}

// recordedResult reads what the model was told from Codex's record of the thread, or returns "".
func (s *session) recordedResult(c *call) string {
	paths, _ := filepath.Glob(filepath.Join(filepath.Dir(s.rollout), "*"+c.owner.id+".jsonl"))
	if c.owner == s.root {
		paths = []string{s.rollout}
	}
	if len(paths) == 0 {
		return ""
	}
	file, err := os.Open(paths[0])
	if err != nil {
		return ""
	}
	defer file.Close()
	_, _ = file.Seek(-rolloutTail, io.SeekEnd) // A shorter file is read from its start.
	tail, _ := io.ReadAll(file)
	return resultIn(tail, c.id)
}

// resultIn finds a call's result. A call made by a script has none of its own, so it gets the error of the last script.
func resultIn(rollout []byte, id string) string {
	for _, line := range slices.Backward(bytes.Split(rollout, []byte("\n"))) {
		record := decode[struct {
			Payload struct {
				Type   string
				CallID string `json:"call_id"`
				Output json.RawMessage
			}
		}](line).Payload
		scripted := strings.HasPrefix(id, "exec-")
		if !strings.HasSuffix(record.Type, "_call_output") || record.CallID != id && !scripted {
			continue
		}
		result := decode[string](record.Output)
		for _, part := range decode[[]struct{ Text string }](record.Output) {
			result += part.Text
		}
		if scripted {
			_, result, _ = strings.Cut(result, "Script error:")
		}
		return strings.TrimSpace(result)
	}
	return ""
}
