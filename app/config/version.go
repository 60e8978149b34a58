package config

import (
	"cmp"
	"strings"

	"golang.org/x/mod/semver"
)

// Version is set by the linker, to what build/version.sh prints.
var Version = "dev"

// Newer reports whether version a came after b. Builds between two releases are in the order of the times
// after their "+". A build without a version is neither newer nor older than any.
func Newer(a, b string) bool {
	a, b = "v"+a, "v"+b
	return semver.IsValid(a) && semver.IsValid(b) && cmp.Or(semver.Compare(a, b), strings.Compare(semver.Build(a), semver.Build(b))) > 0
}
