import { sql } from "drizzle-orm";
import { ConstellationError } from "../domain/errors.js";
import type { Page, PageQuery } from "../domain/schemas/common.js";
import type { Message } from "../domain/schemas/messages.js";
import { one, type Tx } from "./database.js";
import { NEWEST, type Positioned, toPage } from "./paging.js";
import { MESSAGE_VIEW } from "./views.js";

export interface MessageRef {
  id: string;
  channelId: string;
  threadId: string;
  authorId: string;
}

export async function accessMessage(tx: Tx, id: string): Promise<MessageRef> {
  const [message] = await tx.rows<MessageRef>(sql`
    select id, channel_id as "channelId", thread_id as "threadId", author_id as "authorId"
    from messages where workspace_id = ${tx.workspaceId} and id = ${id}`);
  if (message) return message;
  throw new ConstellationError(
    "not_found",
    "No message or thread in this workspace has this id. Use the 12-character id shown with the message.",
  );
}

export async function readMessage(tx: Tx, id: string): Promise<Message> {
  const rows = await tx.rows<{ message: Message }>(
    sql`select ${MESSAGE_VIEW} as message from messages m where m.workspace_id = ${tx.workspaceId} and m.id = ${id}`,
  );
  return one(rows).message;
}

/** Oldest first; the cursor is a `seq`. */
export async function readThread(tx: Tx, threadId: string, page: PageQuery): Promise<Page<Message>> {
  const rows = await tx.rows<Positioned<Message>>(sql`
    select m.seq as position, ${MESSAGE_VIEW} as item from messages m
    where m.workspace_id = ${tx.workspaceId} and m.thread_id = ${threadId} and m.seq > ${page.cursor ?? 0}
    order by m.seq limit ${page.limit + 1}`);
  return toPage(rows, page.limit);
}

/** A channel's messages, replies included; the cursor is a `seq`. */
export async function readHistory(
  tx: Tx,
  channelId: string,
  page: PageQuery,
  first: "newest" | "oldest",
): Promise<Page<Message>> {
  const range =
    first === "newest"
      ? sql`m.seq < ${page.cursor ?? NEWEST} order by m.seq desc`
      : sql`m.seq > ${page.cursor ?? 0} order by m.seq`;
  const rows = await tx.rows<Positioned<Message>>(sql`
    select m.seq as position, ${MESSAGE_VIEW} as item from messages m
    where m.workspace_id = ${tx.workspaceId} and m.channel_id = ${channelId} and ${range} limit ${page.limit + 1}`);
  return toPage(rows, page.limit);
}
