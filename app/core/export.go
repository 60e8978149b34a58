package core

import (
	"context"
	"os"
	"slices"
	"strings"

	"reins/app/export"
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

// Exporter returns one that knows every provider's key that is saved, in the login shell, in env, or was in a turn of this server's.
func (c *Core) Exporter(ctx context.Context, env []string) (export.Exporter, error) {
	for _, env := range [][]string{env, os.Environ(), c.Environ.For("", nil)} {
		c.noteKeys(env)
	}
	keys, err := c.BuiltIn.Providers.SavedKeys(ctx)
	return export.Exporter{Store: c.Store, Keys: append(keys, c.knownKeys()...), KeyVariables: c.keyVariables(), Label: c.label}, err
}

// Importer returns what imports an exported thread.
func (c *Core) Importer() export.Importer {
	return export.Importer{Store: c.Store, Engine: c.Engine, Projects: c.Projects, Attachments: c.Attachments}
}
