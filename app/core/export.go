package core

import (
	"context"
	"os"

	"reins/app/export"
)

// Exporter returns one that knows every provider's key that is saved, in the login shell, in env, or was in a turn of this server's.
func (c *Core) Exporter(ctx context.Context, env []string) (export.Exporter, error) {
	for _, env := range [][]string{env, os.Environ(), c.Environ.User()} {
		c.noteKeys(env)
	}
	keys, err := c.BuiltIn.Providers.SavedKeys(ctx)
	return export.Exporter{Store: c.Store, Keys: append(keys, c.knownKeys()...), KeyVariables: c.keyVariables(), Label: c.label}, err
}

// Importer returns what imports an exported thread.
func (c *Core) Importer() export.Importer {
	return export.Importer{Store: c.Store, Engine: c.Engine, Projects: c.Projects, Attachments: c.Attachments}
}
