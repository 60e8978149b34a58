package tracing

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"reins/app/waterfall"
	"reins/thread"
)

// span follows OpenTelemetry's conventions for generative AI. It holds names, counts and codes, never content.
type span struct {
	name       string
	kind       trace.SpanKind
	from, to   int64
	attributes []attribute.KeyValue
	// failure is the type of its error, if it had one.
	failure string
}

// set leaves out an empty value.
func (s *span) set(key, value string) {
	if value != "" {
		s.attributes = append(s.attributes, attribute.String(key, value))
	}
}

func (s *span) count(key string, n int64) {
	s.attributes = append(s.attributes, attribute.Int64(key, n))
}

func (s *span) operation(name, object string) {
	s.name = strings.TrimSpace(name + " " + object)
	s.set("gen_ai.operation.name", name)
}

func (s *span) emit(ctx context.Context, tracer trace.Tracer) context.Context {
	ctx, emitted := tracer.Start(ctx, s.name, trace.WithSpanKind(s.kind), trace.WithTimestamp(time.UnixMilli(s.from)), trace.WithAttributes(s.attributes...))
	if s.failure != "" {
		emitted.SetAttributes(attribute.String("error.type", s.failure))
		emitted.SetStatus(codes.Error, "")
	}
	emitted.End(trace.WithTimestamp(time.UnixMilli(s.to)))
	return ctx
}

// record makes one trace of a turn.
func record(ctx context.Context, tracer trace.Tracer, e ended, items []thread.Item) {
	calls := map[int64]*thread.ToolCall{}
	for _, item := range items {
		calls[item.Seq] = item.Call
	}
	parents := map[int64]context.Context{0: turnSpan(e).emit(ctx, tracer)}
	for _, part := range waterfall.Of(e.turn, items, e.turn.EndedAt).Spans {
		s := &span{from: part.From, to: part.To}
		s.set("gen_ai.conversation.id", e.threadID)
		switch part.Kind {
		case waterfall.SpanModel:
			var model string
			if part.Parent == 0 { // A subagent may have another.
				model = s.model(e.turn)
			}
			s.kind = trace.SpanKindClient
			s.operation("chat", model)
		case waterfall.SpanTool:
			s.call(part.Item, calls[part.Item])
		case waterfall.SpanUser:
			s.name = "wait_for_user " + string(part.Request)
			s.count("reins.item", part.Item)
		}
		if emitted := s.emit(parents[part.Parent], tracer); part.Kind == waterfall.SpanTool {
			parents[part.Item] = emitted
		}
	}
}

func turnSpan(e ended) *span {
	turn, usage := e.turn, e.turn.Usage
	s := &span{from: turn.StartedAt, to: turn.EndedAt}
	s.operation("invoke_agent", turn.Settings.Backend)
	s.model(turn)
	s.set("gen_ai.agent.name", turn.Settings.Backend)
	s.set("gen_ai.conversation.id", e.threadID)
	s.count("gen_ai.usage.input_tokens", usage.Input+usage.CacheRead+usage.CacheWrite)
	s.count("gen_ai.usage.cache_read.input_tokens", usage.CacheRead)
	s.count("gen_ai.usage.cache_creation.input_tokens", usage.CacheWrite)
	s.count("gen_ai.usage.output_tokens", usage.Output)
	s.count("reins.turn", int64(turn.Number))
	s.set("reins.turn.status", string(turn.Status))
	s.set("reins.mode", string(turn.Settings.Mode))
	if turn.Status == thread.TurnFailed && e.problem != nil {
		s.failure = string(e.problem.Code)
	}
	return s
}

// providers are the makers of models whose name does not say who serves them, by its first word.
var providers = map[string]string{"claude": "anthropic", "gpt": "openai", "gemini": "gcp.gemini"}

// model sets, and returns, the model of a turn: the one chosen, or else the first that answered.
func (s *span) model(turn thread.Turn) string {
	var answered string
	if at := slices.IndexFunc(turn.Spent, func(spent thread.Spending) bool { return spent.Model != "" }); at >= 0 {
		answered = turn.Spent[at].Model
	}
	provider, _, named := strings.Cut(cmp.Or(answered, turn.Settings.Model), "/")
	prefix := provider + "/"
	if !named {
		family, _, _ := strings.Cut(provider, "-")
		provider = cmp.Or(providers[family], turn.Settings.Backend)
	}
	asked := strings.TrimPrefix(cmp.Or(turn.Settings.Model, answered), prefix)
	s.set("gen_ai.provider.name", provider)
	s.set("gen_ai.request.model", asked)
	s.set("gen_ai.response.model", strings.TrimPrefix(answered, prefix))
	return asked
}

// toolName matches a name, or a server's and a name. A model may put anything in the name of a tool that does not exist.
var toolName = thread.Pattern(`^[\w-]{1,64}(/[\w-]{1,64})?$`)

func (s *span) call(seq int64, call *thread.ToolCall) {
	name := call.Name
	if !toolName().MatchString(name) {
		name = string(call.Kind)
	}
	s.operation("execute_tool", name)
	s.set("gen_ai.tool.name", name)
	s.count("reins.item", seq)
	s.set("reins.tool.kind", string(call.Kind))
	s.set("reins.tool.outcome", string(call.Outcome))
	s.set("reins.tool.decided_by", string(call.DecidedBy))
	if call.ExitCode != nil {
		s.count("process.exit.code", int64(*call.ExitCode))
	}
	if call.Outcome == thread.OutcomeFailed {
		s.failure = "tool_error"
	}
}
