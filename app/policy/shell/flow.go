package shell

import (
	"maps"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"reins/thread"
)

// ends are the folders that the shell may be in after a statement succeeded or failed.
type ends struct{ ok, failed []string }

func (e ends) either() []string { return union(e.ok, e.failed) }

func anyEnd(dirs []string) ends { return ends{dirs, dirs} }

func (r *reader) list(stmts []*syntax.Stmt, f frame, dirs []string) ends {
	end := anyEnd(dirs)
	for _, stmt := range stmts {
		end = r.statement(stmt, f, end.either())
	}
	return end
}

func (r *reader) statement(stmt *syntax.Stmt, f frame, dirs []string) ends {
	if r.visits++; r.visits > maxSteps {
		return anyEnd(dirs)
	}
	if len(dirs) > maxDirs {
		dirs = dirs[:maxDirs]
		r.unclear(f.source(stmt), dirs)
	}
	inner := f
	inner.fed = f.fed || slices.ContainsFunc(stmt.Redirs, feeds)
	end := r.command(stmt.Cmd, inner, dirs)
	for _, redirect := range stmt.Redirs {
		r.redirect(stmt, redirect, f, dirs)
	}
	if stmt.Negated || stmt.Background {
		return anyEnd(union(dirs, end.either()))
	}
	return end
}

func (r *reader) command(command syntax.Command, f frame, dirs []string) ends {
	switch c := command.(type) {
	case nil:
	case *syntax.CallExpr:
		var end ends
		for _, dir := range dirs {
			end.ok = union(end.ok, r.call(c, f, dir))
		}
		return ends{end.ok, dirs}
	case *syntax.BinaryCmd:
		return r.binary(c, f, dirs)
	case *syntax.Block:
		return r.list(c.Stmts, f, dirs)
	case *syntax.Subshell:
		r.list(c.Stmts, f, dirs)
	case *syntax.IfClause:
		return r.branches(c, f, dirs)
	case *syntax.ForClause:
		return r.loop(c, f, dirs)
	case *syntax.TimeClause:
		// Where time is a program, a cd under it moves nothing.
		if c.Stmt != nil {
			return anyEnd(union(dirs, r.statement(c.Stmt, f, dirs).either()))
		}
	case *syntax.DeclClause:
		r.declaration(c, f, dirs)
	default:
		r.opaque(c, f, dirs)
	}
	return anyEnd(dirs)
}

func (r *reader) binary(c *syntax.BinaryCmd, f frame, dirs []string) ends {
	left := r.statement(c.X, f, dirs)
	switch c.Op {
	case syntax.AndStmt:
		right := r.statement(c.Y, f, left.ok)
		return ends{right.ok, union(left.failed, right.failed)}
	case syntax.OrStmt:
		right := r.statement(c.Y, f, left.failed)
		return ends{union(left.ok, right.ok), right.failed}
	default:
		// zsh runs the end of a pipeline in the shell itself, bash in a copy.
		f.fed = true
		return anyEnd(union(dirs, r.statement(c.Y, f, dirs).either()))
	}
}

func (r *reader) branches(c *syntax.IfClause, f frame, dirs []string) ends {
	condition := r.list(c.Cond, f, dirs)
	after := union(condition.failed, r.list(c.Then, f, condition.ok).either())
	if c.Else != nil {
		after = union(after, r.branches(c.Else, f, condition.failed).either())
	}
	return anyEnd(after)
}

// loopName leaves out names that mean something to a shell or a program, such as zsh's path.
var loopName = thread.Pattern(`^([a-z]{1,3}|file|name|item|folder|module|package|target|term|word|pattern)$`)

// loop follows the body once for each item.
func (r *reader) loop(c *syntax.ForClause, f frame, dirs []string) ends {
	iter, ok := c.Loop.(*syntax.WordIter)
	if !ok || c.Select || !iter.InPos.IsValid() || !loopName().MatchString(iter.Name.Value) || f.vars[iter.Name.Value] != "" {
		r.opaque(c, f, dirs)
		return anyEnd(dirs)
	}
	body := f
	body.vars = map[string]string{}
	maps.Copy(body.vars, f.vars)
	for _, dir := range dirs {
		for _, item := range r.words(iter.Items, f, dir) {
			if !item.Known() || item.Text == "" {
				r.unclear(f.source(c), dirs)
			}
			body.listed = f.listed || item.Glob
			for _, value := range loopValues(item) {
				body.vars[iter.Name.Value] = value
				after := r.list(c.Do, body, dirs).either()
				if len(union(dirs, after)) > len(dirs) {
					r.unclear(f.source(c), dirs)
				}
			}
		}
	}
	if len(iter.Items) == 0 {
		r.opaque(c, f, dirs)
	}
	return anyEnd(dirs)
}

// loopValues includes a glob's own text unless something is sure to match.
func loopValues(item Word) []string {
	if !strings.Contains(item.pattern, "[") && slices.ContainsFunc(item.Matches, func(match string) bool {
		sure, _ := path.Match(item.pattern, match)
		return sure
	}) {
		return item.Matches
	}
	return item.Paths()
}

// opaque marks a construct as unclear and still lists what is visible in it.
func (r *reader) opaque(node syntax.Node, f frame, dirs []string) {
	r.unclear(f.source(node), dirs)
	r.inside(node, f, dirs)
}

func (r *reader) inside(node syntax.Node, f frame, dirs []string) {
	syntax.Walk(node, func(child syntax.Node) bool {
		stmt, ok := child.(*syntax.Stmt)
		if ok {
			dirs = r.statement(stmt, f, dirs).either()
		}
		return !ok
	})
}
