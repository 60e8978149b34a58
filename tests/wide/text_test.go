package wide

import (
	"fmt"
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

var agents = []string{"native", "claude", "codex"}

// text is that many bytes of paragraphs and code blocks.
func (s scene) text(size int) string {
	var text strings.Builder
	for next := s.excerpts(); text.Len() < size; {
		path, code := next(600)
		fmt.Fprintf(&text, "This is **part** of `%s`, which is worth a look.\n\n````go\n%s\n````\n\n", path, strings.ReplaceAll(code, "{{", "{ {"))
	}
	return text.String()
}

func BenchmarkOutput(b *testing.B) {
	atTwoSizes(b, func(s scene) {
		s.WriteFiles(s.Home, map[string]string{"output": s.text(s.of(100 << 20))})
		section("Command output: %d MB", s.of(100))
		const flood = "cat ~/output"
		for _, agent := range agents {
			th := s.newThread(agent)
			th.Complete(s.script())
			s.measure("A call of "+agent, func() { s.reins("run", "--thread", th.ID, s.script(model.Step{Shell: flood})) })
		}
		th := s.newThread("native")
		s.measure("Your own command", func() {
			rig.Call(s.Rig, api.ThreadShell, api.ShellParams{Thread: th.ID, Command: flood})
			th.Until("its end", func(v rig.View) bool { return len(v.Calls()) > 0 && v.Calls()[0].Outcome == thread.OutcomeOK })
		})
		s.measure("The next turn, which is told of it", func() { th.Complete(s.script()) })
		s.measure("A terminal", func() {
			read := api.TerminalReadParams{Terminal: rig.Call(s.Rig, api.TerminalOpen, api.TerminalOpenParams{Thread: th.ID})}
			rig.Call(s.Rig, api.TerminalWrite, api.TerminalWriteParams{Terminal: read.Terminal, Data: []byte(flood + "; echo The $((1+1))nd end\n")})
			for last := ""; !strings.Contains(last, "The 2nd end"); {
				output := rig.Call(s.Rig, api.TerminalRead, read)
				last, read.From, read.Size = thread.Tail(last, 20)+string(output.Data), output.Next, output.Size
			}
		})
	})
}

func BenchmarkMessages(b *testing.B) {
	atTwoSizes(b, func(s scene) {
		reply, prompt := s.text(s.of(1<<20)), s.text(s.of(thread.LongestMessage)-8<<10)
		section("A reply of %d KB, a prompt of %d KB", len(reply)>>10, len(prompt)>>10)
		for _, agent := range agents {
			th := s.newThread(agent)
			th.Complete(s.script())
			s.measure("The reply from "+agent, func() {
				s.Want("the whole reply", len(s.reins("run", "--thread", th.ID, s.Model.Script(model.Step{Say: reply, Chunk: 16}))) >= len(strings.TrimSpace(reply)))
			})
			s.measure("Open that thread", func() { s.Watch(th.ID) })
		}
		s.measure("The prompt to native", func() {
			command := s.Command("run", "--backend", "native", "-")
			command.Stdin = strings.NewReader(prompt)
			s.Start(command)()
		})
		s.measure(fmt.Sprintf("An attachment of %d MB", s.of(50)), func() { s.Upload("log", []byte(strings.Repeat("A log line\n", s.of(50<<20)/11))) })
	})
}
