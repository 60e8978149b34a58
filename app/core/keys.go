package core

import (
	"slices"
	"strings"

	"reins/backends/proc"
	"reins/backends/redact"
)

// harnessKeyVariables hold the keys that only other harnesses use.
var harnessKeyVariables = []string{
	"ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN", "CODEX_API_KEY", "GOOGLE_API_KEY",
	"AZURE_OPENAI_API_KEY", "ANTHROPIC_FOUNDRY_API_KEY", "AWS_BEARER_TOKEN_BEDROCK",
}

func (c *Core) keyVariables() []string {
	return slices.Concat(c.BuiltIn.Providers.KeyVariables(), harnessKeyVariables)
}

// noteKeys remembers the providers' keys in an environment, since an agent that runs in it may print them.
func (c *Core) noteKeys(env []string) {
	for _, name := range c.keyVariables() {
		if key := strings.TrimSpace(proc.Getenv(env, name)); len(key) >= redact.ShortestLiteral {
			c.keysSeen.Store(key, true)
		}
	}
}

// knownKeys returns those that noteKeys has seen, and the saved ones that are known without asking the keyring.
func (c *Core) knownKeys() []string {
	keys := c.BuiltIn.Providers.Keys(nil)
	for key := range c.keysSeen.Range {
		keys = append(keys, key.(string))
	}
	return keys
}

// redactor makes, when it is called, a redactor that knows the providers' keys of that moment.
func (c *Core) redactor(env []string) func() *redact.Redactor {
	return func() *redact.Redactor { return redact.New(c.BuiltIn.Providers.Keys(env)...) }
}
