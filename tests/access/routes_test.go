package access

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reins/app/api"
	"reins/app/server"
	"reins/tests/rig"
	"reins/thread"
)

// listener is a way to ask one of the server's two.
type listener struct {
	forDevices bool
	url        string
	ask        func(method, path, body string, with ...headers) reply
}

func (v visitor) listeners() (local, outer listener) {
	local = listener{false, v.Address.URL, func(method, path, body string, with ...headers) reply { return ask(v.Rig, method, path, body, with...) }}
	return local, listener{true, v.url, v.ask}
}

func (l listener) routes() []server.Route {
	return slices.DeleteFunc(server.Routes(), func(route server.Route) bool {
		return l.forDevices && route.NotForDevices || !l.forDevices && route.OnlyForDevices
	})
}

var wildcard = regexp.MustCompile(`\{.*\}`)

// try presents a token in every place where the route might look for one.
func (l listener) try(route server.Route, token string, with ...headers) reply {
	method, path, _ := strings.Cut(route.Pattern, " ")
	body := token
	switch path {
	case api.SocketPath:
		with, body = append(with, handshake(token)), ""
	case api.PairPath:
		body = rig.JSON(api.PairRequest{Secret: token, Name: "Phone"})
	}
	return l.ask(method, wildcard.ReplaceAllLiteralString(path, "x"+token), body, append(with, bearer(token))...)
}

// wantRefused checks that a token gets nothing but the page, on any route except those that end in spared.
func (l listener) wantRefused(t *testing.T, what, token string, spared ...string) {
	t.Helper()
	for _, route := range l.routes() {
		if route.Pattern == "GET /" || slices.ContainsFunc(spared, func(path string) bool { return strings.HasSuffix(route.Pattern, path) }) {
			continue
		}
		if got := l.try(route, token); got.status < 400 || !route.Tokenless && got.status != http.StatusUnauthorized {
			t.Errorf("%s, %s at %s: got %d, %s", what, route.Pattern, l.url, got.status, got.body)
		}
	}
}

func TestEveryRouteChecksTokenOriginAndHost(t *testing.T) {
	v := startWithTLS(t)
	r, phone, revoked := v.Rig, v.pair("Phone"), v.pair("Lost")
	rig.Call(r, api.DeviceRevoke, api.DeviceRef{Device: revoked.id})
	local, outer := v.listeners()
	for _, c := range []struct {
		listener
		own, other string
	}{{local, r.Address.Token, phone.token}, {outer, phone.token, r.Address.Token}} {
		for what, token := range map[string]string{
			"no token": "", "part of the token": c.own[:len(c.own)-1], "more than the token": c.own + "A",
			"the other listener's token": c.other, "a revoked device": revoked.token,
		} {
			c.wantRefused(t, what, token)
		}

		scheme, host, _ := strings.Cut(c.url, "//")
		_, port, _ := strings.Cut(host, ":")
		for _, route := range c.routes() {
			if got := c.try(route, c.own, headers{"Origin": c.url}); !route.Tokenless && (got.status == 401 || got.status == 403) {
				t.Errorf("our own page, %s at %s: got %d", route.Pattern, c.url, got.status)
			}
			for what, with := range map[string]headers{
				"another site":               {"Origin": "https://site.invalid"},
				"another local port":         {"Origin": scheme + "//127.0.0.1:9"},
				"a sandboxed frame":          {"Origin": "null"},
				"an origin that starts like": {"Origin": c.url + ".site.invalid"},
				"a rebound name":             {"Host": "site.invalid:" + port, "Origin": scheme + "//site.invalid:" + port},
				"a name that starts like":    {"Host": "localhost.site.invalid:" + port},
			} {
				if got := c.try(route, c.own, with); got.status != http.StatusForbidden || !strings.Contains(got.body, string(thread.ProblemForbidden)) {
					t.Errorf("%s, %s at %s: got %d, %s", what, route.Pattern, c.url, got.status, got.body)
				}
			}
		}
	}
}

func TestThisMachineConnectsFromTheWindowAndThroughATunnel(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for _, with := range []headers{nil, {"Origin": "wails://wails"}, {"Host": "localhost:9", "Origin": "http://localhost:9"}} {
		rig.Equal(r, "the socket with "+rig.JSON(with), ask(r, "GET", api.SocketPath, "", with, handshake(r.Address.Token)).status, 101)
		rig.Equal(r, "the same with a guess", ask(r, "GET", api.SocketPath, "", with, handshake("guess")).status, 401)
		r.Want("no token in the page", !strings.Contains(ask(r, "GET", "/", "", with).body, r.Address.Token))
	}
}
