package providers

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"reins/backends"
	"reins/backends/native/llm"
)

// FindLocal returns the model servers at the usual addresses that are not set up yet. It sends no key.
func (r *Registry) FindLocal(ctx context.Context, env []string) (found []backends.Provider) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	// A vendor's address may be that of a gateway, which serves other models besides.
	sources := slices.DeleteFunc(r.sources(env), func(s source) bool { return s.kind.KeyEnv != "" })
	addresses := slices.DeleteFunc(localAddresses(env), func(address string) bool {
		return slices.ContainsFunc(sources, func(s source) bool { return strings.Replace(origin(s.address), "localhost", "127.0.0.1", 1) == address })
	})
	makes := make([]string, len(addresses))
	var asking sync.WaitGroup
	for i, address := range addresses {
		asking.Go(func() { makes[i] = identify(ctx, address) })
	}
	asking.Wait()
	for i, kind := range makes {
		if kind == "" {
			continue
		}
		p := backends.Provider{Name: kind, Kind: kind, BaseURL: addresses[i] + "/v1"}
		for n := 2; slices.ContainsFunc(slices.Concat(found, r.setUp.Load().Providers), named(p.Name)); n++ {
			p.Name = fmt.Sprintf("%s-%d", kind, n)
		}
		found = append(found, p)
	}
	return found
}

// localAddresses are OLLAMA_HOST, and those in REINS_LOCAL_SERVERS or else the usual ones.
func localAddresses(env []string) []string {
	addresses := strings.Fields(variable(env, "REINS_LOCAL_SERVERS"))
	if len(addresses) == 0 {
		addresses = []string{kindOf(ollama).BaseURL, kindOf(llamaCpp).BaseURL, kindOf(lmStudio).BaseURL}
	}
	if host := ollamaHost(variable(env, "OLLAMA_HOST")); host != "" && !slices.Contains(addresses, host) {
		addresses = append(addresses, host)
	}
	return addresses
}

// ollamaHost reads what Ollama listens on, in which the scheme, the host and the port are each optional.
func ollamaHost(setting string) string {
	usualPort := ""
	if !strings.Contains(setting, "://") {
		setting, usualPort = "http://"+setting, "11434"
	}
	address, err := url.Parse(setting)
	if err != nil || address.Host == "" {
		return ""
	}
	host := address.Hostname()
	if host == "" || host == "localhost" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return address.Scheme + "://" + strings.TrimSuffix(net.JoinHostPort(host, cmp.Or(address.Port(), usualPort)), ":")
}

// identify goes by what a server says, since any program may hold a port. It returns "" for no model server.
func identify(ctx context.Context, address string) string {
	s := server{source{address: &url.URL{}}, llm.Endpoint{BaseURL: address + "/v1"}}
	for _, sign := range []struct{ kind, path, field string }{
		{lmStudio, "/../api/v0/models", "data"},
		{llamaCpp, "/../props", "default_generation_settings"},
		{ollama, "/../api/tags", "models"},
		{compatible, "/models", "data"},
	} {
		var answer map[string]any
		if s.ask(ctx, sign.path, nil, &answer) == nil && answer[sign.field] != nil {
			return sign.kind
		}
	}
	return ""
}
