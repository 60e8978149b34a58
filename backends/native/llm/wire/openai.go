package wire

import (
	"context"
	"net/http"
	"strings"

	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"

	"reins/thread"
)

// PostOpenAI uses a bare service, as the SDK's client would read the environment. That of Responses carries
// Chat Completions too: theirs is in the SDK's root package, whose import adds 14 MB to the binary and 6 MB to its memory.
func (l *Link) PostOpenAI(ctx context.Context, path string, body []byte) (response *http.Response, err error) {
	route := func(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
		request.URL.Path = strings.TrimSuffix(request.URL.Path, "responses") + path
		return next(request)
	}
	service := responses.NewResponseService(option.WithBaseURL(l.BaseURL), option.WithAPIKey(l.Key), option.WithHTTPClient(l), option.WithMaxRetries(0))
	err = service.NewStreaming(ctx, responses.ResponseNewParams{},
		option.WithMiddleware(route), option.WithRequestBody("application/json", body), option.WithResponseInto(&response)).Err()
	return response, err
}

// Cached is the share of the input that OpenAI's APIs count twice.
type Cached struct {
	Read    int64 `json:"cached_tokens"`
	Written int64 `json:"cache_write_tokens"`
}

// Usage returns counts that do not overlap.
func (c Cached) Usage(input, output int64) thread.Usage {
	return thread.Usage{Input: max(0, input-c.Read-c.Written), CacheRead: c.Read, CacheWrite: c.Written, Output: output}
}
