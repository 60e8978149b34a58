// Package prices estimates what tokens cost, from the catwalk catalog.
package prices

import (
	"sync"

	"charm.land/catwalk/pkg/embedded"

	"reins/thread"
)

// price is in US dollars per million tokens.
type price struct{ input, output, cacheRead, cacheWrite float64 }

type modelID struct{ provider, model string }

// catalog is parsed on first use, so a server that prices nothing pays nothing.
var catalog = sync.OnceValue(func() map[modelID]price {
	all := map[modelID]price{}
	for _, provider := range embedded.GetAll() {
		for _, model := range provider.Models {
			if model.CostPer1MIn > 0 {
				all[modelID{string(provider.ID), model.ID}] = newPrice(model.CostPer1MIn, model.CostPer1MOut, model.CostPer1MInCached, model.CostPer1MOutCached)
			}
		}
	}
	return all
})

// newPrice tells cache prices apart by size, as the catalog's two columns swap meaning
// from model to model: a read is cheaper than plain input and a write dearer.
func newPrice(input, output float64, cached ...float64) price {
	p := price{input: input, output: output, cacheRead: input, cacheWrite: input}
	for _, cost := range cached {
		if cost > 0 {
			p.cacheRead, p.cacheWrite = min(p.cacheRead, cost), max(p.cacheWrite, cost)
		}
	}
	return p
}

// Estimate returns the usage with its cost at the provider's list price, or marked Unpriced.
func Estimate(provider, model string, usage thread.Usage) thread.Usage {
	p, known := catalog()[modelID{provider, model}]
	if !known {
		usage.Unpriced = true
		return usage
	}
	usage.Estimated = true
	usage.CostUSD = (float64(usage.Input)*p.input + float64(usage.Output)*p.output +
		float64(usage.CacheRead)*p.cacheRead + float64(usage.CacheWrite)*p.cacheWrite) / 1e6
	return usage
}
