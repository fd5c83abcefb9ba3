import { z } from "zod";
import { LIMITS } from "../../domain/limits.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import type { ExportLine } from "../../domain/schemas/export.js";
import { Participant } from "../../domain/schemas/participants.js";
import { listAccounts } from "../../store/access/accounts.js";
import { readBundleFile, readManifest } from "../../store/bundles/bundles.js";
import { findChannel, listChannels, readChannel } from "../../store/channels/channels.js";
import type { Tx } from "../../store/database/queries.js";
import { listChecks } from "../../store/jobs/checks.js";
import { findJob, listJobs } from "../../store/jobs/read.js";
import { listWaits } from "../../store/jobs/timeline.js";
import { listMembers } from "../../store/members/participants.js";
import { findMessage, readHistory } from "../../store/messages/read.js";
import { readLog } from "../../store/runs/logs.js";
import { findRun, listRuns } from "../../store/runs/runs.js";
import { listTasks } from "../../store/tasks/read.js";
import { readWorkspace } from "../../store/workspaces/workspaces.js";
import { viewJob } from "../jobs/lookup.js";
import { noteReading } from "../messages/reading.js";
import { type Continuation, operation, type Scope } from "../operation.js";

type Again = Parameters<Continuation<unknown>>[0];
type Lines = AsyncGenerator<ExportLine>;

export const exportAll = operation({
  route: "GET /export",
  summary: "Everything that the caller may read, as JSON lines",
  description: "It is whole only if its last line has the type `end`.",
  who: "participant",
  carried: "lines",
  output: z.custom<AsyncIterable<ExportLine>>(),
  async run({ tx, actor }): Promise<Continuation<Lines>> {
    const data = {
      version: 1,
      workspace: await readWorkspace(tx),
      by: actor.name,
      at: new Date().toISOString(),
    } as const;
    return async (again) => framed({ type: "export", data }, contents(again));
  },
});

async function* framed(first: ExportLine, rest: Lines): Lines {
  let lines = 1;
  yield first;
  for await (const line of rest) {
    lines++;
    yield line;
  }
  yield { type: "end", data: { lines } };
}

/** For each channel whose line was written, the `seq` of its last message that was. */
type Written = Map<string, number>;

/** Each page is a transaction of its own, so a slow reader holds no connection, and a right that is lost counts at once. */
async function* contents(again: Again): Lines {
  for await (const members of everyPage(again, ({ tx, actor }, page) => listMembers(tx, actor, page))) {
    for (const member of members) yield { type: "participant", data: Participant.parse(member) };
  }
  for await (const accounts of everyPage(again, ({ tx, actor, services }, page) =>
    listAccounts(tx, actor, services.issuer, page),
  )) {
    for (const data of accounts) yield { type: "account", data };
  }
  const written: Written = new Map();
  for await (const channels of everyPage(again, ({ tx, actor }, page) => listChannels(tx, actor, page))) {
    for (const channel of channels) {
      yield { type: "channel", data: channel };
      written.set(channel.name, 0);
      yield* catchUp(again, channel.name, written);
    }
  }
  const jobIds: string[] = [];
  const taskIds = new Set<string>();
  for await (const jobs of everyPage(again, ({ tx, actor }, page) => listJobs(tx, actor, page))) {
    for (const job of jobs) {
      if (!(yield* catchUp(again, job.channel, written))) continue;
      jobIds.push(job.id);
      yield { type: "job", data: viewJob(job) };
    }
  }
  // Tasks have moved on meanwhile, so the messages that they point at are read after them and written before them.
  for await (const tasks of everyPage(again, ({ tx, actor }, page) => listTasks(tx, actor, page))) {
    const whole = new Set<string>();
    for (const name of new Set(tasks.map(({ channel }) => channel))) {
      if (yield* catchUp(again, name, written)) whole.add(name);
    }
    for (const task of tasks.filter(({ channel }) => whole.has(channel))) {
      taskIds.add(task.id);
      yield { type: "task", data: task };
    }
  }
  yield* runLines(again, taskIds);
  for (const jobId of jobIds) yield* timelineLines(again, jobId);
}

/** What is not written yet of a channel. False if the caller may not read it to its end. */
async function* catchUp(again: Again, name: string, written: Written): AsyncGenerator<ExportLine, boolean> {
  for (;;) {
    const cursor = written.get(name);
    const found = await again(async (scope) => {
      const { tx, actor } = scope;
      const channel = await findChannel(tx, actor, name, "readable");
      if (!channel) return undefined;
      const page = await readHistory(tx, channel.id, { cursor, limit: LIMITS.pageItems }, "oldest");
      await noteReading(scope, page.items);
      return { ...page, newChannel: cursor === undefined ? await readChannel(tx, actor, channel.id) : undefined };
    });
    if (!found) return false;
    if (found.newChannel) yield { type: "channel", data: found.newChannel };
    for (const message of found.items) {
      yield { type: "message", data: message };
      if (message.bundleId) yield* bundleLines(again, message.bundleId);
    }
    written.set(name, found.items.at(-1)?.seq ?? cursor ?? 0);
    if (found.next === null) return true;
  }
}

async function* runLines(again: Again, taskIds: Set<string>): Lines {
  for await (const runs of everyPage(again, ({ tx, actor }, page) => listRuns(tx, actor, page))) {
    for (const run of runs.filter(({ taskId }) => taskIds.has(taskId))) {
      const log = await again(async ({ tx, actor }) => {
        const row = await findRun(tx, actor, run.id);
        return row && readLog(tx, row);
      });
      if (log !== undefined) yield { type: "run", data: { ...run, log } };
    }
  }
}

async function* timelineLines(again: Again, jobId: string): Lines {
  const pages = <Item>(
    list: (tx: Tx, jobId: string, page: PageQuery) => PromiseLike<Page<Item>>,
  ): AsyncGenerator<Item[]> =>
    everyPage(again, async ({ tx, actor }, page) =>
      (await findJob(tx, actor, jobId)) ? list(tx, jobId, page) : { items: [], next: null },
    );
  for await (const checks of pages(listChecks)) {
    for (const check of checks) yield { type: "check", data: { ...check, jobId } };
  }
  for await (const waits of pages(listWaits)) {
    for (const wait of waits) yield { type: "wait", data: { ...wait, jobId } };
  }
}

async function* bundleLines(again: Again, bundleId: string): Lines {
  const ifReadable = <Found>(read: (scope: Scope) => PromiseLike<Found>): Promise<Found | undefined> =>
    again(async (scope) => (await findMessage(scope.tx, scope.actor, bundleId)) && read(scope));
  const manifest = await ifReadable(({ tx }) => readManifest(tx, bundleId));
  if (!manifest) return;
  yield { type: "bundle", data: manifest };
  for (const { path } of manifest.files) {
    const content = await ifReadable(({ tx }) => readBundleFile(tx, bundleId, path));
    if (content) yield { type: "file", data: { bundleId, path, base64: content.toString("base64") } };
  }
}

async function* everyPage<Item>(
  again: Again,
  read: (scope: Scope, page: PageQuery) => PromiseLike<Page<Item>>,
): AsyncGenerator<Item[]> {
  let cursor: number | undefined;
  do {
    const { items, next } = await again((scope) => read(scope, { cursor, limit: LIMITS.pageItems }));
    yield items;
    cursor = next === null ? undefined : Number(next);
  } while (cursor !== undefined);
}
