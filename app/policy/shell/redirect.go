package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const digits = "0123456789"

func feeds(redirect *syntax.Redirect) bool {
	return strings.HasPrefix(redirect.Op.String(), "<") && redirect.Word.Lit() != "/dev/null"
}

func (r *reader) redirect(stmt *syntax.Stmt, redirect *syntax.Redirect, f frame, dirs []string) {
	if redirect.Op == syntax.Hdoc || redirect.Op == syntax.DashHdoc {
		if _, plain := hereDocument(redirect); !plain || f.substituted || oddDescriptor(redirect) {
			r.opaque(redirect, f, dirs)
		}
		return
	}
	for _, dir := range dirs {
		words := r.words([]*syntax.Word{redirect.Word}, f, dir)
		target := words[0].Text
		step := Step{Source: f.source(redirect), Dir: dir, Listed: f.listed}
		step.Unclear = len(words) > 1 || !words[0].Known() || words[0].Glob || oddDescriptor(redirect)
		switch redirect.Op {
		case syntax.WordHdoc:
		case syntax.DplIn, syntax.DplOut:
			if redirect.Op == syntax.DplIn || len(target) != 1 || !strings.ContainsAny(target, "12-") {
				step.Output, step.Unclear = target, true
			}
		case syntax.RdrIn:
			step.Input = target
			// zsh reads "<1-9>" as a glob, and /dev/stdout would reopen a file on descriptor 1 for writing.
			step.Unclear = step.Unclear || redirect.N != nil || strings.Trim(target, digits+"-") == ""
		case syntax.RdrAll, syntax.AppAll:
			// To a POSIX shell "&" ends the command, and the words after the file are another.
			step.Unclear = step.Unclear || f.posix || stmt.Cmd != nil && stmt.Cmd.End().After(redirect.Pos())
			fallthrough
		default:
			step.Output = target
			// zsh reads ">!" as one operator.
			step.Unclear = step.Unclear || target == "" || target[0] == '!'
		}
		if step.Unclear {
			step.Args = words
		}
		r.steps = append(r.steps, step)
	}
}

// oddDescriptor finds "{name}>", which assigns, and "10>", whose digits zsh takes for an argument.
func oddDescriptor(redirect *syntax.Redirect) bool {
	return redirect.N != nil && len(redirect.N.Value) > 1
}

// hereDocument returns the body, and whether every shell takes it as it stands.
func hereDocument(redirect *syntax.Redirect) (body string, plain bool) {
	delimiter, quoted := hereDelimiter(redirect.Word)
	if delimiter == "" || strings.ContainsFunc(delimiter, func(c rune) bool { return !ordinary(c) }) {
		return "", false
	}
	if redirect.Hdoc == nil {
		return "", true
	}
	body = redirect.Hdoc.Lit()
	return body, body != "" && (quoted || !strings.ContainsAny(body, "\\$`"))
}

func hereDelimiter(word *syntax.Word) (delimiter string, quoted bool) {
	if len(word.Parts) == 1 {
		switch part := word.Parts[0].(type) {
		case *syntax.SglQuoted:
			if !part.Dollar {
				return part.Value, true
			}
		case *syntax.DblQuoted:
			if !part.Dollar {
				return (&syntax.Word{Parts: part.Parts}).Lit(), true
			}
		}
	}
	return word.Lit(), false
}

// quotedText recognizes "$(cat <<'EOF' ...)", in which agents write long messages.
func quotedText(substitution *syntax.CmdSubst, f frame) (string, bool) {
	if len(substitution.Stmts) != 1 {
		return "", false
	}
	stmt := substitution.Stmts[0]
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Assigns) > 0 || len(call.Args) != 1 || call.Args[0].Lit() != "cat" || stmt.Background ||
		len(stmt.Redirs) != 1 || stmt.Redirs[0].Op != syntax.Hdoc || stmt.Redirs[0].N != nil {
		return "", false
	}
	body, plain := hereDocument(stmt.Redirs[0])
	delimiter, _ := hereDelimiter(stmt.Redirs[0].Word)
	// The bash of macOS looks for the closing parenthesis without regard to the here-document,
	// and later ones end the document at a line that only starts with the delimiter.
	_, afterParen, _ := strings.Cut(body, ")")
	plain = plain && !strings.ContainsAny(afterParen, "\"$`") && !strings.Contains(f.after(substitution), ")") &&
		!strings.Contains("\n"+body, "\n"+delimiter)
	return strings.TrimRight(body, "\n"), plain
}
