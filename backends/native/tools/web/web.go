// Package web holds the tool that fetches a page.
package web

import "reins/backends/native/tools"

// Tools returns fetch.
func Tools() []tools.Tool { return nil }
