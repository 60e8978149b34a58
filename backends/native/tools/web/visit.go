package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"

	"golang.org/x/net/http/httpproxy"

	"reins/backends/native/tools"
	"reins/backends/proc"
)

// route is how one request travels.
type route struct {
	target, proxy *url.URL
	// addresses are the only ones that are dialled, or asked of the proxy. With none, the proxy is given the name.
	addresses []netip.Addr
}

// visit has one request judged, and makes it. from is the URL that redirected to it, if any.
func (f *fetcher) visit(ctx context.Context, call *tools.Call, target, from *url.URL) (*reply, error) {
	call.Record.Title, call.Record.URL = target.String(), target.String()
	r := route{target: target, addresses: literal(target.Hostname())}
	sameHost := from != nil && from.Host == target.Host
	place := net.JoinHostPort(target.Hostname(), portOf(target))

	// confirm asks in every mode. A yes lasts for the session, but not for a redirect from another host.
	confirm := func(about, because string) error {
		if _, accepted := f.accepted.Load(place + about); accepted && (from == nil || sameHost) {
			return nil
		}
		// An answer about the URL as it first read must not stand for this one.
		call.Record.Title = target.String() + about
		_, err := call.Insist(ctx, fmt.Sprintf("`%s` %s. If you allow it, further fetches from there in this session follow the mode.", place, because))
		if err == nil {
			f.accepted.Store(place+about, true)
		}
		return err
	}
	confirmPrivate := func(named bool) error {
		private := slices.DeleteFunc(slices.Clone(r.addresses), public)
		slices.SortFunc(private, netip.Addr.Compare)
		switch {
		case len(private) == 0:
			return nil
		case named:
			return confirm(fmt.Sprint(" ", private), fmt.Sprintf("leads to %s, which is on this machine or a private network", private[0]))
		}
		return confirm("", "is on this machine or a private network")
	}
	byName := func() (*reply, error) {
		if err := confirm(" [by proxy]", "would be looked up by your proxy, and could lead to a private network"); err != nil {
			return nil, err
		}
		return f.get(ctx, route{target: target, proxy: r.proxy})
	}

	// Asked first, this also answers for the policy, so the user gets one question.
	if err := confirmPrivate(false); err != nil {
		return nil, err
	}
	if !sameHost {
		if _, err := call.Permit(ctx); err != nil {
			return nil, err
		}
	}
	var err error
	if r.proxy, err = proxyFor(call.Env, target); err != nil {
		return nil, err
	}
	named := r.addresses == nil
	if named {
		// Even a lookup tells the name's owner something, so it comes after the decision.
		r.addresses, err = f.resolve(ctx, target.Hostname())
		// Without a tunnel, a proxy given an address would not pass the name on to the server.
		if r.proxy != nil && ctx.Err() == nil && (err != nil || target.Scheme == "http") {
			return byName()
		}
		if err == nil {
			err = confirmPrivate(true)
		}
		if err != nil {
			return nil, err
		}
	}
	reply, err := f.get(ctx, r)
	if named && errors.Is(err, errProxyRefused) {
		return byName() // Many proxies admit hosts by name only.
	}
	return reply, err
}

func (f *fetcher) resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	ctx, cancel := context.WithTimeout(ctx, f.patience)
	defer cancel()
	addresses, err := f.lookup(ctx, "ip", host)
	if err != nil || len(addresses) == 0 {
		return nil, fmt.Errorf("%s was not found: %w", host, cmp.Or(err, errors.New("it has no address")))
	}
	for i, address := range addresses {
		addresses[i] = address.Unmap()
	}
	// IPv4 goes first, since IPv6 is more often set up and broken.
	slices.SortStableFunc(addresses, func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })
	return addresses, nil
}

func proxyFor(env []string, target *url.URL) (*url.URL, error) {
	either := func(upper, lower string) string { return cmp.Or(proc.Getenv(env, upper), proc.Getenv(env, lower)) }
	config := httpproxy.Config{HTTPSProxy: either("HTTPS_PROXY", "https_proxy"), HTTPProxy: either("HTTP_PROXY", "http_proxy"), NoProxy: either("NO_PROXY", "no_proxy")}
	return config.ProxyFunc()(target)
}
