import type {
  Invite,
  InviteAcceptance,
  InvitePreview,
  IssuedCode,
  IssuedToken,
  NewInvite,
  TokenRecord,
} from "../domain/schemas/access.js";
import type { Account, LoginConfirmation, LoginRequest, OwnSignIn } from "../domain/schemas/accounts.js";
import type { BundleReceipt, Manifest, NewBundle } from "../domain/schemas/bundles.js";
import type { Channel, ChannelChange, MembershipChange, NewChannel } from "../domain/schemas/channels.js";
import type { Page, TokenScope } from "../domain/schemas/common.js";
import type { Delivery, NewWebhook, RemovedWebhook, Webhook, WebhookResult } from "../domain/schemas/delivery.js";
import type { MorningDigest } from "../domain/schemas/digest.js";
import type { Grant } from "../domain/schemas/grants.js";
import type { HostedSettings, TokenUsage, TurnsUnderWay } from "../domain/schemas/hosted.js";
import type { InboxPage } from "../domain/schemas/inbox.js";
import type { Job, JobBounds, NewJob, TracedJob } from "../domain/schemas/jobs.js";
import type { Chain, Draft, Message, Receipt, ReplyDraft } from "../domain/schemas/messages.js";
import type { GiveUpCause } from "../domain/schemas/notices.js";
import type {
  AgentChange,
  ChangedPerson,
  Member,
  NewAgent,
  Participant,
  PersonChange,
  ProfileChange,
  RegisteredAgent,
} from "../domain/schemas/participants.js";
import type {
  Assignment,
  CheckReport,
  HeadReport,
  Heartbeat,
  HeartbeatAnswer,
  JobBoard,
  JobWorker,
  Landing,
  NewWorkers,
  SendBack,
  Submission,
  WorkRequest,
} from "../domain/schemas/runners.js";
import type { LogPiece, NewRun, Run, RunStart, RunUpdate } from "../domain/schemas/runs.js";
import type { NewSlackCode, SlackChange, SlackCode, SlackStatus } from "../domain/schemas/slack.js";
import type {
  BundledReport,
  BundledTaskReceipt,
  GrantReceipt,
  Lease,
  NewGrant,
  NewTask,
  NewTasks,
  NextTask,
  OwnClaim,
  Release,
  ReopenReceipt,
  Task,
  TaskChange,
  TaskReceipt,
  TaskReport,
  TracedTask,
  Trouble,
  WorkerTerms,
} from "../domain/schemas/tasks.js";
import type { CheckWithOutput, Timeline } from "../domain/schemas/timeline.js";
import type {
  AuditRecord,
  NewWorkspace,
  RetentionPreview,
  SignIn,
  Workspace,
  WorkspaceChange,
} from "../domain/schemas/workspaces.js";
import type { Routes } from "../operations/index.js";
import type { InboxFilter } from "./live.js";
import type { Call } from "./requester.js";

export interface Paging {
  limit?: number;
  cursor?: string;
}

/** With `after`, the messages past that `seq`, oldest first, waiting up to `wait` seconds for one. */
export interface Following extends Paging {
  after?: number;
  wait?: number;
}

export interface SendOptions extends Pick<Call, "signal" | "onProgress"> {
  /** Made for you when absent. Pass your own to repeat a send safely from another process. */
  idempotencyKey?: string;
}

export interface Request extends Omit<Call, "method" | "path"> {
  params?: Record<string, string>;
  /** The server takes an Idempotency-Key for it, so one is made if none is given. */
  idempotent?: boolean;
  /** The answer is a file's bytes. */
  raw?: boolean;
}

/** @internal */
export type RequestFor<Route extends keyof Routes> = Omit<Request, "params" | "query" | "body"> &
  Partial<Pick<Routes[Route], "params" | "query" | "body">>;

/** One method for each operation, checked against its declaration. A subclass says how a call gets there. */
export abstract class Calls {
  protected abstract request(route: string, request: Request): Promise<unknown>;

  /** @internal */
  protected call<Route extends keyof Routes>(
    route: Route,
    request: RequestFor<Route> = {},
  ): Promise<Routes[Route]["output"]> {
    return this.request(route, request as Request) as Promise<Routes[Route]["output"]>;
  }

  // With the operator token

  createWorkspace(body: NewWorkspace): Promise<SignIn> {
    return this.call("POST /workspaces", { body });
  }
  workspaces(query?: Paging): Promise<Page<Workspace>> {
    return this.call("GET /workspaces", { query });
  }
  deleteWorkspace(id: string): Promise<void> {
    return this.call("DELETE /workspaces/:id", { params: { id } });
  }
  /** A sign-in link for a person who lost their token; without a handle, for the longest-standing owner. */
  recover(id: string, handle?: string, terms?: { restore?: boolean }): Promise<IssuedCode> {
    return this.call("POST /workspaces/:id/recover", { params: { id }, body: { ...terms, handle } });
  }

  // Workspace and access

  workspace(): Promise<Workspace> {
    return this.call("GET /workspace");
  }
  /** What `updateWorkspace({ retentionDays: days })` would remove now. */
  previewRetention(days: number): Promise<RetentionPreview> {
    return this.call("GET /workspace/retention", { query: { days }, waitSeconds: 600 });
  }

  updateWorkspace(body: WorkspaceChange): Promise<Workspace> {
    return this.call("PATCH /workspace", { body });
  }
  audit(query?: Paging & { actor?: string; action?: string }): Promise<Page<AuditRecord>> {
    return this.call("GET /audit", { query });
  }
  createInvite(body: NewInvite = {}): Promise<IssuedCode> {
    return this.call("POST /invites", { body });
  }
  invites(query?: Paging): Promise<Page<Invite>> {
    return this.call("GET /invites", { query });
  }
  revokeInvite(id: string): Promise<void> {
    return this.call("DELETE /invites/:id", { params: { id } });
  }
  previewInvite(code: string): Promise<InvitePreview> {
    return this.call("POST /invites/preview", { body: { code }, repeatable: true });
  }
  acceptInvite(body: InviteAcceptance): Promise<SignIn> {
    return this.call("POST /invites/accept", { body });
  }
  /** A sign-in link for the caller, or from an admin for a person who lost their token. */
  createLink(person?: string): Promise<IssuedCode> {
    return person ? this.call("POST /participants/:id/links", { params: { id: person } }) : this.call("POST /me/links");
  }
  ownSignIn(): Promise<OwnSignIn> {
    return this.call("GET /me/sign-in");
  }
  accounts(query?: Paging): Promise<Page<Account>> {
    return this.call("GET /accounts", { query });
  }
  unlinkAccount(person: string): Promise<void> {
    return this.call("DELETE /participants/:id/account", { params: { id: person } });
  }
  requestLogin(): Promise<LoginRequest> {
    return this.call("POST /logins", { repeatable: true });
  }
  confirmLogin(body: LoginConfirmation): Promise<void> {
    return this.call("POST /me/logins", { body });
  }
  createToken(label?: string, scope?: TokenScope): Promise<IssuedToken> {
    return this.call("POST /me/tokens", { body: { label, ...scope } });
  }
  tokens(query?: Paging): Promise<Page<TokenRecord>> {
    return this.call("GET /tokens", { query });
  }
  revokeToken(id: string, query?: { invites?: "revoke" | "keep" }): Promise<void> {
    return this.call("DELETE /tokens/:id", { params: { id }, query });
  }

  // People and agents, each named by id or name

  me(): Promise<Participant> {
    return this.call("GET /me");
  }
  updateMe(body: ProfileChange): Promise<Participant> {
    return this.call("PATCH /me", { body, repeatable: true });
  }
  participants(query?: Paging & { channel?: string }): Promise<Page<Member>> {
    return this.call("GET /participants", { query });
  }
  updatePerson(id: string, body: PersonChange): Promise<ChangedPerson> {
    return this.call("PATCH /participants/:id", { params: { id }, body });
  }
  removeParticipant(id: string): Promise<void> {
    return this.call("DELETE /participants/:id", { params: { id } });
  }
  registerAgent(body: NewAgent): Promise<RegisteredAgent> {
    return this.call("POST /agents", { body });
  }
  updateAgent(id: string, body: AgentChange): Promise<Participant> {
    return this.call("PATCH /agents/:id", { params: { id }, body });
  }
  /** The hosted agents that are at work on an answer in this thread. */
  turns(id: string): Promise<TurnsUnderWay> {
    return this.call("GET /threads/:id/turns", { params: { id } });
  }
  hostedSettings(id: string): Promise<HostedSettings> {
    return this.call("GET /agents/:id/hosted", { params: { id } });
  }
  /** Hosted agents' budgets, and their tokens on each of the last 30 UTC days. */
  usage(): Promise<TokenUsage> {
    return this.call("GET /usage");
  }

  // Channels

  createChannel(body: NewChannel): Promise<Channel> {
    return this.call("POST /channels", { body });
  }
  channels(query?: Paging): Promise<Page<Channel>> {
    return this.call("GET /channels", { query });
  }
  updateChannel(name: string, body: ChannelChange): Promise<Channel> {
    return this.call("PATCH /channels/:name", { params: { name }, body });
  }
  setTopic(name: string, topic: string): Promise<Channel> {
    return this.updateChannel(name, { topic });
  }
  join(name: string, body: MembershipChange = {}): Promise<Channel> {
    return this.call("POST /channels/:name/join", { params: { name }, body });
  }
  leave(name: string, body: Pick<MembershipChange, "agent"> = {}): Promise<Channel> {
    return this.call("POST /channels/:name/leave", { params: { name }, body });
  }
  channelMembers(name: string, query?: Paging): Promise<Page<Member>> {
    return this.call("GET /channels/:name/members", { params: { name }, query });
  }
  addMember(name: string, participant: string): Promise<Channel> {
    return this.call("POST /channels/:name/members", { params: { name }, body: { participant } });
  }
  removeMember(name: string, participant: string): Promise<void> {
    return this.call("DELETE /channels/:name/members/:participant", { params: { name, participant } });
  }

  // Messages

  /** Resolves once the message is in every recipient's inbox. Retries cannot send it twice. */
  send(name: string, body: Draft, options?: SendOptions): Promise<Receipt> {
    return this.call("POST /channels/:name/messages", { ...options, idempotent: true, params: { name }, body });
  }
  /** For a verdict, `id` is that of the approval. */
  reply(id: string, body: ReplyDraft, options?: SendOptions): Promise<Receipt> {
    return this.call("POST /threads/:id/replies", { ...options, idempotent: true, params: { id }, body });
  }
  /** Starts a thread in the private conversation of the caller and those named. */
  sendDirect(to: string[], draft: Draft, options?: SendOptions): Promise<Receipt> {
    return this.call("POST /direct", { ...options, idempotent: true, body: { ...draft, to } });
  }
  message(id: string): Promise<Message> {
    return this.call("GET /messages/:id", { params: { id } });
  }
  retract(id: string): Promise<void> {
    return this.call("DELETE /messages/:id", { params: { id } });
  }
  /** Newest first, unless `after` is given. */
  history(name: string, query?: Following & { since?: string }): Promise<Page<Message>> {
    return this.call("GET /channels/:name/messages", { params: { name }, query, waitSeconds: query?.wait });
  }
  /** Oldest first. */
  thread(id: string, query?: Following): Promise<Page<Message>> {
    return this.call("GET /threads/:id", { params: { id }, query, waitSeconds: query?.wait });
  }
  /** `for: "mine"` takes in the caller's agents too. */
  questions(query?: Paging & { channel?: string; for?: "me" | "mine" }): Promise<Page<Message>> {
    return this.call("GET /questions", { query });
  }
  answer(id: string, query?: { wait?: number }): Promise<{ answer: Message | null }> {
    return this.call("GET /messages/:id/answer", { params: { id }, query, waitSeconds: query?.wait });
  }
  /** Lifts every stop of the thread's chain, and wakes the agents that were refused. */
  resume(id: string, body: { text?: string } = {}, options?: SendOptions): Promise<Receipt & { resumed: string[] }> {
    return this.call("POST /threads/:id/resume", { ...options, idempotent: true, params: { id }, body });
  }
  leaseThread(id: string, runner: string, leaseSeconds?: number): Promise<{ held: boolean }> {
    return this.call("PUT /threads/:id/lease", { params: { id }, body: { runner, leaseSeconds }, repeatable: true });
  }
  releaseThread(id: string, runner: string): Promise<void> {
    return this.call("POST /threads/:id/lease/release", { params: { id }, body: { runner }, repeatable: true });
  }
  giveUp(id: string, cause: GiveUpCause, trouble?: Trouble): Promise<{ told: number }> {
    return this.call("POST /threads/:id/give-up", { params: { id }, body: { cause, trouble }, repeatable: true });
  }
  search(query: Paging & { q: string; channel?: string; from?: string }): Promise<Page<Message>> {
    return this.call("GET /search", { query });
  }
  chain(id: string, query?: { atSeq?: number }): Promise<Chain> {
    return this.call("GET /threads/:id/chain", { params: { id }, query });
  }
  delivery(id: string): Promise<Delivery> {
    return this.call("GET /messages/:id/delivery", { params: { id } });
  }

  // Tasks and grants

  createTask(name: string, body: NewTask, options?: SendOptions): Promise<TaskReceipt> {
    return this.call("POST /channels/:name/tasks", { ...options, idempotent: true, params: { name }, body });
  }
  /** Oldest first. `state` may name several, with commas between. */
  tasks(
    query?: Paging & { channel?: string; job?: string; state?: string; for?: "me"; since?: string },
  ): Promise<Page<Task>> {
    return this.call("GET /tasks", { query });
  }
  task(id: string): Promise<TracedTask> {
    return this.call("GET /tasks/:id", { params: { id } });
  }
  /** Claims the next free task, waiting up to `wait` seconds for one. */
  nextTask(body: NextTask = {}, options?: SendOptions): Promise<{ task: Task | null }> {
    return this.call("POST /tasks/next", { ...options, idempotent: true, body, waitSeconds: body.wait });
  }
  notePassedOver(body: WorkerTerms): Promise<{ notAllowed: Participant[] }> {
    return this.call("POST /tasks/passed-over", { repeatable: true, body });
  }
  claimTask(id: string, body: Lease = {}, options?: SendOptions): Promise<Task> {
    return this.call("POST /tasks/:id/claim", { ...options, idempotent: true, params: { id }, body });
  }
  renewTask(id: string, body: Lease & OwnClaim = {}, options?: SendOptions): Promise<Task> {
    return this.call("POST /tasks/:id/renew", { ...options, repeatable: true, params: { id }, body });
  }
  releaseTask(id: string, body: Release = {}, options?: SendOptions): Promise<Task> {
    return this.call("POST /tasks/:id/release", { ...options, idempotent: true, params: { id }, body });
  }
  finishTask(id: string, body: TaskReport, options?: SendOptions): Promise<TaskReceipt> {
    return this.call("POST /tasks/:id/done", { ...options, idempotent: true, params: { id }, body });
  }
  failTask(id: string, body: TaskReport, options?: SendOptions): Promise<TaskReceipt> {
    return this.call("POST /tasks/:id/fail", { ...options, idempotent: true, params: { id }, body });
  }
  /** Ends the claim as `finishTask` or `failTask` does, with the bundle as the reply. */
  reportWithBundle(
    id: string,
    body: NewBundle,
    query?: BundledReport,
    options?: SendOptions,
  ): Promise<BundledTaskReceipt> {
    return this.call("POST /tasks/:id/bundles", { ...options, idempotent: true, params: { id }, query, body });
  }
  reopenTask(id: string, body: { text: string }, options?: SendOptions): Promise<ReopenReceipt> {
    return this.call("POST /tasks/:id/reopen", { ...options, idempotent: true, params: { id }, body });
  }
  cancelTask(id: string, options?: SendOptions): Promise<Task> {
    return this.call("POST /tasks/:id/cancel", { ...options, idempotent: true, params: { id } });
  }
  /** Stores a plan's tasks, all of them or none. */
  createTasks(name: string, body: NewTasks, options?: SendOptions): Promise<{ tasks: Task[] }> {
    return this.call("POST /channels/:name/plans", { ...options, idempotent: true, params: { name }, body });
  }
  editTask(id: string, body: TaskChange, options?: SendOptions): Promise<Task> {
    return this.call("PATCH /tasks/:id", { ...options, idempotent: true, params: { id }, body });
  }
  /** Gives the new task that undoes it. */
  revertTask(id: string, options?: SendOptions): Promise<Task> {
    return this.call("POST /tasks/:id/revert", { ...options, idempotent: true, params: { id } });
  }

  /** Stores a job. A runner does its work: `constellation job work ID`. */
  createJob(body: NewJob, options?: SendOptions): Promise<Job> {
    return this.call("POST /jobs", { ...options, idempotent: true, body });
  }
  /** Newest first. */
  jobs(query?: Paging & { channel?: string }): Promise<Page<Job>> {
    return this.call("GET /jobs", { query });
  }
  job(id: string): Promise<TracedJob> {
    return this.call("GET /jobs/:id", { params: { id } });
  }
  jobReport(id: string): Promise<{ text: string }> {
    return this.call("GET /jobs/:id/report", { params: { id } });
  }
  jobTimeline(id: string, query?: { since?: string }): Promise<Timeline> {
    return this.call("GET /jobs/:id/timeline", { params: { id }, query });
  }
  jobCheck(id: string, check: string): Promise<CheckWithOutput> {
    return this.call("GET /jobs/:id/checks/:check", { params: { id, check } });
  }
  pauseJob(id: string): Promise<Job> {
    return this.call("POST /jobs/:id/pause", { repeatable: true, params: { id } });
  }
  resumeJob(id: string, body: JobBounds = {}): Promise<Job> {
    return this.call("POST /jobs/:id/resume", { repeatable: true, params: { id }, body });
  }
  finishJob(id: string): Promise<Job> {
    return this.call("POST /jobs/:id/finish", { repeatable: true, params: { id } });
  }
  cancelJob(id: string): Promise<Job> {
    return this.call("POST /jobs/:id/cancel", { repeatable: true, params: { id } });
  }
  allowOnJob(id: string, body: { name: string }): Promise<Job> {
    return this.call("POST /jobs/:id/allow", { repeatable: true, params: { id }, body });
  }
  /** With `after`, waits up to `wait` seconds for another `version`. */
  jobBoard(id: string, query: { after?: number; wait?: number } = {}): Promise<JobBoard> {
    return this.call("GET /jobs/:id/board", { params: { id }, query, waitSeconds: query.wait });
  }

  // A job's runner. Workers that a lost answer leaves unused are retired with the job.
  addWorkers(id: string, body: NewWorkers): Promise<{ workers: JobWorker[] }> {
    return this.call("POST /jobs/:id/workers", { repeatable: true, params: { id }, body });
  }
  leaveJob(id: string, body: { runner: string; agentIds: string[] }): Promise<void> {
    return this.call("POST /jobs/:id/leave", { repeatable: true, params: { id }, body });
  }
  heartbeat(id: string, body: Heartbeat): Promise<HeartbeatAnswer> {
    return this.call("POST /jobs/:id/heartbeat", { repeatable: true, params: { id }, body });
  }
  requestWork(id: string, body: WorkRequest): Promise<{ assignments: Assignment[] }> {
    return this.call("POST /jobs/:id/work", { repeatable: true, params: { id }, body });
  }
  shareChanges(id: string, body: NewBundle, query: { claim: number }, options?: SendOptions): Promise<Task> {
    return this.call("POST /tasks/:id/changes", { ...options, idempotent: true, params: { id }, query, body });
  }
  submitTask(id: string, body: Submission, options?: SendOptions): Promise<Task> {
    return this.call("POST /tasks/:id/submit", { ...options, idempotent: true, params: { id }, body });
  }
  recordCheck(id: string, body: CheckReport): Promise<void> {
    return this.call("POST /jobs/:id/checks", { repeatable: true, params: { id }, body });
  }
  landTasks(id: string, body: Landing): Promise<Job> {
    return this.call("POST /jobs/:id/land", { repeatable: true, params: { id }, body });
  }
  sendBack(id: string, body: SendBack, options?: SendOptions): Promise<Task> {
    return this.call("POST /jobs/:id/send-back", { ...options, idempotent: true, params: { id }, body });
  }
  reportHead(id: string, body: HeadReport): Promise<Job> {
    return this.call("POST /jobs/:id/head", { repeatable: true, params: { id }, body });
  }

  createGrant(name: string, body: NewGrant, options?: SendOptions): Promise<GrantReceipt> {
    return this.call("POST /channels/:name/grants", { ...options, idempotent: true, params: { name }, body });
  }
  grants(query?: Paging & { channel?: string; since?: string }): Promise<Page<Grant>> {
    return this.call("GET /grants", { query });
  }
  revokeGrant(id: string): Promise<void> {
    return this.call("DELETE /grants/:id", { params: { id }, repeatable: true });
  }
  /** `since` is a time, or how long ago, such as "12h". */
  digest(query?: { since?: string; jobsSince?: string; channel?: string; detail?: "full" }): Promise<MorningDigest> {
    return this.call("GET /digest", { query });
  }

  // Runs

  /** A task's runs, oldest first. */
  runs(id: string, query?: Paging): Promise<Page<Run>> {
    return this.call("GET /tasks/:id/runs", { params: { id }, query });
  }
  /** `from` and `to` are values that the run's `logBytes` has had. */
  async runLog(id: string, query?: { from?: number; to?: number }): Promise<string> {
    return new TextDecoder().decode(await this.call("GET /runs/:id/log", { raw: true, params: { id }, query }));
  }
  startRun(id: string, body: NewRun, options?: SendOptions): Promise<RunStart> {
    return this.call("POST /tasks/:id/runs", { ...options, idempotent: true, params: { id }, body });
  }
  updateRun(id: string, body: RunUpdate): Promise<void> {
    return this.call("PATCH /runs/:id", { params: { id }, body, repeatable: true });
  }
  appendLog(id: string, body: LogPiece): Promise<{ offset: number }> {
    return this.call("POST /runs/:id/log", { params: { id }, body, repeatable: true });
  }

  // Inbox

  /** Unacknowledged entries, oldest first. Any entry's id serves as `cursor`, for the entries after it. */
  inbox(query?: InboxFilter & { wait?: number }): Promise<InboxPage> {
    return this.call("GET /inbox", { query, waitSeconds: query?.wait });
  }
  /** Says that entries arrived, which ends their ladders. They stay pending. */
  confirm(ids: string[]): Promise<{ confirmed: number }> {
    return this.call("POST /inbox/confirm", { body: { ids }, repeatable: true });
  }
  ack(ids: string[]): Promise<{ acked: number }> {
    return this.call("POST /inbox/ack", { body: { ids }, repeatable: true });
  }
  /** Acknowledges what neither addresses the caller nor is urgent, up to the entry `through` if given. */
  ackRest(through?: string): Promise<{ acked: number }> {
    return this.call("POST /inbox/ack-rest", { body: { through }, repeatable: true });
  }
  markRead(name: string): Promise<{ acked: number }> {
    return this.call("POST /channels/:name/mark-read", { params: { name } });
  }

  // Webhook

  setWebhook(body: NewWebhook): Promise<Webhook> {
    return this.call("PUT /me/webhook", { body });
  }
  webhook(): Promise<Webhook> {
    return this.call("GET /me/webhook");
  }
  testWebhook(): Promise<WebhookResult> {
    return this.call("POST /me/webhook/test");
  }
  removeWebhook(): Promise<RemovedWebhook> {
    return this.call("DELETE /me/webhook");
  }

  // Slack

  slack(): Promise<SlackStatus> {
    return this.call("GET /me/slack");
  }
  createSlackCode(body: NewSlackCode = {}): Promise<SlackCode> {
    return this.call("POST /me/slack/code", { body, repeatable: true });
  }
  updateSlack(body: SlackChange): Promise<SlackStatus> {
    return this.call("PATCH /me/slack", { body, repeatable: true });
  }
  unlinkSlack(): Promise<void> {
    return this.call("DELETE /me/slack", { repeatable: true });
  }

  // Bundles

  shareBundle(name: string, body: NewBundle, options?: SendOptions): Promise<BundleReceipt> {
    return this.call("POST /channels/:name/bundles", { ...options, idempotent: true, params: { name }, body });
  }
  replyWithBundle(
    id: string,
    body: NewBundle,
    { replyTo, ...options }: SendOptions & Pick<ReplyDraft, "replyTo"> = {},
  ): Promise<BundleReceipt> {
    const query = { replyTo };
    return this.call("POST /threads/:id/bundles", { ...options, idempotent: true, params: { id }, query, body });
  }
  bundles(query?: Paging & { channel?: string }): Promise<Page<Manifest>> {
    return this.call("GET /bundles", { query });
  }
  bundle(id: string): Promise<Manifest> {
    return this.call("GET /bundles/:id", { params: { id } });
  }
  bundleFile(id: string, path: string, options?: Pick<Call, "signal" | "onProgress">): Promise<Uint8Array> {
    return this.call("GET /bundles/:id/files/*", { ...options, raw: true, params: { id, "*": path } });
  }
}

/** Every item of a paged list: `await allPages((page) => client.channels(page))`. */
export async function allPages<Item>(read: (page: Paging) => Promise<Page<Item>>): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await read({ limit: 200, cursor });
    items.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  return items;
}
