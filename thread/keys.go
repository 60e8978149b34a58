package thread

import (
	"regexp"
	"strings"
	"sync"
)

// KeyMark stands where a provider's key was.
const KeyMark = "[redacted:key]"

// keyShapes are those of Anthropic, OpenAI, OpenRouter and Google. Each begins with a literal, which makes it fast.
var keyShapes = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`sk-(?:(?:ant|proj|or|svcacct|admin)-[\w-]{16,}|[A-Za-z0-9]{32,})`),
		regexp.MustCompile(`AIza[\w-]{35,}`),
	}
})

// KeysIn returns the parts of a text that have the shape of a provider's key.
func KeysIn(text string) (keys []string) {
	replaceKeys(text, func(key string) string { keys = append(keys, key); return key })
	return keys
}

// HideKeys puts a mark in place of each. A message is kept and sent as it was typed; this is for what is made from it.
func HideKeys(text string) string { return replaceKeys(text, func(string) string { return KeyMark }) }

func replaceKeys(text string, replace func(key string) string) string {
	for _, shape := range keyShapes() {
		var out strings.Builder
		done := 0
		for _, at := range shape.FindAllStringIndex(text, -1) {
			if !endsInWord(text[:at[0]]) {
				out.WriteString(text[done:at[0]])
				out.WriteString(replace(text[at[0]:at[1]]))
				done = at[1]
			}
		}
		if done > 0 {
			text = out.String() + text[done:]
		}
	}
	return text
}

// endsInWord tells the "sk-" of "task-" from that of a key, which may follow a spelled-out line end.
func endsInWord(text string) bool {
	n := len(text)
	return n > 0 && 'a' <= text[n-1] && text[n-1] <= 'z' && (n < 2 || text[n-2] != '\\')
}
