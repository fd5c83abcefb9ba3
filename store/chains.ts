import { sql } from "drizzle-orm";
import { type ChainState, type Hop, PATH_LENGTH } from "../domain/jobs.js";
import type { ChainStep, Message } from "../domain/schemas/messages.js";
import { list, one, type Tx } from "./database.js";
import { accessMessage } from "./messages.js";
import { readThreadTip } from "./send/history.js";
import { MESSAGE_VIEW } from "./views.js";

/** The chain that a thread is in now: that of its latest message. */
export async function chainIdOf(tx: Tx, messageId: string): Promise<string> {
  const { threadId } = await accessMessage(tx, messageId);
  return (await readThreadTip(tx, threadId)).chainId;
}

export async function readChainState(tx: Tx, chainId: string): Promise<ChainState> {
  const inChain = sql`from messages where workspace_id = ${tx.workspaceId} and chain_id = ${chainId} and from_agent`;
  return one(
    await tx.rows<ChainState>(sql`
      select (select coalesce(max(hop), 0) ${inChain}) as hops,
        coalesce(json_agg(latest order by position), '[]') as path
      from (
        select id as "messageId", author_id as "authorId", hop, position ${inChain}
        order by position desc limit ${PATH_LENGTH}) latest`),
  );
}

/** Puts names to a path, which holds ids only. */
export async function describePath(tx: Tx, path: Hop[]): Promise<ChainStep[]> {
  const rows = await tx.rows<{ message: Omit<Message, "text"> }>(sql`
    select ${MESSAGE_VIEW}::jsonb - 'text' as message from messages m
    where m.workspace_id = ${tx.workspaceId} and m.id = any(${list(path.map(({ messageId }) => messageId))})
    order by m.position`);
  return rows.map(({ message: { id, hop, author, channel, threadId, mentions, createdAt } }) => ({
    hop,
    name: author.name,
    display: author.display,
    channel,
    messageId: id,
    threadId,
    mentions,
    at: createdAt,
  }));
}
