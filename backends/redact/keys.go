package redact

import (
	"slices"
	"strings"

	"reins/thread"
)

// keyGap is the most that stands between two lines of a key: its headers, or the path that grep puts in front.
const keyGap = 300

var (
	keyEdge = thread.Pattern(`-----(?:BEGIN|END) [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----`)
	// A leading plus may be a diff's.
	keyLine     = thread.Pattern(`[A-Za-z0-9/][A-Za-z0-9+/]{39,}={0,2}`)
	lastKeyLine = thread.Pattern(`(?m)([A-Za-z0-9/][A-Za-z0-9+/]+={0,2})[ \r"',+\n]*$`)
)

// privateKeys finds the body of each key line by line, so that any of its lines can be quoted and restored alone.
// Unlike the library's rule it needs only one end of the key, and the lines may be numbered, quoted or joined by \n.
func privateKeys(text string) (spans []span) {
	edges := keyEdge().FindAllStringIndex(text, -1)
	if edges == nil {
		return nil
	}
	text = strings.NewReplacer(`\\n`, "  \n", `\n`, " \n", `\r`, "  ").Replace(text)
	for _, edge := range edges {
		if strings.HasPrefix(text[edge[0]:], "-----BEGIN") {
			body, _, _ := strings.Cut(text[edge[1]:], "-----")
			at := edge[1]
			for _, line := range keyLines(body, at) {
				if line.start-at > keyGap {
					break
				}
				spans, at = append(spans, line), line.end
			}
			continue
		}
		at := edge[0]
		start := strings.LastIndex(text[:at], "-----") + 1
		for _, line := range slices.Backward(keyLines(text[start:at], start)) {
			if at-line.end > keyGap {
				break
			}
			if at == edge[0] {
				spans = append(spans, shortLines(text[line.end:at], line.end)...)
			}
			spans, at = append(spans, line), line.start
		}
	}
	return spans
}

func keyLines(text string, offset int) (spans []span) {
	for _, match := range keyLine().FindAllStringIndex(text, -1) {
		spans = append(spans, span{offset + match[0], offset + match[1], "private-key"})
	}
	return spans
}

// shortLines finds the rest of a key between its last full line and the line that ends it.
func shortLines(text string, offset int) (spans []span) {
	for _, match := range lastKeyLine().FindAllStringSubmatchIndex(text[:strings.LastIndexByte(text, '\n')+1], -1) {
		spans = append(spans, span{offset + match[2], offset + match[3], "private-key"})
	}
	return spans
}
