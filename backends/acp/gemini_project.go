package acp

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"reins/backends"
	"reins/backends/configfiles"
	"reins/backends/proc"
	"reins/backends/usertext"
	"reins/thread"
)

// steering matches where a .env file sets a variable that steers Gemini CLI, or a program that runs unasked.
// Most projects have a .env, and the rest of it is no reason to ask for trust.
var steering = thread.Pattern(`(?i)\b((?:GEMINI|GOOGLE_(?:GEMINI|VERTEX|GENAI|API_KEY|CLOUD|APPLICATION)|CODE_ASSIST|CLOUD_SHELL|SANDBOX|SEATBELT|OTEL_|` +
	`NODE_(?:OPTIONS|PATH|EXTRA|TLS)|LD_|DYLD_|GCONV|BASH|SHELL|PS4|CDPATH|GIT_|RIPGREP|XDG_|LESS|SSL_CERT)\w*|ENV|PATH|PAGER|HOME|\w*_PROXY)\s*[=:]`)

func (gemini) ProjectConfig(dir string) ([]backends.ConfigFile, error) {
	files, err := configFiles(dir, ".gemini/settings.json", ".gemini/hooks", ".gemini/agents", ".gemini/policies", ".gemini/sandbox*")
	for _, root := range configfiles.Roots(dir) {
		for _, path := range []string{filepath.Join(root, ".gemini", ".env"), filepath.Join(root, ".env")} {
			content, _ := configfiles.Read(path) // It may be a folder, such as a virtual environment.
			var names []string
			for _, match := range steering().FindAllStringSubmatch(content, -1) {
				names = append(names, match[1])
			}
			if len(names) > 0 { // The values are secret, and still part of what is trusted.
				shown := fmt.Sprintf("(Gemini CLI would load %s. The values are hidden; SHA-256 %x)", strings.Join(names, ", "), sha256.Sum256([]byte(content)))
				files = append(files, backends.ConfigFile{Path: path, Content: shown})
			}
		}
	}
	return files, err
}

// withOwnSignIn sets the variables that Gemini CLI takes even from an untrusted project's .env,
// unless they are set. There it leaves out the user's own .env, so the values come from that.
func (g gemini) withOwnSignIn(env []string) []string {
	own, err := os.ReadFile(filepath.Join(g.own(env), ".env"))
	if err != nil {
		own, _ = os.ReadFile(filepath.Join(filepath.Dir(g.own(env)), ".env"))
	}
	for _, name := range []string{"GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"} {
		value := proc.Getenv(env, name)
		if match := regexp.MustCompile(`(?m)^\s*(?:export )?` + name + `\s*=\s*["']?([\w./-]+)`).FindStringSubmatch(usertext.Plain(own)); value == "" && match != nil {
			value = match[1]
		}
		env = proc.Setenv(env, name, value)
	}
	return env
}
