package codex

import (
	"context"
	"strings"

	"reins/backends"
	"reins/backends/proc"
	"reins/thread"
)

// smallModel matches the names that OpenAI gives its cheap models.
var smallModel = thread.Pattern(`-(luna|mini|nano)\b`)

func (b backend) OneShot(ctx context.Context, place backends.Place, aside backends.Aside) (string, error) {
	c, err := b.launch(place)
	if err != nil {
		return "", err
	}
	defer c.close()
	var answer string // The listener's, until it sends on ended.
	ended := make(chan turn, 1)
	go c.listen(func(m message) {
		switch n := decode[notification](m.Params); {
		case m.Method == "item/completed" && decode[item](n.Item).Type == "agentMessage":
			answer = decode[item](n.Item).Text
		case m.Method == "turn/completed":
			ended <- n.Turn
		default:
			c.refuse(m)
		}
	})
	setup, err := b.greet(ctx, c, place)
	if err != nil {
		return "", err
	}
	model, effort := setup.cheapest()
	started, err := ask[openedThread](ctx, c, "thread/start", object{
		"cwd": place.Dir, "model": orNull(model), "ephemeral": true, "environments": []string{}, "baseInstructions": aside.System,
		"approvalPolicy": "never", "sandbox": "read-only", "config": setup.toolless(),
	})
	if err != nil {
		return "", err
	}
	if err := c.call(ctx, "turn/start", object{"threadId": started.Thread.ID, "input": []object{textInput(aside.Prompt)}, "effort": orNull(effort)}); err != nil {
		return "", err
	}
	result, err := proc.Await(ctx, c.process, c.done, ended)
	if err != nil {
		return "", err
	}
	if result.status() != thread.TurnCompleted {
		return "", result.Error.problem(b.Traits().SignInCommand)
	}
	return strings.TrimSpace(answer), nil
}

// cheapest picks a model and its lowest effort. Another provider need not serve the catalogue, so there the user's model stays.
func (s setup) cheapest() (model, effort string) {
	openAI := s.config.BaseURL == "" && (s.config.Provider == "" || s.config.Provider == "openai")
	for _, m := range s.offered() {
		small := openAI && smallModel().MatchString(m.ID)
		if small || m.Default {
			model, effort = m.ID, ""
			if len(m.Efforts) > 0 {
				effort = m.Efforts[0]
			}
		}
		if small {
			break
		}
	}
	return model, effort
}

// toolless turns off every tool that Codex lets us turn off. With no environment, the rest are refused.
func (s setup) toolless() object {
	servers := object{}
	for name := range s.config.MCPServers {
		servers[name] = object{"enabled": false}
	}
	config := object{
		"web_search": "disabled", "project_doc_max_bytes": 0, "mcp_servers": servers, "notify": []string{},
		"agents.enabled": false, "skills.include_instructions": false, "tools.experimental_request_user_input.enabled": false,
	}
	for _, feature := range []string{
		"shell_tool", "shell_snapshot", "view_image", "goals", "apps", "plugins", "hooks",
		"multi_agent", "multi_agent_v2", "image_generation", "sleep_tool", "tool_suggest", "unbounded_connection_retries",
	} {
		config["features."+feature] = false
	}
	return config
}
