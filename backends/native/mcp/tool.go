package mcp

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"reins/backends/native/llm"
	"reins/backends/native/tools"
	"reins/backends/redact"
	"reins/thread"
)

const longestName = 64

// tool is a server's tool. The embedded definition is the model's.
type tool struct {
	llm.Tool
	server *server
	// own is the server's name for it.
	own      string
	readOnly bool
	// portable means that every model API takes its schema.
	portable bool
	words    func() map[string]float64
}

func toolsOf(s *server, listed []*sdk.Tool) (found []*tool) {
	slices.SortStableFunc(listed, func(a, b *sdk.Tool) int { return cmp.Compare(a.Name, b.Name) })
	for _, definition := range slices.CompactFunc(listed, func(a, b *sdk.Tool) bool { return a.Name == b.Name }) {
		schema := map[string]any{"type": "object", "properties": map[string]any{}}
		given, _ := definition.InputSchema.(map[string]any)
		maps.Copy(schema, given)
		delete(schema, "$schema") // The checker refuses most dialects by name, though they differ little.
		t := &tool{server: s, own: definition.Name, readOnly: definition.Annotations != nil && definition.Annotations.ReadOnlyHint}
		t.Tool = llm.Tool{Name: modelName(s.name, t.own), Description: cmp.Or(definition.Description, definition.Title, t.own), Schema: encode(schema)}
		t.portable, t.words = schema["type"] == "object" && portable(schema), sync.OnceValue(t.index)
		found = append(found, t)
	}
	return found
}

// modelName is mcp__server__tool. Where that is too long, has other characters or could be another tool's, it ends in a hash.
func modelName(server, tool string) string {
	whole := "mcp__" + server + "__" + tool
	name := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, whole)
	if name == whole && len(name) <= longestName && !strings.Contains(server+"_", "__") {
		return name
	}
	sum := sha256.Sum256([]byte(server + "\x00" + tool))
	return fmt.Sprintf("%.*s_%x", longestName-9, name, sum[:4])
}

// portable reports whether a schema keeps to the plain keywords. An API refuses a whole request for one tool that it dislikes.
func portable(value any) bool {
	schema, _ := value.(map[string]any)
	kind, _ := schema["type"].(string)
	if !slices.Contains([]string{"object", "array", "string", "number", "integer", "boolean"}, kind) || kind == "array" && !portable(schema["items"]) {
		return false
	}
	for keyword, value := range schema {
		fits := true
		switch keyword {
		case "type", "items", "title", "description", "default", "format", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems":
		case "required", "enum":
			_, fits = value.([]any)
		case "additionalProperties":
			_, fits = value.(bool)
		case "properties":
			var properties map[string]any
			properties, fits = value.(map[string]any)
			for name, property := range properties {
				fits = fits && portable(property) && name != "" && modelName("s", name) == "mcp__s__"+name
			}
		default:
			fits = false
		}
		if !fits {
			return false
		}
	}
	return true
}

// run checks the call's input, has the call judged and makes it.
func (t *tool) run(ctx context.Context, call *tools.Call) (tools.Result, error) {
	name := t.server.name + "/" + t.own
	call.Record.Kind, call.Record.Name, call.Record.Title, call.Record.Input = thread.ToolMCP, name, name, string(call.Input)
	return tools.Checked(t.Tool, t.send).Run(ctx, call)
}

func (t *tool) send(ctx context.Context, call *tools.Call) (tools.Result, error) {
	var arguments any
	_ = json.Unmarshal(call.Input, &arguments) // It has been checked. Decoding undoes escapes, which would hide a mark.
	if err := redact.Refuse(fmt.Sprint(arguments)); err != nil {
		return tools.Result{}, err
	}
	if _, err := call.Permit(ctx); err != nil {
		return tools.Result{}, err
	}
	ctx, heard := withTap(ctx)
	answer, secrets, err := t.server.call(ctx, &sdk.CallToolParams{Name: t.own, Arguments: call.Input})
	if err != nil {
		return tools.Result{}, err
	}
	result, shown := resultOf(answer, heard.exact(answer.StructuredContent))
	result.Repeatable, call.Record.Output = t.readOnly, shown
	if slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(result.Text, secret) }) {
		redactor := redact.New(secrets...)
		result.Text, call.Record.Output = redactor.Redact(result.Text), redactor.Redact(shown)
	}
	return result, nil
}

// encode writes decoded JSON again, without the escapes meant for HTML.
func encode(value any) json.RawMessage { return json.RawMessage(thread.JSON(value)) }
