// Package remote is the listener for other machines: where it may listen, its certificate, and the names it answers to.
package remote

import (
	"cmp"
	"errors"
	"net"
	"net/url"
	"strings"
	"unicode"

	"reins/app/config"
	"reins/thread"
)

// proxyListen is where a proxy finds the server unless another address is given.
const proxyListen = "127.0.0.1:7700"

// Plan weighs the flags of `reins serve` against config.json. It returns the address for this
// machine's clients, which is loopback or empty, and the set-up for devices.
func Plan(flags, saved config.Remote) (local string, outer config.Remote) {
	switch {
	case flags.Secured():
		flags.Listen = cmp.Or(flags.Listen, saved.Listen)
		return "", flags
	case flags.Listen == "":
		return "", saved
	case !beyondLoopback(flags.Listen) && flags.Listen != AddressOf(saved):
		return flags.Listen, saved
	}
	saved.Listen = flags.Listen
	return "", saved
}

// AddressOf is where the settings have the server listen for devices.
func AddressOf(settings config.Remote) string {
	if settings.Listen == "" && settings.Proxy != "" {
		return proxyListen
	}
	return settings.Listen
}

// beyondLoopback looks no name up: any but localhost counts. What is no address at all is left for Listen to refuse.
func beyondLoopback(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	return host != "" && !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback()
}

// Listen listens on a host and port. No host means loopback: other machines are let in only by name.
func Listen(address string) (net.Listener, error) {
	if host, port, err := net.SplitHostPort(address); err == nil && host == "" {
		address = "127.0.0.1:" + port
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, thread.Invalidf("Reins cannot listen on `%s`: %v.", address, errors.Unwrap(err)).
			WithRemedy("Give another HOST:PORT; port 0 picks a free one.")
	}
	return listener, nil
}

func check(settings config.Remote) error {
	switch {
	case !settings.Secured():
		return thread.Invalidf("Reins does not listen for other machines on `%s` without encryption.", settings.Listen).
			WithRemedy("Give a certificate (`--tls-cert` and `--tls-key`) or the https URL of your reverse proxy (`--proxy`); in config.json they are `tlsCert`, `tlsKey` and `proxy` under `remote`. Or stay on loopback and forward the port over SSH.")
	case (settings.TLSCert == "") != (settings.TLSKey == ""):
		return thread.Invalidf("TLS needs both a certificate and its key.").
			WithRemedy("Give `--tls-cert` and `--tls-key`, or `tlsCert` and `tlsKey` in config.json.")
	case AddressOf(settings) == "":
		return thread.Invalidf("There is a certificate, but no address to listen on.").
			WithRemedy("Give one such as `--listen 0.0.0.0:7700`, or `listen` under `remote` in config.json.")
	}
	return nil
}

// originOf writes a proxy's URL as a browser writes an Origin.
func originOf(proxy string) (*url.URL, error) {
	parsed, err := url.Parse(strings.ToLower(strings.TrimSpace(proxy)))
	if err != nil || parsed.Scheme != "https" || parsed.Hostname() == "" || parsed.User != nil ||
		strings.Trim(parsed.Path, "/")+parsed.RawQuery+parsed.Fragment != "" ||
		strings.ContainsFunc(parsed.Host, func(r rune) bool { return r > unicode.MaxASCII }) {
		return nil, thread.Invalidf("`%s` cannot be the proxy's address.", proxy).
			WithRemedy("Give the https URL that devices open, in ASCII and with no path, such as `https://reins.example.com`.")
	}
	return httpsAt(parsed.Host), nil
}

func httpsAt(host string) *url.URL {
	return &url.URL{Scheme: "https", Host: strings.TrimSuffix(host, ":443")}
}
