package proc

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reins/thread"
)

// shimCall matches the line by which a launcher of npm, pnpm or Yarn passes its arguments on: node and its flags, if any, and the target.
var shimCall = thread.Pattern(`(?m)(?:("%_prog%"|\bnode)((?: +-\S+)*) +|^ *@?)"(?:%dp0%|%~dp0)\\([^"%]+)" +%\*\s*$`)

func isBatch(program string) bool {
	kind := strings.ToLower(filepath.Ext(program))
	return kind == ".cmd" || kind == ".bat"
}

// Misreads reports whether a program is a batch file that would take part of an argument for a command.
// Windows runs such a file through its shell, whatever the caller does.
func Misreads(program string, args ...string) bool {
	return isBatch(program) && slices.ContainsFunc(args, func(arg string) bool { return strings.ContainsAny(arg, "&|<>^%!\"\r\n") })
}

// pastShim returns the command line that a package manager's .cmd launcher would run, so that no shell reads the arguments.
func pastShim(program string, args, env []string) ([]string, error) {
	var call []string
	if isBatch(program) {
		script, _ := os.ReadFile(program) // Starting it reports that.
		call = shimCall().FindStringSubmatch(string(script))
	}
	if call == nil {
		if Misreads(program, args...) {
			return nil, fmt.Errorf("the batch file `%s` would misread its arguments, so name the program that it starts instead", program)
		}
		return append([]string{program}, args...), nil
	}
	dir := filepath.Dir(program)
	target := filepath.Join(dir, strings.ReplaceAll(call[3], `\`, "/"))
	if call[1] == "" {
		return append([]string{target}, args...), nil
	}
	beside, _ := LookPath(filepath.Join(dir, "node.exe"), env) // Most launchers have none.
	node, err := LookPath(cmp.Or(beside, "node"), env)
	return slices.Concat([]string{node}, strings.Fields(call[2]), []string{target}, args), err
}
