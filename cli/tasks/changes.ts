// What those who hand out work do with a task.
import type { ConstellationClient } from "../../client/client.js";
import { UsageError } from "../failures/errors.js";
import { messageText, type TextOptions, unreadInputWarnings } from "../input/message-text.js";
import { type CommonOptions, listed } from "../input/options.js";
import { count } from "../output/format.js";
import { advise, printResult } from "../output/print.js";
import { formatTask, formatTaskList } from "../output/tasks.js";
import { channelMeant } from "../session/channels.js";
import {
  actingClient,
  bareName,
  decidingClient,
  postingClient,
  requirePersonPresent,
  whoeverTypes,
} from "../session/session.js";
import { isInteractive } from "../session/terminal.js";
import { printReceipt, printState } from "./print.js";

interface AddOptions extends CommonOptions, TextOptions {
  to?: string;
  after?: string[];
  path?: string[];
  due?: string;
  urgent?: boolean;
  needsApproval?: boolean;
  job?: string;
  plan?: string;
}

/** A list is false after `--no-after` or `--no-path`. */
interface EditOptions extends CommonOptions, TextOptions {
  after?: string[] | false;
  path?: string[] | false;
}

const FOR_ONE_TASK = ["to", "after", "path", "due", "urgent", "needsApproval", "stdin"] as const;

/** At a terminal the task is the person's, which needs no grant. */
export async function add(first: string | undefined, rest: string[], options: AddOptions): Promise<void> {
  const { to, after, path: paths, due: dueAt, urgent, needsApproval, job: jobId, plan } = options;
  const client = await postingClient(whoeverTypes(options));
  const [channel, words] = await channelAndWords(client, first, rest, jobId);
  if (plan !== undefined) {
    if (words.length > 0 || FOR_ONE_TASK.some((name) => options[name] !== undefined))
      throw new UsageError("With --plan the tasks and their terms are in the file. Give only a channel or --job.");
    const { readPlan } = await import("../input/plan.js");
    const added = await client.createTasks(channel, { plan: await readPlan(plan), jobId });
    await printResult(options, added, formatTaskList(added.tasks));
    return advise(options, `Added ${count(added.tasks.length, "task")}.`);
  }
  if (words.length === 0 && isInteractive() && (paths ?? after)?.some((word) => /\s/.test(word)))
    throw new UsageError("Put the task's text before --path and --after, which take every word that follows them.");
  const receipt = await client.createTask(channel, {
    text: await messageText(words, options),
    assignee: to && bareName(to),
    dependsOn: after && listed(after),
    paths,
    dueAt,
    urgent,
    needsApproval,
    jobId,
  });
  await printReceipt(options, receipt, unreadInputWarnings(words, options));
}

/** A job has one channel, so that need not be named. */
async function channelAndWords(
  client: ConstellationClient,
  first: string | undefined,
  rest: string[],
  jobId: string | undefined,
): Promise<[string, string[]]> {
  if (jobId === undefined) {
    if (first === undefined) throw new UsageError("Name a channel, or give --job ID.");
    return [await channelMeant(client, first), rest];
  }
  const { channel } = await client.job(jobId);
  if (first === undefined || first.trim().replace(/^#/, "").toLowerCase() === channel) return [channel, rest];
  if (rest.length === 0) return [channel, [first]];
  throw new UsageError(`That job's channel is #${channel}. Leave the channel out, and put quotes around the text.`);
}

export async function edit(id: string, words: string[], options: EditOptions): Promise<void> {
  const { after, path } = options;
  const hasText = words.length > 0 || options.stdin;
  if (!hasText && after === undefined && path === undefined)
    throw new UsageError("Say what to change: give the new text, --after or --path.");
  const client = await decidingClient(options, "Editing a task");
  const task = await client.editTask(id, {
    text: hasText ? await messageText(words, options) : undefined,
    dependsOn: after === false ? [] : after && listed(after),
    paths: path === false ? [] : path,
  });
  await printResult(options, task, formatTask(task));
}

export async function revert(id: string, options: CommonOptions): Promise<void> {
  const task = await (await decidingClient(options, "Reverting a task")).revertTask(id);
  await printState(options, task);
  advise(options, `That task undoes it. If the job is not running: constellation job work ${task.jobId}`);
}

export async function cancel(id: string, options: CommonOptions): Promise<void> {
  if (options.asPerson) requirePersonPresent("Cancelling as a person", "takes a decision out of their hands");
  await printState(options, await (await actingClient(whoeverTypes(options))).cancelTask(id));
}

export async function reopen(id: string, words: string[], options: CommonOptions & TextOptions): Promise<void> {
  const client = await postingClient(whoeverTypes(options));
  const receipt = await client.reopenTask(id, { text: await messageText(words, options) });
  const { builtOn } = receipt;
  const later = builtOn.length > 0 ? [`These tasks built on it, and stay as they landed: ${builtOn.join(" ")}`] : [];
  await printReceipt(options, receipt, [...later, ...unreadInputWarnings(words, options)]);
}
