package export

import (
	"strings"
	"testing"

	"reins/thread"
)

func TestProseKeepsMarkdownAndNothingActive(t *testing.T) {
	for message, want := range map[string]string{
		"**Bold**, `a<b>` and [a link](https://example.com)": "",
		"```html\n<b>![x](y)</b>\n```":                       "",
		"| a | b |\n|---|---|\n| `<i>` | 2 |":                "",
		"See <https://example.com/a> and \\<b>":              "",
		"- a list\n  ```\n  <open":                           "",
		"Open:\n````go\n```\n<x>":                            "Open:\n````go\n```\n<x>\n````",
		"  ~~~":                                              "  ~~~\n~~~",
		"<details><!-- never closed":                         `\<details>\<!-- never closed`,
		"<div>\n```\n<b>\n```\n<i>":                          "\\<div>\n```\n<b>\n```\n\\<i>",
		"![p](https://example.com/p.png) \\\\<b>":            `!\[p](https://example.com/p.png) \\\<b>`,
		"[p]: https://example.com/p.png":                     `[p]\: https://example.com/p.png`,
		"\x1b]0;title\x07\x1b[31mred\x1b[0m\r\n":             "red",
		"[x](javascript:alert(1))":                           "```text\n[x](javascript:alert(1))\n```",
		"| a | b |\n|---|---|\n| `x | <img src=y>` |":        "```text\n| a | b |\n|---|---|\n| `x | <img src=y>` |\n```",
	} {
		if want == "" {
			want = message
		}
		if got := prose(message); got != want {
			t.Errorf("%q became %q, want %q", message, got, want)
		}
	}
}

func FuzzNoTextGetsOut(f *testing.F) {
	for _, seed := range []string{"```\n````\n<b>", "> ```\n<a", "![a][b]\n\n[b]: //x", "1. `a\n\n\t<b>`", "~~~\n\n", "<pre>\n\n# x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, markdown := range []string{prose(text), fenced("text", text), "# " + line(text), "- [x] " + line(text)} {
			if !isContained(markdown) || strings.Contains(markdown, "\x1b") {
				t.Errorf("%q became %q", text, markdown)
			}
		}
	})
}

func TestKeysAreHiddenAndNothingElse(t *testing.T) {
	for text, want := range map[string]string{
		"a held-made-up-key b":                                     "a § b",
		"\x1b[32mok\x1b[0m held-made-up-key":                       "\x1b[32mok\x1b[0m §",
		"\x1b[01;31m\x1b[Kheld\x1b[m\x1b[K-made-up-key":            "§",
		`{"out":"\u001b[31mheld\u001b[m-made-up-key"}`:             `{"out":"§"}`,
		"former-key-of-mine\nMY_KEY=former-key-of-mine\r\n":        "§\nMY_KEY=§\r\n",
		`{"in":"{\"MY_KEY\": \"0123456789abcdef\"}"}`:              `{"in":"{\"MY_KEY\": \"§\"}"}`,
		`"a\nsk-ant-api03-made-up-0123456789"`:                     `"a\n§"`,
		"AIza" + strings.Repeat("x", 35):                           "§",
		"MY_KEY=process.env.MY_KEY MY_KEY=$OTHER_VARIABLE":         "",
		"task-or-some-long-branch-name DB_PASSWORD=hunter2hunter2": "",
	} {
		if want == "" {
			want = text
		}
		k := newKeys([]string{"held-made-up-key"}, []string{"MY_KEY"})
		if got := k.hide(k.learn(text)); got != strings.ReplaceAll(want, "§", thread.KeyMark) {
			t.Errorf("%q became %q", text, got)
		}
	}
}
