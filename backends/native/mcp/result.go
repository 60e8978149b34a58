package mcp

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"reins/backends/images"
	"reins/backends/native/llm"
	"reins/backends/native/tools"
)

const mostImages = 8

// resultOf returns what the model is given, and the text that the user is shown, in which structure is indented.
func resultOf(answer *sdk.CallToolResult) (result tools.Result, shown string) {
	result.Failed = answer.IsError
	var texts []string
	for _, content := range answer.Content {
		if text := render(content, &result); text != "" {
			texts = append(texts, text)
		}
	}
	structure, texts := structureOf(answer.StructuredContent, texts)
	if structure == nil {
		result.Text = strings.Join(texts, "\n")
		if len(result.Images) == 0 {
			result.Text = cmp.Or(result.Text, "(no output)")
		}
		return result, result.Text
	}
	var compact, indented bytes.Buffer
	_, _ = json.Compact(&compact, structure), json.Indent(&indented, bytes.TrimSpace(structure), "", "  ") // It is valid.
	shown = strings.Join(slices.Concat(texts, []string{indented.String()}), "\n")
	result.Text = strings.Join(append(texts, compact.String()), "\n")
	return result, shown
}

// structureOf returns a structured result as JSON, and the texts that are no copy of it. The JSON is taken from
// a copy where there is one, since that has the server's order of keys and every digit of a long number.
func structureOf(structured any, texts []string) (json.RawMessage, []string) {
	if structured == nil {
		return nil, texts
	}
	if i := slices.IndexFunc(texts, func(text string) bool { return json.Valid([]byte(text)) && spells(text, structured) }); i >= 0 {
		return json.RawMessage(texts[i]), slices.Concat(texts[:i], texts[i+1:])
	}
	// Frameworks wrap a result that is no object, as in {"result": "text"}. The wrapping says nothing.
	if wrapping, _ := structured.(map[string]any); len(wrapping) == 1 {
		for _, value := range wrapping {
			list, _ := value.([]any)
			if len(texts) == 1 && spells(texts[0], value) || len(texts) > 0 && slices.EqualFunc(texts, list, spells) {
				return nil, texts
			}
		}
	}
	return encode(structured), texts
}

// spells reports whether the text is that value, as it is or as JSON.
func spells(text string, value any) bool {
	var decoded any
	return value == text || json.Unmarshal([]byte(text), &decoded) == nil && reflect.DeepEqual(decoded, value)
}

// render returns a piece of content as text, or adds it to the result's images.
func render(content sdk.Content, result *tools.Result) string {
	switch content := content.(type) {
	case *sdk.TextContent:
		return content.Text
	case *sdk.ImageContent:
		return attach(content.Data, content.MIMEType, result)
	case *sdk.AudioContent:
		return leftOut(content.Data, content.MIMEType)
	case *sdk.ResourceLink:
		return strings.TrimSpace(fmt.Sprintf("[Link: %s <%s>] %s", content.Name, content.URI, content.Description))
	case *sdk.EmbeddedResource:
		if resource := content.Resource; resource != nil {
			text := resource.Text
			if len(resource.Blob) > 0 && strings.HasPrefix(resource.MIMEType, "text/") {
				text = strings.ToValidUTF8(string(resource.Blob), "\uFFFD")
			} else if len(resource.Blob) > 0 {
				text = attach(resource.Blob, resource.MIMEType, result)
			}
			return strings.TrimSpace(fmt.Sprintf("[Resource <%s>]\n%s", resource.URI, text))
		}
	}
	return ""
}

// attach adds an image that every model takes, or returns a line in its place. The declared type is often wrong.
func attach(data []byte, declared string, result *tools.Result) string {
	mediaType := http.DetectContentType(data)
	if images.Extensions[mediaType] != "" && len(result.Images) < mostImages {
		if data, mediaType, err := images.Fit(data, mediaType); err == nil {
			result.Images = append(result.Images, llm.Image{MediaType: mediaType, Data: data})
			return ""
		}
	}
	return leftOut(data, declared)
}

func leftOut(data []byte, mediaType string) string {
	return fmt.Sprintf("[%d bytes of %s, which cannot be shown]", len(data), cmp.Or(mediaType, "data"))
}
