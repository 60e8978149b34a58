package wire

import "reins/thread"

// Cached is the share of the input that OpenAI's APIs count twice.
type Cached struct {
	Read    int64 `json:"cached_tokens"`
	Written int64 `json:"cache_write_tokens"`
}

// Usage returns counts that do not overlap.
func (c Cached) Usage(input, output int64) thread.Usage {
	return thread.Usage{Input: max(0, input-c.Read-c.Written), CacheRead: c.Read, CacheWrite: c.Written, Output: output}
}
