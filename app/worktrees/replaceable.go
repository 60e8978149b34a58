package worktrees

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reins/backends/paths"
	"reins/store"
)

// caches are ignored entries that tools fill by themselves. Folders such as build and dist may hold anything, and are not among them.
var caches = strings.Fields(`node_modules __pycache__ .venv .tox .pytest_cache .mypy_cache .ruff_cache .next .nuxt .svelte-kit .turbo
	.parcel-cache .gradle .eslintcache .DS_Store`)

// replaceable reports whether an ignored entry holds only caches, links, and copies of what the project's own folder has.
func replaceable(tree store.Worktree, name string) bool {
	return nil == filepath.WalkDir(filepath.Join(tree.Root, name), func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		cache := slices.Contains(caches, entry.Name()) || path.Ext(entry.Name()) == ".pyc" || path.Ext(entry.Name()) == ".tsbuildinfo"
		if entry.IsDir() && (cache || exists(filepath.Join(file, "CACHEDIR.TAG"))) {
			return fs.SkipDir
		}
		original := filepath.Join(tree.Repository, strings.TrimPrefix(file, tree.Root))
		// A link in the project's folder may lead to this very file.
		if cache || !entry.Type().IsRegular() || !paths.Within(tree.Root, paths.Real(original)) && sameContent(file, original) {
			return nil
		}
		return fs.ErrExist
	})
}

func sameContent(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil || !infoB.Mode().IsRegular() || infoA.Size() != infoB.Size() {
		return false
	}
	sum := digest(a)
	return sum != "" && sum == digest(b)
}

func digest(name string) string {
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
