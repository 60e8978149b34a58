// Package editor opens a file in the user's own editor.
package editor

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"reins/app/api"
	"reins/backends/proc"
	"reins/thread"
)

type known struct {
	command, label string
	args           []string
}

var (
	withGoto   = []string{"--goto", "{file}:{line}"}
	withSuffix = []string{"{file}:{line}"}
	withLine   = []string{"--line", "{line}", "{file}"}
)

// editors are in the order in which one is picked for a user who has not chosen.
var editors = []known{
	{"code", "VS Code", withGoto},
	{"cursor", "Cursor", withGoto},
	{"zed", "Zed", withSuffix},
	{"zeditor", "Zed", withSuffix},
	{"windsurf", "Windsurf", withGoto},
	{"codium", "VSCodium", withGoto},
	{"code-insiders", "VS Code Insiders", withGoto},
	{"idea", "IntelliJ IDEA", withLine},
	{"goland", "GoLand", withLine},
	{"webstorm", "WebStorm", withLine},
	{"pycharm", "PyCharm", withLine},
	{"phpstorm", "PhpStorm", withLine},
	{"rubymine", "RubyMine", withLine},
	{"rustrover", "RustRover", withLine},
	{"clion", "CLion", withLine},
	{"rider", "Rider", withLine},
	{"subl", "Sublime Text", withSuffix},
	{"kate", "Kate", withLine},
	{"gvim", "GVim", []string{"+{line}", "{file}"}},
}

// failsWithin is how long an editor is watched. One that is still running by then has opened.
const failsWithin = time.Second

const remedy = "Put your editor's command on the PATH, or name it in Settings, under Editor."

// Found lists the known editors that are on env's PATH.
func Found(env []string) (found []api.FoundEditor) {
	for _, editor := range editors {
		if _, err := proc.LookPath(editor.command, env); err == nil {
			found = append(found, api.FoundEditor{Command: editor.command, Label: editor.label})
		}
	}
	return found
}

// Program returns the file that an editor's command stands for.
func Program(editor api.Editor, env []string) (string, error) {
	program, err := proc.LookPath(editor.Command, env)
	if err != nil {
		return "", thread.Problemf(thread.ProblemMissing, "The editor `%s` was not found.", editor.Command).WithRemedy(remedy)
	}
	return program, nil
}

// Open starts an editor, which outlives the server, on a file given by its full path.
func Open(editor api.Editor, env []string, file string, line int) error {
	if editor.Command == "" {
		found := Found(env)
		if len(found) == 0 {
			return thread.Problemf(thread.ProblemMissing, "No editor was found.").WithRemedy(remedy)
		}
		editor.Command = found[0].Command
	}
	program, err := Program(editor, env)
	if err != nil {
		return err
	}
	if proc.Misreads(program, file) {
		return thread.Invalidf("`%s` would take part of this file's name for a command.", program).WithRemedy("Name the editor's `.exe` in Settings, under Editor.")
	}
	cmd := exec.Command(program, arguments(editor, file, max(line, 1))...)
	cmd.Env = env
	proc.Detach(cmd)
	ended := make(chan error, 1)
	go func() { ended <- cmd.Run() }()
	select {
	case err = <-ended:
	case <-time.After(failsWithin):
	}
	if err != nil {
		return thread.Problemf(thread.ProblemCrashed, "The editor `%s` failed: %v.", editor.Command, err).WithRemedy("Choose an editor with a window of its own in Settings, under Editor.")
	}
	return nil
}

func arguments(editor api.Editor, file string, line int) []string {
	args := slices.Clone(editor.Args)
	name, _, _ := strings.Cut(filepath.Base(editor.Command), ".")
	if i := slices.IndexFunc(editors, func(k known) bool { return strings.EqualFold(k.command, name) }); !namesFile(args) && i >= 0 {
		args = append(args, editors[i].args...)
	} else if !namesFile(args) {
		args = append(args, "{file}")
	}
	fill := strings.NewReplacer("{file}", file, "{line}", strconv.Itoa(line))
	for i, arg := range args {
		args[i] = fill.Replace(arg)
	}
	return args
}

func namesFile(args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, "{file}") })
}
