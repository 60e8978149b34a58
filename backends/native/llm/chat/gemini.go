package chat

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"reins/backends/native/llm"
	"reins/backends/native/llm/wire"
)

// unsignedCall is Google's stand-in for the signature of a call that another model made.
const unsignedCall = `{"google":{"thought_signature":"skip_thought_signature_validator"}}`

// geminiThinking asks for the thoughts, which rules out reasoning_effort.
func geminiThinking(model llm.Model, effort string) object {
	config := object{"include_thoughts": true}
	if budget := map[string]int{"minimal": 1024, "low": 1024, "medium": 8192, "high": 24_576}[effort]; named(model, "gemini-2") && budget > 0 {
		config["thinking_budget"] = budget
	} else if effort != "" {
		config["thinking_level"] = effort
	}
	return object{"google": object{"thinking_config": config}}
}

// geminiSchema keeps to the part of JSON Schema that Gemini takes, and is nil for a tool with no arguments.
// The tool still checks its arguments against the real schema.
func geminiSchema(schema json.RawMessage) json.RawMessage {
	var root object
	_ = json.Unmarshal(schema, &root)
	fuel := 200
	simple := simplify(root, root, nil, &fuel)
	if simple["properties"] == nil {
		return nil
	}
	return wire.JSON(simple)
}

// simplify writes references out, but for those within themselves and those past the fuel.
func simplify(value any, root object, within []string, fuel *int) object {
	schema, _ := value.(object)
	if ref, ok := schema["$ref"].(string); ok && !slices.Contains(within, ref) && *fuel > 0 {
		*fuel--
		return simplify(overlay(resolve(root, ref), schema, "$ref"), root, append(slices.Clip(within), ref), fuel)
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		branches, _ := schema[keyword].([]any)
		branches = slices.DeleteFunc(slices.Clone(branches), func(branch any) bool { return overlay(branch, nil, "")["type"] == "null" })
		if len(branches) == 1 || keyword == "allOf" && len(branches) > 0 {
			return simplify(overlay(branches[0], schema, keyword), root, within, fuel)
		}
		if len(branches) > 1 && schema["type"] == nil {
			// Nothing may stand beside anyOf.
			for i := range branches {
				branches[i] = simplify(overlay(branches[i], schema, keyword), root, within, fuel)
			}
			return object{"anyOf": branches}
		}
	}

	simple := object{"type": typeOf(schema)}
	for _, keyword := range []string{"description", "minimum", "maximum", "minItems", "maxItems"} {
		if schema[keyword] != nil {
			simple[keyword] = schema[keyword]
		}
	}
	if values := choices(schema); values != nil && !slices.ContainsFunc(values, func(value any) bool { text, _ := value.(string); return text == "" }) {
		simple["enum"] = values
	} else if values != nil {
		// Only strings can be listed, and a number sent as a string would fail the real schema.
		description, _ := simple["description"].(string)
		simple["description"] = strings.TrimSpace(fmt.Sprintf("%s One of %s.", description, wire.JSON(values)))
	}
	if simple["type"] == "array" {
		simple["items"] = simplify(schema["items"], root, within, fuel)
	}
	if properties, _ := schema["properties"].(object); simple["type"] == "object" && len(properties) > 0 {
		kept, required := object{}, []string{}
		wanted, _ := schema["required"].([]any)
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			kept[name] = simplify(properties[name], root, within, fuel)
			if slices.Contains(wanted, any(name)) {
				required = append(required, name)
			}
		}
		simple["properties"], simple["required"] = kept, required
	}
	return simple
}

// overlay returns the keywords of both schemas, but for one of the upper.
func overlay(lower any, upper object, without string) object {
	merged := object{}
	maps.Copy(merged, upper)
	delete(merged, without)
	base, _ := lower.(object)
	for keyword, value := range base {
		if merged[keyword] == nil {
			merged[keyword] = value
		}
	}
	return merged
}

func resolve(root object, ref string) any {
	var at any = root
	for _, name := range strings.Split(ref, "/")[1:] {
		parent, _ := at.(object)
		at = parent[name]
	}
	return at
}

func choices(schema object) []any {
	if only := schema["const"]; only != nil {
		return []any{only}
	}
	values, _ := schema["enum"].([]any)
	return values
}

// typeOf returns one type, as Gemini wants for every value.
func typeOf(schema object) any {
	types, _ := schema["type"].([]any)
	for _, kind := range append(slices.Clip(types), schema["type"]) {
		if name, _ := kind.(string); name != "" && name != "null" {
			return name
		}
	}
	if values := choices(schema); len(values) > 0 {
		switch values[0].(type) {
		case float64:
			return "number"
		case bool:
			return "boolean"
		}
	}
	switch {
	case schema["properties"] != nil || schema["$ref"] != nil:
		return "object"
	case schema["items"] != nil:
		return "array"
	}
	return "string"
}
