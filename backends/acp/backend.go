// Package acp drives any agent that speaks the Agent Client Protocol, one process per session.
//
// The protocol lets an agent ask before a call, but cannot make it. A preset knows how to make one
// agent ask before every call and leave a project's configuration alone. Any other command is taken as it is.
package acp

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"reins/backends"
	"reins/backends/proc"
	"reins/thread"
)

// Folder is where the files that set up an agent are kept. Agents must not be able to edit it.
type Folder string

// keep stores a file under a name that follows its content, so that no session changes another's.
func (f Folder) keep(name, content string) (path string, err error) {
	path = filepath.Join(string(f), fmt.Sprintf("%.8x-%s", sha256.Sum256([]byte(content)), name))
	return path, atomic.WriteFile(path, strings.NewReader(content))
}

// empty is where an agent runs when it has no business with a project.
func (f Folder) empty() string { return filepath.Join(string(f), "empty") }

// preset is what Reins knows of an agent beyond the protocol.
type preset interface {
	traits() backends.Traits
	habits() habits
	ProjectConfig(dir string) ([]backends.ConfigFile, error)
	// prepare fills in the arguments and the environment.
	prepare(l *launch) error
	// refine corrects a call that was normalized by the protocol's terms alone.
	refine(call *thread.ToolCall, wire toolCall, before thread.ToolCall, dir string)
	// account says who pays for a model.
	account(env []string, model backends.Model) thread.Account
}

// habits are the ways in which agents differ.
type habits struct {
	program string
	// guarded means that the preset makes the agent ask before every call.
	guarded bool
	// plugged means that our plugin runs in the agent: see opencode.js.
	plugged bool
	// joins means that a prompt sent during another joins it at the next step.
	joins bool
	// forgets means that the agent drops a prompt that fails at once, and all of one that is cancelled.
	forgets bool
	// compacts means that the agent obeys "/compact", whether or not it lists it.
	compacts bool
	// cacheInInput means that the input tokens include those read from the cache.
	cacheInInput bool
	// vendor names the price list of its models.
	vendor string
	// instructions are the project's files that the agent leaves out when it is not trusted.
	instructions []string
}

// launch is one start of an agent.
type launch struct {
	backends.Options
	args []string
	// aside, if set, means that no tool is wanted and nothing need be stored.
	aside *backends.Aside
	// own and servers, which are MCP servers for the session, are filled in by the preset.
	own     backends.OwnFolders
	servers []object
}

type backend struct {
	preset
	install backends.Install
	folder  Folder
}

func (b backend) Traits() backends.Traits {
	traits := b.traits()
	traits.ToolWait = 45 * time.Second // The protocol cannot set a server's time-out, and MCP's usual one is a minute.
	return traits
}

// start runs the agent and greets it. With an error the session is closed, and holds what was learned.
func (b backend) start(ctx context.Context, l launch, host backends.Host) (s *session, err error) {
	s = newSession(b, host)
	defer func() {
		if err != nil {
			s.Close()
		}
	}()
	path, err := proc.Find(b.habits().program, b.install, b.traits(), l.Env)
	if err != nil {
		return s, err
	}
	s.info.Path, l.Env = path, proc.WithoutLoopbackProxy(l.Env)
	if err := os.MkdirAll(b.folder.empty(), 0o700); err != nil {
		return s, err
	}
	if err := b.prepare(&l); err != nil {
		return s, err
	}
	s.launch = l
	process, err := proc.Start(proc.Command{Label: s.label, Path: path, Args: l.args, Dir: l.Dir, Env: l.Env})
	if err != nil {
		return s, err
	}
	s.peer = newPeer(process)
	s.peer.listen(s.notified, s.requested)
	defer context.AfterFunc(ctx, process.Stop)() // An agent that does not read would block a write for good.
	return s, s.greet(ctx)
}

func (b backend) Open(ctx context.Context, options backends.Options, host backends.Host) (backends.Session, error) {
	s, err := b.start(ctx, launch{Options: options}, host)
	// Of two OpenCodes that set up its database at once, as after an install or an update, one fails.
	if thread.IsProblem(err, thread.ProblemCrashed) && strings.Contains(thread.AsProblem(err).Detail, "Failed query") {
		s, err = b.start(ctx, launch{Options: options}, host)
	}
	if err != nil {
		return nil, err
	}
	go s.watch()
	return s, nil
}

// elsewhere is a launch that loads nothing of any project.
func (b backend) elsewhere(place backends.Place, aside backends.Aside) launch {
	place.Dir, place.Trusted = b.folder.empty(), true
	return launch{Options: backends.Options{Place: place}, aside: &aside}
}

func (b backend) Probe(ctx context.Context, place backends.Place) (backends.Info, error) {
	l := b.elsewhere(place, backends.Aside{})
	if place.Trusted {
		l.Dir = place.Dir
	}
	s, err := b.start(ctx, l, &listener{})
	if err != nil {
		return s.info, err
	}
	defer s.Close()
	info := s.info
	info.Commands = s.listCommands(ctx)
	info.Models, err = s.listModels(ctx)
	info.Account = new(b.account(l.Env, s.modelCalled(s.standard)))
	if s.plugged {
		info.Payers = map[string]thread.Account{}
		for _, model := range info.Models {
			provider, _, _ := strings.Cut(model.ID, "/")
			info.Payers[provider] = b.account(l.Env, model)
		}
	}
	return info, err
}

func (b backend) OneShot(ctx context.Context, place backends.Place, aside backends.Aside) (string, error) {
	if !b.habits().guarded {
		return "", thread.Invalidf("%s cannot be asked a question without its tools.", b.traits().Label)
	}
	heard := &listener{ended: make(chan thread.TurnEnded, 1)}
	s, err := b.start(ctx, b.elsewhere(place, aside), heard)
	if err != nil {
		return "", err
	}
	defer s.Close()
	if err := s.Send(ctx, backends.Input{Background: aside.Prompt}); err != nil {
		return "", err
	}
	select {
	case end := <-heard.ended:
		if end.Status != thread.TurnCompleted {
			return "", cmp.Or(end.Problem, thread.Problemf(thread.ProblemModel, "%s gave no answer.", s.label))
		}
		return strings.TrimSpace(heard.answer), nil
	case <-s.peer.done:
		return "", s.peer.process.Crash()
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
