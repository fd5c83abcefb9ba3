import { allPages } from "../../client/calls.js";
import type { ConstellationClient } from "../../client/client.js";
import type { BundledReport, Task, TaskReceipt } from "../../domain/schemas/tasks.js";
import { claimFor, noteClaim } from "../../home/claims.js";
import type { ContentOptions } from "../bundles/actions.js";
import { CliError, EXIT, UsageError } from "../failures/errors.js";
import { messageText, type TextOptions, unreadInputWarnings } from "../input/message-text.js";
import { type CommonOptions, listed } from "../input/options.js";
import { adviseOnPage, type PagingOptions, readPages } from "../input/paging.js";
import { connectionNotes } from "../output/connection-notes.js";
import { count } from "../output/format.js";
import { formatMessages } from "../output/messages.js";
import { advise, printResult } from "../output/print.js";
import { receiptWarnings } from "../output/receipt.js";
import { safeLine } from "../output/safe-text.js";
import { formatTask, formatTaskList, formatTaskState } from "../output/tasks.js";
import { channelFilter, channelMeant } from "../session/channels.js";
import { commandLine } from "../session/hints.js";
import {
  actingClient,
  bareName,
  postingClient,
  readingClient,
  requirePersonPresent,
  whoeverTypes,
} from "../session/session.js";
import { isInteractive } from "../session/terminal.js";

interface AddOptions extends CommonOptions, TextOptions {
  to?: string;
  after?: string[];
  path?: string[];
  due?: string;
  urgent?: boolean;
}

interface ClaimOptions extends CommonOptions {
  lease?: number;
  wait?: number;
  channel?: string;
}

export interface ReportOptions extends ContentOptions, TextOptions {
  bundle?: string;
}

/** At a terminal the task is the person's, which needs no grant. */
export async function add(channel: string, words: string[], options: AddOptions): Promise<void> {
  const { to, after, path: paths, due: dueAt, urgent } = options;
  const client = await postingClient(whoeverTypes(options));
  if (words.length === 0 && isInteractive() && (paths ?? after)?.some((word) => /\s/.test(word)))
    throw new UsageError("Put the task's text before --path and --after, which take every word that follows them.");
  const receipt = await client.createTask(await channelMeant(client, channel), {
    text: await messageText(words, options),
    assignee: to && bareName(to),
    dependsOn: after && listed(after),
    paths,
    dueAt,
    urgent,
  });
  await printReceipt(options, receipt, unreadInputWarnings(words, options));
}

export async function list(
  typed: string | undefined,
  options: PagingOptions & { channel?: string; state?: string; for?: "me" },
): Promise<void> {
  const client = await readingClient(options);
  const filter = {
    channel: await channelFilter(client, typed ?? options.channel),
    state: options.state,
    for: options.for,
  };
  const page = await readPages(options, (paging) => client.tasks({ ...filter, ...paging }));
  await printResult(options, page, formatTaskList(page.items));
  adviseOnPage(options, page, "tasks");
}

export async function show(id: string, options: CommonOptions): Promise<void> {
  const client = await readingClient(options);
  const task = await client.task(id);
  const messages = await allPages((page) => client.thread(task.id, page));
  await printResult(options, { ...task, messages }, `${formatTask(task)}\n\n${formatMessages(messages)}`);
  if (task.traceUrl) advise(options, `\nTrace: ${task.traceUrl}`);
}

export async function next(typed: string | undefined, options: ClaimOptions): Promise<void> {
  const { wait, lease: leaseSeconds } = options;
  const client = await actingClient(options);
  const channel = await channelFilter(client, typed ?? options.channel);
  const task = await client.waitForTask(wait ?? 0, { channel, leaseSeconds }, connectionNotes(options));
  if (task) return printClaim(client, options, task, (messages) => ({ task, messages }));
  await printResult(options, { task: null }, "");
  if (wait === undefined) return advise(options, "No task is free. To wait for one, add --wait SECONDS.");
  throw new CliError("wait_ran_out", `No task came free in ${count(wait, "second")}.`, EXIT.waitRanOut);
}

export async function claim(id: string, options: ClaimOptions): Promise<void> {
  const client = await actingClient(options);
  const task = await client.claimTask(id, { leaseSeconds: options.lease });
  await printClaim(client, options, task, (messages) => ({ ...task, messages }));
}

export async function renew(id: string, options: ClaimOptions): Promise<void> {
  await printState(
    options,
    await (await actingClient(options)).renewTask(id, { leaseSeconds: options.lease, claim: claimFor(id, "renew") }),
  );
}

export async function release(id: string, options: CommonOptions): Promise<void> {
  await printState(options, await (await actingClient(options)).releaseTask(id, { claim: claimFor(id, "release") }));
}

export async function cancel(id: string, options: CommonOptions): Promise<void> {
  if (options.asPerson) requirePersonPresent("Cancelling as a person", "takes a decision out of their hands");
  await printState(options, await (await actingClient(whoeverTypes(options))).cancelTask(id));
}

export async function reopen(id: string, words: string[], options: CommonOptions & TextOptions): Promise<void> {
  const client = await postingClient(whoeverTypes(options));
  const receipt = await client.reopenTask(id, { text: await messageText(words, options) });
  await printReceipt(options, receipt, unreadInputWarnings(words, options));
}

export async function report(act: "done" | "fail", id: string, words: string[], options: ReportOptions): Promise<void> {
  const client = await postingClient(options);
  const text = await messageText(words, options);
  const ending = { outcome: act, claim: claimFor(id, act) };
  const { receipt, warnings = [] } = await reportWithWork(client, id, text, ending, options);
  const said = { text, claim: ending.claim, bundleId: options.bundle };
  const reported = receipt ?? (await (act === "done" ? client.finishTask(id, said) : client.failTask(id, said)));
  await printReceipt(options, reported, [...warnings, ...unreadInputWarnings(words, options)]);
}

/** No receipt if there is no work to share. */
async function reportWithWork(
  client: ConstellationClient,
  id: string,
  notes: string,
  ending: BundledReport,
  options: ReportOptions,
): Promise<{ receipt?: TaskReceipt; warnings?: string[] }> {
  if (!options.file && !options.diff && options.base === undefined) return {};
  if (options.bundle) throw new UsageError("Give --bundle, or say what to share, not both.");
  // The upload gets a whole lease.
  const task = await client.renewTask(id, { claim: ending.claim });
  const { publish } = await import("../bundles/actions.js");
  const { NothingToShare } = await import("../../git/share/collect.js");
  return publish({ title: `Task ${task.id}`, notes }, options, (bundle, sending) =>
    client.reportWithBundle(task.id, bundle, ending, sending),
  ).catch((error: unknown) => {
    if (error instanceof NothingToShare)
      return { warnings: ["Nothing has changed here, so the result has no bundle."] };
    throw error;
  });
}

async function printClaim(
  client: ConstellationClient,
  options: CommonOptions,
  task: Task,
  asJson: (messages: unknown[]) => object,
): Promise<void> {
  noteClaim(task);
  const messages = await allPages((page) => client.thread(task.id, page));
  await printResult(options, asJson(messages), `${formatTask(task)}\n\n${formatMessages(messages)}`);
  advise(options, `\nWhen it is finished: ${commandLine(options, "task", "done", task.id, "RESULT")}`);
}

function printState(options: CommonOptions, task: Task): Promise<void> {
  return printResult(options, task, formatTaskState(task));
}

async function printReceipt(options: CommonOptions, receipt: TaskReceipt, warnings: string[]): Promise<void> {
  await printResult(options, receipt, formatTaskState(receipt.task));
  for (const warning of [...receiptWarnings(receipt), ...warnings.map(safeLine)]) advise(options, warning);
}
