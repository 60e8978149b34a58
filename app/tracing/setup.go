package tracing

import (
	"cmp"
	"context"
	"log"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"golang.org/x/net/http/httpproxy"

	"reins/app/config"
	"reins/backends/proc"
	"reins/thread"
)

// Collector returns the scheme and host to which an environment has traces sent, or "" if it wants none.
func Collector(env []string) (string, error) {
	// option prefers the variable for traces to the one for all signals.
	option := func(name string) (variable, value string) {
		for _, variable = range []string{"OTEL_EXPORTER_OTLP_TRACES_" + name, "OTEL_EXPORTER_OTLP_" + name} {
			if value = strings.TrimSpace(proc.Getenv(env, variable)); value != "" {
				break
			}
		}
		return variable, value
	}
	word := func(name string) string { return strings.ToLower(strings.ReplaceAll(proc.Getenv(env, name), " ", "")) }
	variable, endpoint := option("ENDPOINT")
	exporters := cmp.Or(word("OTEL_TRACES_EXPORTER"), "otlp")
	if endpoint == "" || word("OTEL_SDK_DISABLED") == "true" || !slices.Contains(strings.Split(exporters, ","), "otlp") {
		return "", nil
	}
	if variable, protocol := option("PROTOCOL"); !slices.Contains([]string{"", "http/protobuf", "http/json"}, strings.ToLower(protocol)) {
		return "", thread.Invalidf("No traces are sent: `%s` is `%s`, and Reins supports only OTLP over HTTP.", variable, protocol).
			WithRemedy("Set `OTEL_EXPORTER_OTLP_TRACES_PROTOCOL=http/protobuf`, and `OTEL_EXPORTER_OTLP_TRACES_ENDPOINT` to the collector's HTTP address, such as `http://localhost:4318/v1/traces`.")
	}
	address, err := url.Parse(endpoint)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return "", thread.Invalidf("No traces are sent: `%s` is not an http or https address.", variable).
			WithRemedy("Write it with its scheme, as in `http://localhost:4318`.")
	}
	return address.Scheme + "://" + address.Host, nil
}

// newProvider returns nil if the environment wants no traces. The provider is never
// made the global one, to which the models' SDKs would report with what they send.
func newProvider(ctx context.Context, env []string) (*sdk.TracerProvider, error) {
	if collector, err := Collector(env); collector == "" {
		return nil, err
	}
	otel.SetLogger(logr.FromSlogHandler(slog.NewTextHandler(log.Writer(), &slog.HandlerOptions{Level: slog.LevelError, ReplaceAttr: messageOnly})))
	defer borrow(env)()
	proxy := httpproxy.FromEnvironment().ProxyFunc()
	exporter, err := otlptracehttp.New(ctx, otlptracehttp.WithProxy(func(r *http.Request) (*url.URL, error) { return proxy(r.URL) }))
	if err != nil {
		return nil, err
	}
	// Of malformed attributes the sound ones are kept, and the provider logs the rest.
	service, _ := resource.New(ctx, resource.WithTelemetrySDK(),
		resource.WithAttributes(attribute.String("service.name", "reins"), attribute.String("service.version", config.Version)), resource.WithFromEnv())
	// A long turn has more spans than the queue holds.
	return sdk.NewTracerProvider(sdk.WithResource(service), sdk.WithBatcher(exporter, sdk.WithBlocking())), nil
}

// messageOnly drops the details of the SDK's complaints, which quote a malformed header with its token.
func messageOnly(_ []string, attr slog.Attr) slog.Attr {
	if attr.Key != slog.MessageKey {
		return slog.Attr{}
	}
	return slog.String("tracing", attr.Value.String())
}

// borrow puts env's variables for tracing into this process's environment, the only one that the SDK reads, until restore.
func borrow(env []string) (restore func()) {
	own := os.Environ()
	apply := func(from []string) {
		for _, entry := range slices.Concat(own, env) {
			name, _, _ := strings.Cut(entry, "=")
			if upper := strings.ToUpper(name); !strings.HasPrefix(upper, "OTEL_") && !strings.HasSuffix(upper, "_PROXY") {
				continue
			}
			// Neither call fails on what came from an environment.
			if value := proc.Getenv(from, name); value != "" {
				_ = os.Setenv(name, value)
			} else {
				_ = os.Unsetenv(name)
			}
		}
	}
	apply(env)
	return func() { apply(own) }
}
