// Command reins is one window for all of a developer's coding agents.
package main

import (
	"os"

	"reins/app/cli"
)

func main() { os.Exit(cli.Main()) }
