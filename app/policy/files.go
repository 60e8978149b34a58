package policy

import (
	"path/filepath"
	"slices"
	"strings"

	"reins/app/policy/programs"
	"reins/backends/paths"
	"reins/thread"
)

func (j *judge) files(call thread.ToolCall) {
	touch := programs.Read
	if call.Kind == thread.ToolEdit {
		touch = programs.Write
	}
	accesses := fileAccesses(call, touch)
	if len(accesses) == 0 && call.Kind == thread.ToolSearch {
		accesses = []programs.Access{{Path: ".", Touch: touch, Deep: true}}
	}
	if len(accesses) == 0 {
		j.objections = append(j.objections, objection{reason: "The call names no file", reads: touch == programs.Read})
	}
	for _, access := range accesses {
		access.Path = j.expandHome(access.Path)
		j.guard(j.dir, access, "")
		j.file(j.dir, access, "")
		// A harness may drop ".." from the text before the system sees the links.
		if strings.Contains(access.Path, "..") {
			access.Path = filepath.Clean(paths.Join(j.dir, access.Path))
			j.guard(j.dir, access, "")
			j.file(j.dir, access, "")
		}
	}
}

func fileAccesses(call thread.ToolCall, touch programs.Touch) []programs.Access {
	named := slices.Clone(call.Paths)
	for _, diff := range call.Diffs {
		named = append(named, diff.Path, diff.MovedTo)
	}
	var accesses []programs.Access
	for _, path := range named {
		if path != "" {
			accesses = append(accesses, programs.Access{Path: path, Touch: touch, Deep: call.Kind != thread.ToolRead})
		}
	}
	return accesses
}

func (j *judge) expandHome(path string) string {
	for _, home := range []string{"~", "$HOME", "${HOME}"} {
		if rest, ok := strings.CutPrefix(path, home); ok && (rest == "" || rest[0] == '/') {
			return j.Home + rest
		}
	}
	return path
}

// place is a path as the policy sees it.
type place struct {
	// path is resolved, if certain.
	path    string
	certain bool
	// inside means in the workspace or an extra folder.
	inside bool
	// names are the path as written and as resolved, each without the root that holds it.
	names [2]string
}

func (j *judge) locate(dir, path string) place {
	written := paths.Join(dir, path)
	var p place
	p.path, p.certain = j.resolver.Resolve(written)
	p.names[0], p.inside = below(j.roots, p.path)
	if written = filepath.Clean(written); written != p.path {
		p.names[1], _ = below(slices.Concat(j.roots, []string{j.Workspace}, j.ExtraFolders), written)
	}
	p.inside = p.inside && p.certain
	return p
}

// below returns the path from the first folder that holds it, or else whole.
func below(folders []string, path string) (string, bool) {
	for _, folder := range folders {
		if rest, ok := paths.Below(folder, path); ok {
			return rest, true
		}
	}
	return path, false
}

func (p place) secret() bool    { return slices.ContainsFunc(p.names[:], paths.Secret) }
func (p place) protected() bool { return slices.ContainsFunc(p.names[:], paths.Protected) }

var devices = []string{"/dev/null", "/dev/stdout", "/dev/stderr"}

// file judges one access.
func (j *judge) file(dir string, access programs.Access, source string) {
	if slices.Contains(devices, access.Path) {
		return
	}
	p := j.locate(dir, access.Path)
	_, readable := below(j.readable, p.path)
	_, reference := below(j.reference, p.path)
	writes := access.Touch == programs.Write
	name, sensitive := code(p.names[0]), false
	o := objection{source: source, reads: !writes, rule: thread.Rule{Kind: thread.ToolRead}}
	if writes {
		o.rule.Kind = thread.ToolEdit
		// A write may replace a link instead of following it.
		if entry := paths.Entry(paths.Join(dir, access.Path)); p.inside && entry != p.path && !paths.IsDir(p.path) {
			_, p.certain = below(j.roots, entry)
		}
	}
	switch {
	case !p.certain:
		o.reason = "It is unclear where " + code(access.Path) + " leads"
		j.objections = append(j.objections, o)
		return
	case writes && p.protected():
		o.reason, sensitive = "Changing "+name+" can make code run later or loosen an agent's limits", true
	case access.Touch == programs.Read && p.secret() && !readable:
		o.reason, sensitive = name+" may hold secrets", true
	case !writes && (p.inside || readable || reference):
		return
	case !p.inside:
		o.reason = name + " is outside the workspace"
	case j.Mode == thread.ModeEdits || j.Mode == thread.ModeAuto:
		j.passes = "It edits only inside the workspace."
		return
	default:
		o.reason, o.ordinary = "It changes "+name, true
	}
	o.rule.Pattern = j.fileOffer(p, sensitive)
	j.settle(j.fileRule(p.path, o.rule.Kind, sensitive), o)
}

// fileRule finds a rule for the path. Only one that names a sensitive file itself covers it.
func (j *judge) fileRule(path string, kind thread.ToolKind, sensitive bool) *thread.Rule {
	// The pattern was resolved when it was offered. Resolving it again would let a new link widen it.
	covers := func(pattern string) bool {
		set := j.pathSet(pattern, j.roots[0])
		if sensitive {
			rest, ok := paths.Below(set.base, path)
			return ok && rest == "" && set.glob == ""
		}
		return set.holds(path)
	}
	if held := j.rule(kind, covers); held != nil || sensitive {
		return held
	}
	return j.rule(thread.ToolEdit, covers)
}

// kernelFolders hold disks, terminals and other processes side by side, so a harmless entry says nothing of its neighbours.
var kernelFolders = []string{"/dev", "/proc", "/sys"}

// fileOffer is the path's folder, or less where that would open the whole home folder or one of the kernel's.
func (j *judge) fileOffer(p place, sensitive bool) string {
	home, _ := j.resolver.Resolve(j.Home)
	tooWide := func(folder string) bool {
		_, inside := below(j.roots, folder)
		_, ofKernel := below(kernelFolders, folder)
		return !inside && (paths.Within(folder, home) || folder == filepath.Dir(folder) || ofKernel && paths.IsDir(folder))
	}
	switch parent := filepath.Dir(p.path); {
	case tooWide(p.path) || strings.Contains(p.path, "*"):
		return ""
	case sensitive || paths.IsDir(p.path) || tooWide(parent):
		return p.path
	default:
		return parent
	}
}
