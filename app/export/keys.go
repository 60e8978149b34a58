package export

import (
	"cmp"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"reins/app/cli/terminal"
	"reins/thread"
)

// keys hides providers' keys: those that Reins holds, and those that a text gives away by their shape or their variable.
type keys struct {
	known map[string]bool
	// patterns each begin with a variable's name, which makes them fast, and have the key as their first group.
	patterns []*regexp.Regexp
	// code matches what a program assigns to such a variable, and colours are escapes as JSON spells them.
	code, colours *regexp.Regexp
	// replacer is nil when it lacks some of the known keys.
	replacer *strings.Replacer
}

func newKeys(known, variables []string) *keys {
	k := &keys{
		known:   map[string]bool{},
		code:    regexp.MustCompile(`^[A-Za-z_.]+$|^\w+\.\w+(?:\.\w+)*$`),
		colours: regexp.MustCompile(`\\u001[bB]\[[0-9;:]*[mK]`),
	}
	for _, key := range known {
		k.known[key] = true
	}
	for _, name := range variables {
		k.patterns = append(k.patterns, regexp.MustCompile(regexp.QuoteMeta(name)+`(?:=|\\?": ?)\\?["']?(\w[\w+/.~-]{10,}[\w-]=*)`))
	}
	return k
}

// uncoloured is the text as it reads. A search that colours its match splits a key in two.
func (k *keys) uncoloured(text string) string {
	return k.colours.ReplaceAllLiteralString(terminal.Plain(text), "")
}

func hasEscapes(text string) bool {
	return strings.Contains(text, `\u001`) || strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' })
}

func (k *keys) learn(text string) string {
	read := text
	if hasEscapes(text) {
		read = k.uncoloured(text)
	}
	found := thread.KeysIn(read)
	for _, pattern := range k.patterns {
		for _, match := range pattern.FindAllStringSubmatch(read, -1) {
			if key := match[1]; len(key) >= 32 || !k.code.MatchString(key) {
				found = append(found, key)
			}
		}
	}
	for _, key := range found {
		if !k.known[key] {
			k.known[strings.Clone(key)], k.replacer = true, nil
		}
	}
	return text
}

// replace changes nothing but the keys, so it suits any bytes.
func (k *keys) replace(text string) string {
	if k.replacer == nil {
		var pairs []string
		for _, key := range slices.SortedFunc(maps.Keys(k.known), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
			pairs = append(pairs, key, thread.KeyMark)
		}
		k.replacer = strings.NewReplacer(pairs...)
	}
	return k.replacer.Replace(text)
}

// hide keeps a text's colours unless they split a key.
func (k *keys) hide(text string) string {
	if text = k.replace(text); hasEscapes(text) {
		plain := k.uncoloured(text)
		if hidden := k.replace(plain); hidden != plain {
			return hidden
		}
	}
	return text
}

func (k *keys) learnFrom(pointer any) { eachText(reflect.ValueOf(pointer), k.learn) }
func (k *keys) hideIn(pointer any)    { eachText(reflect.ValueOf(pointer), k.hide) }

// eachText changes every string in a value, so that no field which the model gains can be forgotten here.
func eachText(value reflect.Value, change func(string) string) {
	switch value.Kind() {
	case reflect.String:
		if value.Len() > 0 {
			value.SetString(change(value.String()))
		}
	case reflect.Pointer:
		eachText(value.Elem(), change)
	case reflect.Struct:
		for _, field := range value.Fields() {
			eachText(field, change)
		}
	case reflect.Slice:
		for i := range value.Len() {
			eachText(value.Index(i), change)
		}
	}
}
