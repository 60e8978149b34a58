package hazards

import (
	"regexp"
	"slices"
	"strings"

	"reins/tests/rig"
	"reins/tests/stage"
)

// harness is all that the tests know of a backend.
type harness struct {
	backend, label, signInCommand string
	// These match lines of the stream: the event that ends a turn, the one that says the
	// harness is idle, a piece of the reply, our request to stop and our leave for a call.
	final, idle, delta, interrupt, leave *regexp.Regexp
	// turnID matches the part of the final event that names the turn; its group is what comes before the id.
	turnID *regexp.Regexp
	// newEvents are lines that a later version might add to a turn. Each item among them holds "from-the-future".
	newEvents []string
	// newValues replaces known enum values and field types with ones that a later version might send.
	newValues *strings.Replacer
	// signOut must precede the server's start, and returns the way to sign in.
	signOut func(*scene) (signIn func())
	// addServer gives the user an MCP server that node runs with LITTER_PORT set. Where it can, it also has
	// the harness strip the environment of commands.
	addServer func(s *scene, port string, args ...string)
}

var claude = harness{
	backend: "claude", label: "Claude Code", signInCommand: "claude auth login",
	final:     regexp.MustCompile(`"type":"result"`),
	idle:      regexp.MustCompile(`"state":"idle"`),
	delta:     regexp.MustCompile(`"text_delta"`),
	interrupt: regexp.MustCompile(`"subtype":"interrupt"`),
	leave:     regexp.MustCompile(`"permissionDecision":"allow"`),
	turnID:    regexp.MustCompile(`("user_message_uuids":\[")[^"]+`),
	newEvents: []string{
		`{"type":"hologram","shape":"from-the-future"}`,
		`{"type":"assistant","message":{"model":"<synthetic>","content":[{"type":"hologram_block","shape":"from-the-future"}]}}`,
		`{"type":"system","subtype":"weather","state":{"sunny":true}}`,
		`{"type":"stream_event","event":{"type":"content_block_delta","index":0,"delta":{"type":"scent_delta"}}}`,
		`{"type":"control_request","request_id":"new-request","request":{"subtype":"read_mind"}}`,
	},
	newValues: strings.NewReplacer(
		`"terminal_reason":"completed"`, `"terminal_reason":"transcended"`,
		`"subtype":"success"`, `"subtype":"triumph"`,
		`"status":"requesting"`, `"status":{"phase":"requesting"}`,
		`"state":"running"`, `"state":"galloping"`,
		`"permissionMode":"default"`, `"permissionMode":"telepathic"`,
	),
	signOut: func(s *scene) func() {
		s.Env = slices.DeleteFunc(s.Env, func(entry string) bool { return strings.HasPrefix(entry, "ANTHROPIC_API_KEY=") })
		return func() {
			s.WriteFiles(s.Home, files{".claude/settings.json": `{"env": {"ANTHROPIC_API_KEY": "` + stage.Key + `"}}`})
		}
	},
	addServer: func(s *scene, port string, args ...string) {
		server := `{"command": "node", "args": ` + rig.JSON(args) + `, "env": {"LITTER_PORT": "` + port + `"}}`
		s.WriteFiles(s.Home, files{".claude.json": `{"mcpServers": {"demo": ` + server + `}}`})
	},
}

var codex = harness{
	backend: "codex", label: "Codex", signInCommand: "codex login",
	final:     regexp.MustCompile(`"method":"turn/completed"`),
	idle:      regexp.MustCompile(`"method":"thread/status/changed".*"type":"idle"`),
	delta:     regexp.MustCompile(`"method":"item/agentMessage/delta"`),
	interrupt: regexp.MustCompile(`"method":"(turn/interrupt|thread/backgroundTerminals/\w+)"`),
	leave:     regexp.MustCompile(`"decision":"accept"`),
	turnID:    regexp.MustCompile(`("turn":\{"id":")[^"]+`),
	newEvents: []string{
		`{"method":"item/completed","params":{"item":{"type":"hologram","id":"h1","shape":"from-the-future"}}}`,
		`{"method":"item/started","params":{"item":{"type":"hologramBlock","id":"h2","text":["from-the-future"]}}}`,
		`{"method":"thread/weather","params":{"status":7}}`,
		`{"method":"item/scent/delta","params":{"delta":{"of":"roses"}}}`,
		`{"id":"new-request","method":"user/readMind","params":{}}`,
	},
	newValues: strings.NewReplacer(
		`"status":"completed"`, `"status":"transcended"`,
		`"status":"inProgress"`, `"status":"galloping"`,
		`"type":"active"`, `"type":"dreaming"`,
		`"approvalPolicy":"untrusted"`, `"approvalPolicy":{"telepathic":true}`,
	),
	signOut: func(s *scene) func() {
		key := regexp.MustCompile(`experimental_bearer_token.*`)
		s.WriteFiles(s.Home, files{".codex/config.toml": key.ReplaceAllString(s.CodexConfig(stage.Key), "requires_openai_auth = true")})
		return func() { s.WriteFiles(s.Home, files{".codex/auth.json": `{"OPENAI_API_KEY": "` + stage.Key + `"}`}) }
	},
	addServer: func(s *scene, port string, args ...string) {
		s.WriteFiles(s.Home, files{".codex/config.toml": s.CodexConfig(stage.Key) + `shell_environment_policy.inherit = "core"
mcp_servers.demo = {command = "node", startup_timeout_sec = 600, args = ` + rig.JSON(args) + `, env = {LITTER_PORT = "` + port + `"}}
mcp_servers.remote = {url = "` + s.Model.URL + `/mcp", enabled = false}
`})
	},
}
