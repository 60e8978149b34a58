package main

import (
	"fmt"
	"math"
	"strings"
)

var (
	commonWords = strings.Fields(`error test request file server config value handler client response user cache query index token session
		retry timeout buffer stream schema migration router worker queue lock probe health billing invoice parser report upload
		database connection transaction authentication configuration middleware checkout payment render layout theme`)
	syllables = strings.Fields("ba re mi to lun ka ser di pho an el cor tri vu ne sa gli om pa zen")
	fillers   = strings.Fields("the the a to of and in is it that for with when not")
)

const vocabulary = 50_000

func (w *worker) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

// rarely returns one of the choices once in a thousand times, and else nothing.
func (w *worker) rarely(choices ...string) string {
	if w.IntN(1000) > 0 {
		return ""
	}
	return w.pick(choices...)
}

// wordOf draws from that many words by Zipf's law, as a language does: the nth is n times rarer than the first.
func (w *worker) wordOf(words float64) (word string) {
	rank := int(math.Pow(words, w.Float64())) - 1
	if rank < len(commonWords) {
		return commonWords[rank]
	}
	for ; rank > 0; rank /= len(syllables) {
		word += syllables[rank%len(syllables)]
	}
	return word
}

func (w *worker) word() string { return w.wordOf(vocabulary) }

func (w *worker) sentence(length int) string {
	words := make([]string, length)
	for i := range words {
		words[i] = w.pick(w.word(), w.pick(fillers...))
	}
	return strings.Join(words, " ") + "."
}

func (w *worker) file() string {
	return w.pick("internal", "src", "app", "cmd") + "/" + w.wordOf(40) + "/" + w.wordOf(2000) + w.rarely("_legacy") + w.pick(".go", ".go", "_test.go", ".ts", ".md")
}

func (w *worker) code(prefix string, lines int) (code string) {
	for range lines {
		code += prefix + fmt.Sprintf(w.pick("\t%s := %s.%s(ctx)\n", "func %s(%s string) %s {\n", "\treturn %s, %s[%s]\n"), w.word(), w.word(), w.word())
	}
	return code
}
