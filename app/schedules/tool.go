package schedules

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"os"
	"strings"
	"time"

	"reins/app/api"
	"reins/backends"
	"reins/thread"
)

const toolSchema = `{"type":"object","properties":{"prompt":{"type":"string"},"name":{"type":"string"},"cron":{"type":"string"},` +
	`"at":{"type":"string"},"where":{"type":"string","enum":["new","worktree","here"]},"mode":{"type":"string"}},"required":["prompt"]}`

type proposal struct {
	Prompt, Name, Cron, At, Where string
	Mode                          thread.Mode
}

var places = map[string]string{
	"new":      "A new thread each time, in the project's folder",
	"worktree": "A new thread each time, in a new worktree",
	"here":     "This thread",
}

// Tool returns the tool by which a thread's agent proposes a schedule. label names an agent.
func (s *Schedules) Tool(threadID string, label func(backend string) string) backends.Tool {
	return backends.Tool{
		Name: "schedule", Description: "Propose running a prompt by cron, or once at local YYYY-MM-DDTHH:MM.",
		Schema: json.RawMessage(toolSchema),
		Title: func(input json.RawMessage) string {
			var p proposal
			_ = json.Unmarshal(input, &p) // Judge reports it.
			return thread.Headline(cmp.Or(p.Name, p.Prompt), longestName)
		},
		Judge: func(t thread.Thread, input json.RawMessage) backends.Act {
			_, facts, err := s.proposed(t, input, label)
			if err != nil {
				return backends.Act{Ruling: thread.RulingDeny, Reason: err.Error()}
			}
			return backends.Act{Ruling: thread.RulingAsk, Reason: "A schedule runs while you are away, so it needs your approval in every mode.", Facts: facts}
		},
		Run: func(_ context.Context, input json.RawMessage) (string, error) {
			t, err := s.Store.Thread(threadID)
			if err != nil {
				return "", err
			}
			schedule, _, err := s.proposed(t, input, label)
			if err != nil {
				return "", err
			}
			schedule.ID = rand.Text()
			return "Scheduled. The user can change or delete it under Schedules.", s.Add(schedule)
		},
	}
}

// proposed returns the schedule that a call asks for, with the proposer's project and agent, and what its card says.
func (s *Schedules) proposed(t thread.Thread, input json.RawMessage, label func(string) string) (api.Schedule, []thread.Fact, error) {
	var p proposal
	decoder := json.NewDecoder(bytes.NewReader(input))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&p); err != nil {
		return api.Schedule{}, nil, thread.Invalidf("The arguments are wrong: %v.", err)
	}
	schedule := api.Schedule{
		Name: p.Name, Prompt: p.Prompt, When: api.ScheduleTiming{Cron: p.Cron, At: p.At, Zone: localZone()},
		Project: t.Project, Worktree: p.Where == "worktree", Settings: t.Settings,
	}
	if p.Where == "here" {
		schedule.Thread = t.ID
	}
	place := places[cmp.Or(p.Where, "new")]
	if place == "" {
		return schedule, nil, thread.Invalidf("`where` must be new, worktree or here.")
	}
	if schedule.Settings.Mode = cmp.Or(p.Mode, t.Settings.Mode); p.Mode.Exceeds(t.Settings.Mode) {
		return schedule, nil, thread.Invalidf("A schedule cannot have a mode above this thread's, `%s`.", t.Settings.Mode)
	}
	times, err := Times(schedule.When, s.Now())
	if err := cmp.Or(err, s.tidy(&schedule)); err != nil {
		return schedule, nil, err
	}
	c, err := parse(schedule.When)
	var lines []string
	for _, at := range times {
		lines = append(lines, time.UnixMilli(at).In(c.zone).Format("Mon 2 Jan 2006, 15:04 MST"))
	}
	when := "Once"
	if p.Cron != "" {
		when = "Until you stop it, by cron " + p.Cron
	}
	return schedule, []thread.Fact{
		{Label: "Mode", Text: string(schedule.Settings.Mode)},
		{Label: "Agent", Text: strings.TrimSuffix(label(t.Settings.Backend)+", "+t.Settings.Model, ", ")},
		{Label: "Runs in", Text: place},
		{Label: "When", Text: when},
		{Label: "Next", Text: strings.Join(lines, "\n")},
		{Label: "Prompt", Text: p.Prompt},
	}, err
}

// localZone names this machine's time zone, where the system tells.
func localZone() string {
	name, set := os.LookupEnv("TZ")
	if !set {
		link, _ := os.Readlink("/etc/localtime")
		_, name, _ = strings.Cut(link, "zoneinfo/")
	}
	if _, err := time.LoadLocation(name); name == "" || err != nil {
		return "Local"
	}
	return name
}
