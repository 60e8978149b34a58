import { Suspense } from "react";
import type { Approval, Rule, Scope, ToolCall, ToolKind } from "../../api/types.gen";
import { useApp } from "../../state/app";
import { Button } from "../../ui/Button";
import { showDialog } from "../../ui/dialogs";
import { formatPath, pathWithin, plural } from "../../ui/format";
import { Kbd } from "../../ui/Kbd";
import { isMac } from "../../ui/keys";
import { lazy } from "../../ui/lazy";
import { CodeText } from "../../ui/ProblemView";
import { useActions } from "../palette/actions";
import { keys } from "../palette/keys";
import { visible } from "../richtext/visible";
import { Losses } from "../rules/Losses";
import { Card, type CardProps } from "./Card";
import { ProposedCall } from "./ProposedCall";
import { Refusal } from "./Refusal";
import { SandboxNote } from "./SandboxNote";
import { useAllowKey } from "./useAllowKey";
import type { Answering } from "./useAnswer";

const CardRuleDialog = lazy(() => import("../rules/CardRuleDialog"));

const wishes: Record<ToolKind, string> = {
  shell: "run a command",
  read: "read a file",
  edit: "change a file",
  search: "search files",
  web: "use the web",
  mcp: "call a tool",
  agent: "start a subagent",
  other: "use a tool",
};

const denial = {
  open: "Deny, and say why…",
  label: "Reason",
  placeholder: "What should it do instead? (optional)",
  action: "Deny",
};

export function ApprovalCard({ thread, agent, approval, ...card }: CardProps & { approval: Approval }) {
  const { call, reason, flagged, rules = [], losses } = approval;
  const makeRule = () =>
    showDialog((close) => (
      <Suspense>
        <CardRuleDialog thread={thread} approval={approval} onClose={close} />
      </Suspense>
    ));
  useActions([card.answering.ready && { label: "Make a rule…", onSelect: makeRule }], "Request");
  const home = useApp((app) => app.home);
  const shorten = (path: string) => pathWithin(path, thread.workspace) ?? formatPath(path, home);
  // A worktree's own path is long, and means nothing to the user.
  const showFolder = (path: string) => {
    const inside = thread.worktree && (path === thread.workspace ? "" : pathWithin(path, thread.workspace));
    return inside === undefined ? formatPath(path, home) : `./${inside}`;
  };
  const dir = call.dir ?? thread.workspace;
  const place = thread.worktree && dir === thread.workspace ? "its worktree" : formatPath(dir, home);
  return (
    <Card
      {...card}
      label="Approval"
      title={`${agent} wants to ${wishOf(call)}`}
      aside={<>in {visible(place)}</>}
      footer={
        <>
          <div className="request-why dim">
            <p>
              <CodeText text={reason} showCode={(code) => visible(formatPath(code, home))} />{" "}
              {!(approval.facts && approval.by === "guard") && (
                <button type="button" className="request-rule" onClick={makeRule}>
                  Make a rule…
                </button>
              )}
            </p>
            {call.sandbox && <SandboxNote sandbox={call.sandbox} />}
            {rules.length > 0 && <Remembered rules={rules} showPath={showFolder} />}
          </div>
          <Refusal answering={card.answering} words={denial}>
            <Allow answering={card.answering} lasting={rules.length > 0} />
          </Refusal>
        </>
      }
    >
      <ProposedCall call={call} flagged={flagged} facts={approval.facts} shorten={shorten} />
      {call.blocked && <pre className="request-object request-blocked bad">{visible(call.blocked)}</pre>}
      {losses && <Losses losses={losses} />}
    </Card>
  );
}

function wishOf({ kind, name, sandbox, blocked, paid, diffs = [] }: ToolCall): string {
  if (paid) return "generate an image";
  if (kind === "other" && name === "delegate") return "give a task to another agent";
  if (kind === "other" && name === "schedule") return "add a schedule";
  if (sandbox === "outside") return `${blocked ? "rerun" : "run"} a command outside the sandbox`;
  if (kind === "other" && name === "memory" && diffs.length > 0) return "change its memory";
  if (kind !== "edit" || diffs.length === 0) return wishes[kind];
  const all = (change: string) => diffs.every((diff) => diff.change === change);
  const verb = all("added") ? "create" : all("deleted") ? "delete" : "change";
  return `${verb} ${diffs.length === 1 ? "a file" : plural(diffs.length, "file")}`;
}

const ruleLeads: Partial<Record<ToolKind, string>> = { read: "reading ", edit: "editing " };

function Remembered({ rules, showPath }: { rules: Rule[]; showPath: (path: string) => string }) {
  return (
    <p>
      Allowing for the thread or project remembers{" "}
      {rules.map(({ kind, pattern }, index) => (
        <span key={kind + pattern}>
          {index > 0 && ", "}
          {ruleLeads[kind]}
          <code className="code-text">{visible(ruleLeads[kind] ? showPath(pattern) : pattern)}</code>
        </span>
      ))}
      {rules[0]?.outside && " outside the sandbox"}.
    </p>
  );
}

function Allow({ answering: { ready, answer }, lasting }: { answering: Answering; lasting: boolean }) {
  const allow = (scope: Scope) => () => answer({ accept: true, scope });
  const keyCounts = useAllowKey(ready, allow("once"));
  const grant = (label: string, scope: Scope) => ready && { label, deliberate: true, onSelect: allow(scope) };
  useActions(
    [
      ready && { label: "Allow once", keys: keys.allow, deliberate: true, onSelect: allow("once") },
      lasting && grant("Allow in this thread", "thread"),
      lasting && grant("Always in this project", "project"),
      ready && { label: "Deny", onSelect: () => answer({ accept: false }) },
    ],
    "Request",
  );
  const shortcut = keyCounts ? `${isMac ? "Meta" : "Control"}+Enter` : undefined;
  return (
    <>
      <Button variant="primary" aria-disabled={!ready} aria-keyshortcuts={shortcut} onClick={allow("once")}>
        Allow <Kbd keys={keys.allow} />
      </Button>
      {lasting && (
        <>
          <Button aria-disabled={!ready} onClick={allow("thread")}>
            Allow in this thread
          </Button>
          <Button aria-disabled={!ready} onClick={allow("project")}>
            Always in this project
          </Button>
        </>
      )}
    </>
  );
}
