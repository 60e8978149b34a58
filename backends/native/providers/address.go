package providers

import (
	"cmp"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"reins/backends"
	"reins/backends/native/llm"
	"reins/thread"
)

func apiOf(p backends.Provider) llm.API { return llm.API(cmp.Or(p.API, kindOf(p.Kind).API)) }

// addressOf makes of an address, as users paste it, the base that the provider's API wants.
// Errors do not quote it, as it may hold a secret.
func addressOf(p backends.Provider, typed string) (*url.URL, error) {
	address, err := url.Parse(strings.TrimSpace(typed))
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" {
		return nil, thread.Invalidf("The provider `%s` has no usable address.", p.Name).WithRemedy("Give one that starts with `https://` or `http://`.")
	}
	if address.User != nil || address.RawQuery != "" || address.Fragment != "" {
		return nil, thread.Invalidf("The address of `%s` holds a password or a query.", p.Name).WithRemedy("Leave that out, and give the key on its own.")
	}
	path := strings.TrimRight(address.Path, "/")
	for _, call := range []string{"/chat/completions", "/responses", "/messages"} {
		path = strings.TrimSuffix(path, call)
	}
	if apiOf(p) == llm.Messages {
		path = strings.TrimSuffix(path, "/v1")
	} else if kindOf(p.Kind).Local {
		path = strings.TrimSuffix(path, "/v1") + "/v1"
	}
	return &url.URL{Scheme: address.Scheme, Host: strings.ToLower(address.Host), Path: path}, nil
}

func origin(address *url.URL) string { return address.Scheme + "://" + address.Host }

func sameServer(p backends.Provider, one, other string) bool {
	a, errA := addressOf(p, one)
	b, errB := addressOf(p, other)
	return errA == nil && errB == nil && origin(a) == origin(b)
}

// nearby reports whether a host is this machine or on a private network, going by its name alone.
func nearby(address *url.URL) bool {
	host := address.Hostname()
	if ip, err := netip.ParseAddr(host); err == nil {
		ip = ip.Unmap()
		return ip.IsLoopback() || ip.IsUnspecified() || ip.IsPrivate() || ip.IsLinkLocalUnicast() || netip.MustParsePrefix("100.64.0.0/10").Contains(ip)
	}
	// A name of one label is on the local network, unless it is an address written as one number.
	return !strings.Contains(host, ".") && (host[0] < '0' || host[0] > '9') ||
		slices.ContainsFunc([]string{".localhost", ".local", ".internal", ".lan", ".home.arpa"}, func(zone string) bool { return strings.HasSuffix(host, zone) })
}

// fitForKey refuses an address on the way to which anyone could read a key.
func fitForKey(address *url.URL) error {
	if address.Scheme == "https" || nearby(address) {
		return nil
	}
	return thread.Invalidf("The key would cross the internet unencrypted on its way to `%s`.", address).WithRemedy("Use an `https://` address.")
}
