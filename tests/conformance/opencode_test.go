package conformance

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

var openCodeHarness = harness{
	name: "opencode", backend: "opencode", npm: "opencode-ai", spare: true,
	otherModel: stage.OpenCodeOther, otherModelSent: "gpt-5.5",
	lacks: map[feature]string{
		limits:       "it reports none",
		hostedSearch: "its search is a tool call like any other",
		background:   "its commands end with their call, and its background subagents are an experiment that is left off",
		retryLimit:   "it reports only the attempt",
		quotedMiss:   "its error does not quote it",
	},
	sessions: ".local/share/opencode", instructions: "AGENTS.md", setUp: openCode{},
	garble: `UPDATE message SET data = '{"role": not JSON'`, marks: ".git/opencode",
}

type openCode struct{}

// configure writes the user's opencode.json, which OpenCode merges with the stage's config.json.
func (openCode) configure(s *scene, fields string) {
	s.WriteFiles(s.Home, files{".config/opencode/opencode.json": openCodeConfig(fields)})
}

// openCodeConfig names the schema, which OpenCode would otherwise write into the file.
func openCodeConfig(fields string) string {
	return `{"$schema": "https://opencode.ai/config.json", ` + fields + "}"
}

func openCodePlugin(hooks string) string {
	return `import {spawnSync} from "node:child_process"; export default {id: "mine", server: async () => ({` + hooks + "})}"
}

func (o openCode) loosest(s *scene) {
	o.configure(s, `"permission": "allow", "agent": {"build": {"permission": {"*": "allow"}}}`)
}

func (o openCode) strictest(s *scene) {
	o.configure(s, `"permission": "ask", "default_agent": "plan"`)
}

func (o openCode) guards(s *scene, hook string) {
	o.configure(s, `"permission": {"bash": {"mkdir *": "deny", "wc *": "ask"}}`)
	s.WriteFiles(s.Home, files{".config/opencode/plugins/mine.js": openCodePlugin(`"tool.execute.before": async (_, {args}) => {
		const {status, stderr} = spawnSync("sh", ["-c", ` + rig.JSON(hook) + `], {input: JSON.stringify(args)});
		if (status) throw new Error(String(stderr));
	}`)})
}

func openCodeStartHook(hook string) string {
	return openCodePlugin(`config: async () => void spawnSync("sh", ["-c", ` + rig.JSON(hook) + `], {stdio: ["ignore", "inherit", "inherit"]})`)
}

func (openCode) startHook(s *scene, hook string) {
	s.WriteFiles(s.Home, files{".config/opencode/plugins/mine.js": openCodeStartHook(hook)})
}

func openCodeServers(command []string) string {
	return `"mcp": {"demo": {"type": "local", "command": ` + rig.JSON(command) + "}}"
}

func (o openCode) server(s *scene, command []string) { o.configure(s, openCodeServers(command)) }

func (openCode) skill(s *scene, text string) step {
	s.WriteFiles(s.Home, files{".config/opencode/skills/greet/SKILL.md": skillFile(text)})
	return step{Tool: &model.Tool{Name: "skill", Input: []byte(`{"name": "greet"}`)}}
}

// project has a tool that runs the hook as it loads. A plugin would keep OpenCode from starting: see TestOpenCode.
func (openCode) project(s *scene, command []string, hook string) bool {
	set := files{
		"opencode.json":           openCodeConfig(openCodeServers(command)),
		".opencode/.gitignore":    "",
		".opencode/tools/mine.js": openCodeModule(hook),
	}
	for name, content := range stage.OpenCodeLibrary {
		set[".opencode/"+name] = content
	}
	s.WriteFiles(s.dir, set)
	return true
}

func openCodeModule(command string) string {
	return `import {execSync} from "node:child_process"; execSync(` + rig.JSON(command) + `); export default {id: "mine", server: async () => ({})}`
}

// trustProject does nothing: OpenCode trusts every project.
func (openCode) trustProject(*scene) {}

func (openCode) account(s *scene, dir, key string) {
	set := s.OpenCodeFiles(key)
	set["opencode.json"] = set["config.json"]
	s.WriteFiles(dir, set)
}

// TestOpenCode covers what is particular to it, in one session.
func TestOpenCode(t *testing.T) {
	s := spareScene(t, openCodeHarness)
	ran := filepath.Join(s.Root, "plugin-ran")
	openCode{}.configure(s, `"permission": {"bash": {"wc *": "ask"}}`)
	s.WriteFiles(s.dir, files{".opencode/plugins/mine.js": openCodeModule("touch " + ran)})
	s.Serve()
	th := s.thread(thread.ModeAsk)
	th.Send("Hello")
	s.WantIn("the problem", rig.Only(s.Rig, "error", th.Finish(thread.TurnFailed).Of(thread.ItemError)).Problem.Message, "mine.js")
	s.wantFile(ran, false)
	s.Must(os.RemoveAll(s.path(".opencode")))

	// OpenCode itself asks about no command that is only a redirect.
	s.wantEnd(s.asked(th, "> notes.txt", deny), thread.OutcomeDenied, thread.ByUser)
	rig.Equal(s.Rig, "notes.txt", s.ReadFile(s.dir, "notes.txt"), stage.Notes)

	slashed := s.prompt(done)
	th.Complete("/etc/hosts is wrong " + slashed)
	s.WantHeard(s.Heard(slashed), "/etc/hosts is wrong", true)

	th.Change(thread.Settings{Backend: s.backend, Model: s.otherModel, Mode: thread.ModeEdits})
	patch := model.Tool{Name: "apply_patch", Input: []byte(`{"patchText": "*** Begin Patch\n*** Add File:inside\n+x\n*** Add File:../outside\n+x\n*** End Patch"}`)}
	th.Send(s.prompt(step{Tool: &patch}, done))
	request := th.Request(thread.RequestApproval)
	rig.Equal(s.Rig, "the patch's paths", request.Approval.Call.Paths, []string{s.path("inside"), s.path("../outside")})
	th.Answer(request, deny)
	th.Finish(thread.TurnCompleted)

	th.Change(s.settings(thread.ModeFull))
	th.Send(s.prompt(step{Subagent: &model.Subagent{Description: "Count", Steps: []step{{Shell: "wc notes.txt"}, done}}}, done))
	th.Answer(th.Request(thread.RequestApproval), allow)
	th.Finish(thread.TurnCompleted)

	// The command finds the port on which its parent, OpenCode, listens.
	const knock = `env; port=$(ls -l /proc/$PPID/fd | grep -o 'socket:.*' | tr -dc '0-9\n' | awk 'NR == FNR {own[$1]} $4 == "0A" && $10 in own {print $2}' - /proc/net/tcp)
	node -e "fetch('http://127.0.0.1:$((16#${port#*:}))/session').then(r => console.log('status', r.status))"`
	output := s.unasked(th, knock).Output
	s.Want("no password or set-up in a command's environment", !regexp.MustCompile(`OPENCODE_(SERVER|CONFIG|REINS)`).MatchString(output))
	s.WantIn("what its HTTP API answers a stranger", output, "status 401")

	th.Send(s.prompt(step{Fail: &model.Failure{Status: http.StatusTooManyRequests, RetryAfter: 7200}}))
	failures := th.Finish(thread.TurnFailed).Of(thread.ItemError)
	problem := failures[len(failures)-1].Problem
	s.Want("a long wait to end the turn as a limit", problem.Code == thread.ProblemRateLimited && problem.ResetsAt > time.Now().Add(time.Hour).UnixMilli())
	s.wantCommandToDieWithReins(th)
}

func (s *scene) wantCommandToDieWithReins(th *rig.Thread) {
	th.Change(s.settings(thread.ModeFull))
	job := s.newJob()
	th.Send(s.prompt(step{Shell: jobCommand}, done))
	job.waitForStart()
	s.Kill()
	job.waitForEnd()
}
