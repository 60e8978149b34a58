// Package rawcall makes a harness's own JSON of a tool call fit to keep beside the call.
package rawcall

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"reins/thread"
)

const (
	// longestText is the most bytes kept of one string. The call holds the whole input and output.
	longestText = 2000
	// longestPart is about the most bytes kept of a request or a result.
	longestPart = 16 << 10
	deepest     = 32
)

// Of returns the value for Item.Raw. Either part may be empty.
func Of(request, result []byte) string {
	var parts []string
	for i, part := range [][]byte{request, result} {
		if len(part) > 0 {
			parts = append(parts, []string{`"request":`, `"result":`}[i]+Bounded(part))
		}
	}
	if parts == nil {
		return ""
	}
	return "{" + strings.Join(parts, ",") + "}"
}

// Bounded returns valid JSON as it is, but for images, the middle of long strings, and whatever comes after too much.
func Bounded(data []byte) string {
	var out strings.Builder
	write(&out, gjson.ParseBytes(data), 0)
	return out.String()
}

func write(out *strings.Builder, value gjson.Result, depth int) {
	switch {
	case value.Type == gjson.String && isMedia(value.Str):
		out.WriteString(`"[… image or file data is left out …]"`)
	case value.Type == gjson.String && len(value.Str) > longestText:
		cut, _ := json.Marshal(thread.Ends(value.Str, longestText, fmt.Sprintf("the middle of these %d bytes is left out", len(value.Str)))) // A string cannot fail.
		out.Write(cut)
	case value.Type != gjson.JSON:
		out.WriteString(value.Raw)
	case value.IsArray():
		writeMembers(out, value, depth, "[", `"[… the rest is left out …]"`, "]")
	default:
		writeMembers(out, value, depth, "{", `"…":"[… the rest is left out …]"`, "}")
	}
}

func writeMembers(out *strings.Builder, value gjson.Result, depth int, opening, rest, closing string) {
	out.WriteString(opening)
	separator := ""
	for key, member := range value.ForEach {
		out.WriteString(separator)
		if separator = ","; out.Len()+len(key.Raw) > longestPart || depth == deepest {
			out.WriteString(rest)
			break
		}
		if opening == "{" {
			out.WriteString(key.Raw + ":")
		}
		write(out, member, depth+1)
	}
	out.WriteString(closing)
}

// isMedia reports whether a text is an image or a PDF in base64, bare or as a data URL.
func isMedia(text string) bool {
	if len(text) < 40 {
		return false
	}
	if strings.HasPrefix(text, "data:") && strings.Contains(text[:40], ";base64,") {
		return true
	}
	head, err := base64.StdEncoding.DecodeString(text[:40])
	kind := http.DetectContentType(head)
	return err == nil && (strings.HasPrefix(kind, "image/") && kind != "image/bmp" || kind == "application/pdf")
}
