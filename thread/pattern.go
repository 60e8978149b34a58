package thread

import (
	"regexp"
	"sync"
)

// Pattern compiles on first use, which keeps the work out of every command's start.
func Pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}
