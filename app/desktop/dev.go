//go:build dev

package desktop

import (
	"os"
	"path/filepath"

	"reins/app/config"
	"reins/frontend"
)

// `wails dev` works on a data folder of its own, and each rebuild is a newer version, so it replaces the server.
func init() {
	assets = frontend.Dist
	self, _ := os.Executable()
	if info, err := os.Stat(self); err == nil {
		config.Version = "0.0.0+" + info.ModTime().UTC().Format("20060102150405") + ".dev"
	}
	if os.Getenv("REINS_HOME") == "" {
		_ = os.Setenv("REINS_HOME", filepath.Join(filepath.Dir(self), "dev-data"))
	}
}
