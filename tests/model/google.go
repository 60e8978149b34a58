package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// googleAPI is as much of the Gemini API's streamGenerateContent as Gemini CLI needs.
type googleAPI struct{ chatAPI }

// googleCalls answers a count of tokens itself. The action is part of the path's last element.
func googleCalls(generate http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ":countTokens") {
			writeJSON(w, http.StatusOK, object{"totalTokens": 100})
		} else {
			generate(w, r)
		}
	}
}

type googleContent struct {
	Role  string
	Parts []struct {
		Text         string
		InlineData   *struct{ MimeType, Data string }
		FunctionCall *struct {
			ID, Name string
			Args     json.RawMessage
		}
		FunctionResponse *struct {
			ID       string
			Response json.RawMessage
		}
	}
}

func (c googleContent) entries(role Role) (entries []Entry) {
	for _, part := range c.Parts {
		switch call, result, image := part.FunctionCall, part.FunctionResponse, part.InlineData; {
		case call != nil:
			entries = append(entries, Entry{Role: Call, Text: string(call.Args), ID: call.ID, Tool: call.Name})
		case result != nil:
			entries = append(entries, Entry{Role: Result, Text: string(result.Response), ID: result.ID})
		case image != nil:
			entries = append(entries, Entry{Role: Image, Text: "data:" + image.MimeType + ";base64," + image.Data})
		case part.Text != "":
			entries = append(entries, Entry{Role: role, Text: part.Text})
		}
	}
	return entries
}

func (googleAPI) parse(r *http.Request, data []byte) (Request, error) {
	var body struct {
		SystemInstruction googleContent
		Contents          []googleContent
		Tools             []struct{ FunctionDeclarations []struct{ Name string } }
	}
	err := json.Unmarshal(data, &body)
	name, action, _ := strings.Cut(r.PathValue("call"), ":")
	request := Request{API: Google, Model: name, Key: r.Header.Get("X-Goog-Api-Key"), Entries: body.SystemInstruction.entries(System)}
	for _, tools := range body.Tools {
		for _, tool := range tools.FunctionDeclarations {
			request.Tools = append(request.Tools, tool.Name)
		}
	}
	for _, content := range body.Contents {
		request.Entries = append(request.Entries, content.entries(cmp.Or(map[string]Role{"model": Assistant}[content.Role], User))...)
	}
	if err == nil && action != "streamGenerateContent" {
		err = fmt.Errorf("the scripted model only streams %s", r.URL.Path)
	}
	return request, err
}

func (googleAPI) errorBody(failure Failure) object {
	return object{"error": object{"code": failure.Status, "message": failure.Message}}
}

func (googleAPI) write(out *stream, _ Request) {
	send := func(candidate, rest object, parts ...object) {
		candidate["content"], rest["candidates"] = object{"role": "model", "parts": parts}, []object{candidate}
		out.send("data: " + encode(rest))
	}
	out.deltas(out.Think, func(text string) { send(object{}, object{}, object{"text": text, "thought": true}) })
	out.deltas(out.Say, func(text string) { send(object{}, object{}, object{"text": text}) })
	last := []object{{"text": ""}}
	for _, call := range out.calls {
		last = append(last, object{"functionCall": object{"id": newID("call"), "name": call.name, "args": json.RawMessage(call.arguments())}})
	}
	usage := out.usage()
	send(object{"finishReason": "STOP"}, object{"usageMetadata": object{
		"promptTokenCount": usage.Input + usage.CacheRead, "cachedContentTokenCount": usage.CacheRead,
		"candidatesTokenCount": usage.Output, "totalTokenCount": usage.Input + usage.CacheRead + usage.Output,
	}}, last...)
}
