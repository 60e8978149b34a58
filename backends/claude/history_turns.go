package claude

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"reins/backends"
	"reins/backends/transcripts"
	"reins/thread"
)

// entry is a line of a transcript.
type entry struct {
	line []byte
	at   int64

	Type, Subtype, UUID, Timestamp, Cwd, Content, Error, Effort string
	Message                                                     message
	IsMeta, IsCompactSummary, IsAPIErrorMessage                 bool
	HostSaysNotTyped                                            bool
	Origin                                                      struct{ Kind string }
	CompactMetadata                                             struct{ Trigger string }
	Attachment                                                  struct {
		Prompt content
		Origin struct{ Kind string }
	}

	ToolUseResult       pastResult
	ToolDenialKind      string
	ToolDenialBeforeRun bool
	PermissionDecision  struct{ Decision string }
}

// pastSession is what the transcripts of a session and of its subagents share.
type pastSession struct {
	backend    backend
	ctx        context.Context
	env        []string
	id         string
	modifiedAt int64
	report     func(backends.Flaw)
	subagents  map[string]string
	spent      map[string]modelUsage
}

// reading is the pass over one transcript that makes its turns.
type reading struct {
	*pastSession
	outline outline
	take    func(*backends.PastTurn) error
	// err is the first that take returned.
	err error

	dir       string
	checklist checklist
	meter     meter
	turn      *backends.PastTurn
	calls     map[string]*pastCall
	// replies holds the last line of each model call of the turn, since every line repeats its usage.
	replies map[string]pastReply
	// command is a slash command, which is the user's message only if the model answers it.
	command *entry
}

type pastReply struct {
	at    int64
	model string
	usage tokens
}

func (s *pastSession) read(path string, subagent bool, take func(*backends.PastTurn) error) (err error) {
	r := &reading{pastSession: s, take: take}
	if r.outline, err = s.outline(path, subagent); err != nil {
		return err
	}
	if !subagent {
		s.spent, r.checklist = r.outline.spent, loadChecklist(configDir(s.env), s.id)
	}
	at := s.modifiedAt
	err = transcripts.Lines(s.ctx, path, func(number int, line []byte, _ bool) error {
		if e := (&entry{line: line}); r.outline.live[number] && decode(line, e) {
			at = transcripts.Time(e.Timestamp, at, backends.Flaw{Path: path, Line: number}, s.report)
			e.at, r.dir = at, cmp.Or(r.dir, e.Cwd)
			r.onEntry(e)
		}
		return r.err
	})
	if err == nil {
		r.endTurn()
	}
	return cmp.Or(err, r.err)
}

func (r *reading) beginTurn(e *entry) {
	r.endTurn()
	r.turn = &backends.PastTurn{Key: e.UUID, Own: strings.HasPrefix(e.UUID, ownPrefix)}
	r.turn.StartedAt, r.turn.Status = e.at, thread.TurnInterrupted
	r.calls, r.replies, r.command = map[string]*pastCall{}, map[string]pastReply{}, nil
}

func (r *reading) endTurn() {
	t := r.turn
	if t == nil || len(t.Items) == 0 || r.err != nil {
		return
	}
	for _, reply := range slices.SortedFunc(maps.Values(r.replies), func(a, b pastReply) int { return cmp.Compare(a.at, b.at) }) {
		t.Spend(reply.at, reply.model, r.priced(reply.model, reply.usage))
	}
	t.Dir, t.Title, t.Checklist, t.Context = r.dir, r.outline.title, r.checklist.steps(), r.meter.fill
	r.err = r.take(t)
}

func (r *reading) onEntry(e *entry) {
	if r.turn == nil {
		r.beginTurn(e)
	}
	switch e.Type {
	case "user":
		r.onUser(e)
	case "assistant":
		r.onAssistant(e)
	case "attachment":
		if kind := e.Attachment.Origin.Kind; kind == "" || kind == "human" {
			r.addWords(e, e.Attachment.Prompt)
		}
	case "system":
		r.onSystem(e)
	default:
		transcripts.AddRaw(r.turn.Add(e.at, thread.Item{Kind: thread.ItemRaw, Text: e.Type}), e.line)
	}
}

func (r *reading) onSystem(e *entry) {
	switch e.Subtype {
	case "compact_boundary":
		if e.CompactMetadata.Trigger == "manual" {
			r.beginTurn(e)
			r.turn.Status = thread.TurnCompleted
		}
		r.turn.Add(e.at, thread.Item{Kind: thread.ItemCompaction})
	case "model_fallback", "model_refusal_fallback":
		r.turn.Add(e.at, thread.Item{Kind: thread.ItemNotice, Text: e.Content})
	}
}

func (r *reading) onUser(e *entry) {
	blocks := e.Message.Content
	for _, block := range blocks {
		if block.Type == "tool_result" {
			r.onResult(e, block)
		}
	}
	last := &backends.PastItem{}
	if items := r.turn.Items; len(items) > 0 {
		last = items[len(items)-1]
	}
	switch text := strings.TrimSpace(blocks.text()); {
	case len(blocks) == 0 || blocks[0].Type == "tool_result":
	case e.IsCompactSummary && last.Kind == thread.ItemCompaction:
		last.Text = summaryOf(text)
	case e.IsMeta, e.IsCompactSummary, e.HostSaysNotTyped:
	case strings.HasPrefix(text, "[Request interrupted by user"):
		r.turn.Status = thread.TurnInterrupted
	case strings.HasPrefix(text, "<command-name>"), strings.HasPrefix(text, "<command-message>"):
		e.Content, r.command = strings.TrimSpace(tagged(text, "command-name")+" "+tagged(text, "command-args")), e
	case strings.HasPrefix(text, "<local-command-"):
		r.command = nil
	case strings.HasPrefix(text, "<bash-input>"):
		r.beginTurn(e)
		r.turn.Add(e.at, thread.Item{Kind: thread.ItemTool, Call: transcripts.OwnCommand(tagged(text, "bash-input"), e.Cwd)})
	case strings.HasPrefix(text, "<bash-std"):
		if last.Call != nil && last.Call.Own {
			last.Call.Output, r.turn.Status = strings.Trim(tagged(text, "bash-stdout")+"\n"+tagged(text, "bash-stderr"), "\n"), thread.TurnCompleted
			transcripts.Finish(last, thread.OutcomeOK, e.at)
		}
	default:
		r.beginTurn(e)
		if e.Origin.Kind == "" || e.Origin.Kind == "human" {
			r.addWords(e, blocks)
		}
	}
}

// injected matches what the harness puts before or after the user's words.
var injected = sync.OnceValue(func() *regexp.Regexp {
	const tag = `(system-reminder|task-notification|ide_\w+|[\w-]+-hook)>`
	return regexp.MustCompile(`(?ms)^<` + tag + `.*?</` + tag + `$`)
})

func (r *reading) addWords(e *entry, blocks content) {
	text, images := blocks.text(), blocks.images()
	if strings.Contains(text, "</") {
		text = injected().ReplaceAllString(text, "")
	}
	if text = strings.TrimSpace(text); text != "" || images != nil {
		r.turn.Add(e.at, thread.Item{Kind: thread.ItemUser, Text: text}).Images = images
	}
}

func (c content) images() (encoded []string) {
	for _, block := range c {
		if block.Type == "image" {
			encoded = append(encoded, block.Source.Data)
		}
	}
	return encoded
}

func (r *reading) onAssistant(e *entry) {
	reply := e.Message
	if reply.Model == syntheticModel && !e.IsAPIErrorMessage {
		return
	}
	if command := r.command; command != nil {
		r.beginTurn(command)
		r.turn.Add(command.at, thread.Item{Kind: thread.ItemUser, Text: command.Content})
	}
	t := r.turn
	if e.IsAPIErrorMessage {
		t.Status = thread.TurnFailed
		t.Add(e.at, thread.Item{Kind: thread.ItemError, Problem: r.backend.turnProblem(&event{}, &event{Error: e.Error, Message: reply})})
		return
	}
	t.Settings.Model, t.Settings.Effort, r.replies[reply.ID] = reply.Model, e.Effort, pastReply{e.at, reply.Model, reply.Usage}
	r.meter.note(reply.Usage)
	for _, block := range reply.Content {
		switch t.Status = thread.TurnInterrupted; {
		case block.Type == "tool_use":
			r.onCall(e, block)
		case block.Text != "":
			t.Status = thread.TurnCompleted
			t.Add(e.at, thread.Item{Kind: thread.ItemAssistant, Text: block.Text})
		case block.Thinking != "":
			t.Add(e.at, thread.Item{Kind: thread.ItemReasoning, Text: block.Thinking})
		case block.Type != "text" && !strings.HasSuffix(block.Type, "thinking"):
			transcripts.AddRaw(t.Add(e.at, thread.Item{Kind: thread.ItemRaw, Text: block.Type}), block.raw)
		}
	}
}
