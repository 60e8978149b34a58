package tracing

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	common "go.opentelemetry.io/proto/otlp/common/v1"
	otlp "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"
)

// collector takes OTLP over HTTP. Its fields are to be read once the server has stopped.
type collector struct {
	*httptest.Server
	mu       sync.Mutex
	requests []*http.Request
	// bodies is all that was sent.
	bodies   string
	resource map[string]string
	spans    []*otlp.Span
}

func newCollector(t *testing.T) *collector {
	c := &collector{}
	c.Server = httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var data otlp.TracesData // On the wire it is the same as an export request.
		if err := proto.Unmarshal(body, &data); err != nil {
			t.Errorf("the collector got no OTLP: %v", err)
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.requests, c.bodies = append(c.requests, r), c.bodies+string(body)
		for _, resource := range data.ResourceSpans {
			c.resource = valuesOf(resource.Resource.Attributes)
			for _, scope := range resource.ScopeSpans {
				c.spans = append(c.spans, scope.Spans...)
			}
		}
	}))
	t.Cleanup(c.Close)
	return c
}

func (c *collector) named(name string) (spans []*otlp.Span) {
	for _, span := range c.spans {
		if span.Name == name {
			spans = append(spans, span)
		}
	}
	return spans
}

func valuesOf(attributes []*common.KeyValue) map[string]string {
	values := map[string]string{}
	for _, attribute := range attributes {
		values[attribute.Key] = attribute.Value.GetStringValue()
		if number, ok := attribute.Value.Value.(*common.AnyValue_IntValue); ok {
			values[attribute.Key] = fmt.Sprint(number.IntValue)
		}
	}
	return values
}
