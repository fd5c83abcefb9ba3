import { allPages } from "../../client/calls.js";
import type { ConstellationClient } from "../../client/client.js";
import { ConstellationError } from "../../domain/errors.js";
import { spendingOf } from "../../domain/runs/spending.js";
import type { BundledReport, Task, TaskReceipt } from "../../domain/schemas/tasks.js";
import { claimFor, noteClaim, noteCorrection } from "../../home/claims.js";
import type { ContentOptions } from "../bundles/actions.js";
import { CliError, EXIT, UsageError } from "../failures/errors.js";
import { messageText, type TextOptions, unreadInputWarnings } from "../input/message-text.js";
import type { CommonOptions } from "../input/options.js";
import { adviseOnPage, type PagingOptions, readPages } from "../input/paging.js";
import { connectionNotes } from "../output/connection-notes.js";
import { count } from "../output/format.js";
import { formatMessages } from "../output/messages.js";
import { advise, printResult } from "../output/print.js";
import { formatRuns } from "../output/runs.js";
import { formatTask, formatTaskList } from "../output/tasks.js";
import { channelFilter } from "../session/channels.js";
import { commandLine } from "../session/hints.js";
import { actingClient, personsView, postingClient, readingClient, whoeverTypes } from "../session/session.js";
import { printReceipt, printState } from "./print.js";
import { openTask } from "./reader.js";

interface ClaimOptions extends CommonOptions {
  lease?: number;
  wait?: number;
  channel?: string;
}

export interface ReportOptions extends ContentOptions, TextOptions {
  bundle?: string;
  /** False with `--no-change`. */
  change?: boolean;
}

export async function list(
  typed: string | undefined,
  options: PagingOptions & { channel?: string; job?: string; state?: string; for?: "me" },
): Promise<void> {
  const reader = options.for ? options : options.job ? personsView(options) : whoeverTypes(options);
  const client = await readingClient(reader);
  const filter = {
    channel: await channelFilter(client, typed ?? options.channel),
    job: options.job,
    state: options.state,
    for: options.for,
  };
  const page = await readPages(options, (paging) => client.tasks({ ...filter, ...paging }));
  await printResult(options, page, formatTaskList(page.items));
  adviseOnPage(options, page, "tasks");
}

export async function show(id: string, options: CommonOptions): Promise<void> {
  const { client, task } = await openTask(id, options);
  const messages = await allPages((page) => client.thread(task.id, page));
  const runs = await allPages((page) => client.runs(task.id, page));
  const parts = [formatTask(task), formatRuns(runs), formatMessages(messages)].filter(Boolean);
  await printResult(options, { ...task, messages, runs, spending: spendingOf(runs) }, parts.join("\n\n"));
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

export async function report(act: "done" | "fail", id: string, words: string[], options: ReportOptions): Promise<void> {
  const noChange = options.change === false || undefined;
  if (noChange && (hasWork(options) || options.bundle))
    throw new UsageError("With --no-change there is no work to share. Leave one of them out.");
  const client = await postingClient(options);
  const needsNoWords = noChange && words.length === 0 && !options.stdin;
  const text = needsNoWords ? "Nothing needed to change." : await messageText(words, options);
  const ending = { outcome: act, claim: claimFor(id, act) };
  try {
    const { receipt, warnings = [] } = await reportWithWork(client, id, text, ending, options);
    const said = { text, claim: ending.claim, bundleId: options.bundle, noChange };
    const reported = receipt ?? (await (act === "done" ? client.finishTask(id, said) : client.failTask(id, said)));
    await printReceipt(options, reported, [...warnings, ...unreadInputWarnings(words, options)]);
  } catch (error) {
    if (error instanceof ConstellationError && error.code === "new_instructions") noteCorrection(id);
    throw error;
  }
}

/** A task's title may be empty, or hold what a bundle's may not. */
function resultTitle({ title }: Task): string {
  return (
    title
      .replace(/\p{Cc}/gu, " ")
      .trim()
      .slice(0, 200)
      .toWellFormed() || "The result of a task"
  );
}

function hasWork({ file, diff, base }: ReportOptions): boolean {
  return Boolean(file || diff) || base !== undefined;
}

/** No receipt if there is no work to share. */
async function reportWithWork(
  client: ConstellationClient,
  id: string,
  notes: string,
  ending: BundledReport,
  options: ReportOptions,
): Promise<{ receipt?: TaskReceipt; warnings?: string[] }> {
  if (!hasWork(options)) return {};
  if (options.bundle) throw new UsageError("Give --bundle, or say what to share, not both.");
  // The upload gets a whole lease.
  const task = await client.renewTask(id, { claim: ending.claim });
  const { publish } = await import("../bundles/actions.js");
  const { NothingToShare } = await import("../../git/share/collect.js");
  return publish({ title: resultTitle(task), notes }, options, (bundle, sending) =>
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
