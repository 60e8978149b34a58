package remote

import (
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"reins/app/api"
	"reins/app/config"
	"reins/thread"
)

// Listener takes the connections of devices, over TLS or from a proxy. It is safe for concurrent use.
type Listener struct {
	net.Listener
	// host is the one that the user told it to listen on.
	host string
	// One of these may be nil.
	proxy       *url.URL
	certificate *certificate
}

// Open listens as the settings say, and binds nothing if they are unsafe or wrong. With no settings it returns nil.
func Open(settings config.Remote) (_ *Listener, err error) {
	if settings == (config.Remote{}) {
		return nil, nil
	}
	if err := check(settings); err != nil {
		return nil, err
	}
	l, address := &Listener{}, AddressOf(settings)
	l.host, _, _ = net.SplitHostPort(address) // Listen says what is wrong with it.
	if settings.Proxy != "" {
		if l.proxy, err = originOf(settings.Proxy); err != nil {
			return nil, err
		}
	}
	if settings.TLSCert != "" {
		l.certificate = &certificate{certPath: settings.TLSCert, keyPath: settings.TLSKey}
		pair, err := l.certificate.current()
		if err != nil {
			return nil, err
		}
		if l.proxy == nil && l.nameIn(pair.Leaf) == "" {
			return nil, thread.Invalidf("The certificate `%s` names no single host for devices to open.", settings.TLSCert).
				WithRemedy("Use one with a subjectAltName. With a wildcard, listen on a name that it covers, or give the URL as the proxy's.")
		}
	}
	if l.Listener, err = Listen(address); err != nil {
		return nil, err
	}
	if l.certificate != nil {
		l.Listener = tls.NewListener(l.Listener, &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			pair, _ := l.certificate.current() // Half a renewal leaves the last good pair in use, and Reach tells of it.
			return pair, nil
		}})
	}
	return l, nil
}

// nameIn picks the host of a pairing link: the one listened on if the certificate covers it, else the first that another machine can use.
func (l *Listener) nameIn(leaf *x509.Certificate) string {
	if l.host != "" && leaf.VerifyHostname(l.host) == nil {
		return l.host
	}
	names := slices.DeleteFunc(slices.Clone(leaf.DNSNames), func(name string) bool { return strings.Contains(name, "*") })
	for _, ip := range leaf.IPAddresses {
		names = append(names, ip.String())
	}
	if len(names) == 0 {
		return ""
	}
	return names[max(0, slices.IndexFunc(names, func(name string) bool { return beyondLoopback(net.JoinHostPort(name, "0")) }))]
}

// Reach says how devices get here, and what may keep them from it.
func (l *Listener) Reach() api.Reach {
	bound := l.Addr().(*net.TCPAddr)
	reach := api.Reach{Listen: bound.String(), Proxy: l.proxy != nil}
	if l.certificate != nil {
		pair, err := l.certificate.current()
		_, port, _ := net.SplitHostPort(reach.Listen)
		reach.URL, reach.CertificateEnds = httpsAt(net.JoinHostPort(l.nameIn(pair.Leaf), port)).String(), pair.Leaf.NotAfter.UnixMilli()
		if err != nil {
			reach.Problem = thread.AsProblem(err)
		} else if !reach.Proxy && bound.IP.IsLoopback() {
			reach.Problem = thread.Invalidf("Reins listens for devices on `%s`, which only this machine can reach.", reach.Listen).
				WithRemedy("Listen on an address of your network, or on `0.0.0.0` for all of them.")
		}
	}
	if reach.Proxy {
		reach.URL = l.proxy.String()
	}
	return reach
}

// Admit refuses a request for another site's name or from another site's page. It reads no forwarded header.
func (l *Listener) Admit(r *http.Request) *thread.Problem {
	name, origin := (&url.URL{Host: r.Host}).Hostname(), l.proxy
	if origin == nil {
		if pair, _ := l.certificate.current(); pair.Leaf.VerifyHostname(name) != nil {
			return thread.Problemf(thread.ProblemForbidden, "This server does not answer to that host name.").WithRemedy("Open a name that its certificate covers.")
		}
		origin = httpsAt(r.Host)
	} else if !strings.EqualFold(name, origin.Hostname()) {
		return thread.Problemf(thread.ProblemForbidden, "This server does not answer to that host name.").WithRemedy("Open the proxy's address, and have the proxy pass the Host header on unchanged.")
	}
	if from := r.Header.Get("Origin"); from != "" && !strings.EqualFold(from, origin.String()) {
		return thread.Problemf(thread.ProblemForbidden, "Pages of other origins cannot use this server.")
	}
	return nil
}
