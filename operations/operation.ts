import { z } from "zod";
import type { Actor } from "../domain/actor.js";
import { ConstellationError } from "../domain/errors.js";
import type { DeliverWork, Item } from "../domain/outbox.js";
import type { Offered, Taken } from "../domain/runs/log-pieces.js";
import { Id, Storable, TypedName } from "../domain/schemas/common.js";
import type { Message } from "../domain/schemas/messages.js";
import type { WebhookCaller } from "../domain/webhooks.js";
import type { Database } from "../store/database/database.js";
import type { Tx } from "../store/database/queries.js";

/** Who may call an operation. Each leaves out more than the one before. */
export type Who =
  /** Any token, a post-only one too. A send checks for a pause itself, under the sender's lock. */
  | "any token"
  /** A person or agent, paused or not. */
  | "participant"
  /** The same, unless paused. */
  | "active"
  | "person"
  | "admin";

export type Route = `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`;

type ParamName<Path> = Path extends `${infer Head}/${infer Rest}`
  ? ParamName<Head> | ParamName<Rest>
  : Path extends `:${infer Name}`
    ? Name
    : Extract<Path, "*">;
export type ParamsOf<Path> = Record<ParamName<Path>, string>;

/** What operations need beyond Postgres. */
export interface Services {
  db: Database;
  /** Messages a minute for each participant; 0 is unlimited. */
  sendRate: number;
  backlog: { requireRoom(tx: Tx): Promise<void> };
  webhooks: WebhookCaller;
  logRedactor: { take(workspaceId: string, offered: Offered): Promise<Taken> };
  gateway: { state: "ready" } | { state: "unset" | "broken"; problem: string };
  /** Whether the Slack bridge is on. */
  hasSlack: boolean;
  /** Of the company's sign-in provider, if there is one. */
  issuer?: string;
  /** With a provider: a secret that all API processes share, for the codes that confirm a machine. */
  confirmationKey?: string;
  workflows: {
    ladderUrl(item: Item): string | null;
    batchUrl(batchId: string): string | null;
    chainUrl(chainId: string): string | null;
    taskUrl(taskId: string): string | null;
    jobUrl(jobId: string): string | null;
    hasWorkerWithGateway(): Promise<boolean>;
  };
}

/** A message that is stored, and still has to be seen into the inboxes once its transaction commits. */
export interface Posted {
  message: Message;
  work: DeliverWork & { channelId: string };
  /** An earlier request with the same key stored it. */
  repeated: boolean;
}

/** An actor at work in a transaction. */
export interface Scope {
  tx: Tx;
  actor: Actor;
  services: Services;
  posted: Posted[];
}

export interface Input<Params = Record<string, string>, Query = unknown, Body = unknown> {
  params: Params;
  query: Query;
  body: Body;
  idempotencyKey?: string;
  /** The server's address as the caller knows it, for links. */
  origin?: string;
}

/** The rest of an operation, for what must not hold a transaction open. `again` opens another, with the same checks. */
export type Continuation<Output> = (
  again: <Result>(work: (scope: Scope) => PromiseLike<Result>) => Promise<Result>,
) => Promise<Output>;

export type Topic = `${"inbox" | "channel" | "tasks" | "offers" | "workspace"} ${string}`;

interface Signature<Path extends Route, Query extends z.ZodType, Body extends z.ZodType, Output extends z.ZodType> {
  route: Path;
  /** Starts with a verb: it also completes "Only a person can …". */
  summary: string;
  description?: string;
  query?: Query;
  body?: Body;
  output: Output;
  status?: 201 | 204;
  /** True of an output that found what it would have created, and is answered with 200. */
  existed?(output: z.output<Output>): boolean;
}

type InputOf<Path, Query, Body> = Input<ParamsOf<Path>, z.output<Query>, z.output<Body>>;

export interface Operation<
  Path extends Route = Route,
  Query extends z.ZodType = z.ZodType,
  Body extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
> extends Signature<Path, Query, Body, Output> {
  who: Who;
  /** It changes who may do what, so it takes turns with the others that do, and sees its actor only after them. */
  locksRoster?: true;
  /** It takes an Idempotency-Key. */
  idempotent?: true;
  /** It may post messages, and is answered only once they are in the inboxes. */
  posts?: true;
  /** How HTTP carries it, if not as one JSON body each way. */
  carried?: "upload" | "download" | "text" | "stream" | "lines";
  /** Refuses a request before its upload is read. */
  admit?(scope: Scope, params: ParamsOf<Path>): Promise<unknown>;
  /** A slow check, made between that of the actor and the transaction. */
  vet?(services: Services, input: InputOf<Path, Query, Body>): Promise<void>;
  /** For a long poll, which runs it again whenever a topic stirs, until the output is worth giving. */
  waits?: {
    seconds(input: InputOf<Path, Query, Body>): number;
    topics(scope: Scope, input: InputOf<Path, Query, Body>): Promise<Topic[]>;
    /** Callers with the same line could take the same offers, so one of them at a time is woken. */
    line?(actor: Actor, input: InputOf<Path, Query, Body>): string;
    isReady(output: z.output<Output>, input: InputOf<Path, Query, Body>): boolean;
    /** The caller counts as online while it waits, and for this long after. */
    onlineForMs?: number;
    /** Who wakes the caller meanwhile, beside its owner, if not everyone does. */
    wakerIds?(input: InputOf<Path, Query, Body>): string[] | undefined;
    /** The least time between two runs, where topics stir far more often than the output changes. */
    restMs?: number;
  };
  run(scope: Scope, input: InputOf<Path, Query, Body>): PromiseLike<z.output<Output> | Continuation<z.output<Output>>>;
}

/** One that no participant's token opens. It finds its workspace itself. */
export interface OpenOperation<
  Path extends Route = Route,
  Query extends z.ZodType = z.ZodType,
  Body extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
> extends Signature<Path, Query, Body, Output> {
  who: "operator" | "anyone";
  run(services: Services, input: InputOf<Path, Query, Body> & { token?: string }): PromiseLike<z.output<Output>>;
}

export function operation<
  Path extends Route,
  Output extends z.ZodType,
  Query extends z.ZodType = z.ZodUndefined,
  Body extends z.ZodType = z.ZodUndefined,
>(declared: Operation<Path, Query, Body, Output>): Operation<Path, Query, Body, Output> {
  return declared;
}

export function openOperation<
  Path extends Route,
  Output extends z.ZodType,
  Query extends z.ZodType = z.ZodUndefined,
  Body extends z.ZodType = z.ZodUndefined,
>(declared: OpenOperation<Path, Query, Body, Output>): OpenOperation<Path, Query, Body, Output> {
  return declared;
}

export function isOpen(declared: Operation | OpenOperation): declared is OpenOperation {
  return declared.who === "operator" || declared.who === "anyone";
}

const PARAMS: Record<string, z.ZodType<string>> = { id: Id, "*": Storable.describe("The path in the manifest") };

/** The schema of a route's parameters. All but `:id` and `*` are names. */
export function paramsOf(route: Route): z.ZodObject<Record<string, z.ZodType<string>>> {
  const names = Array.from(route.matchAll(/:(\w+)|\*/g), ([star, name = star]) => name);
  return z.object(Object.fromEntries(names.map((name) => [name, PARAMS[name] ?? TypedName])));
}

/** A refusal whose transaction commits, since it has written an audit row, a count or a notice that must stand. */
export class RecordedRefusal extends ConstellationError {}
