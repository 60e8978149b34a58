package claude

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"reins/thread"
)

var (
	frontMatter = thread.Pattern(`(?s)\A\x{feff}?\s*---.*?\n---`)
	// activeKey also takes YAML's escapes and aliases, which could spell any key.
	activeKey       = thread.Pattern(`(?i)(hooks|allowed.?tools|mcp.?servers|permission.?mode)["']?\s*:|\\[xu\r\n]|\*\w+\s*:`)
	declaredCommand = thread.Pattern(`(?m)^[ \t-]*(?:command|url):[ \t]*(\S.*?)\s*$`)
	embeddedCommand = thread.Pattern("(?s)```!\\s*(.*?)\\s*```|(?:^|[\\s\\x{feff}])!`([^`]+)`")
)

// markdownRuns reports whether a command, skill or agent does more than instruct the model, and what it runs.
// It takes the bytes as the harness does: decoding them could hide a command behind a false byte order mark.
func markdownRuns(text string) (runs []string, active bool) {
	head := frontMatter().FindString(text)
	for _, match := range declaredCommand().FindAllStringSubmatch(head, -1) {
		runs = append(runs, match[1])
	}
	embedded := embeddedCommand().FindAllStringSubmatch(text, -1)
	for _, match := range embedded {
		runs = append(runs, match[1]+match[2])
	}
	return runs, len(embedded) > 0 || activeKey().MatchString(head)
}

// runningSettings hold a command or a server's address wherever they appear.
var runningSettings = []string{
	"url", "apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh", "otelHeadersHelper", "headersHelper", "ANTHROPIC_BASE_URL",
}

func jsonRuns(value any) (runs []string) {
	switch value := value.(type) {
	case []any:
		for _, entry := range value {
			runs = append(runs, jsonRuns(entry)...)
		}
	case map[string]any:
		return jsonRuns(object(value))
	case object:
		if command := value.text("command"); command != "" {
			args, _ := value["args"].([]any)
			runs = append(runs, strings.TrimSpace(fmt.Sprintln(append([]any{command}, args...)...)))
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if slices.Contains(runningSettings, key) && value.text(key) != "" {
				runs = append(runs, value.text(key))
			}
			runs = append(runs, jsonRuns(value[key])...)
		}
	}
	return runs
}
