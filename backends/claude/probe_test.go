package claude

import (
	"reflect"
	"testing"

	"reins/backends"
	"reins/backends/proc"
	"reins/thread"
)

func TestAccount(t *testing.T) {
	for account, want := range map[string]*thread.Account{
		`{"tokenSource":"none","apiProvider":"firstParty"}`:               nil,
		`{"tokenSource":"none","apiProvider":"bedrock"}`:                  {Label: "Amazon Bedrock"},
		`{"tokenSource":"ANTHROPIC_AUTH_TOKEN"}`:                          {Label: "Auth token", Address: backends.Fingerprint("token")},
		`{"apiKeySource":"apiKeyHelper"}`:                                 {Label: "API key", Address: "apiKeyHelper"},
		`{"subscriptionType":"Claude Max","email":"a@example.test"}`:      {Label: "Max plan", Address: "a@example.test"},
		`{"subscriptionType":"pro","apiKeySource":"ANTHROPIC_API_KEY"}`:   {Label: "API key", Address: backends.Fingerprint("from settings")},
		`{"tokenSource":"CLAUDE_CODE_OAUTH_TOKEN","apiKeySource":"none"}`: {Label: "Claude account"},
	} {
		p := profile{env: []string{"ANTHROPIC_API_KEY=inherited", "ANTHROPIC_AUTH_TOKEN=token"}}
		decode([]byte(`{"effective":{"env":{"ANTHROPIC_API_KEY":"from settings"}},"account":`+account+`}`), &p)
		if got := p.account(); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", account, got, want)
		}
	}
}

func TestASecondAccountInheritsNoCredential(t *testing.T) {
	inherited := []string{"ANTHROPIC_API_KEY=key", "CLAUDE_CODE_OAUTH_TOKEN=token", "CLAUDE_CODE_USE_BEDROCK=1"}
	env := backend{backends.Install{ConfigDir: "/second"}}.environment(inherited)
	for _, name := range []string{"ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN", "CLAUDE_CODE_USE_BEDROCK"} {
		if proc.Getenv(env, name) != "" {
			t.Errorf("%s was inherited", name)
		}
	}
}

func TestTheDefaultModelIsTheUsersOwn(t *testing.T) {
	for configured, want := range map[string]string{"": "opus", "sonnet": "sonnet", "claude-sonnet": "sonnet", "custom": "custom"} {
		p := profile{Models: []wireModel{
			{Value: "default", Resolved: "claude-opus"}, {Value: "opus", Resolved: "claude-opus"}, {Value: "sonnet", Resolved: "claude-sonnet"},
		}}
		p.Configured.Model = configured
		var got []string
		for _, model := range p.models() {
			if model.Default {
				got = append(got, model.ID)
			}
		}
		if !reflect.DeepEqual(got, []string{want}) {
			t.Errorf("with %q configured, the defaults are %q", configured, got)
		}
	}
}
