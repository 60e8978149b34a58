package programs

import (
	"path"
	"slices"
	"strings"

	"reins/app/policy/shell"
	"reins/thread"
)

// Command is something that a command line may run, or one of its redirects.
type Command struct {
	shell.Step
	// Name is the program's, without its folder and in lower case.
	Name string
	// Opaque means that it could be any command.
	Opaque bool
	// Adrift means that it may run in another folder than Dir, or with git pointed elsewhere.
	Adrift bool
}

// maxCommands bounds the work that wrappers within wrappers can cause.
const maxCommands = 4000

// Commands lists, in order, all that a command line visibly runs, through any wrapper. It errs towards too many.
func Commands(text, dir, home string) []Command {
	u := unfolding{home: home}
	u.script(text, shell.Step{Dir: dir})
	if len(u.found) > maxCommands {
		u.found = append(u.found, Command{Step: shell.Step{Source: text, Dir: dir}, Opaque: true})
	}
	return u.found
}

type unfolding struct {
	home   string
	found  []Command
	adrift bool
}

func (u *unfolding) script(text string, outer shell.Step) {
	if len(u.found) > maxCommands {
		return
	}
	for _, step := range shell.Parse(text, outer.Dir, u.home) {
		if outer.Source != "" {
			step.Source, step.Env, step.Fed = outer.Source, slices.Concat(outer.Env, step.Env), step.Fed || outer.Fed
		}
		if step.Input != "" || step.Output != "" {
			step.Args = nil
		}
		u.add(step)
	}
}

// wrappers run the command that follows their flags and that many operands.
var wrappers = map[string]int{
	"sudo": 0, "doas": 0, "env": 0, "command": 0, "builtin": 0, "exec": 0, "nohup": 0, "time": 0, "nice": 0, "ionice": 0, "setsid": 0,
	"stdbuf": 0, "xargs": 0, "parallel": 0, "watch": 0, "strace": 0, "busybox": 0, "caffeinate": 0, "noglob": 0, "npx": 0, "bunx": 0, "uvx": 0,
	"timeout": 1, "flock": 1, "chroot": 1, "taskset": 1,
}

var (
	subWrapper = thread.Pattern(`^((uv|poetry|pipenv|pipx) run|(npm|pnpm|yarn|bundle|mise) (exec|dlx|x)|python3? -m)$`)
	assigns    = thread.Pattern(`^\w+=`)
	movesGit   = thread.Pattern(`^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|CONFIG\w*)=`)
	movesAway  = thread.Pattern(`^(-[CD]|--chdir)`)
	scriptFlag = thread.Pattern(`^(-[a-zA-Z]*c[a-zA-Z]*|--command)$`)
	gitRuns    = thread.Pattern(`^(foreach|run|-x|--exec)$`)
)

// Name is a program's name without its folder, in lower case.
func Name(program string) string {
	return strings.TrimSuffix(strings.ToLower(path.Base(strings.ReplaceAll(program, `\`, "/"))), ".exe")
}

func (u *unfolding) add(step shell.Step) {
	if len(u.found) > maxCommands {
		return
	}
	u.adrift = u.adrift || slices.ContainsFunc(texts(step.Env), movesGit().MatchString)
	c := Command{Step: step, Opaque: step.Unread, Adrift: u.adrift}
	if len(step.Args) == 0 {
		u.found = append(u.found, c)
		return
	}
	args, words := step.Args[1:], texts(step.Args[1:])
	c.Name = Name(step.Args[0].Text)
	c.Opaque = step.Args[0].Glob || !step.Args[0].Known() && (strings.Contains(c.Name, "$") || !strings.Contains(step.Args[0].Text, "/")) ||
		c.Name == "git" && slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "alias.") && strings.Contains(word, "=") })
	u.found = append(u.found, c)

	operands, wraps := wrappers[c.Name]
	switch {
	case c.Name == "command" && len(words) > 0 && strings.EqualFold(words[0], "-v"):
	case wraps:
		u.wrapped(c, args, operands)
	case len(words) > 0 && subWrapper().MatchString(c.Name+" "+words[0]):
		u.wrapped(c, args[1:], 0)
	case c.Name == "eval" || c.Name == "trap":
		u.code(step, args...)
	case slices.Contains(shells, c.Name) || c.Name == "fish" || c.Name == "source" || c.Name == ".":
		u.shell(step, args)
	case c.Name == "find":
		u.executed(step, args)
	case c.Name == "git" && gitCarries(words):
		if i := slices.IndexFunc(words, gitRuns().MatchString); i >= 0 {
			u.adrift = u.adrift || words[i] == "foreach"
			u.code(step, args[i+1:]...)
		}
	case step.Unclear && slices.Contains([]string{"cd", "chdir", "pushd", "popd"}, c.Name):
		u.adrift = true
	}
}

// wrapped adds what a wrapper runs. A word after a flag may be that flag's value or the program, so both are followed.
func (u *unfolding) wrapped(c Command, args []shell.Word, operands int) {
	step, afterFlag := c.Step, false
	for i, word := range args {
		switch {
		case isFlag(word.Text) || word.Text == "-":
			u.adrift = u.adrift || movesAway().MatchString(word.Text)
			afterFlag = word.Text != "--"
			continue
		case assigns().MatchString(word.Text) && (afterFlag || c.Name == "env" || c.Name == "sudo"):
			step.Env = append(slices.Clip(step.Env), word)
			continue
		case operands > 0 && !afterFlag:
			operands--
			continue
		case strings.ContainsAny(word.Text, " \n") && !strings.HasPrefix(word.Text, "/"):
			u.code(step, args[i:]...)
		default:
			step.Args = args[i:]
			if c.Name == "xargs" || c.Name == "parallel" {
				step.Args, step.Unclear = append(slices.Clip(step.Args), shell.Hidden()), true
			}
			u.add(step)
		}
		if !afterFlag {
			return
		}
		afterFlag, operands = false, 0
		if c.Name == "timeout" && i+1 < len(args) && strings.Trim(args[i+1].Text, "0123456789.smhd") == "" {
			operands = 1
		}
	}
}

// code adds the words as one script.
func (u *unfolding) code(step shell.Step, words ...shell.Word) {
	if slices.ContainsFunc(words, func(word shell.Word) bool { return !word.Known() }) {
		u.unseen(step)
	}
	u.script(strings.Join(texts(words), " "), step)
}

func (u *unfolding) unseen(step shell.Step) {
	step.Args = nil
	u.found = append(u.found, Command{Step: step, Opaque: true})
}

func (u *unfolding) shell(step shell.Step, args []shell.Word) {
	inline := slices.ContainsFunc(texts(args), scriptFlag().MatchString)
	operands := slices.DeleteFunc(slices.Clone(args), func(word shell.Word) bool { return strings.HasPrefix(word.Text, "-") })
	switch {
	case inline:
		for _, word := range operands {
			u.code(step, word)
		}
	case step.Fed || len(operands) > 0 && operands[0].Text == "$":
		u.unseen(step)
	}
}

// executed adds the commands of find's -exec and its like.
func (u *unfolding) executed(step shell.Step, args []shell.Word) {
	for i, word := range args {
		if slices.Contains([]string{"-exec", "-execdir", "-ok", "-okdir"}, word.Text) {
			step.Args = args[i+1:]
			if end := slices.IndexFunc(step.Args, func(w shell.Word) bool { return w.Text == ";" || w.Text == "+" }); end >= 0 {
				step.Args = step.Args[:end]
			}
			u.add(step)
		}
	}
}

var (
	changers = strings.Fields(`rm rmdir unlink mv tee touch truncate shred chmod chown ln mkdir patch dd`)
	printers = strings.Fields(`echo printf basename dirname tr test [ exit sleep seq date which type command cd git`)
	inPlace  = thread.Pattern(`^(-[a-zA-Z]*i|--in-place)`)
)

// Changes reports whether the command is known to change the files that it names.
func (c Command) Changes() bool {
	return slices.Contains(changers, c.Name) || (c.Name == "sed" || c.Name == "perl") && slices.ContainsFunc(texts(c.Args), inPlace().MatchString)
}

// HidesFiles reports whether a word that cannot be known is likely to name a file.
func (c Command) HidesFiles() bool {
	if c.Input+c.Output != "" {
		return c.Unclear && strings.Contains(c.Input+c.Output, "$")
	}
	takesFiles := c.Changes() || catalog()[c.Name] != nil && !slices.Contains(printers, c.Name)
	return takesFiles && (c.Adrift || c.HidesWords())
}

// HidesWords reports whether some argument cannot be known.
func (c Command) HidesWords() bool {
	return slices.ContainsFunc(c.Args, func(word shell.Word) bool { return !word.Known() })
}
