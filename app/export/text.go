package export

import (
	"html"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	markup "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"reins/app/cli/terminal"
	"reins/thread"
)

// longestProse is the size past which a message is shown as it is, since some texts take a parser quadratic time.
const longestProse = 128 << 10

var (
	github = sync.OnceValue(func() parser.Parser { return goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser() })
	// codeFinder knows no HTML, so it finds code where GitHub will once the tags are escaped.
	codeFinder = sync.OnceValue(func() parser.Parser {
		var blocks []util.PrioritizedValue
		for _, block := range parser.DefaultBlockParsers() {
			if block.Value != parser.NewHTMLBlockParser() {
				blocks = append(blocks, block)
			}
		}
		return parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 100)))
	})
	// active matches an escape or a web address, which stay, and the start of a tag, an image or a definition, which would hold in other messages too.
	active = thread.Pattern("\\\\[[:punct:]]|<https?://[^\\s<>`|]+>|<|!\\[|\\]:")
	marks  = thread.Pattern("[\\\\`*_\\[\\]<>&|~#$]")
)

// line is text that reads as it is within a line of Markdown.
func line(text string) string { return marks().ReplaceAllString(terminal.Line(text), `\$0`) }

// inTag is line for a place within HTML.
func inTag(text string) string { return html.EscapeString(terminal.Line(text)) }

// fenced is a block that nothing in the text can close.
func fenced(language, text string) string {
	text = strings.TrimRight(terminal.Plain(text), "\n")
	longest, run := 2, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + text + "\n" + fence
}

// prose keeps a message's Markdown but for tags and images, which become text, and closes a fence that it leaves open.
// A message that cannot be made safe so is fenced whole. What comes before it must have ended any list.
func prose(message string) string {
	message = strings.TrimRight(terminal.Plain(message), " \n")
	if len(message) <= longestProse {
		if tamed := tame(message); isContained(tamed) {
			return tamed
		}
	}
	return fenced("text", message)
}

// sequel stands for what follows a message.
const sequel = "\n\n***\n"

func tame(message string) string {
	source := []byte(message + sequel)
	document := codeFinder().Parse(text.NewReader(source))
	var out strings.Builder
	at := 0
	keep := func(code text.Segment) {
		if start, stop := min(code.Start, len(message)), min(code.Stop, len(message)); start >= at {
			out.WriteString(active().ReplaceAllStringFunc(message[at:start], disarm) + message[start:stop])
			at = stop
		}
	}
	walk(document, func(node ast.Node) {
		if span, ok := node.(*ast.Text); ok && node.Parent().Kind() == ast.KindCodeSpan {
			keep(span.Segment)
		} else if node.Type() == ast.TypeBlock && node.IsRaw() {
			for i := range node.Lines().Len() {
				keep(node.Lines().At(i))
			}
		}
	})
	keep(text.NewSegment(len(message), len(message)))
	if open, ok := document.LastChild().(*ast.FencedCodeBlock); ok {
		before := strings.TrimRight(string(source[:open.Lines().At(0).Start]), " \t\n")
		opening := strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:])
		out.WriteString("\n" + opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))])
	}
	return out.String()
}

func disarm(match string) string {
	if match[0] == '\\' || len(match) > 2 {
		return match
	}
	return match[:len(match)-1] + `\` + match[len(match)-1:]
}

// isContained reports whether Markdown has nothing active in it and leaves what follows alone.
func isContained(markdown string) bool {
	source := []byte(markdown + sequel)
	document := github().Parse(text.NewReader(source))
	contained := document.LastChild().Kind() == ast.KindThematicBreak
	walk(document, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.HTMLBlock, *ast.RawHTML, *ast.Image:
			contained = false
		case *ast.Link:
			contained = contained && !markup.IsDangerousURL(util.URLEscape(node.Destination, true))
		}
	})
	return contained
}

func walk(document ast.Node, visit func(ast.Node)) {
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			visit(node)
		}
		return ast.WalkContinue, nil
	})
}
