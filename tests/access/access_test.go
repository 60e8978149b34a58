package access

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/rig"
	"reins/thread"
)

type headers = map[string]string

type reply struct {
	status int
	header http.Header
	body   string
}

func ask(r *rig.Rig, method, path, body string, with ...headers) reply {
	return askAt(r, http.DefaultTransport, method, r.Address.URL+path, body, with...)
}

func askAt(r *rig.Rig, transport http.RoundTripper, method, url, body string, with ...headers) reply {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	r.Must(err)
	for _, some := range with {
		for name, value := range some {
			request.Header.Set(name, value)
		}
	}
	request.Host, request.Close = request.Header.Get("Host"), true
	response, err := transport.RoundTrip(request)
	r.Must(err)
	defer func() { _ = response.Body.Close() }()
	var text []byte
	if response.StatusCode != http.StatusSwitchingProtocols {
		text, err = io.ReadAll(response.Body)
		r.Must(err)
	}
	return reply{response.StatusCode, response.Header, string(text)}
}

func bearer(token string) headers { return headers{"Authorization": "Bearer " + token} }

func handshake(token string) headers {
	return headers{
		"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13",
		"Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==", "Sec-WebSocket-Protocol": api.Protocol + ", " + token,
	}
}

func TestListensOnLoopbackUnlessAHostIsNamed(t *testing.T) {
	r := rig.New(t)
	r.Listen = ":0"
	r.Serve()
	if got := ask(r, "GET", api.CheckPath, "", bearer(r.Address.Token), headers{"Host": "192.0.2.1"}); got.status != 403 {
		t.Errorf("got %d", got.status)
	}
}

func TestATicketWorksOnce(t *testing.T) {
	r := rig.Start(t)
	ticket := rig.Call(r, api.AppTicket, api.None{})
	redeem := func(ticket string, with ...headers) string {
		return ask(r, "POST", api.TicketPath, ticket, with...).body
	}
	if redeem("") == r.Address.Token || redeem(ticket, headers{"Origin": "https://site.invalid"}) == r.Address.Token {
		t.Error("the token went to a stranger")
	}
	if first, second := redeem(ticket), redeem(ticket); first != r.Address.Token || second == first {
		t.Errorf("got %q, then %q", first, second)
	}
}

func TestNothingServedCanRunForeignCode(t *testing.T) {
	r := rig.Start(t)
	policy := ask(r, "GET", "/", "").header.Get("Content-Security-Policy")
	for _, want := range []string{"default-src 'self'", "img-src 'self' blob: data:;", "frame-ancestors 'none'"} {
		if !strings.Contains(policy, want) {
			t.Errorf("the page's policy lacks %q: %s", want, policy)
		}
	}
	const page = "<html><script>alert(1)</script></html>"
	var attachment thread.Attachment
	r.Must(json.Unmarshal([]byte(ask(r, "POST", api.AttachmentsPath+"?name=a.html", page, bearer(r.Address.Token)).body), &attachment))
	got := ask(r, "GET", api.AttachmentsPath+"/"+attachment.ID, "", bearer(r.Address.Token))
	if got.body != page || got.header.Get("Content-Type") != "application/octet-stream" || got.header.Get("X-Content-Type-Options") != "nosniff" {
		t.Errorf("got %+v", got)
	}
}
