import { z } from "zod";
import { LIMITS } from "../../domain/limits.js";
import type { Page, PageQuery } from "../../domain/schemas/common.js";
import type { ExportLine } from "../../domain/schemas/export.js";
import { Participant } from "../../domain/schemas/participants.js";
import { readBundleFile, readManifest } from "../../store/bundles/bundles.js";
import { findChannel, listChannels } from "../../store/channels/channels.js";
import { listMembers } from "../../store/members/participants.js";
import { findMessage, readHistory } from "../../store/messages/read.js";
import { listTasks } from "../../store/tasks/read.js";
import { readWorkspace } from "../../store/workspaces/workspaces.js";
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

/** Each page is a transaction of its own, so a slow reader holds no connection, and a right that is lost counts at once. */
async function* contents(again: Again): Lines {
  for await (const member of everyItem(again, ({ tx, actor }, page) => listMembers(tx, actor, page))) {
    yield { type: "participant", data: Participant.parse(member) };
  }
  for await (const channel of everyItem(again, ({ tx, actor }, page) => listChannels(tx, actor, page))) {
    yield { type: "channel", data: channel };
    const messages = everyItem(again, async ({ tx, actor }, page) =>
      (await findChannel(tx, actor, channel.name, "readable"))
        ? readHistory(tx, channel.id, page, "oldest")
        : { items: [], next: null },
    );
    for await (const message of messages) {
      yield { type: "message", data: message };
      if (message.bundleId) yield* bundleLines(again, message.bundleId);
    }
  }
  for await (const task of everyItem(again, ({ tx, actor }, page) => listTasks(tx, actor, page))) {
    yield { type: "task", data: task };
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

async function* everyItem<Item>(
  again: Again,
  read: (scope: Scope, page: PageQuery) => PromiseLike<Page<Item>>,
): AsyncGenerator<Item> {
  let cursor: number | undefined;
  do {
    const { items, next } = await again((scope) => read(scope, { cursor, limit: LIMITS.pageItems }));
    yield* items;
    cursor = next === null ? undefined : Number(next);
  } while (cursor !== undefined);
}
