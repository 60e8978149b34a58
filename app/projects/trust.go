package projects

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"

	"reins/app/api"
	"reins/app/gitconfig"
	"reins/backends"
	"reins/thread"
)

// Trust reads what a project's own agent and git configuration would run, and whether the user has trusted just that.
func (p *Projects) Trust(project thread.Project) (api.Trust, error) {
	if !Exists(project.Path) {
		return api.Trust{Missing: true}, nil
	}
	files, err := p.configuration(project.Path)
	if err != nil || len(files) == 0 {
		return api.Trust{Trusted: err == nil}, err
	}
	trust := api.Trust{Files: files, Hash: hashOf(files)}
	trust.Trusted = trust.Hash == project.TrustedHash
	trust.Changed = !trust.Trusted && project.TrustedHash != ""
	return trust, nil
}

// configuration lists the files by which a folder would have something run.
func (p *Projects) configuration(dir string) ([]backends.ConfigFile, error) {
	programs, err := gitconfig.Programs(dir, p.Env())
	if err != nil {
		return nil, err
	}
	files := gitFiles(programs)
	for _, backend := range p.Backends {
		more, err := backend.ProjectConfig(dir)
		if err != nil {
			return nil, err
		}
		files = merged(files, more)
	}
	setup := filepath.Join(dir, SetupFile)
	if content, found := Script(setup); found {
		files = append(files, backends.ConfigFile{Path: setup, Content: content, Runs: []string{content}})
	}
	return WithScripts(dir, files), nil
}

func hashOf(files []backends.ConfigFile) string {
	hash := sha256.New()
	for _, file := range files {
		fmt.Fprintf(hash, "%q %q\n", file.Path, file.Content)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// merged lists a file that several harnesses read once, with all that any of them would run.
func merged(files, more []backends.ConfigFile) []backends.ConfigFile {
	for _, file := range more {
		i := slices.IndexFunc(files, func(listed backends.ConfigFile) bool { return listed.Path == file.Path })
		if i < 0 {
			files = append(files, file)
			continue
		}
		for _, run := range file.Runs {
			if !slices.Contains(files[i].Runs, run) {
				files[i].Runs = append(files[i].Runs, run)
			}
		}
	}
	return files
}

// gitFiles shows only the settings that run something, so that a new branch or remote does not end the trust.
func gitFiles(programs []gitconfig.Program) (files []backends.ConfigFile) {
	for _, program := range programs {
		if len(files) == 0 || files[len(files)-1].Path != program.File {
			files = append(files, backends.ConfigFile{Path: program.File})
		}
		file := &files[len(files)-1]
		file.Content += program.Key + " = " + program.Command + "\n"
		file.Runs = append(file.Runs, program.Command)
	}
	return files
}

// GitIsSafe reports whether git, reading in dir, would start only programs that the project's trust covers.
func (p *Projects) GitIsSafe(project thread.Project, dir string) bool {
	programs, err := gitconfig.Programs(dir, p.Env())
	if err != nil || len(programs) == 0 {
		return err == nil
	}
	trust, err := p.TrustIn(project, dir)
	return err == nil && trust.Trusted && !slices.ContainsFunc(gitFiles(programs), func(file backends.ConfigFile) bool {
		return !slices.ContainsFunc(trust.Files, func(trusted backends.ConfigFile) bool { return trusted.Path == file.Path })
	})
}
