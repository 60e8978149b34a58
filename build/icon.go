// Package build holds the files that packaging and the window share.
package build

import _ "embed"

// Icon is the app's icon, as a PNG.
//
//go:embed appicon.png
var Icon []byte
