package paths

import "testing"

func TestAWindowsPathHasOneSpelling(t *testing.T) {
	for path, want := range map[string]string{
		`\\?\C:\Users\Zoë\my app`: `C:\Users\Zoë\my app`,
		`\\?\UNC\server\share\a`:  `\\server\share\a`,
		`\\?\Volume{1}\a`:         `\\?\Volume{1}\a`,
		`C:\a`:                    `C:\a`,
		`/a/\\?\C:\b`:             `/a/\\?\C:\b`,
	} {
		if got := Unprefixed(path); got != want {
			t.Errorf("%s gave %s, want %s", path, got, want)
		}
	}
}
