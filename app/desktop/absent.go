//go:build !desktop && !dev

package desktop

import (
	"errors"

	"reins/app/config"
)

// Built says whether this build has the window.
const Built = false

// Open fails in a build without the window.
func Open(config.Home, Launch, func()) error { return errors.ErrUnsupported }
