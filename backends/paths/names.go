package paths

import (
	"path/filepath"
	"slices"
	"strings"
)

// HEAD is protected because git takes any folder that holds one for a repository, and obeys the config beside it.
var protectedNames = strings.Fields(`.git head .gitconfig .gitmodules .githooks .husky .pre-commit-config.yaml
	lefthook.yml .lefthook.yml .claude .claude.json .codex .gemini .opencode opencode.json opencode.jsonc .cursor
	.agents .reins .mcp.json .vscode .idea .devcontainer .envrc .npmrc .yarnrc .yarnrc.yml .ripgreprc .ssh
	.profile .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .zshrc .zshenv .zprofile .zlogin
	config.fish .gitlab-ci.yml launchagents`)

var secretNames = strings.Fields(`.env .envrc .ssh .gnupg .aws .azure .kube .netrc _netrc .npmrc .pypirc .pgpass
	.git-credentials .credentials.json credentials.json .claude.json .htpasswd .dev.vars
	secrets.json secrets.yaml secrets.yml id_rsa id_dsa id_ecdsa id_ed25519`)

var (
	secretEndings   = strings.Fields(`.env .pem .key .p12 .pfx .jks .keystore .ppk .tfstate`)
	templateEndings = strings.Fields(`.example .sample .template .dist`)
	protectedPairs  = strings.Fields(`.github/workflows .config/git .config/autostart .config/systemd`)
	secretPairs     = strings.Fields(`.codex/auth.json .docker/config.json .config/gh .config/gcloud`)
)

// Protected reports whether an edit there could make code run later or loosen a harness.
// A name that starts with a dash counts, since a glob would turn it into a flag.
func Protected(path string) bool {
	return anyName(path, protectedPairs, func(name string) bool {
		return slices.Contains(protectedNames, name) || strings.HasPrefix(name, "-")
	}) || slices.ContainsFunc(protectedPairs, func(pair string) bool {
		// A folder moved to the first name of a pair could bring the second along.
		return strings.HasPrefix(pair, strings.ToLower(filepath.Base(path))+"/")
	})
}

// Secret reports whether the path obviously holds keys or passwords.
func Secret(path string) bool {
	return anyName(path, secretPairs, func(name string) bool {
		ending := filepath.Ext(name)
		return slices.Contains(secretNames, name) || slices.Contains(secretEndings, ending) ||
			strings.HasPrefix(name, ".env.") && !slices.Contains(templateEndings, ending)
	})
}

// anyName ignores case as a file system may, which also takes the long s for an s.
func anyName(path string, pairs []string, match func(name string) bool) bool {
	parent := ""
	for name := range strings.SplitSeq(strings.ToLower(strings.ToUpper(path)), separator) {
		if match(name) || strings.HasPrefix(parent, ".") && slices.Contains(pairs, parent+"/"+name) {
			return true
		}
		parent = name
	}
	return false
}
