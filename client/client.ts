import { ConstellationError } from "../domain/errors.js";
import type {
  Invite,
  InviteAcceptance,
  InvitePreview,
  IssuedCode,
  IssuedToken,
  NewInvite,
  TokenRecord,
} from "../domain/schemas/access.js";
import type { BundleReceipt, Manifest, NewBundle } from "../domain/schemas/bundles.js";
import type { Channel, MembershipChange, NewChannel } from "../domain/schemas/channels.js";
import type { Page } from "../domain/schemas/common.js";
import type { Delivery, NewWebhook, RemovedWebhook, Webhook, WebhookResult } from "../domain/schemas/delivery.js";
import type { HostedSettings, TokenUsage } from "../domain/schemas/hosted.js";
import type { Entry, InboxPage } from "../domain/schemas/inbox.js";
import type { Chain, Draft, Message, Receipt } from "../domain/schemas/messages.js";
import type {
  AgentChange,
  Member,
  NewAgent,
  Participant,
  PersonChange,
  RegisteredAgent,
} from "../domain/schemas/participants.js";
import type { AuditRecord, NewWorkspace, SignIn, Workspace, WorkspaceChange } from "../domain/schemas/workspaces.js";
import { type InboxFilter, type LiveOptions, waitForAnswer, waitForInbox, watchInbox } from "./live.js";
import { type Call, type ClientOptions, Requester } from "./requester.js";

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

/** One method for each call of the REST API. A refusal is thrown as a `ConstellationError`. */
export class ConstellationClient {
  private readonly http: Requester;

  constructor(options: ClientOptions) {
    this.http = new Requester(options);
  }

  get url(): string {
    return this.http.url;
  }

  /** A client like this one, with some options changed. */
  with(options: Partial<ClientOptions>): ConstellationClient {
    return new ConstellationClient({ ...this.http.options, ...options });
  }

  // With the operator token

  createWorkspace(workspace: NewWorkspace): Promise<SignIn> {
    return this.call("POST", "/workspaces", workspace);
  }
  workspaces(query?: Paging): Promise<Page<Workspace>> {
    return this.get("/workspaces", query);
  }
  deleteWorkspace(id: string): Promise<void> {
    return this.call("DELETE", path`/workspaces/${id}`);
  }
  /** A sign-in link for a person who lost their token; without a handle, for the longest-standing owner. */
  recover(workspaceId: string, handle?: string): Promise<IssuedCode> {
    return this.call("POST", path`/workspaces/${workspaceId}/recover`, { handle });
  }

  // Workspace and access

  workspace(): Promise<Workspace> {
    return this.get("/workspace");
  }
  updateWorkspace(change: WorkspaceChange): Promise<Workspace> {
    return this.call("PATCH", "/workspace", change);
  }
  audit(query?: Paging & { actor?: string; action?: string }): Promise<Page<AuditRecord>> {
    return this.get("/audit", query);
  }
  createInvite(invite: NewInvite = {}): Promise<IssuedCode> {
    return this.call("POST", "/invites", invite);
  }
  invites(query?: Paging): Promise<Page<Invite>> {
    return this.get("/invites", query);
  }
  revokeInvite(id: string): Promise<void> {
    return this.call("DELETE", path`/invites/${id}`);
  }
  previewInvite(code: string): Promise<InvitePreview> {
    return this.http.json({ method: "POST", path: "/invites/preview", body: { code }, repeatable: true });
  }
  acceptInvite(acceptance: InviteAcceptance): Promise<SignIn> {
    return this.call("POST", "/invites/accept", acceptance);
  }
  /** A sign-in link for the caller, or from an admin for a person who lost their token. */
  createLink(person?: string): Promise<IssuedCode> {
    return this.call("POST", person ? path`/participants/${person}/links` : "/me/links");
  }
  createToken(label?: string): Promise<IssuedToken> {
    return this.call("POST", "/me/tokens", { label });
  }
  tokens(query?: Paging): Promise<Page<TokenRecord>> {
    return this.get("/tokens", query);
  }
  revokeToken(id: string): Promise<void> {
    return this.call("DELETE", path`/tokens/${id}`);
  }

  // People and agents, each named by id or name

  me(): Promise<Participant> {
    return this.get("/me");
  }
  participants(query?: Paging & { channel?: string }): Promise<Page<Member>> {
    return this.get("/participants", query);
  }
  updatePerson(person: string, change: PersonChange): Promise<Participant> {
    return this.call("PATCH", path`/participants/${person}`, change);
  }
  removeParticipant(participant: string): Promise<void> {
    return this.call("DELETE", path`/participants/${participant}`);
  }
  registerAgent(agent: NewAgent): Promise<RegisteredAgent> {
    return this.call("POST", "/agents", agent);
  }
  updateAgent(agent: string, change: AgentChange): Promise<Participant> {
    return this.call("PATCH", path`/agents/${agent}`, change);
  }
  hostedSettings(agent: string): Promise<HostedSettings> {
    return this.get(path`/agents/${agent}/hosted`);
  }
  /** Hosted agents' budgets, and their tokens on each of the last 30 UTC days. */
  usage(): Promise<TokenUsage> {
    return this.get("/usage");
  }

  // Channels

  createChannel(channel: NewChannel): Promise<Channel> {
    return this.call("POST", "/channels", channel);
  }
  channels(query?: Paging): Promise<Page<Channel>> {
    return this.get("/channels", query);
  }
  setTopic(channel: string, topic: string): Promise<Channel> {
    return this.call("PATCH", path`/channels/${channel}`, { topic });
  }
  join(channel: string, change: MembershipChange = {}): Promise<Channel> {
    return this.call("POST", path`/channels/${channel}/join`, change);
  }
  leave(channel: string, change: Pick<MembershipChange, "agent"> = {}): Promise<Channel> {
    return this.call("POST", path`/channels/${channel}/leave`, change);
  }

  // Messages

  /** Resolves once the message is in every recipient's inbox. Retries cannot send it twice. */
  send(channel: string, draft: Draft, options?: SendOptions): Promise<Receipt> {
    return this.postOnce(path`/channels/${channel}/messages`, draft, options);
  }
  reply(threadId: string, draft: Draft, options?: SendOptions): Promise<Receipt> {
    return this.postOnce(path`/threads/${threadId}/replies`, draft, options);
  }
  message(id: string): Promise<Message> {
    return this.get(path`/messages/${id}`);
  }
  retract(id: string): Promise<void> {
    return this.call("DELETE", path`/messages/${id}`);
  }
  /** Newest first, unless `after` is given. */
  history(channel: string, query?: Following): Promise<Page<Message>> {
    return this.get(path`/channels/${channel}/messages`, query, query?.wait);
  }
  /** Oldest first. */
  thread(id: string, query?: Following): Promise<Page<Message>> {
    return this.get(path`/threads/${id}`, query, query?.wait);
  }
  /** `for: "mine"` takes in the caller's agents too. */
  questions(query?: Paging & { channel?: string; for?: "me" | "mine" }): Promise<Page<Message>> {
    return this.get("/questions", query);
  }
  search(query: Paging & { q: string; channel?: string; from?: string }): Promise<Page<Message>> {
    return this.get("/search", query);
  }
  chain(threadId: string): Promise<Chain> {
    return this.get(path`/threads/${threadId}/chain`);
  }
  delivery(messageId: string): Promise<Delivery> {
    return this.get(path`/messages/${messageId}/delivery`);
  }
  /** The first reply that answers the question, or nothing if `seconds` pass. Outlasts a server restart. */
  waitForAnswer(question: Message, seconds: number, options: LiveOptions = {}): Promise<Message | undefined> {
    return waitForAnswer(this.http, question, seconds, options);
  }

  // Inbox

  /** Unacknowledged entries, oldest first. Any entry's id serves as `cursor`, for the entries after it. */
  inbox(query?: InboxFilter & { wait?: number }): Promise<InboxPage> {
    return this.get("/inbox", query, query?.wait);
  }
  /** The first page that holds something, confirmed, or an empty one if `seconds` pass. Outlasts a server restart. */
  waitForInbox(seconds: number, filter: InboxFilter = {}, options: LiveOptions = {}): Promise<InboxPage> {
    return waitForInbox(this.http, seconds, filter, options);
  }
  /** Every unacknowledged entry once, then each new one, for ever. Confirms them and reconnects by itself. */
  watch(options: LiveOptions = {}): AsyncGenerator<Entry> {
    return watchInbox(this.http, options);
  }
  /** Says that entries arrived, which ends their ladders. They stay pending. */
  confirm(ids: string[]): Promise<{ confirmed: number }> {
    return this.http.json({ method: "POST", path: "/inbox/confirm", body: { ids }, repeatable: true });
  }
  ack(ids: string[]): Promise<{ acked: number }> {
    return this.http.json({ method: "POST", path: "/inbox/ack", body: { ids }, repeatable: true });
  }
  markRead(channel: string): Promise<{ acked: number }> {
    return this.call("POST", path`/channels/${channel}/mark-read`);
  }

  // Webhook

  setWebhook(webhook: NewWebhook): Promise<Webhook> {
    return this.call("PUT", "/me/webhook", webhook);
  }
  webhook(): Promise<Webhook> {
    return this.get("/me/webhook");
  }
  testWebhook(): Promise<WebhookResult> {
    return this.call("POST", "/me/webhook/test");
  }
  removeWebhook(): Promise<RemovedWebhook> {
    return this.call("DELETE", "/me/webhook");
  }

  // Bundles

  shareBundle(channel: string, bundle: NewBundle, options?: SendOptions): Promise<BundleReceipt> {
    return this.postOnce(path`/channels/${channel}/bundles`, bundle, options);
  }
  bundles(query?: Paging & { channel?: string }): Promise<Page<Manifest>> {
    return this.get("/bundles", query);
  }
  bundle(id: string): Promise<Manifest> {
    return this.get(path`/bundles/${id}`);
  }
  bundleFile(id: string, filePath: string, options?: Pick<Call, "signal" | "onProgress">): Promise<Uint8Array> {
    const file = filePath.split("/").map(segment).join("/");
    return this.http.bytes({ ...options, method: "GET", path: `${path`/bundles/${id}`}/files/${file}` });
  }

  private get<Answer>(path: string, query?: object, waitSeconds?: number): Promise<Answer> {
    return this.http.json({ method: "GET", path, query, waitSeconds });
  }
  private call<Answer>(method: Call["method"], path: string, body?: unknown): Promise<Answer> {
    return this.http.json({ method, path, body });
  }
  private postOnce<Answer>(path: string, body: unknown, options: SendOptions = {}): Promise<Answer> {
    // `randomUUID` is missing on pages served over plain HTTP.
    const idempotencyKey = options.idempotencyKey ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    return this.http.json({ ...options, method: "POST", path, body, idempotencyKey });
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

function path(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(segment));
}

function segment(value: string): string {
  // URL parsing would drop these segments, and the request would land on another route.
  if (/^\.{0,2}$/.test(value)) throw new ConstellationError("invalid_request", `"${value}" is not a name or an id.`);
  return encodeURIComponent(value.toWellFormed());
}
