// Generated from the Go wire types by `make generate`. Do not edit.

export type ProblemCode =
  | "missing"
  | "signedOut"
  | "crashed"
  | "hung"
  | "sessionLost"
  | "poisoned"
  | "rateLimited"
  | "model"
  | "contextFull"
  | "invalid"
  | "notFound"
  | "conflict"
  | "forbidden"
  | "internal"
  | "budget"
  | "setup"
  | "worktreeGone";
export type BudgetKind = "money" | "tokens" | "steps" | "time";
export type BudgetPeriod = "turn" | "thread" | "day";
export type Mode = "plan" | "ask" | "edits" | "auto" | "full";
export type Status = "idle" | "working" | "waiting" | "failed" | "interrupted";
export type RequestKind = "approval" | "question" | "plan";
export type GoalStatus = "active" | "paused" | "met";
export type ToolKind = "shell" | "read" | "edit" | "search" | "web" | "mcp" | "agent" | "other";
export type Sandbox = "inside" | "outside" | "missing";
export type FileChange = "added" | "updated" | "deleted";
export type Outcome = "running" | "ok" | "failed" | "denied" | "interrupted";
export type Decider = "user" | "rule" | "mode" | "guard" | "harness" | "reviewer";
export type Ruling = "allow" | "ask" | "deny";
export type StepStatus = "pending" | "active" | "done";
export type ItemKind =
  | "user"
  | "assistant"
  | "reasoning"
  | "tool"
  | "plan"
  | "question"
  | "compaction"
  | "cleared"
  | "handoff"
  | "notice"
  | "error"
  | "raw";
export type TurnStatus = "running" | "completed" | "failed" | "interrupted";
export type ChangeScope = "turn" | "thread" | "uncommitted" | "branch";
export type ChangeSince = "edited" | "reverted";
export type RunStage = "queued" | "starting" | "working" | "finished" | "checking" | "done" | "failed" | "stopped";
export type Fate = "changed" | "conflict" | "left" | "kept" | "unsaved";
export type RunOutcome = "pending" | "running" | "completed" | "failed" | "interrupted" | "skipped" | "missed";
export type Snippet = Fragment[];
export type Scope = "once" | "thread" | "project";

export interface Protocol {
  call: Call;
  frame: Frame;
  imported: ImportedThread;
  pair: PairRequest;
  paired: PairReply;
  methods: {
    "app.subscribe": {
      params: None;
      result: None;
    };
    "app.focus": {
      params: None;
      result: None;
    };
    "app.ping": {
      params: None;
      result: None;
    };
    "app.ticket": {
      params: None;
      result: string;
    };
    "app.stop": {
      params: None;
      result: None;
    };
    "agents.refresh": {
      params: None;
      result: Agent[];
    };
    "agent.save": {
      params: AgentConfig;
      result: None;
    };
    "agent.remove": {
      params: AgentRef;
      result: None;
    };
    "agent.commands": {
      params: CommandsParams;
      result: Command[];
    };
    "budgets.get": {
      params: ThreadRef;
      result: Budgets;
    };
    "budgets.set": {
      params: BudgetsParams;
      result: None;
    };
    "changes.list": {
      params: ChangesParams;
      result: Changes;
    };
    "changes.file": {
      params: ChangedFileRef;
      result: FileContent;
    };
    "changes.bases": {
      params: ThreadRef;
      result: string[];
    };
    "file.read": {
      params: FileRef;
      result: FileContent;
    };
    "file.edit": {
      params: FileRef;
      result: None;
    };
    "editor.get": {
      params: None;
      result: Editors;
    };
    "editor.set": {
      params: Editor;
      result: None;
    };
    "context.view": {
      params: StepRef;
      result: ContextView;
    };
    "context.text": {
      params: PartRef;
      result: string;
    };
    "context.request": {
      params: StepRef;
      result: string;
    };
    "context.export": {
      params: StepRef;
      result: Download;
    };
    "devices.list": {
      params: None;
      result: DeviceList;
    };
    "devices.listen": {
      params: None;
      result: None;
    };
    "device.link": {
      params: None;
      result: PairingLink;
    };
    "device.cancelLink": {
      params: DeviceRef;
      result: None;
    };
    "device.rename": {
      params: DeviceRenameParams;
      result: None;
    };
    "device.revoke": {
      params: DeviceRef;
      result: None;
    };
    "thread.export": {
      params: ExportParams;
      result: Download;
    };
    "thread.fork": {
      params: ForkParams;
      result: Thread;
    };
    "goal.set": {
      params: GoalParams;
      result: None;
    };
    "goal.edit": {
      params: GoalParams;
      result: None;
    };
    "goal.pause": {
      params: ThreadRef;
      result: None;
    };
    "goal.resume": {
      params: ThreadRef;
      result: None;
    };
    "goal.clear": {
      params: ThreadRef;
      result: None;
    };
    "handoff.get": {
      params: HandoffParams;
      result: HandoffPreview;
    };
    "handoff.edit": {
      params: HandoffEditParams;
      result: None;
    };
    "handoff.reset": {
      params: HandoffParams;
      result: None;
    };
    "item.pin": {
      params: PinParams;
      result: None;
    };
    "thread.recover": {
      params: RecoverParams;
      result: None;
    };
    "thread.resumeAt": {
      params: ResumeAtParams;
      result: None;
    };
    "history.list": {
      params: HistoryParams;
      result: CallPage;
    };
    "history.summary": {
      params: SummaryParams;
      result: CallSummary;
    };
    "history.export": {
      params: CallFilter;
      result: Download;
    };
    "import.start": {
      params: None;
      result: ImportReport;
    };
    "import.status": {
      params: None;
      result: ImportReport;
    };
    "import.cancel": {
      params: None;
      result: None;
    };
    "import.offer": {
      params: None;
      result: ImportOffer[];
    };
    "import.dismiss": {
      params: None;
      result: None;
    };
    "thread.leave": {
      params: ThreadRef;
      result: None;
    };
    "thread.catchUp": {
      params: ThreadRef;
      result: None;
    };
    "thread.return": {
      params: ThreadRef;
      result: None;
    };
    "inbox.list": {
      params: None;
      result: OpenRequest[];
    };
    "mcp.list": {
      params: None;
      result: MCPGroup[];
    };
    "mcp.save": {
      params: MCPSaveParams;
      result: None;
    };
    "mcp.import": {
      params: MCPImportParams;
      result: string[];
    };
    "mcp.remove": {
      params: MCPRef;
      result: None;
    };
    "mcp.test": {
      params: MCPRef;
      result: None;
    };
    "memory.read": {
      params: MemoryRef;
      result: Memory;
    };
    "memory.save": {
      params: MemorySaveParams;
      result: None;
    };
    "memory.setDreaming": {
      params: DreamingParams;
      result: None;
    };
    "memory.dream": {
      params: MemoryRef;
      result: None;
    };
    "memory.wake": {
      params: MemoryRef;
      result: None;
    };
    "memory.undo": {
      params: DreamRef;
      result: None;
    };
    "providers.list": {
      params: None;
      result: ProviderOverview;
    };
    "providers.find": {
      params: None;
      result: Provider[];
    };
    "provider.save": {
      params: ProviderDraft;
      result: None;
    };
    "provider.test": {
      params: ProviderDraft;
      result: ProviderTrial;
    };
    "provider.remove": {
      params: ProviderRef;
      result: None;
    };
    "models.prefer": {
      params: PreferParams;
      result: None;
    };
    "profiles.list": {
      params: None;
      result: Profiles;
    };
    "profiles.save": {
      params: TextChange;
      result: None;
    };
    "project.add": {
      params: PathParams;
      result: Project;
    };
    "project.update": {
      params: ProjectUpdateParams;
      result: None;
    };
    "project.relink": {
      params: RelinkParams;
      result: Project;
    };
    "project.remove": {
      params: ProjectRef;
      result: None;
    };
    "project.trust": {
      params: PlaceRef;
      result: Trust;
    };
    "project.setTrust": {
      params: SetTrustParams;
      result: Trust;
    };
    "project.files": {
      params: FilesParams;
      result: string[];
    };
    "project.prompts": {
      params: ProjectRef;
      result: string[];
    };
    "folders.list": {
      params: PathParams;
      result: Folders;
    };
    "race.start": {
      params: RaceParams;
      result: string;
    };
    "race.get": {
      params: RaceRef;
      result: Race;
    };
    "races.list": {
      params: RacesParams;
      result: RaceList;
    };
    "race.of": {
      params: ThreadRef;
      result: string;
    };
    "race.stop": {
      params: RaceRef;
      result: None;
    };
    "race.check": {
      params: RaceCheckParams;
      result: None;
    };
    "race.judge": {
      params: RaceJudgeParams;
      result: None;
    };
    "race.archive": {
      params: RaceArchiveParams;
      result: Leftover[];
    };
    "race.delete": {
      params: RaceRef;
      result: Leftover[];
    };
    "replay.preview": {
      params: ThreadRef;
      result: Heat;
    };
    "rewind.preview": {
      params: RewindParams;
      result: RewindPlan;
    };
    "rewind.apply": {
      params: RewindParams;
      result: Rewound;
    };
    "rewind.undo": {
      params: RewindRef;
      result: Rewound;
    };
    "changes.revert": {
      params: RevertParams;
      result: Rewound;
    };
    "rules.list": {
      params: ProjectRef;
      result: Rule[];
    };
    "rules.save": {
      params: RulesParams;
      result: None;
    };
    "rule.remove": {
      params: RuleRef;
      result: None;
    };
    "rules.try": {
      params: RuleTrialParams;
      result: RuleTrial;
    };
    "rules.offers": {
      params: ProjectRef;
      result: RuleOffer[];
    };
    "schedules.list": {
      params: None;
      result: ScheduleSummary[];
    };
    "schedule.save": {
      params: Schedule;
      result: ScheduleRef;
    };
    "schedule.pause": {
      params: SchedulePauseParams;
      result: None;
    };
    "schedule.run": {
      params: ScheduleRef;
      result: None;
    };
    "schedule.delete": {
      params: ScheduleRef;
      result: None;
    };
    "schedule.runs": {
      params: ScheduleRef;
      result: ScheduleRun[];
    };
    "schedule.times": {
      params: ScheduleTiming;
      result: number[];
    };
    search: {
      params: SearchParams;
      result: SearchPage;
    };
    "ship.status": {
      params: ShipRef;
      result: ShipStatus;
    };
    "ship.draftCommit": {
      params: CommitParams;
      result: ShipText;
    };
    "ship.draftPullRequest": {
      params: PullRequestParams;
      result: ShipText;
    };
    "ship.commit": {
      params: CommitParams;
      result: ShipOutcome;
    };
    "ship.push": {
      params: PushParams;
      result: ShipOutcome;
    };
    "ship.openPullRequest": {
      params: PullRequestParams;
      result: ShipOutcome;
    };
    "ship.pullRequest": {
      params: PullRequestQuery;
      result: PullRequestAnswer;
    };
    "ship.cancel": {
      params: ShipRef;
      result: None;
    };
    "ship.forgetHooks": {
      params: ShipRef;
      result: None;
    };
    "terminals.list": {
      params: ThreadRef;
      result: Terminal[];
    };
    "terminal.open": {
      params: TerminalOpenParams;
      result: string;
    };
    "terminal.read": {
      params: TerminalReadParams;
      result: TerminalOutput;
    };
    "terminal.write": {
      params: TerminalWriteParams;
      result: None;
    };
    "terminal.resize": {
      params: TerminalResizeParams;
      result: None;
    };
    "terminal.restart": {
      params: TerminalRef;
      result: None;
    };
    "terminal.stop": {
      params: TerminalRef;
      result: None;
    };
    "terminal.close": {
      params: TerminalRef;
      result: None;
    };
    "action.save": {
      params: ActionSaveParams;
      result: None;
    };
    "thread.create": {
      params: CreateParams;
      result: Thread;
    };
    "thread.continue": {
      params: ThreadRef;
      result: Thread;
    };
    "threads.list": {
      params: ListParams;
      result: ThreadList;
    };
    "thread.update": {
      params: UpdateParams;
      result: None;
    };
    "thread.delete": {
      params: ThreadRef;
      result: None;
    };
    "thread.subscribe": {
      params: ThreadRef;
      result: None;
    };
    "thread.unsubscribe": {
      params: ThreadRef;
      result: None;
    };
    "thread.items": {
      params: ItemsParams;
      result: Page;
    };
    "thread.item": {
      params: ItemRef;
      result: Item;
    };
    "thread.send": {
      params: SendParams;
      result: None;
    };
    "thread.shell": {
      params: ShellParams;
      result: None;
    };
    "thread.stop": {
      params: ThreadRef;
      result: None;
    };
    "thread.settle": {
      params: ThreadRef;
      result: None;
    };
    "thread.retry": {
      params: ThreadRef;
      result: None;
    };
    "request.answer": {
      params: AnswerParams;
      result: None;
    };
    "task.stop": {
      params: TaskRef;
      result: None;
    };
    "queue.edit": {
      params: QueueEditParams;
      result: None;
    };
    "queue.remove": {
      params: MessageRef;
      result: None;
    };
    "queue.sendNow": {
      params: MessageRef;
      result: None;
    };
    "queue.resume": {
      params: ThreadRef;
      result: None;
    };
    "draft.save": {
      params: DraftParams;
      result: None;
    };
    "draft.get": {
      params: DraftRef;
      result: Draft;
    };
    "tools.get": {
      params: None;
      result: ToolOverview;
    };
    "tools.setSearch": {
      params: SetSearchParams;
      result: None;
    };
    "tools.setImages": {
      params: ImageSetUp;
      result: None;
    };
    "tools.addFolder": {
      params: DocumentFolder;
      result: None;
    };
    "tools.removeFolder": {
      params: DocumentFolder;
      result: None;
    };
    "tools.trySearch": {
      params: TryToolParams;
      result: ToolTrial;
    };
    "tools.tryImage": {
      params: TryToolParams;
      result: ToolTrial;
    };
    "tools.tryDocuments": {
      params: TryToolParams;
      result: ToolTrial;
    };
    "usage.sum": {
      params: UsageParams;
      result: UsageReport;
    };
    "usage.overview": {
      params: None;
      result: UsageFacts;
    };
    "turn.waterfall": {
      params: TurnRef;
      result: Waterfall;
    };
    "worktree.bases": {
      params: ProjectRef;
      result: Bases;
    };
    "worktree.setScript": {
      params: SetupScriptParams;
      result: None;
    };
    "worktree.skipSetup": {
      params: ThreadRef;
      result: None;
    };
    "worktree.restore": {
      params: ThreadRef;
      result: None;
    };
    "worktree.release": {
      params: WorktreeRef;
      result: Leftover;
    };
    "worktree.leftovers": {
      params: None;
      result: Leftover[];
    };
    "worktree.remove": {
      params: RemoveWorktreeParams;
      result: None;
    };
    "worktree.mergePreview": {
      params: ThreadRef;
      result: MergePreview;
    };
    "worktree.merge": {
      params: MergeParams;
      result: MergeResult;
    };
  };
}
/**
 * Call is a command from a client.
 */
export interface Call {
  id: string;
  method: string;
  params: unknown;
}
/**
 * Frame is a message from the server: the reply to a call, a change to a subscribed thread, or a change to the app.
 */
export interface Frame {
  id?: string;
  result?: unknown;
  error?: Problem;
  /**
   * To is the id of the thread that Change is about.
   */
  to?: string;
  change?: Change;
  /**
   * SameText means that the text of Change's item is left out, being that of the last such item on this connection.
   */
  sameText?: boolean;
  app?: AppChange;
}
/**
 * Problem is an error meant for the user.
 */
export interface Problem {
  code: ProblemCode;
  message: string;
  remedy?: string;
  /**
   * Detail is verbatim evidence, such as the end of a harness's stderr.
   */
  detail?: string;
  overrun?: Overrun;
  /**
   * ResetsAt is when a rate or usage limit ends, if that is known.
   */
  resetsAt?: number;
}
/**
 * Overrun is a budget that is used up.
 */
export interface Overrun {
  kind: BudgetKind;
  per: BudgetPeriod;
  limit: number;
  spent: number;
  /**
   * Thread is the one whose budget it is: the one that was stopped, or one that started it.
   */
  thread: string;
}
/**
 * Change is one step of a thread subscription; exactly one field is set.
 */
export interface Change {
  snapshot?: Snapshot;
  thread?: Thread;
  state?: State;
  turn?: Turn;
  item?: Item;
  append?: Append;
  /**
   * Drop is the Seq of a withdrawn item.
   */
  drop?: number;
  /**
   * Deleted ends the subscription.
   */
  deleted?: boolean;
}
/**
 * Snapshot is the visible end of a thread.
 */
export interface Snapshot {
  thread: Thread;
  state: State;
  page: Page;
  draft: Draft;
  /**
   * Cut means that it comes because turns were put aside or brought back.
   */
  cut?: boolean;
}
/**
 * Thread is a conversation in a project, as a list shows it.
 */
export interface Thread {
  id: string;
  project: string;
  workspace: string;
  worktree?: Worktree;
  /**
   * Parent is the id of the thread that started this one, whose budgets this one's spending counts against too. It is set once, as the thread is added.
   */
  parent?: string;
  title: string;
  settings: Settings;
  status: Status;
  waitingFor?: RequestKind;
  /**
   * Requests counts the open ones.
   */
  requests?: number;
  /**
   * Activity is the title of the running turn's latest tool call.
   */
  activity?: string;
  /**
   * WorkingSince is when the running turn began.
   */
  workingSince?: number;
  goal?: GoalBrief;
  /**
   * OverBudget means that a budget has stopped the last turn.
   */
  overBudget?: boolean;
  /**
   * Tasks counts the live background tasks.
   */
  tasks?: number;
  pinned?: boolean;
  archived?: boolean;
  /**
   * Unread is set when a turn ends and cleared when the user has looked.
   */
  unread?: boolean;
  createdAt: number;
  updatedAt: number;
}
/**
 * Worktree is a git worktree of a project.
 */
export interface Worktree {
  branch: string;
  /**
   * Base is the branch that it began from, and is merged back into.
   */
  base: string;
  /**
   * Root is its top folder, which holds the workspace.
   */
  root: string;
  /**
   * Origin is the project's own folder.
   */
  origin: string;
  /**
   * Port is for its servers, and no other worktree's.
   */
  port: number;
  /**
   * Removed means that its folder was removed with nothing lost, and comes back when it is needed.
   */
  removed?: boolean;
}
/**
 * Settings say who takes a turn and how.
 */
export interface Settings {
  backend: string;
  model?: string;
  effort?: string;
  /**
   * Profile is for a built-in harness. Empty means that of the model's family.
   */
  profile?: string;
  mode: Mode;
}
/**
 * GoalBrief is what a list shows of a goal.
 */
export interface GoalBrief {
  status: GoalStatus;
  round: number;
}
/**
 * State is what an open thread shows beside its items.
 */
export interface State {
  /**
   * Requests are the open ones, oldest first.
   */
  requests?: Request[];
  queue?: Message[];
  /**
   * QueuePaused is set when a turn is stopped, fails or is cut by a restart. Sending or resuming clears it.
   */
  queuePaused?: boolean;
  tasks?: Task[];
  checklist?: ChecklistStep[];
  retry?: Retry;
  /**
   * StalledSince is when the harness was last heard, if it has been silent too long with no tool running.
   */
  stalledSince?: number;
  /**
   * Stopping is set from Stop until the turn has ended.
   */
  stopping?: boolean;
  usage: Usage;
  context: ContextFill;
  limits?: Limit[];
  account?: Account;
  /**
   * Agent is the backend that was last given a message. A message to any other goes with a handoff.
   */
  agent?: string;
  /**
   * Stale means that even a message to that agent goes with a handoff: its session is gone or behind.
   */
  stale?: boolean;
  /**
   * ResumeAt is when the failed last turn will be retried.
   */
  resumeAt?: number;
  /**
   * Agents are the settings with which each agent last took a turn, the latest last.
   */
  agents?: Settings[];
  goal?: Goal;
  /**
   * Budgets are the thread's own, which override the defaults.
   */
  budgets?: Budget[];
  /**
   * Warned holds, for each budget, the occasion on which the user was last warned of it.
   */
  warned?: {
    [k: string]: string;
  };
  away?: Away;
}
/**
 * Request is something only the user can answer.
 */
export interface Request {
  id: string;
  kind: RequestKind;
  /**
   * At is when it was raised.
   */
  at?: number;
  /**
   * Item is the Seq of the call, question or plan that it is about.
   */
  item: number;
  approval?: Approval;
  questions?: Question[];
  /**
   * Plan is Markdown.
   */
  plan?: string;
  /**
   * Detached means that no session waits for the answer: it goes to the agent
   * as a message, so the request outlives its turn and a restart.
   */
  detached?: boolean;
}
/**
 * Approval is a whole, unclipped call and why the policy asks about it.
 */
export interface Approval {
  call: ToolCall;
  /**
   * Reason is a sentence; `backticks` mark code.
   */
  reason: string;
  /**
   * Flagged are the exact parts of a command that need the approval.
   */
  flagged?: string[];
  /**
   * Rules are what a lasting allow would remember. With none, only "once" is on offer.
   */
  rules?: Rule[];
  by?: Decider;
  /**
   * Losses are a guard's findings.
   */
  losses?: Loss[];
  /**
   * Facts say what a call of one of Reins' own tools would do.
   */
  facts?: Fact[];
}
/**
 * ToolCall is a call in the form that the policy judges and the views show.
 */
export interface ToolCall {
  kind: ToolKind;
  /**
   * Name is the harness's name for the tool; for MCP it is "server/tool".
   */
  name: string;
  /**
   * Title is the object of the call. For a shell call it is the whole command,
   * without the harness's own shell wrapper; else a path, pattern, URL, query or description.
   */
  title: string;
  /**
   * Description is the agent's own word on what the call is for.
   */
  description?: string;
  /**
   * Dir is the absolute folder that a command runs in; empty means the workspace.
   */
  dir?: string;
  sandbox?: Sandbox;
  /**
   * Blocked is set for a rerun outside the sandbox: the line by which the first run seems to have been blocked.
   */
  blocked?: string;
  /**
   * Paths are the absolute paths that a read, edit or search touches, move targets included.
   */
  paths?: string[];
  /**
   * URL is what a web call fetches; empty for a web search.
   */
  url?: string;
  /**
   * Paid names the model that charges for the call, which then needs a rule on its Name as well.
   */
  paid?: string;
  /**
   * Input is the tool's arguments as JSON.
   */
  input?: string;
  /**
   * Output may hold ANSI colour codes.
   */
  output?: string;
  diffs?: FileDiff[];
  outcome: Outcome;
  exitCode?: number;
  /**
   * DurationMs leaves out the wait for an approval. The engine measures it unless the harness does.
   */
  durationMs?: number;
  /**
   * Own means that the user ran it, not an agent.
   */
  own?: boolean;
  /**
   * Background means that the call may outlive its turn.
   */
  background?: boolean;
  decidedBy?: Decider;
  /**
   * Reason is why it was allowed or denied.
   */
  reason?: string;
  /**
   * Rule names the rule that decided, or that had the user asked.
   */
  rule?: string;
  /**
   * Checkpoint is the workspace just before a destructive command.
   */
  checkpoint?: string;
  /**
   * Delegate is the id of the thread to which the call gave a task.
   */
  delegate?: string;
}
/**
 * FileDiff is the change to one file.
 */
export interface FileDiff {
  /**
   * Path is absolute.
   */
  path: string;
  movedTo?: string;
  change: FileChange;
  /**
   * Patch is unified hunks, each led by its "@@" line, with no file header.
   */
  patch?: string;
  added: number;
  removed: number;
}
/**
 * Rule is the user's standing answer to the calls that fit a pattern.
 */
export interface Rule {
  id?: number;
  /**
   * Project is empty for a rule that holds everywhere, and Thread for one that holds in the whole project.
   */
  project?: string;
  thread?: string;
  action: Ruling;
  kind: ToolKind;
  /**
   * Pattern is readable as it is, such as "go test *", a folder, a host or a tool's name.
   */
  pattern: string;
  /**
   * Outside lets a command run outside the sandbox, as no other rule does.
   */
  outside?: boolean;
}
/**
 * Loss is what a guard has found that a command would destroy.
 */
export interface Loss {
  /**
   * Summary is a sentence; `backticks` mark code.
   */
  summary: string;
  /**
   * Items are the first files or commits, and More counts the rest.
   */
  items?: string[];
  more?: number;
}
/**
 * Fact is a labelled piece of plain text.
 */
export interface Fact {
  label: string;
  text: string;
}
/**
 * Question is one thing an agent asks.
 */
export interface Question {
  header?: string;
  text: string;
  options?: Option[];
  multiple?: boolean;
  /**
   * Secret answers reach the agent but are not stored.
   */
  secret?: boolean;
  answer?: string[];
}
/**
 * Option is a suggested answer to a question.
 */
export interface Option {
  label: string;
  description?: string;
}
/**
 * Message is what the user sent.
 */
export interface Message {
  id: string;
  text: string;
  attachments?: Attachment[];
  settings: Settings;
  /**
   * Via names what sent it, such as a schedule, if the user did not.
   */
  via?: string;
}
/**
 * Attachment is an image or another file kept in the data folder.
 */
export interface Attachment {
  id: string;
  name: string;
  mediaType: string;
  size: number;
  /**
   * Image is set for a checked PNG, JPEG, GIF or WebP that a model accepts.
   */
  image?: boolean;
  path: string;
}
/**
 * Task is a command or a subagent that runs in the background.
 */
export interface Task {
  id: string;
  kind: ToolKind;
  title: string;
  /**
   * Own marks a command of the user's, which no session holds.
   */
  own?: boolean;
}
/**
 * ChecklistStep is one line of the agent's own to-do list.
 */
export interface ChecklistStep {
  text: string;
  status: StepStatus;
}
/**
 * Retry is a failed model call that the harness will repeat.
 */
export interface Retry {
  cause: string;
  attempt?: number;
  maxAttempts?: number;
  /**
   * At is when the next attempt is due.
   */
  at?: number;
}
/**
 * Usage is tokens and money spent.
 */
export interface Usage {
  input?: number;
  cacheRead?: number;
  cacheWrite?: number;
  output?: number;
  costUsd?: number;
  /**
   * Estimated means that Reins, not the harness, computed some of the cost.
   */
  estimated?: boolean;
  /**
   * Unpriced means that some tokens have no known price and are missing from the cost.
   */
  unpriced?: boolean;
}
/**
 * ContextFill is how much of the model's context window is in use, in tokens.
 */
export interface ContextFill {
  used?: number;
  window?: number;
}
/**
 * Limit is one rate-limit window of an account.
 */
export interface Limit {
  /**
   * Name is readable, such as "5 hours".
   */
  name: string;
  usedPercent: number;
  resetsAt?: number;
}
/**
 * Account is who pays for a session.
 */
export interface Account {
  /**
   * Label is safe to show at all times, such as "API key" or "Max plan".
   */
  label: string;
  /**
   * Address is an email address or a short hash of the key. It is hidden until clicked.
   */
  address?: string;
}
/**
 * Goal is what a thread works towards.
 */
export interface Goal {
  text: string;
  /**
   * Check is a command that must pass.
   */
  check?: string;
  /**
   * Judge means that a separate model must agree. It is set if there is no check.
   */
  judge?: boolean;
  /**
   * Rounds is the round after which the goal pauses.
   */
  rounds?: number;
  /**
   * ID is that of the message that set it, and leads the id of each round's message.
   */
  id: string;
  status: GoalStatus;
  round: number;
  /**
   * Verdict and Result are of the last round that was judged.
   */
  verdict?: string;
  result?: CheckResult;
  /**
   * Judging is set while the check or the judge runs.
   */
  judging?: boolean;
  pausedBecause?: string;
  /**
   * FailedTurn is the turn whose failure paused it. A retry of that turn resumes it.
   */
  failedTurn?: number;
  /**
   * Excused is the end of a turn that did not complete and yet does not pause it.
   */
  excused?: number;
  /**
   * Outcome is a hash of how the last round came out, and Repeats how often that has recurred with no file changed.
   */
  outcome?: string;
  repeats?: number;
}
/**
 * CheckResult is how a run of the user's check command went.
 */
export interface CheckResult {
  passed: boolean;
  exitCode: number;
  timedOut?: boolean;
  /**
   * Output is plain text. Clipped means that it is only the end.
   */
  output?: string;
  clipped?: boolean;
  durationMs: number;
}
/**
 * Budget is one limit, in dollars, tokens, steps or minutes.
 */
export interface Budget {
  kind: BudgetKind;
  per: BudgetPeriod;
  limit: number;
}
/**
 * Away says whose session is in the user's terminal, and by which command.
 */
export interface Away {
  agent: string;
  command: string;
}
/**
 * Page is a run of items, oldest first, with the turns they belong to.
 */
export interface Page {
  items?: Item[];
  turns?: Turn[];
  /**
   * More means that older items match too, or newer ones if those were asked for.
   */
  more?: boolean;
}
/**
 * Item is one entry of a thread.
 */
export interface Item {
  /**
   * Seq identifies the item in its thread and orders it. It counts from 1.
   */
  seq: number;
  /**
   * Turn is 0 for an item that precedes the first turn.
   */
  turn: number;
  /**
   * Parent is the Seq of the subagent call that the item nests under.
   */
  parent?: number;
  at: number;
  kind: ItemKind;
  text?: string;
  timing?: Timing;
  /**
   * Via is as in Message.
   */
  via?: string;
  /**
   * Streaming means that more text is to come.
   */
  streaming?: boolean;
  /**
   * Folds means that the item is hidden while its finished turn is folded.
   */
  folds?: boolean;
  /**
   * Pinned means that the user wants the item in every handoff.
   */
  pinned?: boolean;
  /**
   * Told marks a notice that agents are given too.
   */
  told?: boolean;
  /**
   * Warning marks a notice that should catch the eye.
   */
  warning?: boolean;
  /**
   * Imported marks an item from an exported file, which may be anyone's.
   */
  imported?: boolean;
  /**
   * Copied marks an item that a fork took from its origin. Its call ran there.
   */
  copied?: boolean;
  /**
   * Cut marks an item, asked for by its Seq, that a rewind has put aside.
   */
  cut?: boolean;
  /**
   * Clipped means that the input, output, patches, handoff or raw event are cut or left out of this copy.
   */
  clipped?: boolean;
  call?: ToolCall;
  attachments?: Attachment[];
  questions?: Question[];
  problem?: Problem;
  /**
   * Step is the place in the thread's journal of the model call that made the item, if there is a journal.
   */
  step?: number;
  /**
   * From is the id of the thread that a handoff is from, or that a notice names as a fork's origin.
   */
  from?: string;
  handoff?: Handoff;
  rewind?: RewindMark;
  /**
   * Raw is the harness's own JSON for a raw item or a tool call.
   */
  raw?: string;
}
/**
 * Timing is what the engine saw of an item after it appeared.
 */
export interface Timing {
  /**
   * DecidedAt is when a call was allowed or denied. Its DurationMs counts from then, or else from the item's At.
   */
  decidedAt?: number;
  /**
   * BackgroundAt is when the agent stopped waiting for a call that went on.
   */
  backgroundAt?: number;
  waits?: Wait[];
}
/**
 * Wait is the life of a request about an item.
 */
export interface Wait {
  raisedAt: number;
  /**
   * ClosedAt is when it was answered or withdrawn; 0 while it is open.
   */
  closedAt?: number;
  /**
   * Detached means that the agent went on without the answer.
   */
  detached?: boolean;
}
/**
 * Handoff names, by their backends, the agents between which a handoff went.
 */
export interface Handoff {
  from: string;
  to: string;
  /**
   * Rebuilt means that it replaced a session which was lost or beyond use.
   */
  rebuilt?: boolean;
  /**
   * Rewound means that it replaced a session which knew other turns than the thread now has.
   */
  rewound?: boolean;
  edited?: boolean;
}
/**
 * RewindMark is on the notice that a rewind or a revert leaves.
 */
export interface RewindMark {
  /**
   * ID is what undoes it; 0 once that has been done, and in a copy of the thread.
   */
  id?: number;
  label: string;
}
/**
 * Turn lasts from an input until the agent stops.
 */
export interface Turn {
  /**
   * Number counts from 1.
   */
  number: number;
  /**
   * Message is the id of the message that began the turn; empty when the harness began it.
   */
  message?: string;
  settings: Settings;
  status: TurnStatus;
  startedAt: number;
  endedAt?: number;
  usage: Usage;
  /**
   * Spent divides Usage by model and time. Spend keeps the two in step.
   */
  spent?: Spending[];
  /**
   * Calls counts finished tool calls by kind.
   */
  calls?: {
    [k: string]: number;
  };
  failed?: number;
  denied?: number;
  /**
   * Files are what the turn's edit calls changed, without patches. Once it has both checkpoints,
   * they are the first of all that changed, however that came about, and FilesTotal is set.
   */
  files?: FileDiff[];
  filesTotal?: FilesTotal;
  /**
   * TooLarge are the absolute paths of the first files that changed in the turn but are too large for a checkpoint.
   */
  tooLarge?: string[];
  checkpoints?: TurnCheckpoints;
  /**
   * OmittedAt is when the turn was struck from what agents know; 0 while they know it.
   */
  omittedAt?: number;
  /**
   * OverBudget means that it failed because a budget stopped it.
   */
  overBudget?: boolean;
  /**
   * Folded counts the items that folding hides.
   */
  folded?: number;
}
/**
 * Spending is what one model used of a turn in one quarter of an hour.
 */
export interface Spending {
  /**
   * At is when the quarter began.
   */
  at: number;
  backend: string;
  /**
   * Model is empty if it is not known.
   */
  model?: string;
  usage: Usage;
}
/**
 * FilesTotal counts all the files that a turn changed, and their lines.
 */
export interface FilesTotal {
  count: number;
  added: number;
  removed: number;
}
/**
 * TurnCheckpoints are those of one turn.
 */
export interface TurnCheckpoints {
  before?: string;
  after?: string;
  /**
   * Workspace is where they were taken, and so what the turn's paths lie in. A fork or a project that has moved has another by now.
   */
  workspace?: string;
  /**
   * Problem is why one could not be taken.
   */
  problem?: string;
}
/**
 * Draft is what the user has typed and not yet sent.
 */
export interface Draft {
  text?: string;
  attachments?: Attachment[];
  comments?: Comment[];
}
/**
 * Comment is a remark on lines of a file.
 */
export interface Comment {
  id: string;
  /**
   * Path is relative to the workspace.
   */
  path: string;
  start: number;
  end: number;
  /**
   * Removed means that the numbers are those of the file before the change.
   */
  removed?: boolean;
  /**
   * Quote is the lines, each led by "+", "-" or a space.
   */
  quote: string[];
  text: string;
}
/**
 * Append adds to the output of a tool item, or to the text of any other.
 */
export interface Append {
  seq: number;
  text: string;
}
/**
 * AppChange is one step of the app subscription; exactly one field is set.
 */
export interface AppChange {
  snapshot?: AppSnapshot;
  thread?: Thread;
  threadDeleted?: string;
  project?: Project;
  projectRemoved?: string;
  agents?: Agent[];
  alert?: Alert;
  /**
   * Devices says that the list of paired devices has changed.
   */
  devices?: boolean;
  /**
   * Terminals is the id of a thread whose list of terminals has changed.
   */
  terminals?: string;
  /**
   * Memory says that the built-in agent's memory, or a dream about it, has changed.
   */
  memory?: boolean;
  /**
   * Schedules says that a schedule or one of its runs has changed.
   */
  schedules?: boolean;
  /**
   * Race is the id of a race that has changed or was deleted.
   */
  race?: string;
  /**
   * UsageChanged means that something was spent, or that an account's limits were reported.
   */
  usageChanged?: boolean;
  /**
   * Calls says that a tool call has been made or has changed, at most a few times a second.
   */
  calls?: boolean;
  /**
   * Cut says that a thread's turns were put aside or brought back.
   */
  cut?: boolean;
  import?: ImportReport;
}
/**
 * AppSnapshot is what the sidebar and the pickers show at first.
 */
export interface AppSnapshot {
  version: string;
  /**
   * Demo is set when the model is scripted.
   */
  demo?: boolean;
  /**
   * Home is the user's home folder, for showing paths with "~".
   */
  home: string;
  projects?: Project[];
  /**
   * Threads are those that are busy, unread or pinned, and each project's newest. None is archived.
   */
  threads?: Thread[];
  /**
   * ProjectsWithMore have older threads, which threads.list finds.
   */
  projectsWithMore?: string[];
  agents: Agent[];
  import: ImportReport;
}
/**
 * Project is a folder the user works in.
 */
export interface Project {
  id: string;
  path: string;
  name: string;
  /**
   * ExtraFolders count as part of the workspace when a call is judged.
   */
  extraFolders?: string[];
  actions?: Action[];
  /**
   * TrustedHash is the hash of the project's own agent configuration that the user trusted.
   */
  trustedHash?: string;
  /**
   * TrustedInWorktrees are the hashes of what worktrees held besides that, and the user trusted.
   */
  trustedInWorktrees?: string[];
  /**
   * SetupScript prepares each new worktree, in place of the repository's own.
   */
  setupScript?: string;
}
/**
 * Action is a command that the user has saved in a project, to run in a thread's terminal.
 */
export interface Action {
  name: string;
  command: string;
}
/**
 * Agent is a backend as the user sees it.
 */
export interface Agent {
  config: AgentConfig;
  traits: Traits;
  /**
   * Checking is set until the first answer of the harness.
   */
  checking?: boolean;
  info: Info;
  problem?: Problem;
}
/**
 * AgentConfig is the user's set-up of one copy of a harness.
 */
export interface AgentConfig {
  /**
   * Name is what Settings.Backend and --backend hold: lower-case letters, digits and dashes.
   */
  name: string;
  /**
   * Kind is the name of the standard agent whose harness it runs. For a standard agent it equals Name.
   * For any other program that speaks ACP it is CommandKind.
   */
  kind: string;
  label?: string;
  path?: string;
  configDir?: string;
  /**
   * Args are for a CommandKind, whose Path may also be a name on the PATH.
   */
  args?: string[];
}
/**
 * Traits describe a kind of harness.
 */
export interface Traits {
  /**
   * Label is the name that users know, such as "Claude Code".
   */
  label: string;
  /**
   * InstallCommand and SignInCommand are for the user to run in a terminal.
   */
  installCommand: string;
  signInCommand: string;
  /**
   * Modes are those the backend can honour.
   */
  modes: Mode[];
  /**
   * Caveat, if set, is a sentence on why some modes are missing.
   */
  caveat?: string;
  /**
   * BuiltIn means that the harness is Reins' own: there is no program or sign-in, its models and
   * servers are set up in Settings, and its journal shows what the model is sent.
   */
  builtIn?: boolean;
  terminal?: boolean;
}
/**
 * Info is what an installed harness says of itself.
 */
export interface Info {
  path?: string;
  version?: string;
  account?: Account;
  models?: Model[];
  commands?: Command[];
  /**
   * Payers are the accounts by provider, where models are named "provider/model". Account is that of the default.
   */
  payers?: {
    [k: string]: Account;
  };
}
/**
 * Model is a model that a harness offers.
 */
export interface Model {
  id: string;
  label: string;
  description?: string;
  /**
   * Default marks the model that an empty Settings.Model gets.
   */
  default?: boolean;
  efforts?: string[];
  defaultEffort?: string;
}
/**
 * Command is a slash command: Send understands a text that starts with "/" and its name.
 */
export interface Command {
  name: string;
  description?: string;
  /**
   * Hint names the arguments.
   */
  hint?: string;
}
/**
 * ImportReport is how far an import has come.
 */
export interface ImportReport {
  status?: "running" | "completed" | "cancelled";
  /**
   * Done of the Sessions found have been dealt with.
   */
  sessions: number;
  done: number;
  /**
   * Added threads are new, and Updated ones got new turns.
   */
  added: number;
  updated: number;
  turns: number;
  calls: number;
  /**
   * Failed counts the sessions and folders that were left for the next import. Each has a flaw.
   */
  failed: number;
  /**
   * Flaws come when the import has ended, and MoreFlaws counts those left out.
   */
  flaws?: Flaw[];
  moreFlaws?: number;
}
/**
 * Flaw is something in a transcript that could not be read.
 */
export interface Flaw {
  path: string;
  /**
   * Line counts from 1. It is 0 for the whole file.
   */
  line?: number;
  cause: string;
}
/**
 * Alert is a notification that a thread has finished, has failed or needs the user.
 */
export interface Alert {
  /**
   * Thread is empty for a scheduled run that could not begin.
   */
  thread: string;
  title: string;
  body: string;
}
/**
 * ImportedThread is the outcome of importing a file.
 */
export interface ImportedThread {
  thread: Thread;
  /**
   * Existed means that the thread was here already, and nothing was imported. Behind means that the file goes further than it.
   */
  existed?: boolean;
  behind?: boolean;
  /**
   * FolderMissing means that its workspace is not on this machine.
   */
  folderMissing?: boolean;
}
/**
 * PairRequest trades a link's secret for a token.
 */
export interface PairRequest {
  secret: string;
  name: string;
  /**
   * Check only asks whether the link would work.
   */
  check?: boolean;
}
/**
 * PairReply holds the device's token, which the server does not keep.
 */
export interface PairReply {
  token?: string;
}
/**
 * None is the parameters or result of a method that has none.
 */
export interface None {}
/**
 * AgentRef names an agent.
 */
export interface AgentRef {
  agent: string;
}
/**
 * CommandsParams names an agent and a project.
 */
export interface CommandsParams {
  /**
   * Thread is as in PlaceRef.
   */
  thread?: string;
  agent: string;
  project: string;
}
/**
 * ThreadRef names a thread.
 */
export interface ThreadRef {
  thread: string;
}
/**
 * Budgets are limits, and what has been spent against them.
 */
export interface Budgets {
  own?: Budget[];
  /**
   * Inherited hold where Own has no rival.
   */
  inherited?: Budget[];
  spent?: {
    [k: string]: Tally;
  };
}
/**
 * Tally is what has been spent, in the units of budgets.
 */
export interface Tally {
  money: number;
  tokens: number;
  steps: number;
  time: number;
}
/**
 * BudgetsParams are the budgets of a thread, or the defaults.
 */
export interface BudgetsParams {
  thread: string;
  budgets: Budget[];
}
/**
 * ChangesParams names a scope.
 */
export interface ChangesParams {
  thread: string;
  scope: ChangeScope;
  /**
   * Turn is for ScopeTurn; 0 is the last.
   */
  turn?: number;
  /**
   * Ended has ScopeThread compare with the last turn's checkpoint, and not with the workspace.
   */
  ended?: boolean;
  /**
   * Base is for ScopeBranch. It defaults to the worktree's base, or else the default branch.
   */
  base?: string;
}
/**
 * Changes is what differs in a scope.
 */
export interface Changes {
  /**
   * Turn and Base are those that were used.
   */
  turn?: number;
  base?: string;
  files?: ChangedFile[];
  /**
   * More counts the files that were left out of a very long list.
   */
  more?: number;
}
/**
 * ChangedFile is one file that differs.
 */
export interface ChangedFile {
  path: string;
  /**
   * OldPath is set if the file was renamed.
   */
  oldPath?: string;
  old?: FileSide;
  new?: FileSide;
  added: number;
  removed: number;
  binary?: boolean;
  /**
   * Skipped says why the two sides cannot be compared.
   */
  skipped?: string;
  since?: ChangeSince;
}
/**
 * FileSide is a file before or after a change.
 */
export interface FileSide {
  /**
   * Mode is git's: 100644, 100755, 120000 for a link, 160000 for a submodule.
   */
  mode: string;
  /**
   * Blob is in the checkpoints or, for a scope InRepository, in the repository. There the new side
   * is the file on disk, and has a Stamp instead, which changes when the file does.
   */
  blob?: string;
  stamp?: string;
}
/**
 * ChangedFileRef is a file as a list gave it.
 */
export interface ChangedFileRef {
  thread: string;
  scope: ChangeScope;
  file: ChangedFile;
}
/**
 * FileContent is a change or a file, as far as it can be shown.
 */
export interface FileContent {
  /**
   * Patch is unified hunks. Unless the file is very large, one hunk holds all of it.
   */
  patch?: string;
  /**
   * OldImage and NewImage are data URLs of raster images.
   */
  oldImage?: string;
  newImage?: string;
  oldSize: number;
  newSize: number;
  binary?: boolean;
  tooLarge?: boolean;
}
/**
 * FileRef is a place in a thread's workspace.
 */
export interface FileRef {
  thread: string;
  /**
   * Path is relative, with slashes.
   */
  path: string;
  line?: number;
}
/**
 * Editors is the choice of an editor.
 */
export interface Editors {
  chosen: Editor;
  found?: FoundEditor[];
}
/**
 * Editor is a program that opens a file.
 */
export interface Editor {
  /**
   * Command is a name on the PATH, or a full path.
   */
  command?: string;
  /**
   * Args may hold {file} and {line}. An editor that Reins knows needs none.
   */
  args?: string[];
}
/**
 * FoundEditor is an editor that Reins knows and that is installed.
 */
export interface FoundEditor {
  command: string;
  label: string;
}
/**
 * StepRef names a step by its place in the thread's journal, as Item.Step does.
 */
export interface StepRef {
  thread: string;
  step?: number;
}
/**
 * ContextView is what the built-in harness sent its model at one step.
 */
export interface ContextView {
  /**
   * Steps are the journal's places of all of the thread's steps, as in Item.Step.
   */
  steps?: number[];
  /**
   * At is the place shown: a step, or the end of a context that has had none yet. It is 0 for an empty journal.
   */
  at: number;
  /**
   * Subagent is the Seq of the call that started the subagent whose context this is, or 0. Steps are then that subagent's.
   */
  subagent?: number;
  /**
   * Since is the place where this context began.
   */
  since: number;
  model?: string;
  /**
   * Window is 0 if it is not known.
   */
  window?: number;
  /**
   * Tokens is the sum over Parts.
   */
  tokens: number;
  /**
   * Counted means that Tokens is the provider's count. How it divides among the parts is always an estimate.
   */
  counted?: boolean;
  usage?: Usage;
  /**
   * Aside means that the request is for a summary, and its answer no part of the conversation.
   */
  aside?: boolean;
  parts?: ContextPart[];
}
/**
 * ContextPart is one piece of a request, without its text.
 */
export interface ContextPart {
  category: "system" | "tools" | "notes" | "user" | "replies" | "reasoning" | "calls" | "results" | "summary";
  /**
   * Name is a tool's name or a note's label.
   */
  name?: string;
  preview?: string;
  tokens: number;
  images?: number;
  failed?: boolean;
}
/**
 * PartRef names a part by its view's At and its index in Parts.
 */
export interface PartRef {
  thread: string;
  at: number;
  index: number;
}
/**
 * Download is a file that a GET of Path returns once, within a minute and with no token.
 */
export interface Download {
  name: string;
  path: string;
}
/**
 * DeviceList is what Settings shows of the devices.
 */
export interface DeviceList {
  reach: Reach;
  devices?: Device[];
  /**
   * Connected are the ids of those with an open socket.
   */
  connected?: string[];
  /**
   * Self is the id of the device that asks, if one does.
   */
  self?: string;
}
/**
 * Reach is how other machines get to the server.
 */
export interface Reach {
  /**
   * Local is the address for this machine, and SettingsPath its config.json.
   */
  local: string;
  settingsPath: string;
  /**
   * URL is what a device opens. It is empty while the server listens for none.
   */
  url?: string;
  listen?: string;
  proxy?: boolean;
  /**
   * CertificateEnds is when the certificate in use expires.
   */
  certificateEnds?: number;
  problem?: Problem;
}
export interface Device {
  id: string;
  name: string;
  pairedAt: number;
  seenAt: number;
}
/**
 * PairingLink works once, until ExpiresAt.
 */
export interface PairingLink {
  /**
   * Device is the id that the device will have.
   */
  device: string;
  url: string;
  expiresAt: number;
  /**
   * QR is the URL as a QR code: a PNG in a data URL.
   */
  qr: string;
}
/**
 * DeviceRef names a device.
 */
export interface DeviceRef {
  device: string;
}
/**
 * DeviceRenameParams gives a device a name.
 */
export interface DeviceRenameParams {
  device: string;
  name: string;
}
/**
 * ExportParams names a thread and a format: "md" or "json".
 */
export interface ExportParams {
  thread: string;
  format: string;
  /**
   * Env is the environment of the caller's shell. Providers' keys in it are hidden too.
   */
  env?: string[];
}
/**
 * ForkParams names a thread, the last turn to copy, and who goes on from there.
 */
export interface ForkParams {
  thread: string;
  turn: number;
  settings?: Settings;
  /**
   * Worktree gives the fork a new one, with the files as they were after that turn. Else it shares the thread's workspace.
   */
  worktree?: boolean;
}
/**
 * GoalParams are the terms of a thread's goal.
 */
export interface GoalParams {
  thread: string;
  terms: GoalTerms;
}
/**
 * GoalTerms are what the user asks for, and how it is told that it is done.
 */
export interface GoalTerms {
  text: string;
  /**
   * Check is a command that must pass.
   */
  check?: string;
  /**
   * Judge means that a separate model must agree. It is set if there is no check.
   */
  judge?: boolean;
  /**
   * Rounds is the round after which the goal pauses.
   */
  rounds?: number;
}
/**
 * HandoffParams names a thread and the agent and model that would take it.
 */
export interface HandoffParams {
  thread: string;
  settings: Settings;
}
/**
 * HandoffPreview is a handoff that has not gone.
 */
export interface HandoffPreview {
  /**
   * Goes is false when there is nothing to hand over.
   */
  goes?: boolean;
  text: string;
  edited?: boolean;
  /**
   * Resumes means that the agent has a session, and is told only what that missed.
   */
  resumes?: boolean;
  covers: Coverage;
}
/**
 * Coverage says which items a handoff stands for: those after one Seq and through another, and the pins and commands in Holds.
 */
export interface Coverage {
  after?: number;
  through: number;
  holds?: number[];
  /**
   * Line changes when turns are cut, omitted or brought back.
   */
  line?: string;
}
/**
 * HandoffEditParams is the user's version of a preview, with that preview's Covers.
 */
export interface HandoffEditParams {
  thread: string;
  backend: string;
  text: string;
  covers: Coverage;
}
/**
 * PinParams names an item and whether it is to be pinned.
 */
export interface PinParams {
  thread: string;
  seq: number;
  pinned: boolean;
}
/**
 * RecoverParams says how to try a failed turn again.
 */
export interface RecoverParams {
  thread: string;
  settings?: Settings;
  /**
   * Rebuild discards the agent's session, so that it gets a handoff.
   */
  rebuild?: boolean;
}
/**
 * ResumeAtParams holds a time in Unix milliseconds, or 0 to cancel.
 */
export interface ResumeAtParams {
  thread: string;
  at: number;
}
/**
 * HistoryParams asks for a page of calls.
 */
export interface HistoryParams {
  filter: CallFilter;
  cursor?: number;
  /**
   * Limit is 50 unless given, and at most 1,000.
   */
  limit?: number;
  /**
   * WholeTitles asks for long commands uncut.
   */
  wholeTitles?: boolean;
}
export interface CallFilter {
  thread?: string;
  project?: string;
  backend?: string;
  kind?: ToolKind;
  outcome?: Outcome;
  file?: string;
  text?: string;
  since?: number;
  until?: number;
}
export interface CallPage {
  calls?: CallEntry[];
  next?: number;
}
export interface CallEntry {
  id: number;
  thread: string;
  threadTitle: string;
  workspace: string;
  backend: string;
  item: Item;
}
/**
 * SummaryParams asks for the counts of a filter.
 */
export interface SummaryParams {
  filter: CallFilter;
  cursor?: number;
  /**
   * OffsetMinutes is how far the user's clock is ahead of UTC.
   */
  offsetMinutes?: number;
}
export interface CallSummary {
  since: number;
  until: number;
  start: number;
  width: number;
  bars?: CallCounts[];
  next?: number;
  backends?: string[];
}
export interface CallCounts {
  running?: number;
  ok?: number;
  failed?: number;
  denied?: number;
  interrupted?: number;
}
/**
 * ImportOffer is the number of an agent's sessions that Reins has not seen.
 */
export interface ImportOffer {
  agent: string;
  sessions: number;
}
export interface OpenRequest {
  thread: Thread;
  request: Request;
}
/**
 * MCPGroup is the servers of a project, or with no project the user's own.
 */
export interface MCPGroup {
  project?: string;
  servers?: MCPStatus[];
  /**
   * Problems are those of files that cannot be read.
   */
  problems?: Problem[];
}
/**
 * MCPStatus is a server as the user sees it.
 */
export interface MCPStatus {
  name: string;
  server: MCPServer;
  state: "notStarted" | "starting" | "connected" | "failed" | "disabled" | "notTrusted";
  tools?: MCPTool[];
  problem?: Problem;
}
/**
 * MCPServer is an entry of "mcpServers": a command, or else a URL.
 */
export interface MCPServer {
  /**
   * Type is "stdio", "http" or "sse". If it is empty, the other fields say which.
   */
  type?: string;
  command?: string;
  args?: string[];
  env?: {
    [k: string]: string;
  };
  url?: string;
  headers?: {
    [k: string]: string;
  };
  disabled?: boolean;
}
/**
 * MCPTool is a server's tool, with the start of its description.
 */
export interface MCPTool {
  name: string;
  about?: string;
}
/**
 * MCPSaveParams is a server and its name.
 */
export interface MCPSaveParams {
  /**
   * Replaces is the name so far of a server that is being changed.
   */
  replaces?: string;
  name: string;
  server: MCPServer;
}
/**
 * MCPImportParams holds JSON as a server's README gives it.
 */
export interface MCPImportParams {
  text: string;
}
/**
 * MCPRef names a project's server, or with no project one of the user's.
 */
export interface MCPRef {
  project?: string;
  name: string;
}
/**
 * MemoryRef names a project's memory, or with no project the user's.
 */
export interface MemoryRef {
  project?: string;
}
/**
 * Memory is one folder of files, and its dreams.
 */
export interface Memory {
  project?: string;
  folder: string;
  files?: SavedText[];
  /**
   * Dreaming is the switch for all memories, and Running tells of this one.
   */
  dreaming?: boolean;
  running?: boolean;
  /**
   * Dreams are the latest, newest first.
   */
  dreams?: Dream[];
}
/**
 * SavedText is a Markdown file in the data folder.
 */
export interface SavedText {
  name: string;
  text: string;
  /**
   * Revision must come with a change to the file.
   */
  revision: string;
  problem?: Problem;
}
/**
 * Dream is one attempt to consolidate a memory.
 */
export interface Dream {
  at: number;
  model?: string;
  usage: Usage;
  diffs?: FileDiff[];
  undone?: boolean;
  problem?: Problem;
}
/**
 * MemorySaveParams is a change to a memory.
 */
export interface MemorySaveParams {
  project?: string;
  change: TextChange;
}
/**
 * TextChange replaces a SavedText of that revision, or with none makes a new one.
 */
export interface TextChange {
  name: string;
  /**
   * Text is left out to delete the file.
   */
  text?: string;
  revision?: string;
}
/**
 * DreamingParams holds the switch.
 */
export interface DreamingParams {
  on: boolean;
}
/**
 * DreamRef names a dream by its time.
 */
export interface DreamRef {
  project?: string;
  at: number;
}
/**
 * ProviderOverview is all that Settings shows of the built-in harness's models.
 */
export interface ProviderOverview {
  kinds: ProviderKind[];
  providers?: ProviderStatus[];
  defaultModel?: string;
  fallbacks?: string[];
}
/**
 * ProviderKind is a make of endpoint.
 */
export interface ProviderKind {
  name: string;
  label: string;
  api: string;
  baseUrl?: string;
  /**
   * KeyEnv is the usual variable of a hosted service, and KeysAt the page that issues its keys.
   */
  keyEnv?: string;
  keysAt?: string;
  /**
   * Local servers run models on the user's own machines.
   */
  local?: boolean;
}
/**
 * ProviderStatus is a provider as Settings shows it.
 */
export interface ProviderStatus {
  config: Provider;
  /**
   * Implied means that it was not set up, and exists because the environment has its key.
   */
  implied?: boolean;
  address: string;
  /**
   * KeySource is empty where there is no key. KeyEnv is the variable that is read.
   */
  keySource?: string;
  keyEnv?: string;
  models: number;
  account: Account;
  /**
   * Checking means that the endpoint has not answered yet.
   */
  checking?: boolean;
  problem?: Problem;
}
/**
 * Provider is an endpoint that serves models.
 */
export interface Provider {
  name: string;
  /**
   * Kind is the name of a ProviderKind, which supplies what is left out here.
   */
  kind: string;
  /**
   * API is "anthropic", "responses" or "chat".
   */
  api?: string;
  baseUrl?: string;
  /**
   * KeyEnv is the variable that holds the key, if none is saved.
   */
  keyEnv?: string;
  models?: ModelFacts[];
}
/**
 * ModelFacts are what one source says of a model.
 */
export interface ModelFacts {
  id: string;
  /**
   * Window and MaxOutput are in tokens.
   */
  window?: number;
  maxOutput?: number;
  textTools?: boolean;
  images?: boolean;
  reasons?: boolean;
  efforts?: string[];
  price?: Price;
}
/**
 * Price is in US dollars per million tokens.
 */
export interface Price {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}
/**
 * ProviderDraft is a provider as the user has entered it.
 */
export interface ProviderDraft {
  config: Provider;
  /**
   * New means that no provider of that name may be replaced.
   */
  new?: boolean;
  /**
   * Key, if given, replaces the saved one. ForgetKey removes that.
   */
  key?: string;
  forgetKey?: boolean;
}
/**
 * ProviderTrial is the outcome of a test call that worked.
 */
export interface ProviderTrial {
  model: ModelFacts;
  milliseconds: number;
  warning?: Problem;
}
/**
 * ProviderRef names a provider.
 */
export interface ProviderRef {
  provider: string;
}
/**
 * PreferParams name models as "provider/model".
 */
export interface PreferParams {
  defaultModel?: string;
  fallbacks?: string[];
}
/**
 * Profiles are the user's, which are in Folder, and the shipped ones.
 */
export interface Profiles {
  folder: string;
  list: Profile[];
}
/**
 * Profile is the user's own if its file has a revision.
 */
export interface Profile {
  file: SavedText;
  description?: string;
  /**
   * Shipped means that Reins comes with one of this name.
   */
  shipped?: boolean;
  cheaper?: string;
}
/**
 * PathParams holds a path on the server's machine.
 */
export interface PathParams {
  path: string;
}
/**
 * ProjectUpdateParams replaces both settings.
 */
export interface ProjectUpdateParams {
  project: string;
  name: string;
  extraFolders: string[];
}
/**
 * RelinkParams names a project and its new folder.
 */
export interface RelinkParams {
  project: string;
  path: string;
}
/**
 * ProjectRef names a project.
 */
export interface ProjectRef {
  project: string;
}
/**
 * PlaceRef names a project's own folder or, with Thread, that thread's workspace.
 */
export interface PlaceRef {
  project: string;
  thread?: string;
}
/**
 * Trust is a project's own agent configuration and whether it may load.
 */
export interface Trust {
  files?: ConfigFile[];
  hash: string;
  trusted: boolean;
  /**
   * Changed means that the user trusted an earlier version.
   */
  changed?: boolean;
  /**
   * Missing means that the folder is not on this machine, so nothing is known.
   */
  missing?: boolean;
}
/**
 * ConfigFile is a project's own configuration for a harness.
 */
export interface ConfigFile {
  /**
   * Path is absolute.
   */
  path: string;
  content: string;
  /**
   * Runs lists the commands that it would start and the servers that it would call.
   */
  runs?: string[];
}
/**
 * SetTrustParams carries the hash of what the user was shown.
 */
export interface SetTrustParams {
  project: string;
  hash: string;
  /**
   * Thread is as in PlaceRef.
   */
  thread?: string;
}
/**
 * FilesParams is what follows an "@".
 */
export interface FilesParams {
  project: string;
  query: string;
  /**
   * Thread is as in PlaceRef.
   */
  thread?: string;
}
/**
 * Folders is one level of the file system.
 */
export interface Folders {
  /**
   * Dir is the absolute folder that was listed, and Parent the one above, if any.
   */
  dir: string;
  parent?: string;
  folders?: Folder[];
}
/**
 * Folder is an entry of the path picker.
 */
export interface Folder {
  name: string;
  path: string;
  git?: boolean;
}
/**
 * RaceParams describes a race, by Project, Text and Attachments, or else a replay, by Threads.
 */
export interface RaceParams {
  project?: string;
  text?: string;
  attachments?: string[];
  /**
   * Threads are all of one project.
   */
  threads?: string[];
  entrants: Settings[];
  /**
   * Check is a command line, run in each workspace once its agent has finished.
   */
  check?: string;
  judge?: Settings;
  /**
   * AtOnce is how many runs of a replay work at a time; 0 for the default.
   */
  atOnce?: number;
}
/**
 * RaceRef names a race.
 */
export interface RaceRef {
  race: string;
}
/**
 * Race gives the same work to several entrants.
 */
export interface Race {
  id: string;
  project: string;
  title: string;
  replay?: boolean;
  entrants: Settings[];
  check?: string;
  judge?: Settings;
  atOnce: number;
  heats: Heat[];
  verdict?: RaceVerdict;
  /**
   * Stopped means that the user has stopped it, so no judge is asked.
   */
  stopped?: boolean;
  createdAt: number;
  endedAt?: number;
}
/**
 * Heat is one piece of work: files to start from, and prompts.
 */
export interface Heat {
  title: string;
  prompts: number;
  /**
   * Origin is the thread that is replayed.
   */
  origin?: string;
  /**
   * Prompt is the start of the first.
   */
  prompt: string;
  /**
   * Start has the files, Folder is where they were, and Commit is what the worktrees begin from.
   */
  start?: string;
  folder: string;
  commit?: string;
  /**
   * Runs are in the order of the entrants. In a replay the original comes before them.
   */
  runs?: Run[];
}
/**
 * Run is one entrant's go at a heat, in a thread of its own.
 */
export interface Run {
  thread: string;
  settings: Settings;
  /**
   * Original marks the thread that is replayed.
   */
  original?: boolean;
  stage: RunStage;
  /**
   * Sent counts the prompts that its thread has been given.
   */
  sent?: number;
  /**
   * EndedAt is when its agent was last taken to have stopped.
   */
  endedAt?: number;
  /**
   * Shelved means that its thread was archived as it finished, which happens only once.
   */
  shelved?: boolean;
  problem?: Problem;
  check?: CheckResult;
  figures: RunFigures;
  now?: Thread;
  /**
   * Outdated means that the thread has gone on since Figures and Check.
   */
  outdated?: boolean;
  /**
   * Adoption is the id of the rewind that took its changes into the project's folder, while that stands.
   */
  adoption?: number;
}
/**
 * RunFigures are what a thread had done when its last turn was Turn.
 */
export interface RunFigures {
  turn?: number;
  /**
   * Answer is the start of its last message.
   */
  answer?: string;
  /**
   * TimeMs leaves out the waits for the user.
   */
  timeMs: number;
  steps: number;
  usage: Usage;
}
/**
 * RaceVerdict is the judge's.
 */
export interface RaceVerdict {
  /**
   * Winner is a thread; empty if the judge found none best.
   */
  winner?: string;
  reason?: string;
  /**
   * Letters are the names by which the judge knew the threads.
   */
  letters?: {
    [k: string]: string;
  };
  problem?: Problem;
}
/**
 * RacesParams says how many of the newest races to pass over.
 */
export interface RacesParams {
  skip?: number;
}
/**
 * RaceList is a page of races.
 */
export interface RaceList {
  races?: RaceBrief[];
  more?: boolean;
}
/**
 * RaceBrief is a race as a list shows it.
 */
export interface RaceBrief {
  id: string;
  project: string;
  title: string;
  replay?: boolean;
  runs: number;
  createdAt: number;
  endedAt?: number;
}
/**
 * RaceCheckParams is a race's new check.
 */
export interface RaceCheckParams {
  race: string;
  check: string;
}
/**
 * RaceJudgeParams is a race's new judge.
 */
export interface RaceJudgeParams {
  race: string;
  judge: Settings;
}
/**
 * RaceArchiveParams names the thread to spare, if any.
 */
export interface RaceArchiveParams {
  race: string;
  keep?: string;
}
/**
 * Leftover is a worktree that no live thread uses.
 */
export interface Leftover {
  worktree: Worktree;
  project: string;
  thread?: Thread;
  /**
   * Holds lists, as phrases, what removing it would lose or what else keeps it. `backticks` mark code.
   */
  holds?: string[];
  /**
   * Fixed means that Reins will not remove it: it is in use, locked, or not the one that Reins made.
   */
  fixed?: boolean;
}
/**
 * RewindParams names what to undo, by exactly one of BeforeTurn, OnlyTurn, BeforeCall, Undo, Revert and Adopt.
 */
export interface RewindParams {
  thread: string;
  /**
   * BeforeTurn undoes that turn and all after it. OnlyTurn keeps the later ones.
   */
  beforeTurn?: number;
  onlyTurn?: number;
  /**
   * BeforeCall is the Seq of a call with a checkpoint. Only files are restored.
   */
  beforeCall?: number;
  /**
   * Undo is the id of an earlier rewind or revert.
   */
  undo?: number;
  revert?: Revert;
  /**
   * Adopt makes, in the project's folder, the changes that the thread made in its worktree. Their result is the "old" version.
   */
  adopt?: boolean;
  /**
   * KeepFiles or KeepConversation leaves that half of a turn as it is.
   */
  keepFiles?: boolean;
  keepConversation?: boolean;
  /**
   * Leave are the files to leave as they are, and TakeOld those to replace whole by their old version.
   */
  leave?: string[];
  takeOld?: string[];
  /**
   * Stamp, if set, is that of a preview. Nothing is applied unless the files and the thread are still as they were then.
   */
  stamp?: string;
}
/**
 * Revert is a file of a list of changes, or one hunk of it.
 */
export interface Revert {
  scope: ChangeScope;
  file: ChangedFile;
  hunk?: Hunk;
}
/**
 * Hunk is a run of changed lines, without context: OldLines lines from OldStart became NewLines lines from NewStart.
 */
export interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
}
/**
 * RewindPlan is what a rewind does.
 */
export interface RewindPlan {
  /**
   * Conversation says what becomes of it; empty if nothing does.
   */
  conversation?: string;
  /**
   * Adoption means that the files are the project's, and not those of the thread's worktree.
   */
  adoption?: boolean;
  /**
   * Files are sorted by path.
   */
  files?: RewindFile[];
  /**
   * Notes say what is not undone.
   */
  notes?: string[];
  stamp: string;
}
/**
 * RewindFile is one file of a plan.
 */
export interface RewindFile {
  diff: FileDiff;
  fate: Fate;
  /**
   * Reason explains the fate, or says that other edits to the file are kept.
   */
  reason?: string;
  /**
   * Unexplained means that no edit call accounts for some of the change, so it may be the user's.
   */
  unexplained?: boolean;
  /**
   * CanTakeOld means that the file needs a choice, and may be named in TakeOld.
   */
  canTakeOld?: boolean;
}
/**
 * Rewound is a rewind that was made.
 */
export interface Rewound {
  /**
   * ID is what undoes it.
   */
  id: number;
  label: string;
  plan: RewindPlan;
}
/**
 * RewindRef names a rewind.
 */
export interface RewindRef {
  thread: string;
  rewind: number;
}
/**
 * RevertParams is a Revert in a thread's workspace.
 */
export interface RevertParams {
  thread: string;
  revert: Revert;
}
/**
 * RulesParams are saved all or not at all.
 */
export interface RulesParams {
  rules: Rule[];
  /**
   * Thread and Call, if set, are a waiting call, which the rules must decide.
   */
  thread?: string;
  call?: ToolCall;
}
/**
 * RuleRef names a rule.
 */
export interface RuleRef {
  rule: number;
}
/**
 * RuleTrialParams are a command, path, URL or tool's name, by the kind of call.
 */
export interface RuleTrialParams {
  project?: string;
  mode: Mode;
  kind: ToolKind;
  text: string;
}
/**
 * RuleTrial is the policy's verdict on a call that nobody made.
 */
export interface RuleTrial {
  action: Ruling;
  by: Decider;
  reason: string;
  losses?: Loss[];
  /**
   * Unchecked means that a guard would still ask the remote.
   */
  unchecked?: boolean;
}
/**
 * RuleOffer is an allow rule of a harness, with the rule that it would become or why there is none.
 */
export interface RuleOffer {
  /**
   * Agent is a label.
   */
  agent: string;
  file: string;
  /**
   * Text is the harness's own spelling.
   */
  text: string;
  rule?: Rule;
  why?: string;
}
/**
 * ScheduleSummary is a schedule and where it stands.
 */
export interface ScheduleSummary {
  schedule: Schedule;
  paused?: boolean;
  /**
   * Next is 0 while it is paused, and once it has ended.
   */
  next?: number;
  last?: ScheduleRun;
  /**
   * ThreadTitle is that of Schedule.Thread, unless it has been deleted.
   */
  threadTitle?: string;
}
/**
 * Schedule is a prompt that is sent at set times.
 */
export interface Schedule {
  id?: string;
  name: string;
  prompt: string;
  when: ScheduleTiming;
  project: string;
  /**
   * Thread takes every run. Without it each gets a new thread, in a new worktree if Worktree is set.
   */
  thread?: string;
  worktree?: boolean;
  settings: Settings;
  /**
   * SkipLate drops a run that could not begin on time, in place of making it up.
   */
  skipLate?: boolean;
}
/**
 * ScheduleTiming has either Cron or At.
 */
export interface ScheduleTiming {
  /**
   * Cron has five fields.
   */
  cron?: string;
  /**
   * At is one reading of the zone's clocks, as in "2030-01-31T09:00".
   */
  at?: string;
  /**
   * Zone is an IANA name, or "Local" for the server's own.
   */
  zone: string;
}
/**
 * ScheduleRun is one entry of a schedule's history.
 */
export interface ScheduleRun {
  /**
   * ID is also that of its message.
   */
  id: string;
  due: number;
  outcome: RunOutcome;
  /**
   * Note says why; `backticks` mark code.
   */
  note?: string;
  /**
   * Repeats counts the later times that were skipped for the same reason.
   */
  repeats?: number;
  thread?: string;
  /**
   * ThreadDeleted stands in for Thread.
   */
  threadDeleted?: boolean;
}
/**
 * ScheduleRef names a schedule.
 */
export interface ScheduleRef {
  schedule: string;
}
/**
 * SchedulePauseParams name a schedule and its new state.
 */
export interface SchedulePauseParams {
  schedule: string;
  paused: boolean;
}
/**
 * SearchParams is plain text to find, everywhere or in one project or thread.
 */
export interface SearchParams {
  text: string;
  project?: string;
  thread?: string;
  /**
   * Cursor is the Next of the page before.
   */
  cursor?: string;
}
/**
 * SearchPage may be short or empty though there is more.
 */
export interface SearchPage {
  hits?: Hit[];
  next?: string;
}
export interface Hit {
  thread: string;
  threadTitle: string;
  project: string;
  item: number;
  kind: ItemKind;
  tool?: ToolKind;
  at: number;
  snippet: Snippet;
}
export interface Fragment {
  text: string;
  match?: boolean;
}
/**
 * ShipRef names a thread.
 */
export interface ShipRef {
  thread: string;
}
/**
 * ShipStatus is the state of the repository that holds a workspace.
 */
export interface ShipStatus {
  /**
   * Branch is empty when HEAD is detached.
   */
  branch: string;
  /**
   * Files has the thread's own first. Unlisted counts those beyond its limit.
   */
  files?: ShipFile[];
  unlisted?: number;
  /**
   * Remote is where a push would go, and Published says whether that has the branch.
   */
  remote?: string;
  published?: boolean;
  /**
   * SeveralRemotes means that a pull request may go to another repository than the branch does.
   */
  severalRemotes?: boolean;
  /**
   * Ahead and Behind are as of the last fetch.
   */
  ahead: number;
  behind: number;
  /**
   * Bases are the branches that a pull request could go to, the likeliest first.
   */
  bases?: string[];
  template?: string;
  noCommit?: Problem;
  noPush?: Problem;
  /**
   * Busy means that a commit, push or opening is under way.
   */
  busy?: boolean;
  hooksAllowed?: boolean;
}
/**
 * ShipFile is an uncommitted file.
 */
export interface ShipFile {
  path: string;
  from?: string;
  /**
   * Change is added, modified, deleted, renamed or conflicted.
   */
  change: string;
  staged?: boolean;
  /**
   * Own means that the thread changed it.
   */
  own?: boolean;
}
/**
 * CommitParams names files by their ShipFile.Path.
 */
export interface CommitParams {
  thread: string;
  paths: string[];
  message?: string;
  newBranch?: string;
  hooks?: HookChoice;
}
/**
 * HookChoice answers a HookReview.
 */
export interface HookChoice {
  /**
   * Allow is the review's hash. It is remembered for the project.
   */
  allow?: string;
  /**
   * Skip goes without hooks, this once.
   */
  skip?: boolean;
}
/**
 * ShipText is a draft.
 */
export interface ShipText {
  text: string;
}
/**
 * PullRequestParams describes a pull request from the workspace's branch.
 */
export interface PullRequestParams {
  thread: string;
  base: string;
  title?: string;
  body?: string;
  draft?: boolean;
}
/**
 * ShipOutcome says what was done, or holds the review that must be answered first.
 */
export interface ShipOutcome {
  done?: string;
  review?: HookReview;
}
/**
 * HookReview is what a commit, merge or push would run that the user has not agreed to.
 */
export interface HookReview {
  files: ConfigFile[];
  hash: string;
  /**
   * Skippable is false if it names programs other than hooks, which git cannot go without.
   */
  skippable?: boolean;
}
/**
 * PushParams names a thread.
 */
export interface PushParams {
  thread: string;
  hooks?: HookChoice;
}
/**
 * PullRequestQuery names a thread.
 */
export interface PullRequestQuery {
  thread: string;
  fresh?: boolean;
}
/**
 * PullRequestAnswer holds the last pull request that was seen, and why it could not be read now.
 */
export interface PullRequestAnswer {
  pullRequest?: PullRequest;
  problem?: Problem;
  /**
   * AgainIn is after how many milliseconds a client that still shows it should ask again, or 0 for never.
   */
  againIn?: number;
}
/**
 * PullRequest is one on GitHub.
 */
export interface PullRequest {
  number: number;
  title: string;
  url: string;
  /**
   * State is open, draft, merged or closed.
   */
  state: string;
  base: string;
  conflicts?: boolean;
  checks?: PullRequestCheck[];
}
/**
 * PullRequestCheck is a check run or a commit status.
 */
export interface PullRequestCheck {
  name: string;
  /**
   * State is failed, pending, passed or skipped.
   */
  state: string;
  url?: string;
}
/**
 * Terminal is one tab of a thread's terminal panel.
 */
export interface Terminal {
  id: string;
  /**
   * Name is the shell's or the action's.
   */
  name: string;
  /**
   * Command is set for an action.
   */
  command?: string;
  status: "running" | "exited" | "stopped";
  /**
   * ExitCode counts once it has exited.
   */
  exitCode: number;
}
/**
 * TerminalOpenParams says what to run.
 */
export interface TerminalOpenParams {
  thread: string;
  action?: Action;
  size: TerminalSize;
  /**
   * IfNone starts no shell in a thread that has a terminal, and then returns no id.
   */
  ifNone?: boolean;
}
/**
 * TerminalSize is in characters.
 */
export interface TerminalSize {
  cols: number;
  rows: number;
}
/**
 * TerminalReadParams says what the client has.
 */
export interface TerminalReadParams {
  terminal: string;
  /**
   * From is the last output's Next, or 0.
   */
  from: number;
  size: TerminalSize;
  /**
   * Attach marks the first read after a time away.
   */
  attach?: boolean;
}
/**
 * TerminalOutput is bytes for a terminal emulator of that size.
 */
export interface TerminalOutput {
  data?: string;
  next: number;
  size: TerminalSize;
  /**
   * Replay marks what was written before the client attached. Nobody waits for answers to the queries in it.
   */
  replay?: boolean;
}
/**
 * TerminalWriteParams is input.
 */
export interface TerminalWriteParams {
  terminal: string;
  data: string;
  /**
   * Answer marks the emulator's answer to a query. Only that of the client which last typed or resized is passed on.
   */
  answer?: boolean;
}
/**
 * TerminalResizeParams is a new size.
 */
export interface TerminalResizeParams {
  terminal: string;
  size: TerminalSize;
}
/**
 * TerminalRef names a terminal.
 */
export interface TerminalRef {
  terminal: string;
}
/**
 * ActionSaveParams puts Action in place of the one called Replaces.
 */
export interface ActionSaveParams {
  project: string;
  replaces?: string;
  action?: Action;
}
/**
 * CreateParams describes a new thread.
 */
export interface CreateParams {
  project: string;
  settings: Settings;
  worktree?: NewWorktree;
  /**
   * Folder, if it is in a worktree of the project's, has it share that worktree.
   */
  folder?: string;
}
/**
 * NewWorktree asks for a worktree and a branch of a thread's own.
 */
export interface NewWorktree {
  /**
   * Base is a local branch. Empty means the one that the project has checked out.
   */
  base?: string;
  /**
   * Commit is where to begin, if not at the tip of Base.
   */
  commit?: string;
  /**
   * Name is text to name the branch after, such as the first message.
   */
  name?: string;
}
/**
 * ListParams filters threads.
 */
export interface ListParams {
  project?: string;
  /**
   * Title is plain text that the title must contain.
   */
  title?: string;
  /**
   * Archived picks only archived threads, or only the others.
   */
  archived?: boolean;
  /**
   * Cursor is the Next of the page before.
   */
  cursor?: string;
}
/**
 * ThreadList is a page of threads.
 */
export interface ThreadList {
  threads?: Thread[];
  next?: string;
}
/**
 * UpdateParams holds the fields to change.
 */
export interface UpdateParams {
  thread: string;
  title?: string;
  pinned?: boolean;
  archived?: boolean;
  unread?: boolean;
  settings?: Settings;
}
/**
 * ItemsParams asks for the newest items before a Seq, or of all when Before is 0.
 */
export interface ItemsParams {
  thread: string;
  before?: number;
  /**
   * From asks instead for the oldest items from that Seq on.
   */
  from?: number;
  turn?: number;
  parent?: number;
}
/**
 * ItemRef names an item.
 */
export interface ItemRef {
  thread: string;
  seq: number;
}
/**
 * SendParams is a message.
 */
export interface SendParams {
  thread: string;
  text: string;
  /**
   * Attachments are the ids of uploads.
   */
  attachments?: string[];
  settings?: Settings;
  /**
   * Steer joins the running turn, if there is one, instead of waiting for its end.
   */
  steer?: boolean;
  /**
   * Env replaces the login shell's environment for this turn. It is never stored.
   */
  env?: string[];
}
/**
 * ShellParams is a command that the user typed after "!".
 */
export interface ShellParams {
  thread: string;
  command: string;
}
/**
 * AnswerParams answers a request.
 */
export interface AnswerParams {
  thread: string;
  request: string;
  answer: Answer;
  /**
   * Unattended marks a refusal made because nobody could be asked, so that it is not put down to the user.
   */
  unattended?: boolean;
}
/**
 * Answer is the reply to a request.
 */
export interface Answer {
  /**
   * Accept allows the call, accepts the plan or answers the questions.
   * Without it the call is denied, the plan sent back or the questions skipped.
   */
  accept: boolean;
  /**
   * Reason tells the agent why not, or what to revise.
   */
  reason?: string;
  scope?: Scope;
  mode?: Mode;
  /**
   * Answers holds the chosen labels or own words for each question, in order.
   */
  answers?: string[][];
}
/**
 * TaskRef names a background task.
 */
export interface TaskRef {
  thread: string;
  task: string;
}
/**
 * QueueEditParams is a queued message's new text.
 */
export interface QueueEditParams {
  thread: string;
  message: string;
  text: string;
}
/**
 * MessageRef names a queued message.
 */
export interface MessageRef {
  thread: string;
  message: string;
}
/**
 * DraftParams is a draft and the id of its thread or project.
 */
export interface DraftParams {
  owner: string;
  draft: Draft;
}
/**
 * DraftRef holds the id of a thread or a project.
 */
export interface DraftRef {
  owner: string;
}
/**
 * ToolOverview is all that Settings shows of the optional tools.
 */
export interface ToolOverview {
  setUp: ToolSetUp;
  /**
   * SearchKey is empty where none is saved.
   */
  searchKey?: string;
  readsPdf?: boolean;
}
/**
 * ToolSetUp is the user's set-up of the built-in harness's optional tools.
 */
export interface ToolSetUp {
  search?: SearchSetUp;
  images?: ImageSetUp;
  documents?: DocumentFolder[];
}
/**
 * SearchSetUp is empty for no web search.
 */
export interface SearchSetUp {
  service?: string;
  /**
   * URL may be empty for Brave's usual one.
   */
  url?: string;
}
/**
 * ImageSetUp is empty for no image generation.
 */
export interface ImageSetUp {
  /**
   * Model is named "provider/model".
   */
  model?: string;
  /**
   * Price is what an image counts as, in US dollars. Zero is unknown.
   */
  price?: number;
}
/**
 * DocumentFolder is one that the agent may search and read.
 */
export interface DocumentFolder {
  /**
   * Path is absolute, with no link in it.
   */
  path: string;
  /**
   * Project is the id of the only one that has the folder, or empty for all.
   */
  project?: string;
}
/**
 * SetSearchParams choose a search service.
 */
export interface SetSearchParams {
  search: SearchSetUp;
  key?: string;
}
/**
 * TryToolParams hold a query or a prompt.
 */
export interface TryToolParams {
  text: string;
}
/**
 * ToolTrial is what a tool gave when the user tried it.
 */
export interface ToolTrial {
  text?: string;
  /**
   * Image is a data URL.
   */
  image?: string;
}
/**
 * UsageParams pick periods and what to count in them.
 */
export interface UsageParams {
  /**
   * Edges are the ascending times at which the periods begin, and the end of the last. Only the client knows its time zone.
   */
  edges: number[];
  project?: string;
  backend?: string;
  /**
   * Model, if it is there and empty, picks the models that are not known.
   */
  model?: string;
}
/**
 * UsageReport divides the same total in two ways.
 */
export interface UsageReport {
  edges: number[];
  periods: Usage[];
  shares: UsageShare[];
}
/**
 * UsageShare is what one model of one agent spent in one project.
 */
export interface UsageShare {
  project: string;
  backend: string;
  /**
   * Model is empty if it is not known.
   */
  model: string;
  usage: Usage;
}
/**
 * UsageFacts are when spending began, if it has, and each account's limits.
 */
export interface UsageFacts {
  since?: number;
  limits: Limits[];
}
/**
 * Limits are an account's rate-limit windows as an agent reported them at one time.
 */
export interface Limits {
  backend: string;
  account: Account;
  at: number;
  windows: Limit[];
}
/**
 * TurnRef names a turn.
 */
export interface TurnRef {
  thread: string;
  turn: number;
}
export interface Waterfall {
  from: number;
  to: number;
  running?: boolean;
  modelMs: number;
  toolsMs: number;
  userMs: number;
  spans?: Span[];
}
export interface Span {
  kind: string;
  from: number;
  to: number;
  item?: number;
  parent?: number;
  title?: string;
  request?: RequestKind;
  tool?: ToolKind;
  name?: string;
  outcome?: Outcome;
  backgroundAt?: number;
}
/**
 * Bases are the branches that a worktree can begin from.
 */
export interface Bases {
  /**
   * Branches are the local ones, the most recently changed first.
   */
  branches?: string[];
  /**
   * Current is empty if no branch is checked out.
   */
  current?: string;
  problem?: Problem;
}
/**
 * SetupScriptParams is a project's set-up script; empty for none.
 */
export interface SetupScriptParams {
  project: string;
  script: string;
}
/**
 * WorktreeRef names a worktree by its top folder.
 */
export interface WorktreeRef {
  root: string;
}
/**
 * RemoveWorktreeParams carries what the user was shown, which must still be all that would be lost.
 */
export interface RemoveWorktreeParams {
  root: string;
  holds?: string[];
}
/**
 * MergePreview is what a merge would take and leave.
 */
export interface MergePreview {
  branch: string;
  base: string;
  /**
   * Commits are the subjects of those that the base lacks, oldest first.
   */
  commits?: string[];
  /**
   * Uncommitted are the worktree's files whose changes would stay behind.
   */
  uncommitted?: string[];
  problem?: Problem;
}
/**
 * MergeParams says how to merge.
 */
export interface MergeParams {
  thread: string;
  /**
   * Squash makes one commit of it all.
   */
  squash?: boolean;
  /**
   * Message is that of the new commit. Empty means the thread's title for a squash, and else "Merge branch …".
   */
  message?: string;
  /**
   * LeaveUncommitted merges although the worktree has uncommitted changes, which stay there.
   */
  leaveUncommitted?: boolean;
  hooks?: HookChoice;
}
/**
 * MergeResult holds the base's new commit, the files that conflict, or the review that must be answered first.
 */
export interface MergeResult {
  commit?: string;
  conflicts?: string[];
  review?: HookReview;
}
