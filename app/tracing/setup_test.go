package tracing

import (
	"strings"
	"testing"
)

func TestCollector(t *testing.T) {
	const all, traces = "OTEL_EXPORTER_OTLP_", "OTEL_EXPORTER_OTLP_TRACES_"
	for env, want := range map[string]string{
		"":                          "",
		"OTEL_TRACES_EXPORTER=otlp": "",
		all + "PROTOCOL=grpc":       "",
		all + "ENDPOINT=https://user:key@a.test/path?key":                                        "https://a.test",
		all + "ENDPOINT=http://a.test " + traces + "ENDPOINT=http://b.test":                      "http://b.test",
		all + "ENDPOINT=http://a.test " + traces + "ENDPOINT=":                                   "http://a.test",
		all + "ENDPOINT=http://a.test " + all + "PROTOCOL=grpc " + traces + "PROTOCOL=http/json": "http://a.test",
		all + "ENDPOINT=http://a.test OTEL_TRACES_EXPORTER=console,otlp":                         "http://a.test",
		all + "ENDPOINT=http://a.test OTEL_TRACES_EXPORTER=zipkin":                               "",
		all + "ENDPOINT=a.test:4318":                                                             "No traces are sent: `" + all + "ENDPOINT` is not an http or https address.",
	} {
		got, err := Collector(strings.Fields(env))
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) || err == nil && got != want || want == "" && err != nil {
			t.Errorf("%s gave %q, want %q", env, got, want)
		}
	}
}
