// Package model is the scripted model that the tests and the demo put behind the
// real harnesses. It speaks Anthropic Messages, OpenAI Responses, Chat Completions and what Gemini CLI needs
// on loopback, lists models, records every request, and answers 400 where the real APIs
// would: to an unpaired tool call or result, and to a changed signed thinking block.
//
// The tools that a request offers tell which harness asks. The built-in one is held to more:
//   - thinking is signed together with the model, system prompt, tools and all before it
//   - on Responses, reasoning and the item after it come together or not at all
//   - no empty message or text block, and at most four cache markers
//   - valid and unique call ids and tool names, and arguments that are an object
//   - results come before any text, and the conversation ends on the user's side unless it was paused
//   - the blocks of the provider's own search come back whole, and only results follow one that has yet to run
//
// Where the system prompt lists tools between <tools> and </tools>, calls and results are
// text. The model ids [Gemini] and [NoTools] behave like those models.
//
// # Scripts
//
// A [Script] is a marker and a list of steps. A [Step] is one reply of the model, in
// terms that suit every harness. A step with a tool call is followed by the next one
// once the result is in; a step without one ends the turn.
//
//	{"marker": "Fix the test", "title": "Test fix", "steps": [
//	  {"think": "Look first.", "say": "Running it.", "shell": "make test"},
//	  {"calls": [{"read": "a.txt"}, {"read": "b.txt"}]},
//	  {"edit": {"path": "a.txt", "old": "two", "new": "2"}},
//	  {"write": {"path": "c.txt", "content": "new\n"}},
//	  {"shell": "make serve", "background": true},
//	  {"checklist": [{"text": "Fix it", "status": "active"}]},
//	  {"question": {"header": "Store", "text": "Which one?", "options": ["SQLite", "Files"]}},
//	  {"plan": "# Plan\n1. Fix it"},
//	  {"subagent": {"description": "Look around", "steps": [{"say": "Found it."}]}},
//	  {"webSearch": {"query": "go release"}, "say": "It is out."},
//	  {"tool": {"name": "mcp__demo__ping", "input": {}}},
//	  {"tool": {"name": "recall", "raw": "{\"item\": {{quote:item (\\d+)}} }"}},
//	  {"fail": {"status": 500, "times": 1}, "gate": "before", "say": "All {{gate:middle}}done."}
//	]}
//
// The script is the one whose marker comes last in the user's texts, and the step is
// the number of replies since that text, so any number of threads can play at once.
// A prompt without a marker therefore continues the thread's last script. Past the
// end of a script, or with none, the reply is [PlainReply]. After a stop, a compaction
// or a rebuilt session, harnesses differ in which replies they kept: give the next
// prompt a marker of its own. Only the built-in harness carries a script on across a
// compaction, as the summary that it gets says how many replies were played.
//
// Requests for a title, a review, a summary or a token count are answered apart from the steps.
//
// # Go
//
//	m := model.Start()
//	defer m.Close()
//	gate := m.NewGate()
//	marker := m.Script(model.Step{Shell: "ls"}, model.Step{Say: "All " + gate.Here() + "done."})
//	// Send "List the files " + marker to a harness.
//	<-gate.Reached()
//	gate.Release()
//	requests := m.Requests(marker)
//	err := requests[1].Extends(requests[0])
//
// # HTTP
//
// Below [Model.ControlURL], with JSON bodies:
//
//	POST /scripts               a Script, with or without a marker; answers {"marker": ...}
//	GET  /gates/NAME            answers once a reply has reached the gate
//	POST /gates/NAME/release    opens the gate for good
//	GET  /clocks/NAME           when each delta of the steps with that clock was written, in Unix milliseconds
//	GET  /requests?marker=TEXT  the Requests that played that script; all, without a marker;
//	                            &last=N keeps the newest N, and &bodies adds each as it was sent
//	GET  /tally                 how many requests had each purpose, or were declined
//	GET  /refusals              why each refused request was refused
package model
