//go:build bindings

package main

import "os"

// `wails build` runs the program to generate bindings. Reins has none, and must not start a server then.
func init() { os.Exit(0) }
