// Package tools is what every tool of the built-in harness has in common: a checked input, a
// decision before it acts, an item in the thread, and a result for the model. The tools are in the folders below.
package tools

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"strings"
	"sync"

	checker "github.com/google/jsonschema-go/jsonschema"
	"github.com/invopop/jsonschema"

	"reins/backends/native/llm"
)

// Tool is something that the model can call.
type Tool struct {
	llm.Tool
	// Parallel means that the tool changes nothing, so neighbouring calls of such tools run at once.
	Parallel bool
	// Run carries out a call whose input fits the schema. An error goes to the model as the result, so it
	// says what to do instead. Run must call Permit before it reads or changes anything of the user's.
	Run func(ctx context.Context, call *Call) (Result, error)
}

// Result is what a call gives the model.
type Result struct {
	// Text is whole. It is redacted and, if longer than Longest, cut to its head and tail afterwards.
	// It is also the item's output, unless the call's record has one.
	Text   string
	Images []llm.Image
	// Failed is for a call that ran and went wrong, such as a command that exits with 1.
	Failed bool
	// Redacted means that the tool has redacted Text itself, as it must if it shows part of a file.
	Redacted bool
	// Plain, if set, is Text without line numbers. It is what a repeat of the call is compared with.
	Plain string
	// Repeatable marks a read or a poll: a repeat may be shortened to what has changed.
	Repeatable bool
	// Waited marks a call that let time pass, which may be repeated for long without being taken for a loop.
	Waited bool
	// Seen maps each file that the model now knows, by its resolved path, to a hash of its content.
	Seen map[string]string
	// Background leaves the item running. The tool ends it later, with Call.End.
	Background bool
}

// Longest is the most bytes of a result that enter the context.
const Longest = 32 << 10

// Note is a text that the harness adds to the conversation. It is added again only when its text changes.
type Note struct {
	// Label is readable and unique, such as "Skills" or "Instructions: web/AGENTS.md".
	Label string
	// Text starts with a tag that says what it is, such as <skills>.
	Text string
}

// New makes a tool whose schema is that of Args. A field is required unless it has omitempty;
// the tags jsonschema and jsonschema_description add the rest.
func New[Args any](name, description string, run func(context.Context, *Call, Args) (Result, error)) Tool {
	encoded := schemaOf[Args]()
	tool := Checked(llm.Tool{Name: name, Description: description, Schema: encoded}, func(ctx context.Context, call *Call) (Result, error) {
		var args Args
		if err := json.Unmarshal(call.Input, &args); err != nil {
			return Result{}, fmt.Errorf("invalid arguments for %s: %w", name, err)
		}
		return run(ctx, call, args)
	})
	// An unknown argument is refused all the same, and no request need carry that.
	tool.Schema = bytes.ReplaceAll(encoded, []byte(`,"additionalProperties":false`), nil)
	return tool
}

// schemas holds the schema of each type of arguments, since tools are made anew for every turn.
var schemas sync.Map

func schemaOf[Args any]() []byte {
	encoded, known := schemas.Load(reflect.TypeFor[Args]())
	if !known {
		schema := (&jsonschema.Reflector{Anonymous: true, DoNotReference: true}).Reflect(new(Args))
		schema.Version = ""
		encoded, _ = json.Marshal(schema) // A reflected schema always encodes.
		schemas.Store(reflect.TypeFor[Args](), encoded)
	}
	return encoded.([]byte)
}

// Checked makes a tool that runs only on an input that fits its schema.
func Checked(definition llm.Tool, run func(context.Context, *Call) (Result, error)) Tool {
	resolve := sync.OnceValues(func() (*checker.Resolved, error) {
		var schema checker.Schema
		if err := json.Unmarshal(definition.Schema, &schema); err != nil {
			return nil, err
		}
		return schema.Resolve(nil)
	})
	return Tool{Tool: definition, Run: func(ctx context.Context, call *Call) (Result, error) {
		var input map[string]any
		if err := json.Unmarshal(call.Input, &input); err != nil {
			return Result{}, fmt.Errorf("the arguments for %s are not a JSON object: %w. Its schema is %s", definition.Name, err, definition.Schema)
		}
		// An MCP server whose schema cannot be read is left to check for itself.
		if schema, err := resolve(); err == nil && schema.Validate(input) != nil {
			// Models write null for an argument that they leave out. Where the schema takes a null, it stays.
			var raw map[string]json.RawMessage
			_ = json.Unmarshal(call.Input, &raw) // It was decoded above.
			maps.DeleteFunc(input, func(_ string, value any) bool { return value == nil })
			maps.DeleteFunc(raw, func(name string, _ json.RawMessage) bool { return input[name] == nil })
			call.Input, _ = json.Marshal(raw)
			if err := schema.Validate(input); err != nil {
				return Result{}, fmt.Errorf("invalid arguments for %s: %s. Its schema is %s", definition.Name, strings.TrimPrefix(err.Error(), "validating root: "), definition.Schema)
			}
		}
		return run(ctx, call)
	}}
}

// InParallel returns the tool, marked as one that changes nothing.
func (t Tool) InParallel() Tool {
	t.Parallel = true
	return t
}

func inputOf(arguments string) json.RawMessage {
	return json.RawMessage(cmp.Or(strings.TrimSpace(arguments), "{}"))
}
