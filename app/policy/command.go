package policy

import (
	"runtime"
	"slices"
	"strings"

	"reins/app/policy/paths"
	"reins/app/policy/programs"
	"reins/app/policy/shell"
	"reins/thread"
)

// wildcard ends the pattern of a grant that covers any further arguments.
const wildcard = " *"

func (j *judge) command(call thread.ToolCall) {
	text := strings.Trim(call.Title, " \t\n")
	steps := shell.Parse(call.Title, j.dir, j.Home)
	powerShell := runtime.GOOS == "windows" || strings.EqualFold(call.Name, "PowerShell")
	if text == "" || powerShell && !shell.Portable(text, steps) {
		steps = append(steps, shell.Step{Source: text, Dir: j.dir, Unclear: true})
	}
	whole := j.exact(j.dir, text)
	if strings.HasSuffix(text, wildcard) {
		whole = ""
	}
	for _, step := range steps {
		j.guard(step.Dir, programs.Access{Path: "."}, step.Source)
		if accesses, known := programs.Accesses(step); known {
			j.knownStep(step, accesses)
		} else {
			j.guardStep(step)
			j.unknownStep(step, whole)
		}
	}
}

// knownStep judges a step by the files that it touches.
func (j *judge) knownStep(step shell.Step, accesses []programs.Access) {
	first := len(j.objections)
	for _, access := range accesses {
		j.file(step.Dir, access, step.Source)
	}
	if len(j.objections) == first || len(step.Args) == 0 {
		return
	}
	// Where no folder can be offered, as for `ls ~`, the command itself is.
	raised := slices.Clone(j.objections[first:])
	j.objections = j.objections[:first]
	exact, noOffer := j.exact(step.Dir, step.Text()), offers(raised) == nil
	held := j.grant(thread.ToolShell, func(pattern string) bool { return pattern == exact })
	for _, o := range raised {
		if noOffer {
			o.grant = thread.Grant{Kind: thread.ToolShell, Pattern: exact}
		}
		if held == "" && !o.reads && j.staysInside(step) {
			j.settle(j.familyGrant(step.Text()), o)
		} else {
			j.settle(held, o)
		}
	}
}

// unknownStep judges a step that only a grant can allow. The pattern of the whole command is what
// a step needs whose meaning depends on the others.
func (j *judge) unknownStep(step shell.Step, whole string) {
	o := objection{source: step.Source, grant: thread.Grant{Kind: thread.ToolShell}}
	switch {
	case step.Unclear:
		o.reason = "What " + code(step.Source) + " would do cannot be told from its text"
		j.objections = append(j.objections, o)
		return
	case step.Alters:
		o.reason, o.grant.Pattern = code(step.Source)+" changes how later commands run", whole
		j.require(o)
		return
	}
	text := step.Text()
	name, consequence := programs.Consequence(text)
	o.reason, o.grant.Pattern = code(name)+" "+consequence, j.exact(step.Dir, text)
	if step.Fed {
		o.grant.Pattern = whole
	}
	held := j.grant(thread.ToolShell, func(pattern string) bool { return pattern == o.grant.Pattern })
	if held == "" && !programs.Carries(step) && j.staysInside(step) {
		held = j.familyGrant(text)
		if family := programs.Family(text); family != "" {
			o.grant.Pattern = family + wildcard
		}
	}
	j.settle(held, o)
}

func (j *judge) familyGrant(text string) string {
	return j.grant(thread.ToolShell, func(pattern string) bool {
		prefix, ok := strings.CutSuffix(pattern, wildcard)
		return ok && strings.HasPrefix(text+" ", prefix+" ")
	})
}

// staysInside reports whether a step runs in the workspace and names nothing outside it or sensitive.
func (j *judge) staysInside(step shell.Step) bool {
	named := []string{"."}
	for _, word := range step.Args[1:] {
		named = append(named, j.mentions(word)...)
	}
	return !slices.ContainsFunc(named, func(path string) bool {
		p := j.locate(step.Dir, path)
		return !slices.Contains(devices, path) && (!p.inside || p.secret() || p.protected())
	})
}

// exact is the pattern for one command in one folder. It is relative to the workspace, so it holds in every worktree.
func (j *judge) exact(dir, text string) string {
	dir, _ = j.resolver.Resolve(dir)
	if rest, ok := paths.Below(j.roots[0], dir); ok {
		dir = rest
	}
	if dir == "" {
		return text
	}
	return "cd " + shell.Quote(dir) + " && " + text
}
