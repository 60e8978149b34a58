// Package frontend holds the built page. Text files are stored gzipped, as NAME.gz.
package frontend

import "embed"

// Dist has the page under "dist".
//
//go:embed all:dist
var Dist embed.FS
