package sandbox

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"reins/backends/paths"
	"reins/backends/proc"
)

// caches returns the build caches, and makes those of installed tools, since a command could not.
// It leaves out what holds settings or installed programs, such as the rest of ~/.cargo, ~/.npm/_npx,
// ~/.gradle and Go's unpacked modules and toolchains.
func caches(env []string) (folders []string) {
	home := proc.Home(env)
	xdg := cmp.Or(proc.Getenv(env, "XDG_CACHE_HOME"), home+"/.cache")
	cache, config := xdg, cmp.Or(proc.Getenv(env, "XDG_CONFIG_HOME"), home+"/.config")
	if runtime.GOOS == "darwin" {
		cache, config = home+"/Library/Caches", home+"/Library/Application Support"
	}
	goSettings, _ := os.ReadFile(cmp.Or(proc.Getenv(env, "GOENV"), config+"/go/env"))
	settings := slices.Concat(strings.Split(string(goSettings), "\n"), env)
	setting := func(name, otherwise string) string { return cmp.Or(proc.Getenv(settings, name), otherwise) }
	goPath, _, _ := strings.Cut(setting("GOPATH", home+"/go"), ":")
	npm := setting("npm_config_cache", setting("NPM_CONFIG_CACHE", home+"/.npm"))

	for _, c := range []struct{ program, folder string }{
		{"go", setting("GOCACHE", cache+"/go-build")},
		{"go", setting("GOMODCACHE", goPath+"/pkg/mod") + "/cache/download"},
		{"golangci-lint", setting("GOLANGCI_LINT_CACHE", cache+"/golangci-lint")},
		{"staticcheck", setting("STATICCHECK_CACHE", cache+"/staticcheck")},
		{"npm", npm + "/_cacache"},
		{"npm", npm + "/_logs"},
		{"deno", setting("DENO_DIR", cache+"/deno")},
		{"cargo", setting("CARGO_HOME", home+"/.cargo") + "/registry"},
		{"pip3", setting("PIP_CACHE_DIR", cache+"/pip")},
		{"uv", setting("UV_CACHE_DIR", xdg+"/uv")},
		{"ccache", setting("CCACHE_DIR", cache+"/ccache")},
		{"zig", setting("ZIG_GLOBAL_CACHE_DIR", xdg+"/zig")},
	} {
		folder := paths.Real(c.folder)
		if !filepath.IsAbs(folder) || paths.Within(folder, paths.Real(home)) {
			continue
		}
		if _, err := proc.LookPath(c.program, env); err == nil {
			_ = os.MkdirAll(folder, 0o755) // The tool will say what it cannot write.
		}
		folders = append(folders, folder)
	}
	return folders
}
