package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"reins/app/policy"
	"reins/backends"
	"reins/thread"
)

type proposal = backends.Proposal

// decision is remembered until its call ends, since a harness may ask about one call twice.
type decision struct {
	call   thread.ToolCall
	answer thread.Answer
	by     thread.Decider
	// permit is set while an allowed call of a tool that acts has yet to run.
	permit *permit
}

func (d decision) covers(p proposal) bool {
	a, b := d.call, p.Call
	same := a.Kind == b.Kind && a.Title == b.Title && a.Dir == b.Dir && a.Sandbox == b.Sandbox && slices.Equal(a.Paths, b.Paths)
	return same && (p.AskBecause == "" || d.by == thread.ByUser || !d.answer.Accept)
}

// decide asks the policy, and the user if need be.
func (s *session) decide(ctx context.Context, p backends.Proposal) (thread.Answer, error) {
	s.recognize(&p)
	d := &deliberation{proposal: p}
	for {
		next := func(context.Context) (thread.Answer, error) { return thread.Answer{}, errNoAnswer }
		s.do(func(*runner) { next = s.deliberate(d) })
		if answer, err := next(ctx); !errors.Is(err, errJudgeAgain) {
			return answer, err
		}
	}
}

// deliberate takes a call as far as it can go under the lock, and returns what remains to be done off it.
func (s *session) deliberate(d *deliberation) func(context.Context) (thread.Answer, error) {
	r, p := s.runner, d.proposal
	if _, known := s.decisions[p.Key]; !known && d.item == 0 {
		if problem := r.admit(); problem != nil && (!r.state.Stopping || r.inBackground(s.seqs[p.ParentKey])) {
			return outcome(thread.Answer{Reason: problem.Message}, nil)
		}
	}
	if run := r.run; r.state.Stopping && !r.inBackground(s.seqs[p.ParentKey]) {
		// No call starts after Stop. A refusal would have the agent try something else, so it waits for the turn's end.
		return func(ctx context.Context) (thread.Answer, error) {
			select {
			case <-run.ended:
			case <-ctx.Done():
			}
			return thread.Answer{}, errNoAnswer
		}
	}
	if earlier, known := s.decisions[p.Key]; known && earlier.covers(p) {
		return outcome(earlier.answer, nil)
	}
	if d.item != 0 && r.open[d.item] == nil { // It has ended meanwhile.
		return outcome(thread.Answer{}, errNoAnswer)
	}
	verdict, err := r.judge(d)
	if err != nil {
		return outcome(thread.Answer{}, err)
	}
	d.item = s.proposedItem(p)
	if !d.restsOn(verdict) {
		if d.basis, d.verdict = verdict, verdict; verdict.Provisional {
			return s.inquire(d)
		}
	}
	if verdict = d.verdict; verdict.Action == policy.Ask {
		approval := &thread.Approval{Call: p.Call, Reason: verdict.Reason, Flagged: verdict.Flagged, Rules: verdict.Rules, By: verdict.By, Losses: verdict.Losses, Facts: verdict.Facts}
		approval.Call.Rule = verdict.Rule
		id, w := r.raise(thread.Request{Kind: thread.RequestApproval, Item: d.item, Approval: approval})
		w.approval = d
		return func(ctx context.Context) (thread.Answer, error) { return s.await(ctx, id, w) }
	}
	answer := s.recordDecision(p, answerOf(verdict), verdict.By, verdict.Rule)
	// No call runs before it is on the record.
	if err := r.save(); err != nil {
		return outcome(thread.Answer{}, err)
	}
	return outcome(answer, nil)
}

func outcome(answer thread.Answer, err error) func(context.Context) (thread.Answer, error) {
	return func(context.Context) (thread.Answer, error) { return answer, err }
}

// inBackground reports whether an open call, or one that it nests under, may outlive the turn.
func (r *runner) inBackground(seq int64) bool {
	open := r.open[seq]
	return open != nil && (open.Call != nil && open.Call.Background || r.inBackground(open.Parent))
}

func (r *runner) judge(d *deliberation) (policy.Verdict, error) {
	verdict, err := r.config.BeforeCall(r.thread, d.proposal)
	switch {
	case verdict.Action == policy.Deny:
	case d.allowed:
		verdict = policy.Verdict{Action: policy.Allow, By: thread.ByUser, Rule: verdict.Rule, Unconfined: verdict.Unconfined, Losses: d.accepted, Provisional: true}
	case d.AskBecause != "" && (verdict.Action != policy.Ask || verdict.By != thread.ByRule):
		verdict = policy.Verdict{Action: policy.Ask, By: thread.ByHarness, Reason: d.AskBecause, Flagged: verdict.Flagged, Facts: verdict.Facts, Provisional: verdict.Provisional}
	}
	return verdict, err
}

// proposedItem returns the running item of a proposed call. A key whose call has ended names a new one.
func (s *session) proposedItem(p proposal) int64 {
	if seq := s.seqs[p.Key]; s.runner.open[seq] != nil {
		return seq
	}
	delete(s.seqs, p.Key)
	p.Call.Outcome = thread.OutcomeRunning
	return s.putItem(p.Key, p.ParentKey, thread.Item{Kind: thread.ItemTool, Call: &p.Call})
}

func answerOf(verdict policy.Verdict) thread.Answer {
	return thread.Answer{Accept: verdict.Action == policy.Allow, Reason: verdict.Reason, Unconfined: verdict.Unconfined}
}

// recordDecision returns the answer as the session is to get it.
func (s *session) recordDecision(p proposal, answer thread.Answer, by thread.Decider, rule string) thread.Answer {
	r, seq := s.runner, s.seqs[p.Key]
	if p.Call.Sandbox != "" {
		answer.Mode = r.thread.Settings.Mode
	}
	s.decisions[p.Key] = decision{thread.ToolCall{Kind: p.Call.Kind, Title: p.Call.Title, Dir: p.Call.Dir, Sandbox: p.Call.Sandbox, Paths: p.Call.Paths}, answer, by, permitFor(p, answer)}
	open := r.open[seq]
	if open == nil || open.Call == nil {
		return answer
	}
	item, _ := r.item(seq) // An open item is in memory.
	item.Timing.DecidedAt = now()
	item.Call.DecidedBy, item.Call.Reason, item.Call.Rule = by, answer.Reason, rule
	if answer.Unconfined && item.Call.Sandbox == thread.SandboxInside {
		item.Call.Sandbox = thread.SandboxOutside
	}
	if len(item.Call.Diffs) == 0 {
		item.Call.Diffs = p.Call.Diffs
	}
	if !answer.Accept {
		item.Call.Outcome = thread.OutcomeDenied
		r.countCall(item)
	}
	r.putItem(item)
	return answer
}

func (r *runner) answerApproval(request thread.Request, answer thread.Answer, by thread.Decider) error {
	d := r.waiters[request.ID].approval
	if answer.Accept && cmp.Or(answer.Scope, thread.ScopeOnce) != thread.ScopeOnce {
		if err := r.remember(request.Approval.Rules, answer.Scope); err != nil {
			return err
		}
		defer r.rejudge()
	}
	if answer.Accept && d.verdict.Unchecked {
		d.allowed, d.accepted = true, d.verdict.Losses
		r.withdraw(request.ID)
		return nil
	}
	answer.Unconfined = answer.Accept && d.verdict.Unconfined
	answer = r.session.recordDecision(d.proposal, answer, by, d.verdict.Rule)
	if !answer.Accept {
		answer.FromUser = by == thread.ByUser && answer.Reason != ""
		answer.Reason = cmp.Or(answer.Reason, thread.PlainDenial)
	}
	return r.deliverAnswer(request, answer, "")
}

func (r *runner) remember(offered []thread.Rule, scope thread.Scope) error {
	if len(offered) == 0 || scope != thread.ScopeThread && scope != thread.ScopeProject {
		return thread.Invalidf("This call cannot be allowed with the scope `%s`.", scope).WithRemedy("Allow it once.")
	}
	rules := slices.Clone(offered)
	for i := range rules {
		rules[i].Project = r.thread.Project
		if scope == thread.ScopeThread {
			rules[i].Thread = r.id
		}
	}
	return r.config.Store.SaveRules(rules)
}
