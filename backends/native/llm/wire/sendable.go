package wire

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"strings"
	"unicode/utf8"

	"reins/backends/native/llm"
)

const noImage = "[An image is left out here: this model cannot see images.]"

// sendable returns the message without what some API refuses, now or in every later request.
func sendable(model llm.Model, message *llm.Message) *llm.Message {
	var parts []llm.Part
	for _, part := range message.Parts {
		part.Text = Valid(part.Text)
		if model.NoImages && len(part.Images) > 0 {
			if part.Kind == llm.Picture {
				part.Kind = llm.Text
			}
			part.Text, part.Images = strings.TrimPrefix(part.Text+"\n"+noImage, "\n"), nil
		}
		blank := strings.TrimSpace(part.Text) == ""
		switch {
		case part.Kind == llm.Call:
			part.Tool, part.Text = cmp.Or(plain(part.Tool), "unnamed"), Arguments(part.Text)
		case part.Kind == llm.Result && blank && len(part.Images) > 0:
			part.Text = "(image)"
		case part.Kind == llm.Result && blank:
			part.Text = "(no output)"
		case part.Kind == llm.Text && blank && part.Opaque == nil:
			continue
		}
		parts = append(parts, part)
	}
	// Where reasoning has a place in the order, it is accepted only ahead of what it led to.
	for model.API != llm.Chat && len(parts) > 0 && parts[len(parts)-1].Kind == llm.Reasoning {
		parts = parts[:len(parts)-1]
	}
	if len(parts) == 0 && message.Role == llm.User {
		parts = []llm.Part{{Kind: llm.Text, Text: "(empty)"}}
	}
	return &llm.Message{Role: message.Role, Parts: parts}
}

// Valid mends UTF-8 as the journal does, so that a request is the same when it is rebuilt.
func Valid(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return string([]rune(text))
}

// Arguments returns a call's arguments as a JSON object, whatever the model wrote.
func Arguments(text string) string {
	switch trimmed := strings.Trim(text, " \t\r\n"); {
	case trimmed == "":
		return "{}"
	case trimmed[0] == '{' && json.Valid([]byte(text)):
		return text
	}
	return string(JSON(map[string]string{"invalid_json": text}))
}

// plain keeps to what all APIs take in a name or an id: at most 64 letters, digits, _ and -.
func plain(name string) string {
	name = strings.Map(func(r rune) rune {
		if r == '-' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, name)
	return name[:min(len(name), 64)]
}

// CallID returns the id if it is plain and short enough, and else one that stands for it.
func CallID(id string, longest int) string {
	if id != "" && len(id) <= longest && id == plain(id) {
		return id
	}
	return HashedID(id, min(longest, 24))
}

// HashedID returns so many letters and digits that stand for the id.
func HashedID(id string, length int) string {
	sum := sha256.Sum256([]byte(id))
	return hex.EncodeToString(sum[:])[:length]
}

// DataURL is an image as OpenAI's APIs take it.
func DataURL(image llm.Image) string {
	return "data:" + image.MediaType + ";base64," + base64.StdEncoding.EncodeToString(image.Data)
}

// objectSchema returns a schema whose top is a plain object, as all APIs demand. The tool still checks the rest.
func objectSchema(schema json.RawMessage) json.RawMessage {
	var top map[string]json.RawMessage
	if json.Unmarshal(schema, &top) != nil || top == nil {
		top = map[string]json.RawMessage{}
	}
	properties := map[string]json.RawMessage{}
	fit := string(top["type"]) == `"object"` && len(top["properties"]) > 0 && top["properties"][0] == '{'
	for _, keyword := range []string{"anyOf", "oneOf", "allOf", "not", "enum"} {
		var branches []struct{ Properties json.RawMessage }
		_ = json.Unmarshal(top[keyword], &branches)
		for _, branch := range branches {
			_ = json.Unmarshal(branch.Properties, &properties)
		}
		fit = fit && top[keyword] == nil
		delete(top, keyword)
	}
	if fit {
		return Opaque(schema)
	}
	if _ = json.Unmarshal(top["properties"], &properties); properties == nil {
		properties = map[string]json.RawMessage{}
	}
	top["type"], top["properties"] = json.RawMessage(`"object"`), Opaque(properties)
	return Opaque(top)
}
