package tracing

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	otlp "go.opentelemetry.io/proto/otlp/trace/v1"

	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

const endpoint = "OTEL_EXPORTER_OTLP_ENDPOINT="

// prepare sets up a stage whose login shell exports the variables.
func prepare(t *testing.T, variables ...string) *rig.Rig {
	r := rig.New(t)
	profile := r.ReadFile(r.Home, ".profile")
	for _, variable := range variables {
		profile += "export '" + variable + "'\n"
	}
	r.WriteFiles(r.Home, map[string]string{".profile": profile})
	return r
}

func newThread(r *rig.Rig) *rig.Thread {
	return r.NewThread(r.AddProject(r.Project), thread.Settings{Backend: "native", Model: stage.OnMessages})
}

func TestATurnBecomesATrace(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	r := prepare(t, endpoint+c.URL+"/base", "OTEL_EXPORTER_OTLP_HEADERS=X-Team=a%20b", "OTEL_SERVICE_NAME=desk", "OTEL_RESOURCE_ATTRIBUTES=site=lab")
	r.Serve()
	th := newThread(r)
	th.Send("private prompt " + r.Model.Script(
		model.Step{Say: "private words", Read: "notes.txt", Usage: &model.Usage{Input: 1, CacheRead: 20, Output: 300}},
		model.Step{Tool: &model.Tool{Name: "bash", Raw: `{"command":"echo private output; sh private.sh; exit 3"}`}, Usage: &model.Usage{Input: 4000}},
		model.Step{Say: "private answer", Usage: &model.Usage{Output: 5}},
	))
	th.Answer(th.Request(thread.RequestApproval), thread.Answer{Accept: true})
	turn := th.Finish(thread.TurnCompleted).LastTurn()
	th.Send(r.Model.Script(model.Step{Fail: &model.Failure{Status: 400, Message: "private error"}}))
	th.Finish(thread.TurnFailed)
	gate := r.Model.NewGate()
	newThread(r).Send(r.Model.Script(model.Step{Say: "All " + gate.Here() + "done."}))
	r.Reach(gate)
	r.Stop()

	want := func(what string, got, want map[string]string) {
		t.Helper()
		for key, value := range want {
			rig.Equal(r, what+"'s "+key, got[key], value)
		}
	}
	turns := c.named("invoke_agent native")
	if len(turns) != 3 {
		t.Fatalf("got %d turns among %v", len(turns), c.spans)
	}
	first := turns[0]
	rig.Equal(r, "path and header", []string{c.requests[0].URL.Path, c.requests[0].Header.Get("X-Team")}, []string{"/base/v1/traces", "a b"})
	want("the resource", c.resource, map[string]string{"service.name": "desk", "site": "lab"})
	want("the turn", valuesOf(first.Attributes), map[string]string{
		"gen_ai.operation.name": "invoke_agent", "gen_ai.conversation.id": th.ID, "gen_ai.provider.name": "anthropic", "gen_ai.request.model": "claude-sonnet-4-6",
		"gen_ai.usage.input_tokens": "4021", "gen_ai.usage.cache_read.input_tokens": "20", "gen_ai.usage.output_tokens": "305", "error.type": "",
	})
	rig.Equal(r, "the turn's time", []int64{int64(first.StartTimeUnixNano / 1e6), int64(first.EndTimeUnixNano / 1e6)}, []int64{turn.StartedAt, turn.EndedAt})
	want("the failed turn", valuesOf(turns[1].Attributes), map[string]string{"error.type": "model"})
	rig.Equal(r, "the failed turn's status", turns[1].Status.GetCode(), otlp.Status_STATUS_CODE_ERROR)
	want("the turn that the server's end cut short", valuesOf(turns[2].Attributes), map[string]string{"reins.turn.status": "interrupted"})
	for name, values := range map[string]map[string]string{
		"chat claude-sonnet-4-6": {"gen_ai.operation.name": "chat", "gen_ai.provider.name": "anthropic"},
		"execute_tool read":      {"gen_ai.tool.name": "read", "reins.tool.decided_by": "mode", "error.type": ""},
		"execute_tool bash":      {"reins.tool.decided_by": "user", "process.exit.code": "3", "error.type": "tool_error"},
		"wait_for_user approval": {"gen_ai.conversation.id": th.ID},
	} {
		spans := c.named(name)
		if len(spans) == 0 {
			t.Fatalf("no span is named %q among %v", name, c.spans)
		}
		want(name, valuesOf(spans[0].Attributes), values)
		r.Want(name+" to be part of the turn", bytes.Equal(spans[0].ParentSpanId, first.SpanId) && bytes.Equal(spans[0].TraceId, first.TraceId))
	}
	for _, private := range []string{"private", "notes.txt", "three", stage.Key, r.Root, r.Address.Token} {
		r.Want(private+" to be in no span", !strings.Contains(c.bodies, private))
	}
}

func TestWhoseVariablesCount(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		// profile and caller say where the endpoint is set.
		profile, caller bool
		more            string
		sent            bool
		doctor          string
	}{
		"none":          {more: "OTEL_SERVICE_NAME=desk"},
		"the caller's":  {caller: true, more: "OTEL_SERVICE_NAME=desk"},
		"the profile's": {profile: true, more: "OTEL_SERVICE_NAME=desk", sent: true, doctor: "traces go to http://127.0.0.1"},
		"disabled":      {profile: true, more: "OTEL_SDK_DISABLED=TRUE"},
		"no exporter":   {profile: true, more: "OTEL_TRACES_EXPORTER=none"},
		"gRPC":          {profile: true, more: "OTEL_EXPORTER_OTLP_PROTOCOL=grpc", doctor: "`OTEL_EXPORTER_OTLP_PROTOCOL` is `grpc`, and Reins supports only OTLP over HTTP"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, variables := newCollector(t), []string{test.more}
			if test.profile {
				variables = append(variables, endpoint+c.URL)
			}
			r := prepare(t, variables...)
			run := r.Command("run", "--backend", "native", r.Model.Script(model.Step{Say: "Done."}))
			if test.caller {
				run.Env = append([]string{endpoint + c.URL}, run.Env...)
			}
			rig.Equal(r, "the turn's exit code", r.Start(run)().Code, 0)
			r.Run("stop")
			rig.Equal(r, "whether anything was sent", len(c.requests) > 0, test.sent)
			if test.doctor != "" {
				r.WantIn("the doctor's report", r.Run("doctor").Stdout, test.doctor)
			}
		})
	}
}

func TestAHungCollectorHoldsUpNoTurn(t *testing.T) {
	t.Parallel()
	reached, over := make(chan bool, 100), make(chan bool)
	hung := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached <- true; <-over }))
	defer hung.Close()
	defer close(over)
	r := prepare(t, endpoint+hung.URL, "OTEL_EXPORTER_OTLP_TIMEOUT=600000",
		"OTEL_BSP_EXPORT_TIMEOUT=600000", "OTEL_BSP_MAX_QUEUE_SIZE=1", "OTEL_BSP_MAX_EXPORT_BATCH_SIZE=1")
	r.Serve()
	th := newThread(r)
	for i := range 4 {
		th.Complete(r.Model.Script(model.Step{Read: "notes.txt"}, model.Step{Say: "Done."}))
		if i == 0 {
			select {
			case <-reached:
			case <-r.Context().Done():
				t.Fatal("nothing was sent")
			}
		}
	}
	r.Stop()
}
