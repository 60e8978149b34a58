package model

import (
	"slices"
	"sync"
	"time"
)

// clocks holds, by name, the times at which deltas were written.
type clocks struct {
	mu    sync.Mutex
	times map[string][]float64
}

func (c *clocks) tick(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.times == nil {
		c.times = map[string][]float64{}
	}
	c.times[name] = append(c.times[name], float64(time.Now().UnixMicro())/1000)
}

func (c *clocks) read(name string) []float64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.times[name])
}
