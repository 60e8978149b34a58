package wire

import (
	"context"
	"net/http"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"reins/thread"
)

// PostOpenAI fills the SDK's client by hand: its constructor would read the environment and link every service.
func (l *Link) PostOpenAI(ctx context.Context, path string, body []byte) (response *http.Response, err error) {
	client := openai.Client{Options: []option.RequestOption{
		option.WithBaseURL(l.BaseURL), option.WithHTTPClient(l), option.WithMaxRetries(0), option.WithAPIKey(l.Key),
	}}
	err = client.Post(ctx, path, body, &response)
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
