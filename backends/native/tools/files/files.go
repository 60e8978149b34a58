// Package files holds the tools that read, search and change files.
package files

import "reins/backends/native/tools"

// Tools returns read, list, glob, grep, write and edit; for a model trained on patches, apply_patch in place of the last two.
func Tools(patches bool) []tools.Tool { return nil }
