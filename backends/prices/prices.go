// Package prices knows models from the catwalk catalog, and estimates what tokens cost.
package prices

import (
	"cmp"
	"slices"
	"sync"

	"charm.land/catwalk/pkg/catwalk"
	"charm.land/catwalk/pkg/embedded"

	"reins/backends"
	"reins/thread"
)

// catalog is parsed on first use, so a server that prices nothing pays nothing.
var catalog = sync.OnceValue(func() map[string]catwalk.Provider {
	kept := map[string]catwalk.Provider{}
	for _, provider := range embedded.GetAll() {
		if id := string(provider.ID); slices.Contains([]string{"anthropic", "openai", "gemini", "openrouter"}, id) {
			kept[id] = provider
		}
	}
	return kept
})

// Catalog returns what is known of a vendor, which may be nothing. The caller must not change it.
func Catalog(vendor string) catwalk.Provider { return catalog()[vendor] }

var dated = thread.Pattern(`-\d{8}$`)

// Find looks a model up by its id, or by the alias that leaves out its date.
func Find(vendor, id string) (catwalk.Model, bool) {
	for _, model := range Catalog(vendor).Models {
		if model.ID == id || len(model.ID) == len(id)+len("-20060102") && dated().ReplaceAllString(model.ID, "") == id {
			return model, true
		}
	}
	return catwalk.Model{}, false
}

// Of returns a model's price, or nil. It tells cache prices apart by size, as the catalog's two
// columns swap meaning from model to model: a read is cheaper than plain input and a write dearer.
func Of(model catwalk.Model) *backends.Price {
	input := model.CostPer1MIn
	if input <= 0 {
		return nil
	}
	p := backends.Price{Input: input, Output: model.CostPer1MOut, CacheRead: input, CacheWrite: input}
	for _, cost := range []float64{model.CostPer1MInCached, model.CostPer1MOutCached} {
		if cost > 0 {
			p.CacheRead, p.CacheWrite = min(p.CacheRead, cost), max(p.CacheWrite, cost)
		}
	}
	return &p
}

// Estimate returns the usage with its cost at the vendor's list price, or marked Unpriced.
func Estimate(vendor, id string, usage thread.Usage) thread.Usage {
	model, _ := Find(vendor, id)
	return Charge(Of(model), usage)
}

// Charge returns the usage with its cost at that price, or marked Unpriced if there is none.
func Charge(p *backends.Price, usage thread.Usage) thread.Usage {
	if p == nil {
		usage.Unpriced = true
		return usage
	}
	usage.CostUSD = (float64(usage.Input)*p.Input + float64(usage.Output)*p.Output +
		float64(usage.CacheRead)*cmp.Or(p.CacheRead, p.Input) + float64(usage.CacheWrite)*cmp.Or(p.CacheWrite, p.Input)) / 1e6
	usage.Estimated = true
	return usage
}
