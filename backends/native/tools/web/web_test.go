package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"reins/backends"
	"reins/backends/native/tools"
	"reins/backends/native/tools/toolstest"
	"reins/thread"
)

const outside = "93.184.216.34"

// world plays the network: whatever is dialled, the connection goes to one of the test's own servers.
type world struct {
	*toolstest.Bench
	*fetcher
	mu sync.Mutex
	// log has each decision, lookup and connection in order.
	log    []string
	refuse string
}

func newWorld(t *testing.T, handler http.HandlerFunc) *world {
	w := &world{Bench: toolstest.New(t)}
	plain, secure := httptest.NewServer(handler), httptest.NewTLSServer(handler)
	proxy := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		w.note("proxy " + r.RequestURI)
		if r.Method != http.MethodConnect || strings.HasSuffix(r.Host, outside+":8443") {
			http.Error(out, "by name only", http.StatusForbidden)
			return
		}
		client, _, _ := http.NewResponseController(out).Hijack()
		defer client.Close()
		server, err := (&net.Dialer{}).DialContext(t.Context(), "tcp", secure.Listener.Addr().String())
		if err != nil {
			return
		}
		defer server.Close()
		fmt.Fprint(client, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(server, client) }()
		_, _ = io.Copy(client, server)
	}))
	for _, server := range []*httptest.Server{plain, secure, proxy} {
		t.Cleanup(server.Close)
	}
	w.fetcher = &fetcher{patience: time.Minute, authorities: x509.NewCertPool()}
	w.authorities.AddCert(secure.Certificate())
	w.lookup = func(_ context.Context, _, host string) ([]netip.Addr, error) {
		w.note("lookup " + host)
		if address := map[string]string{"example.com": outside, "other.test": outside, "wiki.test": "::ffff:10.0.0.5"}[host]; address != "" {
			return []netip.Addr{netip.MustParseAddr(address)}, nil
		}
		return nil, errors.New("no such host")
	}
	w.dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		server := plain
		if address == "proxy.test:3128" {
			server = proxy
		} else if w.note("dial " + address); strings.HasSuffix(address, ":443") {
			server = secure
		}
		return (&net.Dialer{}).DialContext(ctx, network, server.Listener.Addr().String())
	}
	w.Answer = func(p backends.Proposal) thread.Answer {
		entry := "permit " + p.Call.Title
		if p.AskBecause != "" {
			entry = "insist " + p.Call.Title
		}
		w.note(entry)
		return thread.Answer{Accept: w.refuse == "" || !strings.HasPrefix(entry, w.refuse)}
	}
	return w
}

func (w *world) note(entry string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.log = append(w.log, entry)
}

func (w *world) fetch(address string) (tools.Result, error) {
	w.log = nil
	return w.Run(context.Background(), w.tools(), "fetch", arguments{URL: address})
}

func redirecting(out http.ResponseWriter, r *http.Request) {
	if to := r.URL.Query().Get("to"); to != "" {
		http.SetCookie(out, &http.Cookie{Name: "a", Value: "b"})
		http.Redirect(out, r, to, http.StatusFound)
		return
	}
	fmt.Fprint(out, "from ", r.Host, r.Header.Get("Cookie"))
}

func TestWhatIsAskedBeforeWhatIsDialled(t *testing.T) {
	w := newWorld(t, redirecting)
	const dial = ", dial " + outside
	// The cases share a session, so their order matters.
	for _, c := range []struct{ url, refuse, proxy, log, text string }{
		{"https://Example.com/#a", "", "", "permit https://example.com/, lookup example.com" + dial + ":443", "from example.com"},
		{"https://example.com", "permit", "", "permit https://example.com", "denied"},
		{"https://other.test", "", "", "permit https://other.test, lookup other.test" + dial + ":443", "certificate"},
		{"http://gone.test", "", "", "permit http://gone.test, lookup gone.test", "gone.test was not found"},
		{"http://wiki.test", "insist", "", "permit http://wiki.test, lookup wiki.test, insist http://wiki.test [10.0.0.5]", "denied"},
		{"http://wiki.test", "", "", "permit http://wiki.test, lookup wiki.test, insist http://wiki.test [10.0.0.5], dial 10.0.0.5:80", "from wiki.test"},
		{"http://wiki.test", "", "", "permit http://wiki.test, lookup wiki.test, dial 10.0.0.5:80", "from wiki.test"},
		{"http://wiki.test:81", "insist", "", "permit http://wiki.test:81, lookup wiki.test, insist http://wiki.test:81 [10.0.0.5]", "denied"},
		{"http://0x7f.1", "", "", "insist http://0x7f.1, permit http://0x7f.1, dial 127.0.0.1:80", "from 0x7f.1"},
		{"http://other.test?to=http://0x7f.1", "insist", "", "permit http://other.test?to=http://0x7f.1, lookup other.test" + dial + ":80, insist http://0x7f.1", "denied"},
		{"http://other.test?to=/b", "", "", "permit http://other.test?to=/b, lookup other.test" + dial + ":80, lookup other.test" + dial + ":80", "Redirected to http://other.test/b\n\nfrom other.test"},
		{"http://other.test?to=//example.com", "permit http://ex", "", "permit http://other.test?to=//example.com, lookup other.test" + dial + ":80, permit http://example.com", "denied"},
		{"http://other.test?to=file:///a", "", "", "permit http://other.test?to=file:///a, lookup other.test" + dial + ":80", "does not start with https://"},
		{"https://example.com", "", "HTTPS_PROXY", "permit https://example.com, lookup example.com, proxy " + outside + ":443", "from example.com"},
		{"https://example.com:8443", "", "https_proxy", "permit https://example.com:8443, lookup example.com, proxy " + outside + ":8443, insist https://example.com:8443 [by proxy], proxy example.com:8443", "from example.com:8443"},
		{"https://wiki.test", "insist", "HTTPS_PROXY", "permit https://wiki.test, lookup wiki.test, insist https://wiki.test [10.0.0.5]", "denied"},
		{"https://gone.test", "insist", "HTTPS_PROXY", "permit https://gone.test, lookup gone.test, insist https://gone.test [by proxy]", "denied"},
		{"http://example.com", "insist", "HTTP_PROXY", "permit http://example.com, lookup example.com, insist http://example.com [by proxy]", "denied"},
		{"http://me@example.com", "", "", "", "no credentials"},
		{"example.com", "", "", "", "does not start with https://"},
		{"http://example.com?k=" + url.QueryEscape("[redacted:key:"+"0123456789]"), "", "", "", "redaction mark"},
	} {
		w.refuse, w.Env = c.refuse, []string{c.proxy + "=http://proxy.test:3128"}
		result, err := w.fetch(c.url)
		if log := strings.Join(w.log, ", "); log != c.log || result.Text != c.text && (err == nil || !strings.Contains(err.Error(), c.text)) {
			t.Errorf("%s: %s\n%q, %v", c.url, log, result.Text, err)
		}
	}
}

func TestContent(t *testing.T) {
	var picture, bomb bytes.Buffer
	packer := gzip.NewWriter(&bomb)
	_, err := packer.Write(bytes.Repeat([]byte("é"), 4*largestBody))
	if err := errors.Join(err, packer.Close(), png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2)))); err != nil {
		t.Fatal(err)
	}
	late := strings.Repeat(" ", 2000) + "é"
	cases := []struct{ contentType, body, want string }{
		{"text/html", `<nav>Menu</nav><main><h1>Hi</h1><script>x()</script><p>a_b <a href="b">link</a><img src="data:image/png;base64,AA"></p><pre>if a < b {
}</pre><table><tr><th>A<th>B<tr><td>1<td><code>2</code></table></main>`, "# Hi\n\na_b [link](http://example.com/b)\n\n```\nif a < b {\n}\n```\n\n| A | B |\n| 1 | `2` |"},
		{"text/html", "<meta charset=shift_jis><p>\x93\xfa\x96\x7b", "日本"},
		{"text/html", strings.Repeat("<blockquote>", 100) + "deep", strings.Repeat("> ", deepestIndent) + "deep"},
		{"text/html", "<p><a href=" + strings.Repeat("x", 1<<16) + ">" + strings.Repeat("<p>a", 1000), "error: the page cannot be converted"},
		{"text/html", "<p>" + strings.Repeat("<b><i><u><s><em><tt><big><small>", 3) + strings.Repeat("<p>a", 1<<20), "error: the page cannot be converted"},
		{"text/plain; charset=iso-8859-1", "caf\xe9", "café"},
		{"text/plain", "\xff\xfea\x00", "a"},
		{"application/json", "\uFEFF{\"a\":\"<b>\"}", `{"a":"<b>"}`},
		{"application/octet-stream", late, late},
		{"image/jpeg", picture.String(), "An image (image/png)."},
		{"image/png", picture.String()[:40], "error: the image cannot be read"},
		{"application/pdf", "%PDF-1.7", "error: it is application/pdf"},
		{"text/plain", bomb.String(), strings.Repeat("é", largestBody/2) + "\uFFFD\n\n[Only the first 5 MB were fetched.]"},
		{"text/html", "<p>" + strings.Repeat("x", 9000), "HTTP 404 Not Found\n\n" + strings.Repeat("x", longestFailure) + "…"},
	}
	c := cases[0]
	w := newWorld(t, func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Type", c.contentType)
		if c.body == bomb.String() {
			out.Header().Set("Content-Encoding", "gzip")
		} else if strings.HasPrefix(c.want, "HTTP 404") {
			out.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(out, c.body)
	})
	for _, c = range cases {
		result, err := w.fetch("http://example.com/a")
		if result.Text != c.want && (err == nil || !strings.HasPrefix("error: "+err.Error(), c.want)) ||
			result.Failed != strings.HasPrefix(c.want, "HTTP") || (result.Images != nil) != strings.HasPrefix(c.want, "An image") {
			t.Errorf("%.60q became %.200q, %v", c.body, result.Text, err)
		}
	}
}

func TestAFetchEnds(t *testing.T) {
	w := newWorld(t, func(out http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/loop" {
			http.Redirect(out, r, "/loop", http.StatusFound)
			return
		}
		_ = http.NewResponseController(out).Flush()
		<-r.Context().Done()
	})
	if _, err := w.fetch("http://example.com/loop"); !strings.Contains(fmt.Sprint(err), "more than 10 times") {
		t.Error(err)
	}
	w.patience = 20 * time.Millisecond
	if _, err := w.fetch("http://example.com/stall"); !strings.Contains(fmt.Sprint(err), "did not answer in full") {
		t.Error(err)
	}
}

func TestTheDefinitionIsSmall(t *testing.T) {
	tool := Tools()[0]
	if size := len(tool.Name) + len(tool.Description) + len(tool.Schema); size > 310 || !tool.Parallel {
		t.Error(size, tool)
	}
}
