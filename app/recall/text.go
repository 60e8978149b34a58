package recall

import (
	"encoding/json"
	"fmt"
	"strings"

	"reins/thread"
)

const titleLabel = "Title: "

var (
	colours    = thread.Pattern(`\x1b\[[0-9;:]*m(\x1b\[K)?`)
	jsonString = thread.Pattern(`"(?:[^"\\]|\\.)*"`)
)

// kindOf says what an item is, in words that no tool or model has chosen.
func kindOf(item thread.Item) string {
	call := item.Call
	switch {
	case call == nil:
		return string(item.Kind)
	case call.ExitCode != nil:
		return fmt.Sprintf("%s call, %s, exit code %d", call.Kind, call.Outcome, *call.ExitCode)
	}
	return fmt.Sprintf("%s call, %s", call.Kind, call.Outcome)
}

// textOf returns all that an item holds. It goes through redact whole, and a call's output comes last.
func textOf(item thread.Item, redact func(string) string) string {
	var parts []string
	add := func(label, text string) {
		if text != "" {
			parts = append(parts, label+text)
		}
	}
	add("", item.Text)
	if item.Call == nil {
		add("", redactInside(item.Raw, redact))
	}
	for _, question := range item.Questions {
		add("Question: ", question.Text)
		for _, option := range question.Options {
			add("Option: ", strings.TrimSuffix(option.Label+": "+option.Description, ": "))
		}
		add("Answer: ", strings.Join(question.Answer, ", "))
	}
	if problem := item.Problem; problem != nil {
		add("", problem.Error())
		add("Detail:\n", problem.Detail)
	}
	for _, attachment := range item.Attachments {
		add("Attachment: ", attachment.Path)
	}
	if call := item.Call; call != nil {
		add("Tool: ", call.Name)
		add(titleLabel, call.Title)
		add("Input: ", redactInside(call.Input, redact))
		if call.Outcome == thread.OutcomeDenied {
			add("Denied: ", call.Reason)
		}
		for _, diff := range call.Diffs {
			add("File "+string(diff.Change)+": ", diff.Path)
			add("Moved to: ", diff.MovedTo)
			add("", diff.Patch)
		}
		add("Output:\n", colours().ReplaceAllString(call.Output, ""))
	}
	return redact(strings.Join(parts, "\n"))
}

// redactInside redacts the strings of a JSON text in which escapes could hide a secret.
func redactInside(text string, redact func(string) string) string {
	return jsonString().ReplaceAllStringFunc(text, func(literal string) string {
		var value string
		if !strings.Contains(literal, `\`) || json.Unmarshal([]byte(literal), &value) != nil {
			return literal
		}
		if redacted := redact(value); redacted != value {
			encoded, _ := json.Marshal(redacted) // A string always encodes.
			return string(encoded)
		}
		return literal
	})
}
