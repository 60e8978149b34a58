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
func resultOf(answer *sdk.CallToolResult, structure json.RawMessage) (result tools.Result, shown string) {
	result.Failed = answer.IsError
	var texts []string
	for _, content := range answer.Content {
		if text := render(content, &result); text != "" {
			texts = append(texts, text)
		}
	}
	if structure == nil || wraps(answer.StructuredContent, texts) {
		result.Text = strings.Join(texts, "\n")
		if len(result.Images) == 0 {
			result.Text = cmp.Or(result.Text, "(no output)")
		}
		return result, result.Text
	}
	// Servers repeat the structure as text, for older clients.
	texts = slices.DeleteFunc(texts, func(text string) bool { return spells(text, answer.StructuredContent) })
	var compact, indented bytes.Buffer
	_, _ = json.Compact(&compact, structure), json.Indent(&indented, structure, "", "  ") // It is valid.
	shown = strings.Join(slices.Concat(texts, []string{indented.String()}), "\n")
	result.Text = strings.Join(append(texts, compact.String()), "\n")
	return result, shown
}

// wraps reports whether a structure only wraps the texts, as frameworks do with a result that is no object: {"result": "text"}.
func wraps(structured any, texts []string) bool {
	wrapping, _ := structured.(map[string]any)
	for _, value := range wrapping {
		list, _ := value.([]any)
		return len(wrapping) == 1 && len(texts) > 0 && (len(texts) == 1 && spells(texts[0], value) || slices.EqualFunc(texts, list, spells))
	}
	return false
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
