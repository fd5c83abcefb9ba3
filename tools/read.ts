import { z } from "zod";
import { legend, renderMessage, renderMessages, threadHeading } from "../domain/digest/messages.js";
import { describeTask, speaksForThread } from "../domain/digest/tasks.js";
import { oneLine } from "../domain/digest/text.js";
import { LIMITS } from "../domain/limits.js";
import type { Page } from "../domain/schemas/common.js";
import type { Message } from "../domain/schemas/messages.js";
import { type Context, invalid, ROOM, tool } from "./tool.js";

const LIST_ITEMS = 12;
const LIST_ROOM = 450;
// What a result keeps for its legend, headings and notes.
const FRAME_ROOM = 700;

const Cursor = z.coerce.string().trim().optional();

export const read = tool("read", {
  description: "Read a thread or channel.",
  input: { thread: z.string().optional(), channel: z.string().optional(), cursor: Cursor },
  readOnly: true,
  faces: {
    local: {},
    remote: {},
    hosted: { description: "Read a thread, by default this one, or a channel's latest messages." },
  },
  async run({ thread, channel, cursor }, context) {
    if (thread !== undefined) return readWithState(context, thread, cursor);
    if (channel === undefined && context.face === "hosted") return readWithState(context, context.threadId, cursor);
    if (channel === undefined) throw invalid("Give thread or channel.");
    const page = await context.calls.history(channel, { limit: LIST_ITEMS, cursor });
    return listOf({ ...page, items: page.items.toReversed() }, "Older ones");
  },
});

export const search = tool("search", {
  description: "Find text.",
  input: { query: z.string(), channel: z.string().optional(), from: z.string().optional(), cursor: Cursor },
  readOnly: true,
  faces: { local: {}, remote: {}, hosted: {} },
  run: async ({ query, ...filter }, { calls }) =>
    listOf(await calls.search({ q: query, ...filter, limit: LIST_ITEMS }), "More"),
});

function listOf({ items, next }: Page<Message>, more: string): string {
  if (items.length === 0) return "No messages.";
  return [legend(false), renderMessages(items, LIST_ROOM), ...(next ? [`${more}: cursor=${next}`] : [])].join("\n");
}

async function readWithState(context: Context, id: string, cursor?: string): Promise<string> {
  const { text, taskId } = await readThread(context, id, cursor);
  const task = taskId && (await context.calls.task(taskId));
  return task && speaksForThread(task) ? `${oneLine(describeTask(task))}\n${text}` : text;
}

/** The cursor is the `seq` to start at and, after a colon, the place in that message's text. */
export async function readThread(
  { calls, face }: Context,
  id: string,
  cursor = "1",
): Promise<{ text: string; taskId?: string | null }> {
  const [, seq, offset = "0"] = /^(\d{1,15})(?::(\d{1,9}))?$/.exec(cursor) ?? [];
  if (seq === undefined) throw invalid("Pass the cursor that an earlier result gave, or none.");
  const before = String(Math.max(0, Number(seq) - 1));
  const { items, next } = await calls.thread(id, { cursor: before, limit: LIMITS.pageItems });
  if (!items[0]) return { text: "No more messages." };

  const room = ROOM[face].result - FRAME_ROOM;
  const shown: string[] = [];
  let left = room;
  for (const message of items) {
    const text = renderMessage(message, undefined, { room, offset: message.seq === Number(seq) ? Number(offset) : 0 });
    left -= text.length + 1;
    if (left < 0 && shown.length > 0) break;
    shown.push(text);
  }
  const resumeAt = items[shown.length]?.seq ?? (next && Number(next) + 1);
  const later = `Later messages, ${next ? "over " : ""}${items.length - shown.length}: cursor=${resumeAt}`;
  const lines = [legend(false), threadHeading(items[0]), ...shown, ...(resumeAt ? [later] : [])];
  return { text: lines.join("\n"), taskId: items[0].taskId === items[0].id ? items[0].id : null };
}
