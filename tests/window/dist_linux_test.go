//go:build dist

package window

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"reins/tests/rig"
	"reins/tests/stage"
)

func dist(pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(stage.Repository(), "build", "bin", "dist", pattern))
	return paths
}

func TestDistArchives(t *testing.T) {
	r := rig.New(t)
	sums := rig.Only(r, "checksum files", dist("checksums.txt"))
	checked := tool(t, filepath.Dir(sums), "sha256sum", "--check", sums)
	for _, target := range []string{"linux_amd64", "linux_arm64", "darwin_amd64", "darwin_arm64", "windows_amd64", "windows_arm64"} {
		archive := rig.Only(r, "archives for "+target, dist("reins_*_"+target+".*"))
		r.WantIn("the checksums", checked, filepath.Base(archive)+": OK")
		if strings.HasPrefix(target, "windows") {
			r.WantIn("the archive", tool(t, "", "unzip", "-l", archive), "/THIRD-PARTY-NOTICES.txt")
			r.WantIn("the archive", tool(t, "", "unzip", "-l", archive), "/reins-desktop.exe")
		} else {
			r.WantIn("the archive", tool(t, "", "tar", "tf", archive), "/THIRD-PARTY-NOTICES.txt")
		}
	}
	for _, program := range dist("*/*.exe") {
		icons := t.TempDir()
		tool(t, stage.Repository(), "build/bin/go-winres", "extract", "--dir", icons, program)
		r.WantIn("the resources of "+program, r.ReadFile(icons, "winres.json"), "RT_GROUP_ICON")
	}
}

func TestDistDeb(t *testing.T) {
	r := rig.New(t)
	if os.Geteuid() != 0 || exec.Command("dpkg", "--status", "reins").Run() == nil {
		t.Fatal("this installs the package and purges it, so it needs root and a machine that does not have it")
	}
	deb := rig.Only(r, "packages", dist("*.deb"))
	// The project names no maintainer, GoReleaser always writes Architecture-Variant, and the rest is of Debian's own archive.
	const passed = "malformed-contact,unknown-field,no-manual-page,hardening-no-pie,hardening-no-relro," +
		"syntax-error-in-debian-changelog,copyright-file-contains-full-apache-2-license"
	tool(t, "", "lintian", "--fail-on", "error,warning", "--suppress-tags", passed, deb)
	tool(t, "", "dpkg", "--install", deb)
	t.Cleanup(func() {
		r.Run("stop")
		tool(t, "", "dpkg", "--purge", "reins")
		for _, pattern := range []string{"/usr/bin/reins*", "/usr/share/*/reins*", "/usr/share/*/*/reins*", "/usr/share/zsh/*/_reins", "/usr/share/icons/*/*/*/reins*"} {
			if left, _ := filepath.Glob(pattern); len(left) > 0 {
				t.Errorf("the purge left %v", left)
			}
		}
	})
	useInstalled(t, r, "/usr")
}

func TestDistFreshClone(t *testing.T) {
	r := rig.New(t)
	clone, prefix := filepath.Join(t.TempDir(), "reins"), filepath.Join(r.Home, ".local")
	tool(t, "", "git", "clone", "file://"+stage.Repository(), clone)
	tool(t, clone, "git", "tag", "--force", "--no-sign", "v999.1.0")
	r.WantIn("what it says", tool(t, clone, "make", "install", "PREFIX="+prefix), "reins version 999.1.0 in")
	rig.Equal(r, "what it changes in the clone", tool(t, clone, "git", "status", "--porcelain"), "")
	r.Must(os.RemoveAll(clone))
	useInstalled(t, r, prefix)
}
