package main

import (
	"fmt"

	"reins/tests/model"
)

const scripted = "\n\n> This answer is scripted: the agent, its tools and your approvals are real, but no model read your message. "

// bug is a fault of the sample project.
type bug struct {
	test, hunch, cause string
	edit               model.Edit
	// example is a table row: a case, and its result before and after.
	example string
}

var bugs = []bug{{
	test:    "test/cart.js",
	hunch:   "Money code tends to break where a percentage meets whole cents, so the cart is the place to start.",
	cause:   "`total` never rounds the discount, so a price can end in a fraction of a cent.",
	example: "| $9.99 at 15% off | `849.15` | `849` |",
	edit: model.Edit{
		Path: "src/cart.js",
		Old:  "  return cents - (cents * percentOff) / 100;",
		New:  "  const discount = Math.round((cents * percentOff) / 100);\n  return cents - discount;",
	},
}, {
	test:    "test/shipping.js",
	hunch:   "Free shipping has a threshold, and thresholds invite off-by-one mistakes.",
	cause:   "`shipping` compares with `>`, so an order of exactly $50 still pays the flat rate.",
	example: "| Order of $50.00 | `495` | `0` |",
	edit: model.Edit{
		Path: "src/shipping.js",
		Old:  "  return orderCents > FREE_FROM_CENTS ? 0 : FLAT_RATE_CENTS;",
		New:  "  return orderCents >= FREE_FROM_CENTS ? 0 : FLAT_RATE_CENTS;",
	},
}}

// checklist is the work of a fix, with that many lines done.
func checklist(done int) []model.Todo {
	list := []model.Todo{{Text: "Read the code"}, {Text: "Reproduce the failure"}, {Text: "Fix the cause"}, {Text: "Run the tests again"}}
	for i := range list {
		switch {
		case i < done:
			list[i].Status = "done"
		case i == done:
			list[i].Status = "active"
		default:
			list[i].Status = "pending"
		}
	}
	return list
}

func (b *bug) reads() []model.Step { return []model.Step{{Read: b.edit.Path}, {Read: b.test}} }

func (b *bug) fix(since model.Request, fixed bool) []model.Step {
	check := "node --test --test-reporter=spec " + b.test
	steps := []model.Step{
		{Think: b.hunch + " I should see a test fail before I change anything.", Say: "I'll read the code and its tests first.", Checklist: checklist(0), Calls: b.reads()},
		{Say: "One of these tests looks as if it cannot pass. Let me run them.", Checklist: checklist(1), Shell: check},
	}
	if !since.Has("duration_ms") {
		return append(steps, stopped("The tests did not run, so I changed nothing."))
	}
	steps = append(steps, model.Step{Think: "The test is right and the code is wrong. The smallest fix is in one function.", Say: b.cause, Checklist: checklist(2), Edit: &b.edit})
	if !fixed {
		return append(steps, stopped("I left `"+b.edit.Path+"` as it was, so the test still fails."))
	}
	steps = append(steps, model.Step{Checklist: checklist(3), Shell: check})
	if !since.Has("fail 0") {
		return append(steps, stopped("The fix is in `"+b.edit.Path+"`, but I have not seen the tests pass."))
	}
	answer := fmt.Sprintf("## Fixed, and the tests pass\n\n%s In `%s` it now reads:\n\n```js\n%s\n```\n\n| Case | Before | After |\n|---|---|---|\n%s",
		b.cause, b.edit.Path, b.edit.New, b.example)
	return append(steps, model.Step{Checklist: checklist(4)}, model.Step{Say: answer + scripted + "Send another to see what changed."})
}

func stopped(why string) model.Step {
	return model.Step{Say: why + scripted + "Send another and I will try again."}
}

func (b *bug) plan(since model.Request, fix story) []model.Step {
	steps := []model.Step{
		{Think: b.hunch + " In plan mode I only read.", Say: "I'll read the code before I propose anything.", Calls: b.reads()},
		{Plan: fmt.Sprintf("# Fix `%s`\n\n%s\n\n1. Run `%s` and see it fail.\n2. Correct the one function.\n3. Run the tests again.", b.edit.Path, b.cause, b.test)},
	}
	if since.Has("approved") || since.Has("accepted the plan") {
		return append(steps, fix(since)...)
	}
	return append(steps, stopped("That is the only plan I have."))
}

func sumUp(model.Request) []model.Step {
	return []model.Step{
		{Think: "The fix is in. The working tree will show what changed.", Shell: "git diff --color"},
		{Say: "The diff above is all that has changed, and none of it is committed." + scripted + "Send another to look for the next bug, or start a thread with another agent."},
	}
}

func closing(model.Request) []model.Step {
	return []model.Step{
		{Shell: "git status --short"},
		{Say: "Both bugs of this project are fixed, and that is the end of my script. You can still try:\n\n" +
			"- `!git log` to run a command of your own\n- `/compact` to summarize the thread\n- `@` to mention a file" +
			scripted + "`make run` opens Reins with your own agents."},
	}
}
